"""Single papers: adding one by its arXiv id or DOI, and looking for an abstract on arXiv."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from longlist.catalogues import single_papers
from longlist.catalogues.cache import Catalogue, CatalogueLabel
from longlist.catalogues.client import LimitedError, OfflineError
from longlist.catalogues.services import host_of
from longlist.catalogues.single_papers import Identifier
from longlist.formats.csl.variables import AS_CSL
from longlist.formats.reading import read_bytes
from longlist.library import Library
from longlist.library.identifying.reports import Failure, IdentifyReport
from longlist.library.importing import importer
from longlist.library.importing.importer import ImportReport
from longlist.library.searching import browsing
from longlist.model.citation import OTHER, Citation
from longlist.model.errors import CancelledError, InputError, LonglistError, NotFoundError, SystemFaultError
from longlist.model.progress import Progress, silently
from longlist.model.record import Problem, Record
from longlist.storage import proposals, unidentified
from longlist.system import paths
from longlist.system.settings import Setting

ARXIV_URL = Setting("arxiv_url", "https://export.arxiv.org/api/query")
DOI_URL = Setting("doi_url", "https://doi.org")
CROSSREF_URL = Setting("crossref_url", "https://api.crossref.org")
MOST_AT_ONCE = 500

_ARXIV_BATCH = 50
_Answers = dict[Identifier, list[Record] | LonglistError]


def hosts(library: Library) -> str:
    """Where look-ups are sent, to tell the user."""
    return " or ".join(dict.fromkeys(host_of(library.settings.get(each)) for each in (ARXIV_URL, DOI_URL)))


def identifiers_in(text: str) -> list[Identifier]:
    """The arXiv ids, DOIs and links to them that the text consists of. Empty if it holds anything else."""
    words = re.sub(r"(?i)\b(arxiv|doi):\s+", r"\1:", text[: MOST_AT_ONCE * 300]).split()
    if len(words) > MOST_AT_ONCE:
        return []
    found = [single_papers.identifier_of(word) for word in words]
    return list(dict.fromkeys(filter(None, found))) if all(found) else []


def add(library: Library, text: str, progress: Progress = silently) -> ImportReport:
    """Looks up the identifiers in the text, and imports the papers."""
    wanted = identifiers_in(text)
    if not wanted:
        raise InputError(f"Give up to {MOST_AT_ONCE} arXiv ids such as 2401.01234, DOIs, or links to either.")
    name = wanted[0].value + (f" and {len(wanted) - 1} more" if len(wanted) > 1 else "")
    return importer.import_records(library, name, _sources(library, wanted, progress), progress)


def find_on_arxiv(library: Library, ids: Sequence[int], progress: Progress = silently) -> IdentifyReport:
    """Identifies papers by searching arXiv for three short phrases of each abstract.

    A result counts only if its own abstract matches.
    """
    from longlist.library.identifying import matches

    with library.store.read() as db:
        wanting = unidentified.wanting(db, ids)
    found, problems, not_looked_up = [], [], 0
    for done, paper in enumerate(browsing.load(library, wanting)):
        if not (query := single_papers.phrase_query(paper.abstract)):
            continue
        try:
            records = from_arxiv(library, {"search_query": query, "max_results": "10"}, progress)
        except CancelledError:
            raise
        except LonglistError as error:
            problems.append(f"The look-up on arXiv failed. {error}")
            not_looked_up = len(wanting) - done
            break
        catalogue = Catalogue(CatalogueLabel("arXiv", (), "", len(records)), records)
        found += matches.find(library, [paper.id], [catalogue], progress)
    with library.store.write("Look up on arXiv") as db:
        identified, _, merged = matches.store(db, found, progress)
        to_review = len(set(proposals.waiting(db)).intersection(wanting))
    return IdentifyReport(
        identified,
        to_review,
        len(wanting) - identified - to_review,
        problems=tuple(problems),
        merged=merged,
        failure=Failure("the look-up on arXiv failed", not_looked_up) if problems else None,
    )


def answers(
    library: Library, wanted: Sequence[Identifier], progress: Progress
) -> Iterator[tuple[Identifier, list[Record] | LonglistError]]:
    """For each identifier in order, its records or why there are none."""
    given_up: dict[str, LonglistError] = {}  # the services that are not asked again, and why
    found: _Answers = {}
    for each in wanted:
        if each not in found:
            unasked_preprints = [one for one in wanted if one.is_arxiv and one not in found]
            batch = unasked_preprints[:_ARXIV_BATCH] if each.is_arxiv else [each]
            refusal = given_up.get(each.service)
            found |= dict.fromkeys(batch, refusal) if refusal else _ask(library, batch, progress)
        if isinstance(answer := found[each], OfflineError | LimitedError):
            given_up[each.service] = answer
        yield each, answer


def from_crossref(library: Library, text: str, progress: Progress) -> list[Record]:
    body = single_papers.search_crossref(library.settings.get(CROSSREF_URL), text, _cache_folder(), progress)
    return [_bibliographic(item) for item in read_bytes(body, "reply.json") if isinstance(item, Record)]


def _sources(
    library: Library, wanted: Sequence[Identifier], progress: Progress
) -> Iterator[tuple[str, Sequence[Record | Problem]]]:
    """For each identifier in order, the service that was asked and its records or a problem."""
    for each, answer in answers(library, wanted, progress):
        if isinstance(answer, list):
            yield each.service, answer
        else:
            failed = "The look-up failed. " if isinstance(answer, SystemFaultError) else ""
            yield each.service, [Problem("", None, f"{each.value}: {failed}{answer}")]


def _ask(library: Library, batch: list[Identifier], progress: Progress) -> _Answers:
    """Looks up some arXiv ids, or one DOI."""
    try:
        if batch[0].is_arxiv:
            return _ask_arxiv(library, batch, progress)
        return {batch[0]: _from_doi(library, batch[0].value, progress)}
    except CancelledError:
        raise
    except LonglistError as error:
        if len(batch) == 1 or not isinstance(error, InputError):
            return dict.fromkeys(batch, error)
    # arXiv refuses a whole request for one malformed id, so halve the batch to single that one out.
    half = len(batch) // 2
    return _ask(library, batch[:half], progress) | _ask(library, batch[half:], progress)


def _ask_arxiv(library: Library, batch: list[Identifier], progress: Progress) -> _Answers:
    parameters = {"id_list": ",".join(each.value for each in batch), "max_results": str(len(batch))}
    records = from_arxiv(library, parameters, progress)
    answers: _Answers = {}
    for each in batch:
        matching = [record for record in records if record.citation.arxiv.lower() == each.value.lower()]
        answers[each] = matching or NotFoundError("arXiv has no such paper.")
    return answers


def _from_doi(library: Library, doi: str, progress: Progress) -> list[Record]:
    body = single_papers.ask_doi(library.settings.get(DOI_URL), doi, _cache_folder(), progress)
    return [_bibliographic(record) for record in _records(body, "reply.json")]


def _bibliographic(record: Record) -> Record:
    """An agency's id is no citation key, and its subjects and bookkeeping are not the user's."""
    citation = record.citation
    unknown = [OTHER + name for name in citation.others() if AS_CSL + name in citation.as_written]
    citation = citation.changed(**dict.fromkeys(unknown, ""), as_written={})
    return replace(record, citation=citation, key="", tags=(), note="")


def from_arxiv(library: Library, parameters: dict[str, str], progress: Progress) -> list[Record]:
    body = single_papers.ask_arxiv(library.settings.get(ARXIV_URL), parameters, _cache_folder(), progress)
    return _records(body, "reply.xml") if b"<entry" in body else []


def _records(body: bytes, name: str) -> list[Record]:
    items = list(read_bytes(body, name))
    if records := [item for item in items if isinstance(item, Record) and _is_citable(item.citation)]:
        return records
    problems = [item.message for item in items if isinstance(item, Problem)]
    raise InputError(problems[0] if problems else "The reply has no title.")


def _is_citable(citation: Citation) -> bool:
    return bool(citation.title or citation.authors or citation.container)


def _cache_folder() -> Path:
    return paths.cache_folder() / "lookups"
