"""Chooses the editions in which to look for papers that came as a title, a reference or a link."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from datetime import date

from longlist.catalogues.mention_rules import Mention
from longlist.catalogues.services import Service, known_editions, sources_of
from longlist.model.identification import Edition
from longlist.text.venues import find_venue

_GROWTH = 1.25  # of a venue, in a year
_BYTES_A_PAPER = {Service.ANTHOLOGY: 700, Service.ACL: 2000, Service.COPILOT: 4000}
_AT_OPENREVIEW = ("ICLR", "NeurIPS", "ICML", "TMLR", "CoRL")
_FAMILIAR = 1.3  # how much likelier a venue is if other papers of the library's lists are from it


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


def rough_size(editions: Iterable[Edition]) -> int:
    """In bytes. A file that has all of a venue's early years counts whole, and once."""
    held: set[Edition] = set()
    for one in editions:
        if _is_among_many_years(one):
            held.update(
                each for each in known_editions() if each.venue == one.venue and _is_among_many_years(each)
            )
        held.add(one)
    return round(sum(_papers_in(one) * _BYTES_A_PAPER[sources_of(one)[0]] for one in held))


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
    if mention.place or not (mention.title.letters or is_at_openreview or "pmlr" in mention.keys):
        return None
    if not year and (preprint := mention.keys.get("arxiv", ""))[:4].isdigit():
        year = 2000 + int(preprint[:2])
    venues = _AT_OPENREVIEW if is_at_openreview else ()
    return venues, range(year, year + 2) if year else range(0)


def _is_worth_a_guess(edition: Edition) -> bool:
    """Workshops repeat the titles of main papers, and the other files left out here are large."""
    is_large = sources_of(edition)[0] is Service.COPILOT or _is_among_many_years(edition)
    return not (is_large or edition.venue.endswith(("Workshop", "Findings")))


def _is_among_many_years(edition: Edition) -> bool:
    venue = find_venue(edition.venue)
    return venue is not None and edition.year <= venue.legacy_until


def _papers_in(edition: Edition) -> float:
    venue = find_venue(edition.venue)
    recent = venue.papers if venue and venue.papers else 50
    return max(recent / _GROWTH ** max(date.today().year - 1 - edition.year, 0), recent / 30)
