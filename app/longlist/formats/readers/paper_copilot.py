"""Reading the papers of a Paper Copilot list, which may include rejected and withdrawn ones."""

from longlist.domain.citation import Citation, Decision
from longlist.domain.record import Record
from longlist.formats.readers import fields
from longlist.formats.readers.bibtex_syntax import Entry, entries_in
from longlist.formats.readers.fields import Json, text
from longlist.formats.readers.tex import tex_to_text
from longlist.text.names import parse_name
from longlist.text.venues import Heading


def matches(paper: Json) -> bool:
    return (
        "title" in paper
        and "status" in paper
        and any(key in paper for key in ("site", "track", "aff", "bibtex"))
    )


def upstream_entry(source: object) -> dict[str, str]:
    """The fields of the publisher's own BibTeX entry, as TeX, and its type under "@"."""
    entry = next(entries_in(enumerate(text(source).split("\n"), 1)), None)
    return {**entry.fields, "@": entry.kind} if isinstance(entry, Entry) else {}


def record(paper: Json, edition: Heading) -> Record:
    """`edition` is what the file's name says, since its records name no venue."""
    upstream = upstream_entry(paper.get("bibtex"))
    container = tex_to_text(upstream.get("booktitle") or upstream.get("journal", ""))
    decision = fields.decision(paper.get("status"))
    if container.startswith("Submitted to") and not (decision.is_accepted or decision.is_unpublished):
        decision = Decision.SUBMITTED
    elif decision == Decision.UNKNOWN and container:
        decision = Decision.ACCEPTED
    is_submission = container.startswith("Submitted to")
    container = container.removeprefix("Submitted to ")
    named = paper.get("author") or paper.get("author_site") or ""
    if isinstance(named, str) and ";" in named:
        authors = tuple(parse_name(name) for name in fields.unescaped(named).split(";") if name.strip(", "))
    else:
        authors = fields.authors(named)
    forum = fields.link(paper.get("openreview") or paper.get("or"))
    citation = Citation(
        title=fields.unescaped(fields.line(paper.get("title"))),
        authors=authors,
        venue=fields.short_venue(container) or edition.venue,
        year=fields.year(upstream.get("year")) or edition.year,
        container="" if is_submission else container,
        volume=tex_to_text(upstream.get("volume", "")),
        pages=fields.pages(upstream.get("pages")),
        publisher=tex_to_text(upstream.get("publisher", "")),
        doi=fields.doi(paper.get("doi") or upstream.get("doi")),
        arxiv=fields.arxiv(paper.get("arxiv")),
        url=fields.link(upstream.get("url")) or forum or fields.link(paper.get("site")),
        pdf_url=fields.link(paper.get("pdf")),
        code_url=fields.link(text(paper.get("github")).partition(";")[0]),
        decision=decision,
        extra=fields.extra(keywords=", ".join(fields.keywords(paper.get("keywords")))),
    )
    citation = fields.with_identifiers(citation, forum, text(paper.get("site")))
    return Record(fields.as_published(fields.with_openreview_pdf(citation)), text(paper.get("abstract")))
