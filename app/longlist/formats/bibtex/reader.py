"""Reads BibTeX and BibLaTeX entries as records, keeping every field."""

import re
from collections.abc import Iterator

from longlist.formats.bibtex import foreign_markup, misc_entries
from longlist.formats.bibtex.cross_references import LeftOut, resolve_references
from longlist.formats.bibtex.entries import BibEntry, Skipped, entries_in, entry_label
from longlist.formats.bibtex.groups import Groups
from longlist.formats.bibtex.predefined import month_string
from longlist.formats.fields import cleaning, export_marks, identifiers, publication
from longlist.formats.fields.name_lists import split_list
from longlist.formats.fields.named_files import with_named_files
from longlist.formats.input.input_file import InputFile
from longlist.formats.input.options import ReadOptions
from longlist.model.citation import Citation
from longlist.model.decision import Decision
from longlist.model.record import Problem, Record
from longlist.text.standing import type_of
from longlist.text.tex import tex_to_address, tex_to_note, tex_to_text
from longlist.text.tex_fields import AS_BIBTEX, citation_of, implied_type, type_of_entry

_Fields = dict[str, str]
"""The fields that have not found a place in the record yet. Each `_take` function removes those it uses."""

_CONTAINERS = ("booktitle", "journal", "journaltitle")
_EMPTY = "it has no title and no abstract, and nothing else that tells which work it is."
# Mendeley puts all of a paper's links in one field.
_BETWEEN_LINKS = re.compile(r"(?:[,;]?(?<!\s)\s++|\$\\backslash\$n)(?=(?:https?|ftp|papers\d?|file)://)")


def read(source: InputFile, options: ReadOptions) -> Iterator[Record | Problem]:
    source.label = "BibTeX"
    groups = Groups(source)
    for entry in resolve_references(entries_in(source.lines())):
        if isinstance(entry, Skipped):
            yield source.problem(entry.line, entry.message)
            continue
        if isinstance(entry, LeftOut):
            yield source.notice(entry.line, entry.message)
            continue
        if "journaltitle" in entry.fields or "date" in entry.fields:
            source.label = "BibLaTeX"
        record, label = _record(entry), entry_label(entry.key)
        if _is_empty(record):
            yield source.problem(entry.line, f"{label} was skipped: {_EMPTY}")
            continue
        for remark in entry.remarks:
            yield source.problem(entry.line, f"{label} was read with a fault. {remark}")
        yield groups.placed(with_named_files(record, source.path))


def _is_empty(record: Record) -> bool:
    return not (record.abstract or record.note or record.citation.values().keys() - {"type", "date"})


def _record(entry: BibEntry) -> Record:
    fields = foreign_markup.as_tex({name: value for name, value in entry.fields.items() if value.strip()})
    note, guess_mark = export_marks.split_guess_mark(fields.get("note", "").strip())
    if guess_mark:
        fields["note"] = note.rstrip(". ")
    if tex_to_text(fields.get("key", "")) == entry.key:
        fields.pop("key", None)  # our export adds it to an entry without authors
    status = cleaning.status(fields.get("readstatus"))
    if status:
        del fields["readstatus"]
    starred = any(export_marks.is_star(name, value) for name, value in fields.items())
    if fields.get("ranking") == "rank5":
        del fields["ranking"]
    record = Record(
        abstract=_unwrapped(fields.pop("abstract", "")),
        key=entry.key,
        tags=_names_in(fields.pop("keywords", ""), fields.get("author_keywords", "")),
        note=_take_notes(fields),
        lists=tuple(
            (name,) for name in _names_in(fields.pop("groups", ""), fields.get("mendeley-groups", ""))
        ),
        starred=starred,
        status=status,
        line=entry.line,
        citation=_citation(entry.kind, fields),  # last, because it keeps all the fields that are left
    )
    return export_marks.without_stand_in(record, guess_mark) if guess_mark else record


def _names_in(*sources: str) -> tuple[str, ...]:
    """The names of tags or lists in these fields."""
    return cleaning.unique(tex_to_text(name) for source in sources if source for name in split_list(source))


def _unwrapped(abstract: str) -> str:
    """The abstract without the indentation and the line breaks that are only the file's layout."""
    if "\n" not in abstract:
        return abstract.strip()
    return "\n\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", abstract.strip()))


def _take_notes(fields: _Fields) -> str:
    """The user's notes as one. JabRef's comments are Markdown, and the other fields are TeX."""
    notes = [export_marks.unescape_note(fields.pop("comment", "")).strip()]
    for name in ("annote", "annotation", "review"):
        if name in fields:
            for paragraph in re.split(r"\n\s*\n|\\par\b", fields.pop(name)):
                notes.append("\n".join(map(tex_to_note, paragraph.strip().split("\n"))))
    for name in list(fields):
        if name.startswith("comment-"):  # one for each of JabRef's users
            notes.append(export_marks.unescape_note(fields.pop(name)).strip())
    return "\n\n".join(filter(None, notes))


def _citation(entry_type: str, fields: _Fields) -> Citation:
    """Takes the fields that need more than the table of fields says, and reads the rest by that."""
    if entry_type == "conference":
        entry_type = "inproceedings"
    if month := month_string(fields.get("month", "")):
        fields["month"] = month
    _separate_links(fields)
    names_its_type = "csltype" in fields
    container = tex_to_text(next((fields[name] for name in _CONTAINERS if name in fields), ""))
    if type_of_entry(entry_type).bibtex[0] == "misc" and fields.get("howpublished") == fields.get(
        "booktitle"
    ):
        fields.pop("howpublished", None)  # our export adds it to what styles take for a @misc
    venue, decision = _take_standing(fields, container)
    doi = identifiers.doi(tex_to_address(fields.get("doi", "")))
    # These would be read as they stand, and are kept apart unless they are one DOI or a link.
    unfit: _Fields = {name: fields.pop(name) for name in ("doi", "pdf", "code") if name in fields}
    if doi and set(map(identifiers.doi, tex_to_address(unfit["doi"]).split())) <= {doi, ""}:
        del unfit["doi"]
    names_its_arxiv_id = bool(identifiers.arxiv(fields.get("arxiv")))
    known = {
        "doi": doi,
        "arxiv": _take_arxiv_id(fields),
        "openreview": tex_to_address(fields.pop("openreview", "")).rpartition("?id=")[2],
        "pdf_url": _take_link(unfit, "pdf"),
        "code_url": _take_link(unfit, "code"),
        "decision": decision,
    }
    citation = citation_of(entry_type, fields, kept_apart=unfit, **known)
    if names_its_arxiv_id and "arxiv" not in fields:
        citation = citation.changed(as_written={**citation.as_written, f"{AS_BIBTEX}arxiv": citation.arxiv})
    venue = citation.venue or venue or publication.short_venue(container, citation.event)
    citation = identifiers.with_identifiers(citation.changed(venue=venue), container, citation.volume)
    if names_its_type and entry_type == "misc":
        citation = misc_entries.without_where_to_find(citation, fields.get("howpublished", ""))
    citation = misc_entries.with_link_from_text(citation)
    if decision.is_unpublished:
        return citation.changed(type=type_of(citation), container="")
    return (
        citation
        if names_its_type or entry_type != "misc"
        else citation.changed(type=implied_type("misc", citation))
    )


def _separate_links(fields: _Fields) -> None:
    """Leaves the first link in `url`, without the line breaks that wrap it, and any more in `urls`."""
    if "url" in fields:
        first, *more = _BETWEEN_LINKS.split(fields["url"].strip())
        fields["url"] = "".join(first.split()) if "\n" in first else first
        if more:
            fields["urls"] = " ".join(filter(None, (fields.get("urls"), *more)))


def _take_link(fields: _Fields, name: str) -> str:
    link = tex_to_address(fields.get(name, ""))
    if not identifiers.link(link):
        return ""
    del fields[name]
    return link


def _take_standing(fields: _Fields, container: str) -> tuple[str, Decision]:
    """The venue of a paper that is in no proceedings, and the venue's decision."""
    venue, decision = export_marks.standing(tex_to_text(fields.get("howpublished", "")))
    if venue:
        del fields["howpublished"]
    if stated := publication.decision(fields.get("decision")):
        decision = stated
        del fields["decision"]
    if container.startswith("Submitted to") or fields.get("note", "").strip().lower() == "under review":
        if not decision.is_unpublished:
            decision = Decision.SUBMITTED
        venue = venue or publication.edition(container.removeprefix("Submitted to").strip()).venue
    return venue, decision


def _take_arxiv_id(fields: _Fields) -> str:
    """The fields stay unless an export would write the same ones from the id."""
    archive = (fields.get("eprinttype") or fields.get("archiveprefix") or "").strip("{} ").lower()
    arxiv_id = identifiers.arxiv(fields.get("eprint")) if archive in ("", "arxiv") else ""
    if named := identifiers.arxiv(fields.get("arxiv")):
        if named == fields["arxiv"]:
            del fields["arxiv"]
        if named != arxiv_id:
            arxiv_id, archive = named, ""
    if arxiv_id and archive and arxiv_id == fields["eprint"]:
        for name in ("eprint", "eprinttype", "archiveprefix"):
            fields.pop(name, None)
        if fields.get("howpublished") == f"arXiv:{arxiv_id}":
            del fields["howpublished"]
    return arxiv_id
