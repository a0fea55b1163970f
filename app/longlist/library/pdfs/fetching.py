"""Fetches the PDFs of papers from their web addresses, when the user asks for that."""

import tempfile
import uuid
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from longlist.catalogues import client
from longlist.catalogues.services import host_of
from longlist.library import Library
from longlist.library.pdfs import addresses, attaching, folder
from longlist.library.pdfs.addresses import PdfAddress
from longlist.library.pdfs.folder import Checked
from longlist.library.pdfs.pacing import Pacer, pause_of
from longlist.model.errors import CancelledError, LonglistError, NotFoundError, SystemFaultError
from longlist.model.first_page import SUPPLEMENT
from longlist.model.pdf import PdfError
from longlist.model.progress import Progress, silently
from longlist.pdf.reader import PdfReader
from longlist.storage import lists, papers
from longlist.text.plain import to_plain

MOST_FETCHED_BYTES = 200 * client.MEGABYTE
_PAPERS_AT_ONCE = 500  # so that each read is short
_BUSY = (429, 503)


class Wanted(NamedTuple):
    paper: int
    title: str
    address: PdfAddress


@dataclass(slots=True)
class Plan:
    """What fetching would do. Making it asks nobody."""

    wanted: list[Wanted] = field(default_factory=list)
    with_pdf: int = 0  # these two are left out
    without_address: int = 0

    @property
    def hosts(self) -> Counter[str]:
        """Each with the number of papers that it may be asked for."""
        return Counter(chain.from_iterable({*map(host_of, one.address.urls)} for one in self.wanted))

    @property
    def seconds_of_pauses(self) -> float:
        """Those of the slowest host, since the others are asked meanwhile."""
        seconds: dict[str, float] = defaultdict(float)
        for one in self.wanted:
            seconds[one.address.host] += pause_of(is_arxiv=one.address.is_arxiv)
        return max(seconds.values(), default=0)


class Failure(NamedTuple):
    paper: int
    title: str
    cause: str


@dataclass(slots=True)
class FetchReport:
    fetched: list[int] = field(default_factory=list)  # these three are papers
    already_there: list[int] = field(default_factory=list)  # they had those very bytes
    with_altered: list[int] = field(default_factory=list)  # fetched beside a copy that has been changed
    failures: list[Failure] = field(default_factory=list)
    is_cancelled: bool = False
    fault: str = ""  # what ended the work early on this side, such as a full disk
    ready_at: dict[str, float] = field(default_factory=dict)  # for the next call of `fetch`


class _NoPdfError(LonglistError):
    """This paper's PDF is not to be had. The others may be."""


def plan(library: Library, paper_ids: Sequence[int], *, even_with_pdf: bool = False) -> Plan:
    """A paper whose PDFs are all missing, or are supplements, counts as one without."""
    made = Plan()
    for start in range(0, len(paper_ids), _PAPERS_AT_ONCE):
        with library.store.read() as db:
            some = papers.load(db, paper_ids[start : start + _PAPERS_AT_ONCE])
        for paper in some:
            own = (file for file in paper.files if file.is_pdf and file.title != SUPPLEMENT)
            if not even_with_pdf and any(folder.is_there(library, file) for file in own):
                made.with_pdf += 1
            elif address := addresses.address_of(paper.citation, library.settings):
                made.wanted.append(Wanted(paper.id, to_plain(paper.citation.title), address))
            else:
                made.without_address += 1
    return made


def plan_for_list(library: Library, list_id: int) -> Plan:
    with library.store.read() as db:
        listed = [entry.paper for entry in lists.entries(db, list_id) if entry.paper is not None]
    return plan(library, listed)


def fetch(
    library: Library,
    wanted: Sequence[Wanted],
    ready_at: Mapping[str, float] | None = None,
    progress: Progress = silently,
) -> FetchReport:
    """Each PDF is saved as it arrives, so cancelling keeps those. Together they are one undo step."""
    report, step = FetchReport(ready_at=dict(ready_at or {})), f"fetch:{uuid.uuid4()}"
    pacer, label = Pacer(report.ready_at), "Fetch the PDF" if len(wanted) == 1 else "Fetch PDFs"
    done = 0

    def overall(stage: str, received: int, size: int) -> None:
        if len(wanted) == 1:
            progress(stage, received, size)
        else:
            progress(f"Fetching PDF {done + 1:,} of {len(wanted):,}:", done, len(wanted))

    try:
        # A file that cannot be removed, as while a virus scanner has it open, is no failure of the fetch.
        temporary = tempfile.TemporaryDirectory(prefix="longlist-", ignore_cleanup_errors=True)
        with temporary as scratch, PdfReader(overall) as reader:
            for done, one in enumerate(_in_turn(wanted, pacer)):
                overall(f"Asking {one.address.host}", 0, 0)
                path = Path(scratch, f"{done}.pdf")
                try:
                    url, pdf = _download(one.address, path, reader, pacer, overall)
                    earlier = _keep(library, one.paper, pdf, url, label, step)
                    (report.already_there if earlier.intact else report.fetched).append(one.paper)
                    if earlier.altered and not earlier.intact:
                        report.with_altered.append(one.paper)
                except (_NoPdfError, NotFoundError) as error:
                    report.failures.append(Failure(one.paper, one.title, str(error)))
                reader.let_go()  # or Windows would keep every download until the last
                with suppress(OSError):
                    path.unlink()
    except CancelledError:
        report.is_cancelled = True
    except SystemFaultError as error:
        report.fault = str(error)
    except OSError as error:
        report.fault = f"A temporary file cannot be written: {error.strerror or error}."
    return report


def _in_turn(wanted: Sequence[Wanted], pacer: Pacer) -> Iterator[Wanted]:
    """While one host has its pause, another is asked."""
    queues: dict[str, deque[Wanted]] = defaultdict(deque)
    for one in wanted:
        queues[one.address.host].append(one)
    while queues:
        host = min(queues, key=pacer.seconds_until)
        yield queues[host].popleft()
        if not queues[host]:
            del queues[host]


def _download(
    address: PdfAddress, path: Path, reader: PdfReader, pacer: Pacer, progress: Progress
) -> tuple[str, Checked]:
    for url in address.urls:
        reply = _ask(url, pacer, progress, is_arxiv=address.is_arxiv)
        if reply.status not in (404, 410):
            break
    host = host_of(url)
    try:
        reply.require_success()
    except NotFoundError as error:
        raise _NoPdfError(f"{host_of(reply.url)} does not have it (HTTP {reply.status}).") from error
    except client.ServiceError as error:
        pacer.note_refusal(host, str(error), is_final=reply.status in _BUSY)
        raise _NoPdfError(str(error)) from error
    if client.is_web_page(reply.body[:1024]):
        cause = f"{host_of(reply.url)} sent a web page, not a PDF."
        pacer.note_refusal(host, cause)
        raise _NoPdfError(f"{cause} It may want you to sign in, or to use a browser.")
    pacer.note_success(host)
    path.write_bytes(reply.body)
    try:
        return url, folder.checked(reader, path)
    except PdfError as error:
        raise _NoPdfError(f"The file from {host_of(reply.url)} was refused. {error}") from error


def _ask(url: str, pacer: Pacer, progress: Progress, *, is_arxiv: bool) -> client.Reply:
    host = host_of(url)
    if reason := pacer.stopped.get(host):
        raise _NoPdfError(f"Not asked for, because {reason}")
    pacer.wait_for(host, progress)
    try:
        return client.fetch(url, accept="application/pdf, */*", limit=MOST_FETCHED_BYTES, progress=progress)
    except (client.OfflineError, client.ServiceError) as error:
        if isinstance(error, client.OfflineError):
            pacer.note_refusal(host, f"there is no connection to {host}.")
        raise _NoPdfError(str(error)) from error
    finally:
        pacer.note_request(host, is_arxiv=is_arxiv)


def _keep(
    library: Library, paper_id: int, pdf: Checked, url: str, label: str, step: str
) -> attaching.Earlier:
    """Returns what the paper had of it."""
    paper = attaching.require_paper(library, paper_id)
    earlier = attaching.earlier_of(library, attaching.with_digests(library, paper), pdf.digest)
    if earlier.intact:
        return earlier
    # It stands in for a missing PDF, unless that has annotations, which may not fit another version.
    lost = (
        file
        for file in paper.files
        if file.is_pdf and file.title != SUPPLEMENT
        if not (file.annotations or folder.is_there(library, file))
    )
    replaced = earlier.missing or next(lost, None)
    copy = attaching.copy_for(library, paper, pdf, replaces=replaced.id if replaced else 0, url=url)
    with library.store.write(label, step) as db:
        attaching.record(library, db, paper.id, copy)
    return earlier
