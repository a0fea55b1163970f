"""Finding papers that are in the library twice, and merging them or telling them apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from longlist.catalogues.sameness import are_unrelated, difference, have_other_dois, share_an_author
from longlist.library import Library
from longlist.library.duplicates import merging
from longlist.library.organising import editing
from longlist.model.citation import Citation
from longlist.model.details import is_published
from longlist.model.names import counted
from longlist.model.paper import Paper
from longlist.model.progress import Progress, silently
from longlist.storage import duplicates, papers
from longlist.storage.values import Db
from longlist.text.fingerprint import fingerprint

# The share of their runs of three words that two versions of an abstract have in common.
_LIKELY_VERSION = 0.2  # different papers were measured at 0.17 at most
_SURE_VERSION = 0.4
_SHORT_ABSTRACT = 100  # characters; up to this it may be a placeholder, and proves nothing alone
_SMALL_GROUP = 8  # of papers that share a title or an id; in a larger one only neighbours are compared
_PAPERS_BETWEEN_REPORTS = 200


@dataclass(frozen=True, slots=True)
class Pair:
    first: int
    second: int
    reason: str
    doubt: str = ""  # why merging all leaves it out


def scan(library: Library, progress: Progress = silently) -> list[Pair]:
    """The pairs of papers that may be duplicates, those without a doubt first."""
    from longlist.catalogues.sketching import likely_pairs

    with library.store.long_read() as db:
        candidates = set(likely_pairs(_abstracts(db, progress)))
        for group in duplicates.sharing(db):
            candidates.update(combinations(group, 2) if len(group) <= _SMALL_GROUP else pairwise(group))
        candidates -= duplicates.distinct(db)
        found = []
        for done, ids in enumerate(sorted(candidates)):
            progress("Comparing likely pairs", done, len(candidates))
            if pair := _judge(*papers.load(db, ids)):
                found.append(pair)
    return sorted(found, key=lambda pair: bool(pair.doubt))


def still_open(library: Library, pairs: Sequence[Pair]) -> list[Pair]:
    """Those of a scan's pairs that have been neither merged nor told apart."""
    with library.store.read() as db:
        there = set(papers.existing(db, (paper for pair in pairs for paper in (pair.first, pair.second))))
        distinct = duplicates.distinct(db)
    return [
        pair
        for pair in pairs
        if {pair.first, pair.second} <= there and (pair.first, pair.second) not in distinct
    ]


def merge(library: Library, pairs: Sequence[Pair], progress: Progress = silently) -> int:
    """Merge the pairs as one undo step, and return how many papers fewer there are."""
    merged_into: dict[int, int] = {}
    with library.store.write(f"Merge {counted(len(pairs), 'pair')}") as db:
        distinct = duplicates.distinct(db)
        for done, pair in enumerate(pairs):
            progress("Merging", done, len(pairs))
            ids = sorted({_survivor(merged_into, pair.first), _survivor(merged_into, pair.second)})
            both = papers.load(db, ids)
            # After a merge a pair may join two papers that were never compared.
            is_indirect = ids != [pair.first, pair.second]
            if len(both) < 2 or (is_indirect and (tuple(ids) in distinct or _doubt(*both))):
                continue
            keep, other = kept_first(both)
            merging.merge_into(db, keep.id, other.id)
            merged_into[other.id] = keep.id
    return len(merged_into)


def kept_first(both: Sequence[Paper]) -> list[Paper]:
    """The published paper, or else the older one, keeps its id, and its values are the default."""
    return sorted(both, key=lambda paper: (not is_published(paper.citation), paper.id))


def tell_apart(library: Library, pair: Pair) -> None:
    with library.store.write("Keep both papers") as db:
        editing.require(db, pair.first)
        editing.require(db, pair.second)
        duplicates.tell_apart(db, pair.first, pair.second)


def _survivor(merged_into: dict[int, int], paper: int) -> int:
    while paper in merged_into:
        paper = merged_into[paper]
    return paper


def _abstracts(db: Db, progress: Progress) -> Iterator[tuple[int, str]]:
    total = papers.count(db)
    for done, paper in enumerate(duplicates.abstracts(db)):
        if done % _PAPERS_BETWEEN_REPORTS == 0:
            progress("Looking for duplicates", done, total)
        yield paper


def _judge(first: Paper, second: Paper) -> Pair | None:
    """The two papers as a pair, if there is any reason to think that they are one."""
    from longlist.catalogues.wording import overlap, shingles_of, words

    one, other = first.citation, second.citation
    reasons = _shared_ids(one, other)
    is_titled = not (first.title_is_guess or second.title_is_guess)
    if is_titled and share_an_author(one, other) and _same_title(one, other):
        reasons.append("the same title and an author in common")
    shared = overlap(shingles_of(words(first.abstract)), shingles_of(words(second.abstract)))
    is_version = shared >= _LIKELY_VERSION
    if not reasons and not (is_version and len(first.abstract) > _SHORT_ABSTRACT):
        return None
    doubt = _doubt(first, second)
    if not doubt and not reasons and shared < _SURE_VERSION:
        doubt = "The abstracts differ a good deal."
    if is_version:
        reasons.append(
            "the same abstract" if shared == 1 else f"another version of the abstract ({shared:.0%} alike)"
        )
    if is_titled and is_published(one) != is_published(other):
        reasons.insert(0, "a preprint and its published version")
    reason = "; ".join(reasons)
    return Pair(first.id, second.id, f"{reason[0].upper()}{reason[1:]}.", doubt)


def _shared_ids(one: Citation, other: Citation) -> list[str]:
    ids = {
        "DOI": (one.doi, other.doi),
        "arXiv id": (one.arxiv, other.arxiv),
        "OpenReview id": (one.openreview, other.openreview),
    }
    return [f"the same {name}" for name, (a, b) in ids.items() if a and a.lower() == b.lower()]


def _doubt(first: Paper, second: Paper) -> str:
    """A sentence on why the two papers may be different ones; empty if nothing suggests it."""
    one, other = first.citation, second.citation
    # arXiv's DOI only repeats the arXiv id, which a merge keeps.
    if have_other_dois(one, other) and not any(each.doi.startswith("10.48550/") for each in (one, other)):
        return "They have different DOIs."
    if first.title_is_guess or second.title_is_guess:
        return ""
    if one.authors and other.authors and not share_an_author(one, other):
        return "They have no author in common."
    editions = {(each.venue.casefold(), each.year, each.type) for each in (one, other)}
    if is_published(one) and is_published(other) and len(editions) == 2:
        return "They were published in different places."
    if what := difference(one, other):
        return f"Their {what} differ."
    if are_unrelated(first.abstract, second.abstract):
        return "Their abstracts have little in common."
    is_same_preprint = bool(one.arxiv) and one.arxiv == other.arxiv
    return "" if _same_title(one, other) or is_same_preprint else "Their titles differ."


def _same_title(one: Citation, other: Citation) -> bool:
    return fingerprint(one.title) == fingerprint(other.title)
