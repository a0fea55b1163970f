"""Records made ready for the library, before any lock is taken."""

import hashlib
from dataclasses import replace
from typing import NamedTuple

from longlist.model.citation import Citation
from longlist.model.details import Details
from longlist.model.record import Plan, Record
from longlist.storage import papers
from longlist.storage.values import storable
from longlist.text.description import description
from longlist.text.keys import suggest_key, unusable_characters

EntriesOfFile = set[int | str]
"""The digests and items of all the drafts of one file."""


class Listing(NamedTuple):
    """Where a record stands in the list that its file is."""

    name: str = ""
    section: str = ""
    remark: str = ""
    opens_section: bool = False
    is_from_list: bool = False
    description: str = ""  # of the list
    plan: Plan | None = None


class Draft(NamedTuple):
    """A record as the column values to store.

    A large import pickles its drafts, so they hold no Citation, which is slow to pickle with its authors.
    """

    file: str
    origin: str  # where and when it was found, in words
    position: int
    line: int
    key: str  # the citation key that it came with, if any
    work: Record | None  # its source's id, tags, lists, note, marks and attachments, if any
    rows: papers.Rows
    suggested_key: str
    digest: int  # the same for the same record, wherever in whichever file it stands
    listing: Listing = Listing()

    @property
    def abstract(self) -> str:
        return self.rows.details[0]

    @property
    def source_id(self) -> str:
        return self.work.source_id if self.work else ""

    @property
    def item(self) -> str:
        """What its source calls it, if anything. That stays when the record is corrected."""
        return self.source_id or item_with_key(self.key)

    @property
    def citation(self) -> Citation:
        """The citation as it was read, without a stand-in title."""
        known = papers.details_in(self.rows)
        return known.record if known.record.title else known.citation.changed(title="")


def item_with_key(key: str) -> str:
    return f"key:{key}" if key else ""


def draft_of(record: Record, file: str, origin: str) -> Draft:
    name = record.lists[-1][-1] if record.lists else ""
    listing = Listing(
        name,
        record.section.strip(),
        record.remark.strip(),
        record.opens_section,
        record.from_list,
        record.list_description,
        record.plan,
    )
    if record.from_list:  # it is the same record in whichever list it stands
        record = replace(record, lists=record.lists[:-1])
    key = storable(record.key)
    for character in unusable_characters(key):
        key = key.replace(character, "")
    details = details_of(record, origin)
    rows = papers.rows_of(details)
    list_names = tuple(path[-1] for path in record.lists)
    work: tuple[object, ...] = (record.tags, record.note, list_names, record.starred, str(record.status))
    if record.source_id or record.keywords or record.attachments:  # other records keep their stored digests
        work += (record.source_id, record.lists, record.keywords, record.attachments)
    abstract, _guess, record_json, *_ = rows.details
    # Libraries store this digest to recognise a record that is imported again.
    content = repr((record_json, record.citation.venue, record.citation.year, key, *work)) + abstract
    digest = int.from_bytes(hashlib.blake2b(content.encode(), digest_size=8).digest(), signed=True)
    only_work = replace(record, citation=Citation(), abstract="") if any(work) else None
    return Draft(
        file,
        origin,
        record.position,
        record.line,
        key,
        only_work,
        rows,
        suggest_key(details.citation),
        digest,
        listing,
    )


def details_of(record: Record, origin: str) -> Details:
    """What to store of a record. One without a title gets a stand-in, and its edition counts as a guess."""
    citation = record.citation
    if citation.title.strip():
        return Details(record.abstract, record=citation, record_origin=origin)
    if not record.abstract.strip():
        return Details(record.abstract, Citation(description(citation)), citation, record_origin=origin)
    from longlist.text.standin import stand_in_title

    guess = Citation(stand_in_title(record.abstract), venue=citation.venue, date=citation.date)
    rest = citation.changed(title="", venue="", date=None)
    return Details(record.abstract, guess, rest, origins=dict.fromkeys(("abstract", *rest.values()), origin))
