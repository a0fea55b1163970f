"""Reads RIS as records, as Zotero, EndNote, Scopus, Ovid and publishers write it."""

from collections.abc import Iterator

from longlist.formats.fields import cleaning, export_marks, html_text, plans
from longlist.formats.fields.named_files import with_named_files
from longlist.formats.input.input_file import InputFile
from longlist.formats.input.options import ReadOptions
from longlist.formats.ris.citation_fields import citation_of
from longlist.formats.ris.dialects import take_particular
from longlist.formats.ris.notes import take_notes
from longlist.formats.ris.records import records_in
from longlist.formats.ris.tags import Writer, writer_of
from longlist.formats.tagged.lines import checked
from longlist.formats.tagged.tags import Tags
from longlist.model.paper import Status
from longlist.model.record import Problem, Record

_LABELS = ("Section", "Remark", plans.DATE, plans.DESCRIPTION, plans.PRESENTER, plans.PRIORITY)
_OF_THE_LIST = (*(f"{label}: " for label in _LABELS), f"{plans.COLUMN} ")
_OWN_MARKS = ("Starred: yes", *(f"Status: {status.value}" for status in Status))


def read(source: InputFile, options: ReadOptions) -> Iterator[Record | Problem]:
    had_a_list = False
    for line, tags in records_in(source):
        writer = writer_of(tags.order)
        if writer is not Writer.OTHER and tags.take_all("RN", where=lambda one: one.startswith(_OF_THE_LIST)):
            had_a_list = True
        yield checked(with_named_files(record_of(tags, line, writer), source.path), source)
    if had_a_list:
        yield source.notice(None, export_marks.LIST_LEFT_OUT)


def record_of(tags: Tags, line: int, writer: Writer = Writer.OTHER) -> Record:
    guess_marks = tags.take_all("N1", where=export_marks.GUESSES.__contains__)
    known = take_particular(tags, writer)
    abstracts = tags.take_all("AB") or tags.take_all("N2")
    tags.take_all("N2", where=set(abstracts).__contains__)
    abstract = "\n\n".join(abstracts)
    marks: dict[str, str] = {}
    if writer is Writer.OTHER:
        abstract, notes = html_text.abstract(abstract), take_notes(tags)
    else:  # the text is as the user left it
        marks = dict(one.split(": ", 1) for one in tags.take_all("RN", where=_OWN_MARKS.__contains__))
        notes = tags.take_all("N1", "RN")
    key, keywords = tags.take_as(cleaning.line, "ID"), tags.take_lines("KW")
    record = Record(
        citation=citation_of(tags, writer, known),
        abstract=abstract,
        key=key or "",
        tags=cleaning.unique(keywords),
        note="\n\n".join(notes),
        starred=marks.get("Starred") == "yes",
        status=cleaning.status(marks.get("Status")),
        line=line,
    )
    return export_marks.without_stand_in(record, guess_marks[0]) if guess_marks else record
