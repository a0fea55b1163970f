"""Reads the papers of an ML Anthology catalogue, all of which were accepted."""

import gzip
import io
import json
import zlib
from functools import cache, lru_cache
from typing import Any

from longlist.formats.fields import cleaning, html_text, identifiers
from longlist.formats.fields.cleaning import Json, text
from longlist.formats.input import limits
from longlist.formats.json_records.stream import storable
from longlist.model.author import Author
from longlist.model.citation import Citation
from longlist.model.decision import Decision
from longlist.model.lazy_records import LazyRecords
from longlist.model.record import Record
from longlist.model.work_type import WorkType
from longlist.text.links import openreview_page
from longlist.text.names import parse_name
from longlist.text.tex import tex_to_text
from longlist.text.venues import Venue, find_venue
from longlist.text.word_sets import word_set

KEYS = word_set("""
    title authors abstract year venue venue_name venue_type volume number pages doi venue_url pdf_url code_url
    openreview_url source source_id bibtex_key
""")
"""The keys that are read, and `bibtex_key`, which is only the catalogue's name for the paper's page."""
_MOST_HELD = 100 * 2**20  # bytes unpacked; the largest known file has 15 MB. JSON that is cut here fails


def matches(paper: Json) -> bool:
    return "venue_type" in paper or "venue_url" in paper or ("bibtex_key" in paper and "source_id" in paper)


@lru_cache(maxsize=256)
def _venue(slug: str, is_journal: bool) -> Venue:
    known = find_venue(slug, is_expected=True)
    return known or Venue(slug.upper() if slug.islower() else slug, "", is_journal=is_journal)


def _author(name: object) -> Author:
    if not isinstance(name, dict):
        return parse_name(html_text.unescaped(text(name)))
    family, given = text(name.get("family")), text(name.get("given"))
    whole = given + family
    if "\\" in whole or "{" in whole or "&" in whole:
        family, given = (tex_to_text(html_text.unescaped(part)) for part in (family, given))
    return Author(family, given) if family else Author(given)


def record(paper: Json, envelope: Json) -> Record:
    """`envelope` is the rest of the catalogue's object, which names the edition."""
    get = paper.get
    venue = _venue(text(get("venue") or envelope.get("venue")), get("venue_type") == "journal")
    code, pages = identifiers.link(get("code_url")), get("pages")
    citation = Citation(
        title=cleaning.line(get("title")),
        authors=tuple(author for author in map(_author, cleaning.items(get("authors"))) if author.family),
        venue=venue.name,
        year=cleaning.year(get("year") or envelope.get("year")),
        type=WorkType.ARTICLE_JOURNAL if venue.is_journal else WorkType.PAPER_CONFERENCE,
        container=text(get("venue_name")) or venue.full_name or venue.name,
        volume=text(get("volume")),
        issue=text(get("number")),
        pages=cleaning.pages(pages) if pages else "",
        **_links(paper),
        # Papers with Code addresses lead to a search for code, not to code.
        code_url="" if "paperswithcode.com" in code else code,
        decision=Decision.ACCEPTED,
    )
    abstract = get("abstract")
    return Record(citation, abstract if isinstance(abstract, str) else "")


def lazy_records(file: bytes) -> LazyRecords | None:
    """The records of an edition's gzipped file. None if it is not flawless, and needs the reader of JSON."""
    try:
        envelope = cleaning.mapping(json.loads(gzip.GzipFile(fileobj=io.BytesIO(file)).read(_MOST_HELD)))
    except (OSError, EOFError, zlib.error, ValueError, RecursionError):
        return None
    papers = cleaning.items(envelope.get("papers"))
    if not (papers and envelope.get("venue") and envelope.get("year") and all(map(_is_flawless, papers))):
        return None
    return LazyRecords(
        file,
        titles=[cleaning.line(storable(paper["title"])) for paper in papers],
        abstract_count=sum(bool(paper.get("abstract", "").strip()) for paper in papers),
        links=lambda: (Citation(**_links(paper)) for paper in papers),
        record_at=cache(lambda position: record(storable(papers[position]), envelope)),
        abstracts=[paper.get("abstract", "") for paper in papers],
    )


def _is_flawless(paper: object) -> bool:
    if not isinstance(paper, dict) or not matches(paper):
        return False
    title, abstract = paper.get("title"), paper.get("abstract", "")
    has_title = isinstance(title, str) and 0 < len(title.strip()) <= limits.TITLE_CHARACTERS
    return has_title and isinstance(abstract, str) and len(abstract) <= limits.ABSTRACT_CHARACTERS


def _links(paper: Json) -> dict[str, Any]:
    get = paper.get
    forum = text(get("source_id")) if get("source") == "openreview" else ""
    return {
        "doi": identifiers.doi(get("doi")),
        "openreview": forum or text(get("openreview_url")).partition("?id=")[2],
        "url": identifiers.link(get("venue_url")) or openreview_page(forum),
        "pdf_url": identifiers.link(get("pdf_url")),
    }
