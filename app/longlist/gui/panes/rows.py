"""A paper as the table shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from longlist.gui.shell.typed_texts import Typed
from longlist.gui.widgets.labels import joined, shortened
from longlist.gui.widgets.painting import Span
from longlist.library.organising.entry_fields import EntryField
from longlist.library.searching.queries import Found
from longlist.model.citation import Citation
from longlist.model.decision import Decision
from longlist.model.paper import Paper
from longlist.model.query import Field
from longlist.model.reading_list import Entry
from longlist.text.author_line import author_line
from longlist.text.markup import parse
from longlist.text.plain import span_text, to_plain
from longlist.text.standing import container_of, type_of
from longlist.text.tree import Style

_LEAD = 45  # characters shown before the first hit
_SNIPPET = 420
_TITLE = 400


class Snippet(NamedTuple):
    text: str
    hits: list[Span]


@dataclass(frozen=True)
class PaperRow:
    """Each part is worked out when it is first asked for, since cards and columns need different ones."""

    paper: Paper
    found: Found
    entry: Entry | None = None  # in the list that is shown
    lists: Sequence[str] = ()
    number: int = 0  # its place in the list that is shown, from 1
    typed: Mapping[str, Typed] = field(default_factory=dict)  # cells that are newer than the entry, by key

    @property
    def remark(self) -> str:
        return self.entry.text if self.entry else ""

    def cell(self, of: EntryField) -> str:
        if typed := self.typed.get(of.key):
            return typed.text
        return of.text(self.entry) if self.entry else ""

    def problem(self, of: EntryField) -> str:
        """Why what was typed in a cell is not saved."""
        return self.typed[of.key].problem if of.key in self.typed else ""

    @cached_property
    def title(self) -> str:
        return one_line(to_plain(self.paper.citation.full_title))[:_TITLE]

    @cached_property
    def title_hits(self) -> list[Span]:
        return self.found.hits(self.title, Field.TITLE)

    @cached_property
    def title_italics(self) -> list[Span]:
        italics, end = [], 0
        for span in chain.from_iterable(parse(self.paper.citation.full_title)):
            text = one_line(span_text(span))
            if (start := self.title.find(text, end)) < 0:
                break
            end = start + len(text)
            if span.style & Style.ITALIC:
                italics.append((start, end))
        return italics

    @property
    def guess_mark(self) -> str:
        """Empty if the title is a real one."""
        if not self.paper.title_is_guess:
            return ""
        if self.paper.title_is_from_pdf:
            return "Guessed title"
        return "Stand-in title" if self.paper.abstract.strip() else "No title"

    @cached_property
    def byline(self) -> str:
        return byline(self.paper.citation)

    @property
    def is_remark(self) -> bool:
        """Whether the snippet is the remark."""
        return bool(self.remark.strip()) and not self.found.is_ranked

    @cached_property
    def snippet(self) -> Snippet:
        if self.is_remark:
            return Snippet(one_line(self.remark)[:_SNIPPET], [])
        return _snippet(self.paper, self.found, self.remark)

    def mark_hits(self) -> tuple[list[Span], list[Span]]:
        """In the title and in the snippet."""
        return self.title_hits, self.snippet.hits


def plain_title(paper: Paper) -> str:
    """For places that have no other way to mark a guess."""
    title = to_plain(paper.citation.full_title)
    return f"{title} (stand-in title)" if paper.title_is_guess else title


def byline(citation: Citation, most_authors: int = 2) -> str:
    names = author_line(citation.authors or citation.editors, most_authors, cut_to=most_authors - 1)
    people = joined(" ", names, editors_mark(citation))
    return one_line(joined(" · ", people, citation.venue_and_year, decision(citation)))


def editors_mark(citation: Citation) -> str:
    """What follows the names of editors who are shown because there is no author."""
    if citation.authors or not citation.editors:
        return ""
    return "(ed.)" if len(citation.editors) == 1 else "(eds.)"


def decision(citation: Citation) -> str:
    """Empty for a paper that was simply accepted, since its venue says so."""
    return "" if citation.decision is Decision.ACCEPTED else citation.decision.capitalize()


def _snippet(paper: Paper, found: Found, remark: str) -> Snippet:
    """The start of the abstract, or else the first place where the search hit."""
    if found.in_pdfs and (page := found.in_pdfs.best(paper.id)):
        lead = f"{shortened(page.place, 30)} · "
        return Snippet(lead + page.snippet, [(a + len(lead), b + len(lead)) for a, b in page.hits])
    abstract = one_line(to_plain(paper.abstract))
    if found.is_ranked:
        notes = joined(" ", paper.note, remark, *(each.comment for each in paper.highlights))
        annotations = (each for file in paper.files for each in file.annotations)
        marked = joined(" · ", *(text for each in annotations for text in (each.quote, each.comment)))
        authors = author_line(paper.citation.authors, et_al=False)
        for prefix, text, searched in (
            ("", abstract, Field.ABSTRACT),
            ("Note: ", one_line(notes), Field.NOTE),
            ("Marked in the PDF: ", one_line(marked), Field.NOTE),
            ("By ", authors, Field.AUTHOR),
        ):
            if hits := found.hits(text, searched):
                start = text.rfind(" ", 0, max(hits[0][0] - _LEAD, 0)) + 1
                start = max(start, hits[0][0] - 2 * _LEAD)
                lead = f"{prefix}…" if start else prefix
                shift = len(lead) - start
                shown = [(a + shift, b + shift) for a, b in hits if a < start + _SNIPPET]
                return Snippet(lead + text[start : start + _SNIPPET], shown)
    return Snippet((abstract or _in_place_of_abstract(paper.citation))[:_SNIPPET], [])


def _in_place_of_abstract(citation: Citation) -> str:
    """What the record says that the byline does not."""
    container = container_of(citation) if citation.venue else ""
    parts = type_of(citation).label, "" if container == citation.venue else container, citation.publisher
    return one_line(joined(" · ", *parts, citation.doi or citation.url, "No abstract"))


def one_line(text: str) -> str:
    return " ".join(text.split())
