"""Reading RIS, as Zotero, EndNote, Scopus and publishers write it.

rispy drops the first record after a byte-order mark and a last one without `ER`, and knows no line numbers.
"""

import re
from collections.abc import Iterator

from longlist.domain.citation import OTHERS, Author, Citation
from longlist.domain.record import Problem, Record
from longlist.formats import marks
from longlist.formats.kinds import kind_under
from longlist.formats.readers import extras, fields, html_text, identifiers, limits, own_marks, standing
from longlist.formats.readers.options import ReadOptions
from longlist.formats.readers.source import LineError, Source
from longlist.text.names import parse_name

TAG = re.compile(r"([A-Za-z][A-Za-z0-9])(?:\s\s[-–]|\s{1,4}-(?=\s|$))\s?")
_KINDS = {
    **dict.fromkeys(("JOUR", "EJOUR", "JFULL", "MGZN", "NEWS", "INPR"), "article"),
    **dict.fromkeys(("CONF", "CPAPER"), "inproceedings"),
    **dict.fromkeys(("BOOK", "EBOOK", "EDBOOK"), "book"),
    **dict.fromkeys(("CHAP", "ECHAP"), "incollection"),
    **dict.fromkeys(("UNPB", "MANSCPT"), "unpublished"),
    "THES": "phdthesis",
    "RPRT": "techreport",
    "ELEC": "online",
    "DATA": "dataset",
    "COMP": "software",
}
# Scopus files its own bookkeeping, and whole reference lists, under the tag for the user's notes.
_BOOKKEEPING = re.compile(
    r"(?:Export Date|Cited By|CODEN|Correspondence Address|Funding (?:details|text\s\d+)"
    r"|References|Chemicals/CAS|Conference (?:code|name)"
    r"|Tradenames|Manufacturers|Sponsors|Molecular Sequence Numbers) ?:"
)

_COUNTER = re.compile(r"Record #?\d+(?: of \d+)?", re.IGNORECASE)  # between records that lack their ER
_Tags = dict[str, list[str]]


def read(source: Source, options: ReadOptions) -> Iterator[Record | Problem]:
    source.label = "RIS"
    for line, tags in _tagged(source):
        record = _record(tags, line)
        if record.citation.title or record.abstract:
            yield record
        else:
            yield source.problem(line, "This record was skipped: it has no title (TI) and no abstract (AB).")


def _tagged(source: Source) -> Iterator[tuple[int, _Tags]]:
    values: list[tuple[str, list[str]]] = []
    start = size = 0
    indent = ""

    def gathered() -> tuple[int, _Tags]:
        tags: _Tags = {}
        for name, lines in values:
            if value := "\n".join(lines).strip():
                tags.setdefault(name, []).append(value)
        return start, tags

    for number, line in source.lines():
        if not values:
            indent = line[: len(line) - len(line.lstrip())]
        found = TAG.match(line.removeprefix(indent))
        if found and not found[1].isupper() and "  -" not in found[0]:
            found = None  # "so - as we said" in a note
        name = "ER" if line.strip() in ("ER", "ER-") else found[1].upper() if found else ""
        if name in ("TY", "ER") and values and (name == "ER" or len(values) > 1):
            yield gathered()
            values = []
        if found and name != "ER":
            if not values:
                start, size = number, 0
            values.append((name, [line.removeprefix(indent)[found.end() :]]))
        elif values and not name and not _COUNTER.fullmatch(line.strip()):
            values[-1][1].append(line[1:] if re.match(r" [A-Z][A-Z0-9] *-", line) else line)
        size += len(line) + 20
        if values and size > limits.RECORD_CHARACTERS:
            raise LineError(start, limits.too_long("This record") + " The rest was not read.")
    if values and not source.cut:
        yield gathered()


def _author(written: str) -> Author:
    name = " ".join(written.split())
    if name == "others":
        return OTHERS
    if name.endswith(",") and not name.endswith(".,"):
        return Author(name[:-1].replace(",,", ","), is_organisation=True)
    parts = [part.strip() for part in name.split(",")]
    if len(parts) == 3 and len(parts[2]) <= 4 and not re.fullmatch(r"[JS]r\.?|I{2,3}|IV", parts[1]):
        return Author(parts[0], parts[1], parts[2])
    return parse_name(name, initials_last=True)


def _record(tags: _Tags, line: int) -> Record:
    def first(*names: str) -> str:
        return next((" ".join(tags[name][0].split()) for name in names if name in tags), "")

    def each(*names: str) -> list[str]:
        return [
            part
            for name in names
            for value in tags.get(name, ())
            for part in value.split("\n")
            if part.strip()
        ]

    def link(*names: str) -> str:
        return next(
            filter(None, (identifiers.link(part) for value in each(*names) for part in value.split("; "))), ""
        )

    kind = _KINDS.get(first("TY").upper(), "misc")
    kind = standing.thesis(kind, first("M3"))
    notes = tags.get("N1", [])
    is_guess = marks.GUESS in notes
    is_scopus = first("DB") == "Scopus"
    notes = [note for note in notes if note != marks.GUESS and not (is_scopus and _BOOKKEEPING.match(note))]
    notes += (note for note in tags.get("RN", ()) if not note.startswith(("Section: ", "Remark: ")))
    container = first("T2", "JF", "JO", "C3", "JA", *(("BT",) if "TI" in tags or "T1" in tags else ()))
    venue, decision = own_marks.standing(first("M3"))
    decision = standing.decision(first("C8")) or decision
    short = first("J2")
    is_short_name = short and ("ID" in tags or not container) and "." not in short
    numbers, serial = each("AN"), re.sub(r" ?\((?:ISSN|ISBN)\)", "", first("SN"))
    is_isbn = kind != "article" and len(re.sub(r"\D", "", serial.split(" ")[0])) >= 10
    keywords = each("KW")
    citation = Citation(
        title=html_text.without_html(first("TI", "T1", "CT", "BT", "ST")),
        authors=tuple(author for author in map(_author, each("AU") or each("A1")) if author.family),
        venue=venue or (short if is_short_name else standing.short_venue(container)),
        year=next(filter(None, (fields.year(first(name)) for name in ("PY", "Y1", "DA"))), None),
        kind=kind_under(decision, kind),
        container=container,
        volume=first("VL", "VO"),
        number=first("IS"),
        pages=fields.pages(first("SP"), first("EP")),
        publisher=first("PB"),
        doi=identifiers.doi(first("DO")) or identifiers.doi(first("M3")),
        openreview=next(
            (one.removeprefix("OpenReview:") for one in numbers if one.startswith("OpenReview:")), ""
        ),
        url=link("UR", "L2", "LK"),
        pdf_url=link("L1"),
        code_url=link("L3"),
        decision=decision,
        extra=extras.extra(
            editor=" and ".join(each("ED", "A2")),
            series=first("T3"),
            address=first("CY", "PP"),
            edition=first("ET"),
            shorttitle=first("ST"),
            shortjournal="" if is_short_name else short,
            language=first("LA"),
            eid=first("C7"),
            isbn=serial if is_isbn else "",
            issn="" if is_isbn else serial,
            file=";".join(one for one in each("L1") if not identifiers.link(one)),
        ),
    )
    record = Record(
        identifiers.with_identifiers(citation, *numbers),
        html_text.abstract("\n\n".join(tags.get("AB") or tags.get("N2", ()))),
        first("ID"),
        fields.keywords(keywords[0])
        if len(keywords) == 1 and keywords[0].count(";") > 1
        else fields.unique(keywords),
        "\n\n".join(html_text.note(note) for note in notes),
        line=line,
    )
    return own_marks.without_stand_in(record) if is_guess else record
