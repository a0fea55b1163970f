"""Chooses the editions in which to look for papers that came as a title, a reference or a link."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from datetime import date
from functools import cache
from typing import NamedTuple

from longlist.catalogues.mention_rules import Mention
from longlist.catalogues.services import Service, known_editions, sources_of
from longlist.model.identification import Edition
from longlist.text.venues import find_venue

_GROWTH = 1.25  # of a venue, in a year
_COUNTED_IN = 2025  # the year for which the table of venues gives their sizes
_BYTES_A_PAPER = {Service.ANTHOLOGY: 700, Service.ACL: 2000, Service.COPILOT: 4000}
_MOST_READ_WHOLE = 45_000  # papers in one run, which take about 15 seconds
_FEWEST_COUNTED = 1000  # papers of a small file, for the time that its request takes
_AT_OPENREVIEW = ("ICLR", "NeurIPS", "ICML", "TMLR", "CoRL")
_SPRINGER_BOOK = "10.1007/978-"  # the start of a chapter's DOI, which goes on with the ISBN
_AT_SPRINGER = ("ECCV", "ECML PKDD")
_FAMILIAR = 1.3  # how much likelier a venue is if other papers of the library's lists are from it


class File(NamedTuple):
    """The file that an edition is in."""

    venue: str
    year: int | None = None  # None for the venue's file of many years


def named_editions(mentions: Iterable[Mention]) -> Counter[Edition]:
    """Those that have a catalogue, with the number of papers that name each."""
    known = set(known_editions())
    named = (Edition(one.edition.venue, one.edition.year or 0) for one in mentions)
    return Counter(edition for edition in named if edition in known)


def likely_editions(mentions: Iterable[Mention], familiar: Collection[str]) -> list[Edition]:
    """For the papers that name no edition, the likeliest first. `familiar` has the names of venues."""
    priors = {one: _prior(one) * (_FAMILIAR if one.venue in familiar else 1) for one in known_editions()}
    expected: dict[Edition, float] = {}
    for (venues, years), count in Counter(filter(None, map(_range_of, mentions))).items():
        possible = [
            one
            for one in priors
            if (one.venue in venues if venues else _is_worth_a_guess(one))
            and (not years or one.year in years)
        ]
        total = sum(priors[one] for one in possible)
        for one in possible:
            expected[one] = expected.get(one, 0) + count * priors[one] / total
    return sorted(expected, key=lambda one: -expected[one])


def one_for_each_file(editions: Iterable[Edition], had: Collection[File]) -> list[Edition]:
    """The first edition of each file that is not among `had`."""
    by_file: dict[File, Edition] = {}
    for one in editions:
        by_file.setdefault(file_of(one), one)
    return [one for file, one in by_file.items() if file not in had]


def for_one_run(editions: Iterable[Edition]) -> list[Edition]:
    """All whose titles can be searched at once, and of those that must be read whole, the first that fit."""
    chosen, room = [], _MOST_READ_WHOLE
    for one in editions:
        is_read_whole = sources_of(one)[0] is not Service.ANTHOLOGY or is_among_many_years(one)
        papers = max(_papers_in_file(file_of(one)), _FEWEST_COUNTED) if is_read_whole else 0
        if papers <= room:
            chosen.append(one)
            room -= papers
    return chosen


def rough_size(editions: Iterable[Edition]) -> int:
    """In bytes. A file that has all of a venue's early years counts whole, and once."""
    services = {file_of(one): sources_of(one)[0] for one in editions}
    return sum(_papers_in_file(file) * _BYTES_A_PAPER[service] for file, service in services.items())


@cache
def file_of(edition: Edition) -> File:
    return File(edition.venue, None if is_among_many_years(edition) else edition.year)


def is_among_many_years(edition: Edition) -> bool:
    venue = find_venue(edition.venue)
    return venue is not None and venue.is_in_legacy_file(edition.year)


@cache
def _prior(edition: Edition) -> float:
    """Lists favour large venues and recent years. This year's catalogue may not be out yet."""
    age = date.today().year - 1 - edition.year
    return math.sqrt(_papers_in(edition)) * (0.95**age if age >= 0 else 0.6)


def _range_of(mention: Mention) -> tuple[tuple[str, ...], range] | None:
    """The venues and years that it may be from, where empty means any; None if no guess can help."""
    venue, year = mention.edition.venue, mention.edition.year
    if venue:
        return None if year else ((venue,), range(0))
    is_at_openreview = "openreview" in mention.keys or "openreview.net/" in mention.citation.url
    if not mention.title.letters and mention.keys.get("doi", "").startswith(_SPRINGER_BOOK):
        return _AT_SPRINGER, range(0)
    if mention.place or not (mention.title.letters or is_at_openreview or "pmlr" in mention.keys):
        return None
    if not year and (preprint := mention.keys.get("arxiv", ""))[:4].isdigit():
        year = 2000 + int(preprint[:2])
    venues = _AT_OPENREVIEW if is_at_openreview else ()
    return venues, range(year, year + 2) if year else range(0)


@cache
def _is_worth_a_guess(edition: Edition) -> bool:
    """Workshops repeat the titles of main papers, and Paper Copilot's files are large."""
    is_large = sources_of(edition)[0] is Service.COPILOT
    return not (is_large or edition.venue.endswith(("Workshop", "Findings")))


def _papers_in_file(file: File) -> int:
    editions = (one for one in known_editions() if one.venue == file.venue and file_of(one) == file)
    return round(sum(map(_papers_in, editions)))


def _papers_in(edition: Edition) -> float:
    venue = find_venue(edition.venue)
    recent = venue.papers if venue and venue.papers else 50
    return max(recent / _GROWTH ** max(_COUNTED_IN - edition.year, 0), recent / 30)
