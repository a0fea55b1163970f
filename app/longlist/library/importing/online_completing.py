"""Asks arXiv, doi.org and Crossref about the papers that came as a title, a reference or a link."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from longlist.catalogues import single_papers
from longlist.catalogues.mention_rules import Mention
from longlist.catalogues.mention_search import Candidate, MentionSearch
from longlist.catalogues.services import host_of
from longlist.catalogues.single_papers import Identifier
from longlist.catalogues.title_index import TitleIndex
from longlist.library import Library
from longlist.library.identifying.completion import Completion
from longlist.library.identifying.reports import IdentifyReport
from longlist.library.importing import lookup
from longlist.model.citation import Citation
from longlist.model.errors import CancelledError, LonglistError, SystemFaultError
from longlist.model.identification import Ground
from longlist.model.progress import Progress, silently
from longlist.model.record import Record
from longlist.model.work_type import WorkType
from longlist.storage import mentions

_TITLES_A_REQUEST = 10
_RESULTS_A_TITLE = 10
# Crossref has all fields of research, so a title needs more words there to be one paper's.
_SURPRISAL_AT_CROSSREF = 2.9


def disclosure(library: Library) -> str:
    """What is sent where, to tell the user."""
    arxiv, doi, crossref = (
        host_of(library.settings.get(each))
        for each in (lookup.ARXIV_URL, lookup.DOI_URL, lookup.CROSSREF_URL)
    )
    return (
        f"Their titles, authors and ids are sent to arXiv ({arxiv}), "
        f"Crossref ({crossref}) and, for a DOI, {doi}."
    )


def look_up(library: Library, ids: Sequence[int] = (), progress: Progress = silently) -> IdentifyReport:
    """Looks up these papers, or all that are incomplete: by id, then by title at arXiv and at Crossref.

    Cancelling keeps what was found.
    """
    with library.store.read() as db:
        wanted = ids or mentions.to_search_for(db)
    with Completion(library, "Find abstracts online", str(uuid.uuid4()), progress, wanted) as run:
        asker = _Asker(library, run, progress)
        asker.ask_for_ids()
        asker.search_arxiv()
        asker.search_crossref()
        asker.add_abstracts()
    return run.report()


def _index_of(hits: Sequence[Record]) -> TitleIndex:
    index = TitleIndex.of(hits)
    index.is_search_result = True
    return index


def _is_paper(work: Citation) -> bool:
    """Crossref lists a paper's reviews, data and supplements under its title too."""
    return bool(work.authors) and work.type not in (WorkType.REVIEW, WorkType.DATASET, WorkType.DOCUMENT)


class _Asker:
    def __init__(self, library: Library, run: Completion, progress: Progress) -> None:
        self._library, self._run, self._search, self._outer_progress = library, run, run.search, progress
        self._failed: set[str] = set()  # the services that are not asked again
        self._total = len(run.search.mentions)

    def ask_for_ids(self) -> None:
        by_id: dict[Identifier, list[int]] = {}
        for site in ("arxiv", "doi"):
            for paper, mention in self._search.mentions.items():
                if site in mention.keys and (site == "arxiv" or "arxiv" not in mention.keys):
                    by_id.setdefault(Identifier(mention.keys[site], site == "arxiv"), []).append(paper)
        for identifier, answer in lookup.answers(self._library, list(by_id), self._progress):
            if isinstance(answer, list):
                self._search.look_in(TitleIndex.of(answer), identifier.service, only=by_id[identifier])
            elif isinstance(answer, SystemFaultError):
                self._run.fail("a look-up failed", f"The look-up at {identifier.service} failed. {answer}")
                self._failed.add(identifier.service)
        self._store_exact()

    def search_arxiv(self) -> None:
        for _ in self._in_arxiv(self._search, self._titled()):
            self._store_exact()

    def search_crossref(self) -> None:
        for paper in self._titled():
            if "Crossref" in self._failed:
                break
            with self._asking("Crossref"):
                mention = self._search.mentions[paper]
                families = [author.family for author in mention.citation.authors[:3]]
                text = " ".join([*mention.title.written, *families, str(mention.citation.year or "")])
                hits = lookup.from_crossref(self._library, text.strip(), self._progress)
                index = _index_of([one for one in hits if _is_paper(one.citation)])
                index.assumed_surprisal = _SURPRISAL_AT_CROSSREF
                self._search.look_in(index, "Crossref", only=[paper])
                self._store_exact()

    def add_abstracts(self) -> None:
        """Most publishers give Crossref no abstract, but the preprint has one."""
        bare = {paper: one for paper, one in self._certain().items() if not one.record.abstract.strip()}
        preprints = MentionSearch({paper: Mention(one.record.citation) for paper, one in bare.items()})
        for batch in self._in_arxiv(preprints, list(bare)):
            for paper in batch:
                offers, one = preprints.offers(paper), bare[paper]
                if offers and offers[0].is_certain and offers[0].has(Ground.SAME_AUTHORS):
                    preprint = offers[0].record
                    whole = Record(
                        one.record.citation.changed(arxiv=preprint.citation.arxiv), preprint.abstract
                    )
                    self._search.add(paper, replace(one, record=whole, source=f"{one.source} and arXiv"))

    def _in_arxiv(self, search: MentionSearch, papers: Sequence[int]) -> Iterator[Sequence[int]]:
        """Yields each batch once it has been searched."""
        for start in range(0, len(papers), _TITLES_A_REQUEST):
            if "arXiv" in self._failed:
                break
            batch = [one for one in papers[start : start + _TITLES_A_REQUEST] if one in search.mentions]
            with self._asking("arXiv"):
                query = single_papers.title_query([search.mentions[one].title for one in batch])
                parameters = {"search_query": query, "max_results": str(_RESULTS_A_TITLE * len(batch))}
                if records := query and lookup.from_arxiv(self._library, parameters, self._progress):
                    search.look_in(_index_of(records), "arXiv", only=batch)
            yield batch

    def _titled(self) -> list[int]:
        return [paper for paper in self._search.unsettled() if self._search.mentions[paper].title.letters]

    def _certain(self) -> dict[int, Candidate]:
        offers = {paper: self._search.offers(paper) for paper in self._search.mentions}
        return {paper: some[0] for paper, some in offers.items() if some and some[0].is_certain}

    def _store_exact(self) -> None:
        self._run.store_exact(needs_abstract=True)

    def _progress(self, stage: str, done: int, total: int) -> None:
        """The share of the papers found says more than the bytes of one reply."""
        self._outer_progress(stage, self._total - len(self._search.mentions), self._total)

    @contextmanager
    def _asking(self, service: str) -> Iterator[None]:
        try:
            yield
        except CancelledError:
            raise
        except LonglistError as error:
            self._run.fail("a look-up failed", f"The look-up at {service} failed. {error}")
            if isinstance(error, SystemFaultError):
                self._failed.add(service)
