"""Composes Obsidian notes: one for each paper, and an index that holds order, sections, remarks and plan."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from longlist.formats import markdown
from longlist.formats.fields import facts
from longlist.formats.fields.tidying import one_line, paragraphs
from longlist.formats.obsidian.footer import LEAVES_OUT, Footer, digest, property_digest
from longlist.formats.obsidian.note import Note
from longlist.formats.obsidian.parts import (
    ABSTRACT_HEADING,
    HIGHLIGHTS_HEADING,
    NOTE_HEADING,
    Part,
    left_out_by,
)
from longlist.formats.obsidian.plan_properties import plan_mark, plan_properties, with_plan
from longlist.formats.obsidian.properties import Property
from longlist.model.author import OTHERS
from longlist.model.export import Contents, ExportOptions
from longlist.model.paper import Paper
from longlist.system.files import safe_name
from longlist.text.author_line import author_line
from longlist.text.links import link_of
from longlist.text.markdown import Flavour, to_markdown
from longlist.text.plain import to_plain

_FLAVOUR = Flavour.OBSIDIAN
_AUTHORS_IN_INDEX = 3
_INDEX_LINK = re.compile(r"^\d+\. \[\[(?:[^|\]\n]*/)?([^|\]\n]+)", re.MULTILINE)
_IS_INDEX = digest("an index")


@dataclass(frozen=True, slots=True)
class IndexNote:
    """What an index in a folder says of its list."""

    identity: str
    links: frozenset[str]  # the names of the notes that it links to
    digests: frozenset[str]  # from its footer

    @staticmethod
    def found_in(text: str, footer: Footer) -> "IndexNote | None":
        """The index that this note is, or None for a paper's note."""
        # The footer of an earlier release's index has only its title, so only its links tell its papers.
        if _IS_INDEX not in footer.properties and len(footer.properties) != 1:
            return None
        return IndexNote(footer.identity, frozenset(_INDEX_LINK.findall(text)), frozenset(footer.properties))

    def holds(self, note: Note, file_name: str) -> bool:
        return note.identity in self.digests or file_name in self.links

    def asks_for(self, part: Part) -> bool:
        return property_digest(LEAVES_OUT, part) not in self.digests


def preview(contents: Contents, options: ExportOptions) -> Iterator[str]:
    """The files that a new folder would get, one after another."""
    names = {paper.id: safe_name(paper.key) for paper in contents.papers}
    index = index_note(contents, names, options)
    yield f"──── {index.name}.md ────\n{index.text}"
    for paper, plan in zip(contents.papers, plan_properties(contents), strict=True):
        note = with_plan(paper_note(paper, options), plan, contents)
        yield f"\n──── {note.name}.md ────\n{note.text}"


def identity(paper: Paper) -> str:
    """A digest by which a paper's note is found again, whatever happens to its key."""
    return digest(f"paper {paper.id} {paper.added}")


def paper_note(paper: Paper, options: ExportOptions) -> Note:
    """A paper's note. It says nothing of any list, so that several lists can share a folder."""
    citation, address, is_guess = paper.citation, link_of(paper.citation), facts.is_guess(paper)
    properties: dict[str, Property] = {
        "title": one_line(citation.full_title),
        "title_is_guess": is_guess,
        "aliases": [] if is_guess or not citation.full_title else [to_plain(citation.full_title)],
        "authors": [author.name for author in citation.authors if author != OTHERS],
        "venue": citation.venue or citation.container,
        "year": citation.year or "",
        "decision": citation.decision.value,
        "citekey": paper.key,
        "url": address,
        "doi": citation.doi,
    }
    if options.tags:
        tags = list(dict.fromkeys(filter(None, (_tag(tag.name) for tag in paper.tags))))
        properties |= {"tags": tags, "status": paper.status.value, "starred": paper.starred}
    details = [markdown.venue_line(citation), markdown.link("Paper", address) if address else ""]
    blocks = [
        f"# {markdown.title_of(paper, _FLAVOUR)}",
        f"*{facts.guess_mark(paper)}.*" if is_guess else "",
        markdown.literal(author_line(citation.authors)),
        " · ".join(filter(None, details + markdown.links(paper))),
    ]
    if options.abstracts and paper.abstract.strip():
        blocks += [ABSTRACT_HEADING, to_markdown(paper.abstract, _FLAVOUR, paragraphs=True)]
    if options.notes and (marked := markdown.highlights(paper)):
        blocks += [HIGHLIGHTS_HEADING, marked]
    if options.notes and paper.note.strip():
        blocks += [NOTE_HEADING, markdown.with_blocks_closed(paper.note)]
    filled = {name: value for name, value in properties.items() if value}
    return Note(identity(paper), safe_name(paper.key), filled, paragraphs(blocks))


def index_note(contents: Contents, names: Mapping[int, str], options: ExportOptions) -> Note:
    """The note that lists the papers. `names` has the name of each paper's note, by the paper's id."""
    title = contents.title or "Reading list"
    blocks = [f"# {markdown.literal(title)}", markdown.with_blocks_closed(contents.description)]
    for section in contents.sections:
        if section.name:
            blocks += [f"## {markdown.literal(section.name)}", *markdown.section_plan(section)]
        lines = []
        for number, item in enumerate(section.items, 1):
            lines.append(f"{number}. {_index_line(item.paper, names[item.paper.id])}")
            if plan := markdown.entry_plan(item):
                lines.append(f"\t- {plan}")
            if item.remark.strip():
                lines.append(f"\t- {markdown.literal(item.remark)}")
            lines += (f"\t{cell}" for cell in markdown.cell_items(item, contents.columns))
        blocks.append("\n".join(lines))
    # For other lists in the folder, which must not take out of a shared note what this one put there.
    extra_digests = (
        _IS_INDEX,
        *(property_digest(LEAVES_OUT, part) for part in left_out_by(options)),
        *map(identity, contents.papers),
        *([plan_mark(contents)] if any(plan_properties(contents)) else []),
    )
    list_identity = digest(f"index {contents.identity or title}")
    name = safe_name(title, "Reading list")
    return Note(list_identity, name, {"title": title}, paragraphs(blocks), extra_digests)


def _index_line(paper: Paper, name: str) -> str:
    label = to_plain(paper.citation.full_title).translate(str.maketrans("[]|<>", "()/‹›"))
    line = f"[[{name}|{label}]]" if label else f"[[{name}]]"
    if facts.is_guess(paper):
        line += f" {markdown.GUESS}"
    authors = markdown.literal(author_line(paper.citation.authors, _AUTHORS_IN_INDEX))
    return " · ".join(filter(None, (line, authors, markdown.venue_line(paper.citation))))


def _tag(name: str) -> str:
    """The name as an Obsidian tag, which holds no spaces or ASCII punctuation, and is not all digits."""
    spelled = name.replace("+", "p") if re.search(r"\w\+", name) else name  # C++ becomes Cpp
    tag = re.sub(r"[\s\x00-,.:-@\[-^`{-\x7f]+", "-", spelled).strip("-/")
    return f"_{tag}" if tag.isdigit() else tag
