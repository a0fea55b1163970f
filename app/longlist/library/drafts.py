"""Records made ready for the library, before any lock is taken."""

import hashlib
from dataclasses import dataclass, replace

from longlist.domain.citation import Citation
from longlist.domain.details import Details
from longlist.domain.record import Record
from longlist.store import papers
from longlist.store.values import storable
from longlist.text.keys import suggest_key, unusable_characters


@dataclass(frozen=True, slots=True)
class Draft:
    record: Record
    file: str
    rows: papers.Rows
    suggested_key: str
    digest: int  # the same for the same record, wherever in whichever file it stands


def draft_of(record: Record, file: str, origin: str) -> Draft:
    key = storable(record.key)
    if bad := unusable_characters(key):
        key = key.translate(dict.fromkeys(map(ord, bad)))
    if key != record.key:
        record = replace(record, key=key)
    details = details_of(record, origin)
    rows = papers.rows_of(details)
    said = (record.citation.venue, record.citation.year, key, record.tags, record.note, record.lists)
    content = repr((rows.details[0], rows.details[2], *said, record.starred, str(record.status)))
    digest = int.from_bytes(hashlib.blake2b(content.encode(), digest_size=8).digest(), signed=True)
    return Draft(record, file, rows, suggest_key(details.citation), digest)


def details_of(record: Record, origin: str) -> Details:
    citation = record.citation
    if citation.title.strip():
        return Details(record.abstract, record=citation, record_origin=origin)
    from longlist.text.standin import stand_in_title

    title = stand_in_title(record.abstract) if record.abstract.strip() else "Untitled"
    guess = Citation(title=title, venue=citation.venue, year=citation.year)
    return Details(record.abstract, guess, replace(citation, title="", venue="", year=None))
