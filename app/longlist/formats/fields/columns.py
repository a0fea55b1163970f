"""Recognises what a table's columns or a JSON object's keys hold.

A field of the record is known by its label and by its names in CSL, Zotero and BibTeX, which the table of
fields gives. Here are only the headers that databases and people use instead.
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from longlist.formats.fields import plans
from longlist.model.citation import FIELDS, OTHER
from longlist.text.word_sets import word_set

KEPT = "other"
"""For a column that is kept as a field of its own, named after its header."""

SECTION_HEADERS = ("section", "category", "topic")
"""Of a column that sorts the papers of a list into sections, best first."""

_NOT_IN_THE_RECORD = {
    "abstract": "Abstract",
    "year": "Year",
    "month": "Month",
    "day": "Day",
    "first_page": "First page",
    "last_page": "Last page",
    "key": "Citation key",
    "tags": "Tags",
    "note": "Note",
    "lists": "Lists",
    "list_section": "Section of the list",
    "list_remark": "Remark in the list",
    "plan_date": plans.DATE,
    "plan_description": plans.DESCRIPTION,
    "plan_presenter": "Presenter in the list",
    "plan_priority": plans.PRIORITY,
    "plan_cell": "Own column of the list",
    "status": "Status",
    "starred": "Starred",
    "is_guess": "Title is a guess",
}
LABELS = {name: field.label for name, field in FIELDS.items()} | _NOT_IN_THE_RECORD
"""The label of each thing that a column can hold."""

REPEATABLE = ("tags", "note", "lists", "plan_cell", KEPT)
"""What several columns can fill together. Any other field takes the best of its columns that has a value."""

# Headers without case or punctuation, best first.
_KEYWORDS = (
    "automatictags keywords keyword authorkeywords indexkeywords de emtreemedicalindexterms"
    " emtreedrugindexterms meshterms emtreemedicalindextermsmajorfocus emtreedrugindextermsmajorfocus"
)
KEYWORD_HEADERS = word_set(f"{_KEYWORDS} kw")
"""Any other column of tags holds the user's own."""
_HEADERS = {
    "title": "title papertitle documenttitle articletitle primarytitle itemtitle dctitle ti displayname name"
    " paper",
    "abstract": "abstract abstracts abstractnote paperabstract abstracttext dcdescription ab summary"
    " description",
    "authors": "authorfullnames authors author authornames authorlist speakersauthors"
    " authorshipsauthordisplayname authorshipsrawauthorname af au creators speakers firstauthors dccreator"
    " groupauthors corporateauthors",
    "editors": "editors editor bookeditors",
    "year": "year publicationyear pubyear publishedyear yearofpublication yearpublished py",
    "date": "date publicationdate dateofpublication datepublished publisheddate pubdate issuedate coverdate"
    " prismcoverdate published issued publicationdateprint publicationdateonline",
    "month": "month publishedmonth publicationmonth pubmonth",
    "venue": "venue conference conf conferenceacronym",
    "container": "publicationtitle sourcetitle journal booktitle proceedingstitle journalbook containertitle"
    " journalname journaltitle sourcetitleanthologytitle anthologytitle secondarytitle prismpublicationname"
    " primarylocationsourcedisplayname primarylocationdisplayname hostvenuedisplayname sourcedisplayname"
    " publication so",
    "type": "csltype itemtype documenttype documentidentifier entrytype publicationtype contenttype"
    " typecrossref typeofreference referencetype subtypedescription type dt",
    "volume": "volume vol journalvolume bibliovolume prismvolume vl",
    "issue": "issue issuenumber journalissue biblioissue prismissueidentifier is",
    "number": "artno",
    "pages": "pages page pagination pagerange prismpagerange",
    "first_page": "startpage pagestart firstpage beginningpage bibliofirstpage bp",
    "last_page": "endpage pageend lastpage endingpage bibliolastpage ep",
    "publisher": "publisher bookpublisher primarylocationsourcehostorganizationname hostvenuepublisher pu",
    "place": "place placepublished publishercity",
    "series": "series bookseriestitle",
    "event": "conferencename conferencetitle",
    "event_place": "conferencelocation",
    "event_date": "conferencedate meetingdate",
    "available": "onlinedate earlyaccessdate",
    "doi": "doi itemdoi prismdoi idsdoi di doilink",
    "arxiv": "arxiv arxivid eprint",
    "openreview": "openreview openreviewid forum",
    "isbn": "isbn isbns",
    "issn": "issn issns primarylocationsourceissn primarylocationsourceissnl primarylocationissns prismissn"
    " eissn prismeissn",
    "pmid": "pmid pubmedid pubmed medlinepmid idspmid",
    "pmcid": "pmcid pubmedcentral idspmcid",
    "url": "url link paperurl paperlink articleurl virtualsiteurl primarylocationlandingpageurl fulltextlink"
    " externalurl",
    "pdf_url": "pdf pdfurl pdflink primarylocationpdfurl bestoalocationpdfurl",
    "code_url": "code codeurl codelink github",
    "file": "fileattachments",
    "language": "language languageoforiginaldocument articlelanguage languageofarticle",
    "short_container": "abbreviatedsourcetitle journalisoabbreviation",
    "key": "citationkey citekey bibtexkey key",
    "tags": f"tags tag manualtags labels {_KEYWORDS}",
    "subjects": "keywordsdisplayname",
    "note": "note notes mynotes comment comments annotation extra highlights",
    "lists": "lists groups",
    "status": "status readstatus readingstatus",
    "starred": "starred star favourite favorite",
    "is_guess": "titleisaguess titleisguess",
}
# Names of fields that mean something else in most tables: cited papers, an author's country, Scopus's id.
_AMBIGUOUS = word_set("references eid institution country session history system committee pagecount")
# Notes are private and fields are not, so a column such as "Reviewer's comments" must become a note.
_PERSONAL = re.compile(
    r"(?:note|comment|remark|thought|opinion|takeaway|notiz|anmerkung|bemerkung|kommentar|commentaire|remarque"
    r"|comentario|notas)(?:e?s|en?)?(?![a-z])|\bprivate\b"
)
_VAGUE = ("name", "displayname", "paper", "summary", "description", "ti", "ab")

OWN_MARK = "titleisaguess"
"""The header that only Longlist's export has."""
_OF_A_LIST = {"section": "list_section", "remark": "list_remark"}
LIST_COLUMNS = tuple(_OF_A_LIST.values())
_OWN = {"extra": "extra", **_OF_A_LIST, "sectionofthework": "section"}
# For the tables of one program: the headers that give it away, and what its headers mean.
_PROGRAMS = {
    # Zotero, whose key is an id such as JKIUSDM7 that nobody cites
    ("itemtype",): f"key={OTHER}zoterokey extra=extra type=genre code=container court=authority"
    " issuingauthority=authority legalstatus=publication_status",
    # Zotero's API, which counts an item's changes
    ("itemtype", "creators"): f"version={KEPT}",
    # BibTeX entries, as scripts tabulate them
    ("entrytype",): "id=key",
    # Web of Science
    ("ti", "pt", "py"): "pt=type ca=authors be=editors pd=date se=series la=language ct=event cy=event_date"
    " cl=event_place pi=place ji=short_container sn=issn ei=issn bn=isbn pm=pmid ar=number ea=available"
    " pn=part su=supplement",
    # Ovid
    ("ti", "orn"): "pt=type yr=year dp=date jn=container vo=volume ip=issue pg=pages pb=publisher do=doi"
    " pm=pmid is=issn ib=isbn lg=language kw=tags db=source",
    # OpenAlex, with the headers that its site shows
    ("workid", "source"): "source=container",
    # EBSCO
    ("longdbname",): "contributors=authors",
}


def header_key(header: str) -> str:
    """The header without case or punctuation."""
    return re.sub(r"[\W_]+", "", header[:100].lower().replace("(s)", "s"))


def _names_by_header() -> dict[str, str]:
    pairs = [(header, name) for name, headers in _HEADERS.items() for header in headers.split()]
    pairs += [(label, name) for name, label in LABELS.items()]
    pairs += [(header, name) for name, field in FIELDS.items() for header in (name, *field.csl)]
    for name, field in FIELDS.items():
        spellings = (field.zotero, field.bibtex, field.biblatex)
        pairs += [(header, name) for spelling in spellings for header in spelling.every_name]
    names: dict[str, str] = {}
    for header, name in pairs:
        names.setdefault(header_key(header), name)
    return names


_NAMES = _names_by_header()
_RANKS = {header: rank for rank, header in enumerate(_NAMES)}
_READ_BY_BIBTEX = {
    *(name for field in FIELDS.values() for name in (*field.bibtex.every_name, *field.biblatex.every_name)),
    *("year", "month", "day", "key", "abstract", "keywords", "comment", "groups", "eprint", "crossref"),
}


@lru_cache(maxsize=64)
def fields_for(headers: tuple[str, ...]) -> tuple[str, ...]:
    """What each column holds: a name in `LABELS`, `KEPT`, an other field's name, or "" to leave it out."""
    keys = [header_key(header) for header in headers]
    meanings = _meanings(set(keys))
    if header_key(plans.PRIORITY) in keys:  # elsewhere, as in a programme, the presenter is no part of a plan
        meanings = meanings | {header_key(plans.PRESENTER): "plan_presenter"}
    names = [
        header if header.startswith(OTHER) else meanings.get(key, _NAMES.get(key) or _unknown(header))
        for header, key in zip(headers, keys, strict=True)
    ]
    names = [
        "plan_cell" if plans.is_own_header(one) else name for one, name in zip(headers, names, strict=True)
    ]
    if "volume" in names and OWN_MARK not in keys:
        # Beside a volume, BibTeX's "number" is the issue, and "Source" is the journal.
        for key, name in (("number", "issue"), ("source", "container")):
            if key in keys and name not in names:
                names[keys.index(key)] = name
    return tuple(names)


def with_list_columns(headers: tuple[str, ...]) -> tuple[str, ...]:
    """As `fields_for`, for a table that may be a list. A database's Section is that of a journal or a law."""
    names, keys = fields_for(headers), [header_key(header) for header in headers]
    # A remark is often for oneself, so it stays a private note unless sections show that this is a list.
    if "section" not in keys or is_of_database(keys) or "volume" in names:
        return names
    meanings = _OF_A_LIST | {"remarks": "list_remark"}
    return tuple(meanings.get(key, name) for key, name in zip(keys, names, strict=True))


def is_of_database(keys: Collection[str]) -> bool:
    """Whether a reference manager wrote the table that has these header keys."""
    return "itemtype" in keys or "entrytype" in keys


def _unknown(header: str) -> str:
    """What a column holds that names no field."""
    return "note" if _PERSONAL.search(header[:100].lower().replace("endnote", "")) else KEPT


def _meanings(keys: Collection[str]) -> dict[str, str]:
    """Of the headers that do not mean the same in every table."""
    if OWN_MARK in keys:
        return _OWN
    meanings = {} if is_of_database(keys) else dict.fromkeys(_AMBIGUOUS, KEPT)
    for marks, of_program in _PROGRAMS.items():
        if all(mark in keys for mark in marks):
            meanings.update(re.findall(r"(\w+)=(\S+)", of_program))
    return meanings


def rank(header: str) -> int:
    """Of two columns for one field, the one with the lower rank is preferred."""
    return _RANKS.get(header_key(header), len(_RANKS))


def other_name(header: str) -> str:
    """The name under which a cell is kept. A BibTeX style must not print it as the field that it is not."""
    name = " ".join(header.removeprefix(OTHER).split())[:100]
    return f"{OTHER}{name} as given" if name.lower() in _READ_BY_BIBTEX else OTHER + name


def count_known(headers: tuple[str, ...]) -> int:
    return len(set(fields_for(headers)) - {KEPT})


def is_header(cells: Sequence[str]) -> bool:
    """Whether these name a title or an abstract plainly enough to be taken for a table of papers."""
    names = fields_for(tuple(cells))
    main = {name for name in names if name in ("title", "abstract")}
    is_plain = any(
        name in main and header_key(cell) not in _VAGUE for name, cell in zip(names, cells, strict=True)
    )
    # "Paper" alone may be a cell of any table, but not beside these.
    is_plain |= "paper" in map(header_key, cells) and not {"venue", "year", "url", "doi"}.isdisjoint(names)
    return is_plain or len(main) == 2 or bool(main and "authors" in names)
