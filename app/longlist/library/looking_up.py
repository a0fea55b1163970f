"""Single papers: adding one by its arXiv id or DOI, and looking for an abstract on arXiv."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from longlist import places
from longlist.catalogues import single_papers
from longlist.catalogues.cache import Catalogue, Label
from longlist.catalogues.client import LimitedError, OfflineError
from longlist.catalogues.single_papers import Identifier
from longlist.catalogues.sources import host_of
from longlist.domain.errors import CancelledError, InputError, LonglistError, NotFoundError
from longlist.domain.progress import Progress, silently
from longlist.domain.record import Problem, Record
from longlist.formats.reading import read_bytes
from longlist.library import Library, browsing, importing
from longlist.library.identifying import IdentifyReport
from longlist.library.importing import ImportReport
from longlist.library.settings import Setting
from longlist.store import proposals, unidentified

ARXIV_URL = Setting("arxiv_url", "https://export.arxiv.org/api/query")
DOI_URL = Setting("doi_url", "https://doi.org")
MOST_AT_ONCE = 500


def hosts(library: Library) -> str:
    return " or ".join(dict.fromkeys(host_of(library.settings.get(each)) for each in (ARXIV_URL, DOI_URL)))


def identifiers_in(text: str) -> list[Identifier]:
    """Empty unless the text is nothing but arXiv ids, DOIs and links to them."""
    words = re.sub(r"(?i)\b(arxiv|doi):\s+", r"\1:", text[: MOST_AT_ONCE * 300]).split()
    found = [single_papers.identifier_of(word) for word in words[: MOST_AT_ONCE + 1]]
    return list(dict.fromkeys(filter(None, found))) if all(found) and len(words) <= MOST_AT_ONCE else []


def add(library: Library, text: str, progress: Progress = silently) -> ImportReport:
    wanted = identifiers_in(text)
    if not wanted:
        raise InputError(f"Give up to {MOST_AT_ONCE} arXiv ids such as 2401.01234, DOIs, or links to either.")
    name = wanted[0].value + (f" and {len(wanted) - 1} more" if wanted[1:] else "")
    return importing.import_records(library, name, _sources(library, wanted, progress), progress)


def find_on_arxiv(library: Library, ids: Sequence[int], progress: Progress = silently) -> IdentifyReport:
    """Sends three short phrases of each abstract. A candidate counts only if its own abstract matches."""
    from longlist.library import findings

    with library.store.read() as db:
        wanting = unidentified.wanting(db, ids)
    found, problems = [], []
    for paper in browsing.load(library, wanting):
        if not (query := single_papers.phrase_query(paper.abstract)):
            continue
        try:
            records = _from_arxiv(library, {"search_query": query, "max_results": "10"}, progress)
        except CancelledError:
            raise
        except LonglistError as error:
            problems.append(str(error))
            break
        catalogue = Catalogue(Label("arXiv", (), "", len(records)), records)
        found += findings.find(library, [paper.id], [catalogue], progress)
    with library.store.write("Look up on arXiv") as db:
        identified, _, merged = findings.store(db, found, progress)
        to_review = len(set(proposals.waiting(db)).intersection(wanting))
    return IdentifyReport(
        identified, to_review, len(wanting) - identified - to_review, problems=tuple(problems), merged=merged
    )


def _sources(
    library: Library, wanted: Sequence[Identifier], progress: Progress
) -> Iterator[tuple[str, Sequence[Record | Problem]]]:
    given_up: dict[bool, LonglistError] = {}
    for each in wanted:
        source = "arXiv" if each.is_arxiv else "doi.org"
        try:
            if each.is_arxiv in given_up:
                raise given_up[each.is_arxiv]
            yield source, _records(library, each, progress)
        except CancelledError:
            raise
        except LonglistError as error:
            if isinstance(error, OfflineError | LimitedError):
                given_up[each.is_arxiv] = error
            yield source, [Problem("", None, f"{each.value}: {error}")]


def _records(library: Library, wanted: Identifier, progress: Progress) -> list[Record]:
    if wanted.is_arxiv:
        records = _from_arxiv(library, {"id_list": wanted.value}, progress)
        if not (records := [each for each in records if each.citation.arxiv.lower() == wanted.value.lower()]):
            raise NotFoundError("arXiv has no such paper.")
        return records
    body = single_papers.ask_doi(library.settings.get(DOI_URL), wanted.value, _folder(), progress)
    # An agency's id is no citation key, and its subjects are not the user's tags.
    return [replace(record, key="", tags=(), note="") for record in _read(body, "reply.json")]


def _from_arxiv(library: Library, parameters: dict[str, str], progress: Progress) -> list[Record]:
    body = single_papers.ask_arxiv(library.settings.get(ARXIV_URL), parameters, _folder(), progress)
    return _read(body, "reply.xml") if b"<entry" in body else []


def _read(body: bytes, name: str) -> list[Record]:
    items = list(read_bytes(body, name))
    if records := [item for item in items if isinstance(item, Record) and item.citation.title]:
        return records
    raise InputError(
        next((item.message for item in items if isinstance(item, Problem)), "The reply has no title.")
    )


def _folder() -> Path:
    return places.cache_folder() / "lookups"
