"""Reads a collection of the ACL Anthology: volumes, each with what its papers share and then the papers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from xml.etree.ElementTree import Element, ParseError

from longlist.formats.fields import cleaning, html_text, identifiers
from longlist.formats.input import limits, xml_pieces
from longlist.formats.input.input_file import InputFile, LineError
from longlist.formats.input.options import ReadOptions
from longlist.model.author import Author
from longlist.model.citation import OTHER, Citation
from longlist.model.date import Date
from longlist.model.decision import Decision
from longlist.model.record import Problem, Record
from longlist.model.work_type import WorkType
from longlist.text.dates import month_number
from longlist.text.venues import Venue, acl_venue, find_venue, findings_of

_SITE = "https://aclanthology.org"
_PIECE = re.compile(
    r"<!--.*?(?:-->|\Z)|</collection\s*>|<(?P<opens>collection|volume)\s[^<>]*>"
    r"|<(?P<whole>meta|paper)[\s>].*?(?:</(?P=whole)\s*>|(?=<(?:paper|volume)\s|</volume)|\Z)",
    re.DOTALL,
)
_ID = re.compile(r"""\sid\s*=\s*["']([^"']*)""")
_STYLES = ("i", "b", "sc", "u", "tt", "sub", "sup")


def read(source: InputFile, options: ReadOptions) -> Iterator[Record | Problem]:
    text = "".join(source.chunks())
    ids = {"collection": "", "volume": ""}
    shared: Citation | None = None
    line, done, is_closed = 1, 0, False
    for piece in _PIECE.finditer(text):
        line, done = line + text.count("\n", done, piece.start()), piece.start()
        if piece["opens"]:
            ids[piece["opens"]] = named[1] if (named := _ID.search(piece[0])) else ""
            shared, is_closed = None, False
        elif piece["whole"]:
            try:
                element = xml_pieces.parsed(piece[0])
            except ParseError as error:
                what = "This paper" if piece["whole"] == "paper" else "The description of this volume"
                cause = xml_pieces.why_broken(piece[0].strip(), error)
                yield source.problem(line, f"{what} was skipped: {cause}.")
                continue
            if _is_too_deep(element):
                yield source.problem(line, limits.TOO_DEEP)
                continue
            if element.tag == "meta":
                shared = _volume(element, ids["collection"], ids["volume"], options.venue)
                continue
            shared = shared or _volume(Element("meta"), ids["collection"], ids["volume"], options.venue)
            record = _paper(
                element, shared, _paper_id(ids["collection"], ids["volume"], element.get("id", ""))
            )
            if record.citation.title:
                yield replace(record, line=line)
            else:
                yield source.problem(line, "This paper was skipped: it has no title.")
        elif piece[0].startswith("</"):
            is_closed = True
    if not is_closed:
        raise LineError(line, "The file is cut off: it does not end with </collection>.")


def _is_too_deep(element: Element) -> bool:
    level = [element]
    for _ in range(limits.NESTING):
        level = [child for one in level for child in one]
    return bool(level)


def _volume(meta: Element, collection: str, volume: str, expected: str) -> Citation:
    venue = _venue(meta, collection, volume, expected)
    title, year = _text(meta, "booktitle"), cleaning.year(_text(meta, "year") or collection[:4])
    month = month_number(re.split(r"\W", _text(meta, "month"))[0])  # also of "July–August"
    citation = Citation(
        venue=venue.name,
        date=Date(year, month) if year else None,
        type=WorkType.PAPER_CONFERENCE,
        container=title or venue.full_name,
        editors=_people(meta, "editor"),
        publisher=_text(meta, "publisher"),
        place=_text(meta, "address"),
        isbn=_text(meta, "isbn"),
        decision=Decision.ACCEPTED,
    )
    if not (venue.is_journal or _text(meta, "journal-volume")):
        return citation
    # Older files have the numbers only in the title: "Computational Linguistics, Volume 45, Issue 1".
    in_title = dict(re.findall(r"(Volume|Issue|Number) (\d+)", title))
    return citation.changed(
        type=WorkType.ARTICLE_JOURNAL,
        container=_text(meta, "journal-title") or venue.full_name or title,
        volume=_text(meta, "journal-volume") or in_title.get("Volume", ""),
        issue=_text(meta, "journal-issue") or in_title.get("Issue") or in_title.get("Number", ""),
        editors=(),
    )


def _venue(meta: Element, collection: str, volume: str, expected: str) -> Venue:
    """A joint conference has several venues. Then the `expected` one counts, or else the collection's."""
    slugs = [slug for one in meta.findall("venue") if (slug := _plain(one).lower()) != "ws"]
    own, own_slug = acl_venue(collection, volume), collection.partition(".")[2]
    if own_slug == "findings":
        return own or Venue(findings_of(volume.upper()), "")
    if not own_slug and len(volume) > 1:
        # A workshop in a conference's file may name that conference among its venues.
        slugs = [slug for slug in slugs if not ((known := find_venue(slug)) and known.acl_letter)]
    if expected.lower() in slugs:
        return find_venue(expected) or Venue(expected, "")
    if own and (own.acl_anthology in slugs or not slugs):
        return own
    slug = slugs[0] if slugs else own_slug
    return find_venue(slug, is_expected=True) or Venue(slug.upper(), "")


def _paper_id(collection: str, volume: str, number: str) -> str:
    if not (collection and volume and number):
        return ""
    if "." in collection:
        return f"{collection}-{volume}.{number}"
    volume = volume.zfill(2) if collection.startswith("W") else volume
    return f"{collection}-{volume}{number.zfill(4 - len(volume))}"


def _paper(paper: Element, shared: Citation, paper_id: str) -> Record:
    named = _text(paper, "url")  # the paper's id, or the address of a PDF on another site
    elsewhere = identifiers.link(named) if "://" in named else ""
    paper_id = named if named and not elsewhere else paper_id
    code = paper.find("pwccode")
    own = Citation(
        title=html_text.title(_html(paper.find("title"))),
        authors=_people(paper, "author"),
        pages=cleaning.pages(_text(paper, "pages")),
        issue=_text(paper, "issue"),
        doi=identifiers.doi(_text(paper, "doi")),
        url=f"{_SITE}/{paper_id}/" if paper_id else "",
        pdf_url=elsewhere or (f"{_SITE}/{paper_id}.pdf" if named else ""),
        code_url="" if code is None else identifiers.link(code.get("url")),
        language=_text(paper, "language"),
        citation_note=_text(paper, "note"),
    ).changed(**{f"{OTHER}award": "; ".join(map(_plain, paper.findall("award")))})
    for name in ("retracted", "removed"):
        if paper.find(name) is not None:
            own = own.changed(decision=Decision.WITHDRAWN, **{OTHER + name: _text(paper, name) or "yes"})
    return Record(own.over(shared), html_text.abstract(f"<p>{_html(paper.find('abstract'))}</p>"))


def _people(parent: Element, role: str) -> tuple[Author, ...]:
    names = ((_text(one, "last"), _text(one, "first")) for one in parent.findall(role))
    return tuple(Author(last, first) if last else Author(first) for last, first in names if last or first)


def _plain(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _text(parent: Element, name: str) -> str:
    found = parent.find(name)
    return "" if found is None else _plain(found)


def _html(element: Element | None) -> str:
    """A title or an abstract with the tags that publishers use. Others leave only their text."""
    if element is None:
        return ""
    parts = [escape(element.text or "", quote=False)]
    for child in element:
        if child.tag == "tex-math":
            parts.append(f"<tex-math>{escape(_plain(child), quote=False)}</tex-math>")
        elif child.tag == "par":
            parts.append("\n\n")
        elif child.tag in _STYLES:
            parts.append(f"<{child.tag}>{_html(child)}</{child.tag}>")
        else:
            parts.append(_html(child))
        parts.append(escape(child.tail or "", quote=False))
    return "".join(parts)
