"""The services that publish catalogues, and the address of an edition at each."""

import re
from dataclasses import dataclass
from datetime import date
from enum import Enum, StrEnum, auto
from functools import cache
from urllib.parse import urlsplit

from longlist.model.identification import Edition
from longlist.text.venues import acl_venue, find_venue, venues

# Commits known to hold the files, asked when the newest version has moved or cannot be used.
_ANTHOLOGY_COMMIT = "a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9"
_COPILOT_COMMIT = "0151234fcc50a7f95c13f83761a340bbe0df22be"
_FIRST_ACL_YEAR_BY_NAME = 2020  # earlier files have names like P19.xml
# Conferences held jointly with another, whose file has their papers.
_JOINT_ACL_FILES = {
    Edition("COLING", 2024): "2024.lrec",
    Edition("AACL", 2023): "2023.ijcnlp",
    Edition("AACL", 2025): "2025.ijcnlp",
}


class Service(StrEnum):
    """In the order in which they are asked."""

    ANTHOLOGY = "anthology"
    ACL = "acl"
    COPILOT = "copilot"

    @property
    def label(self) -> str:
        return {"anthology": "ML Anthology", "acl": "ACL Anthology", "copilot": "Paper Copilot"}[self]


class Holds(Enum):
    """What a service's file holds."""

    ONE_EDITION = auto()
    MANY_YEARS = auto()
    MANY_VENUES = auto()


@dataclass(frozen=True, slots=True)
class Location:
    url: str
    lfs_url: str = ""  # where the content is if `url` holds a Git LFS pointer
    holds: Holds = Holds.ONE_EDITION


@dataclass(frozen=True, slots=True)
class Addresses:
    """The folders in which the services keep their files."""

    anthology: str
    acl: str
    copilot: str
    copilot_lfs: str

    def locations(self, service: Service, edition: Edition) -> list[Location]:
        """Where to ask for an edition: each file's newest version, and then its pinned commit."""
        # A service may have gained a venue since our table was written, so an unknown name is tried too.
        slug = _known_slug(service, edition) or re.sub(r"[^a-z0-9]", "", edition.venue.lower())
        if service is Service.ANTHOLOGY:
            return self._at_anthology(slug, edition)
        if service is Service.ACL:
            return [self._at_acl(slug, edition)]
        path = f"{slug}/{slug}{edition.year}.json"
        newest = Location(f"{self.copilot.rstrip('/')}/{path}", f"{self.copilot_lfs.rstrip('/')}/{path}")
        return _and_pinned(newest, _COPILOT_COMMIT)

    def _at_anthology(self, slug: str, edition: Edition) -> list[Location]:
        folder, venue = self.anthology.rstrip("/"), find_venue(edition.venue)
        found = _and_pinned(Location(f"{folder}/{slug}-{edition.year}.json.gz"), _ANTHOLOGY_COMMIT)
        if venue and edition.year <= venue.legacy_until:
            # A mirror without a folder named "papers" keeps both kinds of file together.
            url = f"{re.sub(r'/papers$', '/legacy', folder)}/{slug}-legacy.jsonl.gz"
            found += _and_pinned(Location(url, holds=Holds.MANY_YEARS), _ANTHOLOGY_COMMIT)
        return found

    def _at_acl(self, slug: str, edition: Edition) -> Location:
        folder, venue = self.acl.rstrip("/"), find_venue(edition.venue)
        if venue and venue.acl_letter and edition.year < _FIRST_ACL_YEAR_BY_NAME:
            return Location(
                f"{folder}/{venue.acl_letter}{edition.year % 100:02}.xml", holds=Holds.MANY_VENUES
            )
        name = _JOINT_ACL_FILES.get(edition, f"{edition.year}.{slug}")
        holds = Holds.MANY_VENUES if slug == "findings" else Holds.ONE_EDITION
        return Location(f"{folder}/{name}.xml", holds=holds)


@cache
def known_editions() -> tuple[Edition, ...]:
    """The editions that should have a catalogue, the newest first. This year's may not be published yet."""
    found = [Edition(one.name, year) for one in venues() for year in one.years_until(date.today().year)]
    return tuple(sorted(found, key=lambda edition: -edition.year))


def edition_of_acl_id(identifier: str) -> Edition | None:
    """The edition of a paper of the ACL Anthology, such as 2023.acl-long.1 or P19-1001."""
    if found := re.match(r"((\d{4})\.([a-z0-9]+))-([a-z0-9]+)", identifier.lower()):
        venue = acl_venue(found[1], found[4])
        return Edition(venue.name if venue else found[3].upper(), int(found[2]))
    if (found := re.match(r"([A-Z](\d\d))-([1-4])\d{3}", identifier.upper())) and (
        venue := acl_venue(found[1], found[3])
    ):
        return Edition(venue.name, int(found[2]) + (1900 if found[2] >= "60" else 2000))
    return None


def host_of(url: str) -> str:
    try:
        return urlsplit(url).hostname or url
    except ValueError:
        return url


def sources_of(edition: Edition) -> list[Service]:
    """The services known to cover a venue, in the order in which they are asked."""
    return [service for service in Service if _known_slug(service, edition)]


def _known_slug(service: Service, edition: Edition) -> str:
    """The venue's name in the service's addresses; empty if the service is not known to cover it."""
    if not (venue := find_venue(edition.venue)):
        return ""
    return {
        Service.ANTHOLOGY: venue.ml_anthology,
        Service.ACL: venue.acl_anthology,
        Service.COPILOT: venue.paper_copilot,
    }[service]


def _and_pinned(newest: Location, commit: str) -> list[Location]:
    url, lfs_url = (one.replace("/main/", f"/{commit}/", 1) for one in (newest.url, newest.lfs_url))
    return [newest] if url == newest.url else [newest, Location(url, lfs_url, newest.holds)]
