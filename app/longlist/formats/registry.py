"""Every format, declared once. Recognition, menus, file dialogs and the commands' choices follow from it.

A function is named as "module:function" within this package, so that listing the formats loads none.
"""

import pkgutil
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from longlist.model.export import ExportOptions


@dataclass(frozen=True, slots=True)
class Reader:
    name: str
    label: str
    suffixes: tuple[str, ...] = ()
    match: str = ""  # recognises the format, as the functions in input/recognition.py do
    read: str = ""  # takes an InputFile and ReadOptions, and yields Records and Problems
    previewed: int = 200  # how many papers a preview shows
    checked: int = 0  # how many papers are read to learn whether the reader has doubts for a preview


@dataclass(frozen=True, slots=True)
class Writer:
    name: str  # commands take it and libraries store it, so it never changes
    label: str
    suffix: str
    write: str  # takes Contents and ExportOptions, and yields Problems and about one piece of text a paper
    write_folder: str = ""  # for a format that is a folder; its `write` is then only the preview
    write_bytes: str = ""  # likewise for a file that is not text; it yields b"" a paper, and then the file
    defaults: ExportOptions = field(default_factory=ExportOptions)
    encoding: str = "utf-8"
    has_references: bool = False  # it sets them in the style that the options name


_FOR_READERS = ExportOptions(notes=False, tags=False)
_BRIEF = ExportOptions(abstracts=False, notes=False, tags=False)


class ImportFormat(StrEnum):
    """Each is equal to its name. Of two that match a file equally well, the earlier is taken."""

    AUTO = Reader("", "Automatic")
    LIST_FILE = Reader(
        "list",
        "Longlist list file",
        suffixes=(".llist",),
        match="list_file.recognition:match",
        read="list_file.reader:read",
    )
    DUMP = Reader(
        "dump",
        "Dump of abstracts",
        suffixes=(".txt", ".text", ".md", ".markdown"),
        read="dump.reader:read",
        previewed=20_000,  # any paragraph of a conference may need joining
        checked=4_000,
    )
    PAPER_LIST = Reader(
        "paper-list",
        "List of papers",
        match="paper_list.recognition:match",
        read="paper_list.reader:read",
    )
    TABLE = Reader(
        "table",
        "Table (CSV, TSV)",
        suffixes=(".csv", ".tsv", ".tab"),
        match="input.recognition:match_table",
        read="table.reader:read",
        checked=1,
    )
    BIBTEX = Reader(
        "bibtex",
        "BibTeX, BibLaTeX",
        suffixes=(".bib", ".bibtex", ".biblatex"),
        match="input.recognition:match_bibtex",
        read="bibtex.reader:read",
    )
    RIS = Reader(
        "ris", "RIS", suffixes=(".ris",), match="input.recognition:match_ris", read="ris.reader:read"
    )
    PUBMED = Reader(
        "pubmed",
        "PubMed (MEDLINE)",
        suffixes=(".nbib", ".medline"),
        match="input.recognition:match_pubmed",
        read="tagged.pubmed:read",
    )
    WEB_OF_SCIENCE = Reader(
        "web-of-science",
        "Web of Science",
        suffixes=(".ciw", ".isi"),
        match="input.recognition:match_web_of_science",
        read="tagged.web_of_science:read",
    )
    OVID = Reader(
        "ovid", "Ovid", suffixes=(".ovd",), match="input.recognition:match_ovid", read="tagged.ovid:read"
    )
    ENDNOTE = Reader(
        "endnote",
        "EndNote (tagged)",
        suffixes=(".enw", ".refer"),
        match="input.recognition:match_endnote",
        read="endnote.tagged:read",
    )
    ENDNOTE_XML = Reader(
        "endnote-xml",
        "EndNote XML",
        suffixes=(".xml",),
        match="input.recognition:match_endnote_xml",
        read="endnote.xml:read",
    )
    ACL_XML = Reader(
        "acl-xml",
        "ACL Anthology XML",
        suffixes=(".xml",),
        match="input.recognition:match_acl_xml",
        read="acl_anthology:read",
    )
    JSON = Reader(
        "json",
        "JSON",
        suffixes=(".json", ".jsonl", ".ndjson"),
        match="input.recognition:match_json",
        read="json_records.reader:read",
    )
    ATOM = Reader(
        "atom",
        "arXiv Atom",
        suffixes=(".xml", ".atom"),
        match="input.recognition:match_atom",
        read="arxiv:read",
    )

    reader: Reader

    def __new__(cls, reader: Any) -> Self:
        member = str.__new__(cls, reader.name)
        member._value_ = reader.name
        member.reader = reader
        return member


class ExportFormat(StrEnum):
    """Each is equal to its name."""

    # A .bib usually goes to co-authors and to arXiv, so it leaves the notes out.
    BIBTEX = Writer(
        "bibtex", "BibTeX", ".bib", "bibtex.writer:write_bibtex", defaults=ExportOptions(notes=False)
    )
    MARKDOWN = Writer(
        "markdown", "Markdown", ".md", "markdown:write", defaults=ExportOptions(abstracts=False)
    )
    BIBLATEX = Writer(
        "biblatex", "BibLaTeX", ".bib", "bibtex.writer:write_biblatex", defaults=ExportOptions(notes=False)
    )
    OBSIDIAN = Writer(
        "obsidian", "Obsidian", "", "obsidian.composing:preview", write_folder="obsidian.writer:write_folder"
    )
    RIS = Writer("ris", "RIS", ".ris", "ris.writer:write")
    CSL_JSON = Writer("csl-json", "CSL JSON", ".json", "csl.writer:write")
    # Without a byte-order mark, Excel assumes the system's legacy encoding.
    CSV = Writer("csv", "CSV", ".csv", "table.writer:write", encoding="utf-8-sig")
    PAGE = Writer(
        "html", "Web page", ".html", "handout.page:write", defaults=_FOR_READERS, has_references=True
    )
    WORD = Writer(
        "docx",
        "Word document",
        ".docx",
        "handout.rich_text:write",
        write_bytes="handout.word:write",
        has_references=True,
        defaults=_FOR_READERS,
    )
    RICH_TEXT = Writer(
        "rich-text", "E-mail", ".html", "handout.rich_text:write", defaults=_BRIEF, has_references=True
    )
    CALENDAR = Writer("ics", "Calendar", ".ics", "calendar:write", defaults=_BRIEF)
    REFERENCES = Writer(
        "references",
        "Formatted references",
        ".txt",
        "references.writer:write",
        defaults=replace(_BRIEF, style="apa"),
        has_references=True,
    )
    MARKDOWN_TABLE = Writer(
        "markdown-table", "Markdown table", ".md", "comparison.markdown:write", defaults=_BRIEF
    )
    LATEX_TABLE = Writer("latex-table", "LaTeX table", ".tex", "comparison.latex:write", defaults=_BRIEF)
    EXCEL = Writer(
        "xlsx",
        "Excel",
        ".xlsx",
        "comparison.markdown:write",
        write_bytes="comparison.excel:write",
        defaults=_FOR_READERS,
    )
    LIST_FILE = Writer(
        "list", "Longlist list file", ".llist", "list_file.writer:write", defaults=_FOR_READERS
    )

    writer: Writer
    label: str
    suffix: str
    defaults: ExportOptions

    def __new__(cls, writer: Any) -> Self:
        member = str.__new__(cls, writer.name)
        member._value_ = writer.name
        member.writer = writer
        member.label, member.suffix, member.defaults = writer.label, writer.suffix, writer.defaults
        return member

    @property
    def is_folder(self) -> bool:
        return bool(self.writer.write_folder)

    @property
    def is_binary(self) -> bool:
        return bool(self.writer.write_bytes)

    @property
    def is_bib(self) -> bool:
        return self.suffix == ".bib"


def load(function: str) -> Any:
    """Imports a function that a Reader or a Writer names."""
    return pkgutil.resolve_name(f"longlist.formats.{function}")
