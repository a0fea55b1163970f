"""Writes CSL JSON, for pandoc, Quarto and Zotero."""

import json
from collections.abc import Iterator, Sequence

from longlist.formats.csl import notes, variables
from longlist.formats.csl.citation_variables import variables_of, written_in
from longlist.formats.fields import cleaning, facts, html_text, plans
from longlist.formats.fields.cleaning import Json, text
from longlist.formats.fields.export_marks import guess_mark_in
from longlist.formats.fields.tidying import paragraphs
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.list_column import ListColumn
from longlist.model.names import folded
from longlist.model.paper import Paper
from longlist.model.record import Problem


def write(contents: Contents, options: ExportOptions) -> Iterator[str | Problem]:
    yield from plans.empty_sections_left_out(contents)
    opening = "[\n"
    for section, item in contents.items():
        entry = json.dumps(_entry(section, item, contents.columns, options), ensure_ascii=False, indent=2)
        yield opening + "  " + entry.replace("\n", "\n  ")
        opening = ",\n"
    yield "[]\n" if opening == "[\n" else "\n]\n"


def _entry(
    section: Section, item: ExportedPaper, columns: Sequence[ListColumn], options: ExportOptions
) -> Json:
    paper = item.paper
    written = written_in(paper.citation)
    values: Json = {"id": paper.key, "citation-key": paper.key}
    values |= variables_of(paper, written)
    values |= _notes(paper, written, options)
    if options.tags:
        values |= _marks(paper, written)
    if options.abstracts:
        values |= _abstract(paper, written)
    values |= _filled({"custom:section": section.name, "custom:remark": item.remark})
    values |= _filled({"custom:list-plan": _plan(section, item, columns)})
    if written.get("id", paper.key) != paper.key:
        values[variables.ORIGINAL_ID] = written["id"]
    return variables.nested(values)


def _plan(section: Section, item: ExportedPaper, columns: Sequence[ListColumn]) -> Json:
    """Under one name, because a paper may have a field of its own called "priority" or "presenter"."""
    return _filled(
        {
            "date": section.date and section.date.isoformat(),
            "description": section.description,
            "presenter": item.presenter,
            "priority": item.priority.value,
            "columns": dict(plans.cells_of(item, columns)),
        }
    )


def _notes(paper: Paper, written: Json, options: ExportOptions) -> Json:
    """`note` holds the fields that are lines of text, and `annote` what the user wrote."""
    citation = paper.citation
    guess = facts.guess_mark(paper)
    printed = citation.citation_note.removesuffix(guess).removesuffix(". " if guess else "")
    extra = citation.extra
    user_note = paper.note if options.notes else ""
    highlights = facts.highlights_of(paper) if options.notes else ""
    values = {
        "note": "\n".join(filter(None, (extra, printed, guess))),
        "annote": paragraphs((user_note, highlights)),
        "custom:citation-note": printed,
    }
    # The user's words go back into `note` only if they came from there, and are still the same.
    was, annotation = notes.split(written.get("note", ""), paper.key), written.get("annote", "")
    is_unchanged = paragraphs((text(annotation), was.prose)) == user_note
    if is_unchanged and was.prose:
        values["note"] = "\n".join(filter(None, (values["note"], was.prose)))
        values["annote"] = paragraphs((annotation, highlights))
    kept = {"annote": annotation} if "annote" in written and is_unchanged and not highlights else {}
    has_same_fields = was.extra == extra and not (printed or guess or guess_mark_in(written.get("note", "")))
    if "note" in written and has_same_fields and (is_unchanged or not was.prose):
        return _filled(values) | kept | {"note": written["note"]}
    fills_a_field = any(not citation.get(name) for name in notes.fields_in(extra))
    if fills_a_field or notes.split(extra, paper.key).extra != extra:
        values["custom:extra"] = extra
    return _filled(values) | kept


def _marks(paper: Paper, written: Json) -> Json:
    tags = [tag.name for tag in paper.tags]
    values = {"keyword": ", ".join(tags), "custom:tags": tags, "custom:status": paper.status.value}
    kept = {name: written[name] for name in variables.TAGS if name in written}
    named = {folded(tag) for value in kept.values() for tag in cleaning.keywords(value)}
    is_unchanged = named == set(map(folded, tags)) and isinstance(kept.get("keyword", ""), str)
    return _filled(values | {"custom:starred": paper.starred}) | (kept if is_unchanged else {})


def _abstract(paper: Paper, written: Json) -> Json:
    source = written.get("abstract")
    if source is not None and paper.abstract in (text(source), html_text.abstract(source)):
        return {"abstract": source}
    return _filled({"abstract": paper.abstract})


def _filled(values: Json) -> Json:
    return {name: value for name, value in values.items() if value}
