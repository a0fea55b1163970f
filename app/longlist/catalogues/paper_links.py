"""What a link says about its paper: a key that its page and its PDF share, and often the edition."""

import re
from urllib.parse import unquote

from longlist.catalogues.services import edition_of_acl_id
from longlist.catalogues.single_papers import identifier_of
from longlist.model.citation import Citation
from longlist.text.venues import Heading, find_venue

Keys = dict[str, str]
"""By site, such as "doi" or "pmlr", what a paper is called there."""

ANY_PAGE = "page"  # the site of an address that follows no known pattern

_SITES = {
    site: re.compile(pattern)
    for site, pattern in {
        "openreview": r"(?i)openreview\.net/\w+/?\?(?:[^#]*&)?id=([\w-]+)(?:$|[&#.])",
        "pmlr": r"(?i)(?:proceedings\.mlr\.press|jmlr\.org/proceedings/papers|/mlresearch)"
        r"/v(\d+)/(?:\w+/assets/)?([^/.?#]+)",
        # The same hash is used again in other years.
        "neurips": r"(?i)(?:nips|neurips)\.cc/(?:paper_files/)?paper/(\d{4})/(?:hash|file)/([0-9a-f]{32})",
        "cvf": r"(?i)(?:thecvf\.com|cv-foundation\.org|ecva\.net)/\S*/([^/]+)_(?:paper|supplemental)\.\w+",
        "acl": r"(?i)(?:aclanthology\.(?:org|info)|aclweb\.org/anthology[\w-]*|10\.(?:18653|3115)/v1)"
        r"/(?:\w+/)*(\d{4}\.[\w-]+\.\d+|[a-z]\d\d-\d{4})",
        "jmlr": r"(?i)jmlr\.org/papers/v(?:olume)?(\d+)/([^/.?#]+)",
    }.items()
}
_OLD_NEURIPS = re.compile(r"(?i)(?:nips|neurips)\.cc/paper/\d+-([a-z0-9-]+)")
_CVF_EDITION = re.compile(r"(?i)/(?:content[_/]|papers/)([a-z]+)_?(\d{4})(w\b|_?workshops)?")
# An IEEE DOI has the venue and the year, an IJCAI DOI too, and one of AAAI the volume.
_DOI_EDITION = re.compile(r"10\.(?:1109|24963)/([a-z]+)\d*\.((?:19|20)\d\d)[./]")
_AAAI_VOLUME = re.compile(r"10\.1609/aaai\.v(\d+)i")
# For each venue its first year here, and the volumes of PMLR from then on.
_PMLR = {
    "AISTATS": (2009, (5, 9, 15, 22, 31, 33, 38, 51, 54, 84, 89, 108, 130, 151, 206, 238, 258)),
    "ALT": (2017, (76, 83, 98, 117, 132, 167, 201, 237, 272)),
    "COLT": (2011, (19, 23, 30, 35, 40, 49, 65, 75, 99, 125, 134, 178, 195, 247, 291)),
    "CoRL": (2017, (78, 87, 100, 155, 164, 205, 229, 270, 305)),
    "ICML": (2013, (28, 32, 37, 48, 70, 80, 97, 119, 139, 162, 202, 235, 267)),
    "UAI": (2019, (115, 124, 161, 180, 216, 244, 286)),
}
_PMLR_VOLUMES = {
    volume: Heading(venue, year)
    for venue, (first, volumes) in _PMLR.items()
    for year, volume in enumerate(volumes, first)
}


def keys_of(citation: Citation) -> Keys:
    """What its ids and links call the paper."""
    keys = {**_keys_in(citation.pdf_url), **_keys_in(citation.url)}
    if citation.doi:
        keys |= _keys_in(citation.doi) | {"doi": citation.doi.lower()}
        if keys["doi"].startswith("10.48550/"):  # arXiv's, which `_keys_in` has read as such
            del keys["doi"]
    ids = {"arxiv": citation.arxiv.lower(), "openreview": citation.openreview}
    return keys | {site: name for site, name in ids.items() if name}


def addresses_of(citation: Citation) -> set[tuple[str, str]]:
    """Its keys, and both of its links where those follow no known pattern."""
    return {*keys_of(citation).items(), *_keys_in(citation.pdf_url).items()}


def telling_part(site: str, name: str) -> str:
    """What every form of an address has in it, in lower case."""
    return (name.rpartition("/")[2] if site in _SITES else name).lower() or site


def are_of_two_papers(one: Keys, other: Keys) -> bool:
    return any(site != ANY_PAGE and other.get(site, name) != name for site, name in one.items())


def _keys_in(link: str) -> Keys:
    if not link:
        return {}
    plain = unquote(link)
    keys = {site: "/".join(found.groups()) for site, each in _SITES.items() if (found := each.search(plain))}
    keys = {site: name if site == "openreview" else name.lower() for site, name in keys.items()}
    if (not keys or "acl" in keys) and (identifier := identifier_of(link)):
        keys["arxiv" if identifier.is_arxiv else "doi"] = identifier.value.lower()
    if not keys and "://" in link:
        keys[ANY_PAGE] = re.sub(r"^\w+://(?:www\.)?|/?(?:#.*)?$", "", plain)
    return keys


def title_in(link: str) -> str:
    """The words of the title, in NeurIPS's addresses from before 2020."""
    found = _OLD_NEURIPS.search(link)
    return found[1].replace("-", " ") if found else ""


def edition_in(citation: Citation) -> Heading:
    """As much of its venue and year as its links and ids tell."""
    keys = keys_of(citation)
    if name := keys.get("neurips"):
        return Heading("NeurIPS", int(name[:4]))
    if name := keys.get("pmlr"):
        return _PMLR_VOLUMES.get(int(name.partition("/")[0]), Heading())
    if name := keys.get("jmlr"):
        return Heading("JMLR", 1999 + int(name.partition("/")[0]))
    if name := keys.get("acl"):
        edition = edition_of_acl_id(name)
        return Heading(edition.venue, edition.year) if edition else Heading()
    if "cvf" in keys and (found := _CVF_EDITION.search(citation.url or citation.pdf_url)):
        return _named(found[1] + (" Workshop" if found[3] else ""), int(found[2]))
    if found := _DOI_EDITION.match(keys.get("doi", "")):
        return _named(found[1], int(found[2]))
    if found := _AAAI_VOLUME.match(keys.get("doi", "")):
        return Heading("AAAI", 1986 + int(found[1]))
    return Heading("NeurIPS") if title_in(citation.url) else Heading()


def _named(name: str, year: int) -> Heading:
    venue = find_venue(name)
    return Heading(venue.name if venue else "", year)
