"""Sets papers as references in a citation style, through citeproc-py."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from citeproc.source import VariableError

from longlist.formats.fields import facts
from longlist.formats.references import marks, ordering
from longlist.formats.references.items import Item, item_of
from longlist.formats.references.styles import CitationStyle
from longlist.model.author import Author
from longlist.model.citation import Citation
from longlist.model.date import Date
from longlist.model.export import STYLES
from longlist.model.paper import Paper
from longlist.model.work_type import WorkType
from longlist.text.cleaning import cleaned
from longlist.text.plain import span_text, to_plain
from longlist.text.standing import container_of, standing_of
from longlist.text.tree import Paragraph, Prose, Span
from longlist.text.urls import link_target

_TRIED = (WorkType.ARTICLE_JOURNAL, WorkType.PAPER_CONFERENCE, WorkType.BOOK, WorkType.CHAPTER)


@dataclass(frozen=True, slots=True)
class Reference:
    paper: int  # its id
    label: str  # "[1]", or "" in a style without labels
    text: Paragraph
    problem: str = ""  # for the user, if the style could not set this record and `text` is a plain one

    @property
    def plain(self) -> str:
        return f"{self.label} {''.join(map(span_text, self.text))}".strip()


def set_references(papers: Sequence[Paper], style: str) -> list[Reference]:
    """A reference for each paper, in the style's order. `style` is a key of STYLES or a .csl file's path.

    Raises InputError if the style cannot be used.
    """
    return list(each_reference(papers, style))


def each_reference(papers: Sequence[Paper], style: str) -> Iterator[Reference]:
    """As `set_references`, one at a time, for showing progress."""
    return _set(papers, _opened(style))


def check_style(style: str) -> str:
    """The style's title. Raises InputError, whose message names the cause, if it cannot be used."""
    return _opened(style).title


def _opened(name: str) -> CitationStyle:
    style = CitationStyle(name)
    if name not in STYLES:
        people = (Author("Sample", "Ada"), Author("Example", "Ben"))
        sample = Citation("Moss", people, date=Date(2020, 3, 4), container="Ferns", volume="5", pages="6-7")
        trials = [Paper(id, "key", sample.changed(type=kind)) for id, kind in enumerate(_TRIED)]
        if any(reference.problem for reference in _set(trials, style)):
            raise style.refusal("citeproc-py cannot set an ordinary article, book or chapter in it")
    return style


def _set(papers: Sequence[Paper], style: CitationStyle) -> Iterator[Reference]:
    items = [item_of(paper) for paper in {paper.id: paper for paper in papers}.values()]
    items = ordering.in_order(items, style.root.bibliography)
    ordering.add_year_suffixes(items, style.root.citation)
    places_suffix = bool(style.root.xpath_search("//cs:text[@variable='year-suffix']"))
    for item in items:
        item.owed_suffix = "" if places_suffix else item.values.get("year_suffix", "")
        yield _reference(item, style)


def _reference(item: Item, style: CitationStyle) -> Reference:
    bibliography, paper = style.root.bibliography, item.paper
    layout = bibliography.layout
    parts = list(layout)
    label, problem = "", ""
    try:
        item.start()
        if bibliography.get("second-field-align") and len(parts) > 1:
            label = marks.unmarked(_rendered(parts[:1], item), item.kept).strip()
            label, parts = label and layout.get("prefix", "") + label, parts[1:]
        body = _rendered(parts, item)
        whole = body + layout.get("suffix", "") if label else layout.wrap(body)
        text = marks.spans_of(str(layout.format(whole)), item.kept, style.quotes) if body.strip() else ()
        cause = "has no form for"
    except Exception:  # citeproc-py has no errors of its own: it fails with whatever Python raises
        text, cause = (), "could not be applied to"
    if not text:
        text = (*_plain_reference(paper), Prose(" [Not in this style]"))
        problem = f"The style {cause} {paper.key}, so its reference is a plain one."
    return Reference(paper.id, label, _with_guess_mark(_linked(text, paper.citation), paper), problem)


def _rendered(parts: Sequence[Any], item: Item) -> str:
    texts = []
    for part in parts:
        try:
            texts.append(str(part.render(item) or ""))
        except VariableError:
            continue
    return "".join(texts)


def _plain_reference(paper: Paper) -> Paragraph:
    citation = paper.citation
    parts = (
        ", ".join(author.name for author in citation.authors),
        to_plain(citation.full_title),
        container_of(citation) or standing_of(citation),
        str(citation.year or ""),
    )
    sentences = (part if part.endswith((".", "?", "!")) else f"{part}." for part in parts if part)
    return (Prose(cleaned(" ".join([*sentences, citation.url]).strip()) or paper.key),)


def _with_guess_mark(text: Paragraph, paper: Paper) -> Paragraph:
    """The mark is in `genre`, which not every style prints."""
    mark = facts.guess_mark(paper)
    is_said = mark.casefold() in "".join(map(span_text, text)).casefold()
    return text if is_said else (*text, Prose(f" [{mark}]"))


def _linked(text: Paragraph, citation: Citation) -> Paragraph:
    targets = {citation.url: link_target(citation.url)}
    if doi := citation.doi:
        address = link_target(f"https://doi.org/{quote(doi, safe='/():;')}")
        targets |= {start + doi: address for start in ("", "https://doi.org/", "http://dx.doi.org/")}
    shown = sorted((words for words, target in targets.items() if target), key=len, reverse=True)
    if not shown:
        return text
    pattern = re.compile(f"({'|'.join(map(re.escape, shown))})")
    spans: list[Span] = []
    for span in text:
        if isinstance(span, Prose) and not span.url:
            spans += [
                Prose(part, span.style, targets.get(part, "")) for part in pattern.split(span.text) if part
            ]
        else:
            spans.append(span)
    return tuple(spans)
