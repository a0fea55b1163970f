"""Asks arXiv, doi.org and Crossref about single papers, at the pace that they allow."""

import hashlib
import json
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlencode

from longlist.catalogues.client import Reply, ServiceError, fetch, is_web_page
from longlist.catalogues.services import host_of
from longlist.catalogues.title_wording import Title
from longlist.model.errors import NotFoundError, SystemFaultError
from longlist.model.progress import Progress
from longlist.system import locks
from longlist.text.identifiers import ARXIV_ID, doi_in_link, plain_arxiv_id
from longlist.text.plain import to_plain

ARXIV_PAUSE = 3.0  # seconds between requests, as arXiv's terms ask
DOI_PAUSE = 0.25  # Crossref allows five a second
CROSSREF_PAUSE = 1.0  # and one search a second
RETRY_PAUSES = (10.0, 30.0)
_DAY = 86_400  # arXiv's answers change once a day
_ARXIV = re.compile(
    r"(?:arxiv:|(?:https?://)?(?:www\.|export\.)?arxiv\.org/(?:abs|pdf|html)/"
    rf"|(?:doi:|(?:https?://)?(?:dx\.)?doi\.org/)?10\.48550/arxiv\.)?{ARXIV_ID}(?:\.pdf)?/?(?:[?#].*)?",
    re.IGNORECASE,
)
_DOI = re.compile(r"(doi:|(?:https?://|(?:[\w-]+\.)+[a-z]+/)\S*?\b)?(10\.\d{4,9}/\S+)", re.IGNORECASE)
_QUERY = re.compile(r"[?#&].*")
_PHRASE_WORDS = 4
_PHRASES = 3
_CROSSREF_ROWS = 5


@dataclass(frozen=True, slots=True)
class Identifier:
    value: str
    is_arxiv: bool

    @property
    def service(self) -> str:
        return "arXiv" if self.is_arxiv else "doi.org"


def identifier_of(word: str) -> Identifier | None:
    """The arXiv id or DOI that a word is, or links to."""
    word = word.strip("<>").rstrip(".,;")
    if found := _ARXIV.fullmatch(word):
        return Identifier(plain_arxiv_id(found[1]), is_arxiv=True)
    if word.lower().startswith("http") and (start := re.search(r"\b10\.\d{4,9}(?:/|%2[fF])", word)):
        word = unquote(word[: start.start()] + _QUERY.sub("", word[start.start() :]))
    found = _DOI.fullmatch(word)
    return Identifier(doi_in_link(found[1] or "", found[2]), is_arxiv=False) if found else None


def phrase_query(abstract: str) -> str:
    """An arXiv query for any of a few phrases, from different sentences as some may have been reworded."""
    phrases = filter(None, map(_longest_phrase, re.split(r"(?<=[.!?])\s", to_plain(abstract))))
    return " OR ".join(f'abs:"{phrase}"' for phrase in sorted(phrases, key=len, reverse=True)[:_PHRASES])


def title_query(titles: Iterable[Title]) -> str:
    """An arXiv query for any of the titles.

    A long one goes by its halves, as one may have a slip, and without its last word, which may be cut.
    """
    phrases = []
    for title in titles:
        words = [word.strip("+#") for word in title.words]
        middle = (len(words) - 1) // 2
        is_long = len(title.terms) > 6
        phrases += (
            [words[:middle], words[middle:-1]] if is_long else [words[: -1 if title.has_ellipsis else None]]
        )
    return " OR ".join(f'ti:"{" ".join(phrase)}"' for phrase in phrases if phrase)


def _longest_phrase(sentence: str) -> str:
    """The run of plain words with the most letters, as long words are the rare ones."""
    words = sentence.rstrip(".!?").split()
    runs = (" ".join(words[at : at + _PHRASE_WORDS]) for at in range(len(words) - _PHRASE_WORDS + 1))
    return max((run for run in runs if re.fullmatch("[A-Za-z ]+", run)), key=len, default="")


def ask_arxiv(address: str, parameters: dict[str, str], folder: Path, progress: Progress) -> bytes:
    """An Atom feed. `folder` keeps a day's answers, and the time of the last request by any process."""
    url, host = f"{address}?{urlencode(parameters)}", host_of(address)
    cached = folder / f"{hashlib.sha256(url.encode()).hexdigest()[:24]}.xml"
    with suppress(OSError):
        body = cached.read_bytes()
        if _age(cached) < _DAY and _is_whole_feed(body):
            return body

    def ask() -> Reply:
        with _rate_limited(folder, "arxiv", ARXIV_PAUSE, progress):
            return fetch(url, accept="application/atom+xml", progress=progress)

    reply = _patiently(ask, host, progress)
    is_feed, is_blank = _is_feed(reply.body), _is_blank_feed(reply.body)
    if is_feed and b"/api/errors#" in reply.body:
        return reply.body  # arXiv's own explanation, which the reader of the feed reports
    if reply.status in (404, 410):  # for a paper that it lacks, arXiv sends an empty feed
        raise ServiceError(f"{host} has no search service at this address (HTTP {reply.status}).")
    reply.require_success()
    if is_blank or not is_feed:
        raise ServiceError(f"{host} sent {'an empty page' if is_blank else 'a web page'} instead of papers.")
    if not _is_whole_feed(reply.body):  # or the papers after the cut would seem not to exist
        raise ServiceError(f"The reply from {host} was cut off.")
    with suppress(OSError):
        for old in folder.glob("*.xml"):
            if _age(old) >= _DAY:
                old.unlink()
        cached.write_bytes(reply.body)
    return reply.body


def _patiently(ask: Callable[[], Reply], host: str, progress: Progress) -> Reply:
    """Asks a busy service again, after ever longer pauses."""
    reply = ask()
    for pause in RETRY_PAUSES:
        if not (reply.status == 429 or reply.status >= 500 or _is_blank_feed(reply.body)):
            break
        _wait(pause, f"{host} is busy; waiting to ask again", progress)
        reply = ask()
    return reply


def _is_feed(body: bytes) -> bool:
    return b"<feed" in body[:2000]


def _is_blank_feed(body: bytes) -> bool:
    """Under load, arXiv sends feeds that announce results and hold none."""
    return _is_feed(body) and b"<entry" not in body and bool(re.search(rb"totalResults[^>]*>\s*[1-9]", body))


def _is_whole_feed(body: bytes) -> bool:
    return body.rstrip().endswith(b"feed>")


def ask_doi(address: str, doi: str, folder: Path, progress: Progress) -> bytes:
    """CSL JSON, from the agency that registered the DOI."""
    with _rate_limited(folder, "doi", DOI_PAUSE, progress):
        url = f"{address.rstrip('/')}/{quote(doi, safe='/()')}"
        reply = fetch(url, accept="application/vnd.citationstyles.csl+json", progress=progress)
    if reply.status == 404:
        raise NotFoundError(f"{host_of(address)} knows no such DOI.")
    if reply.status not in (204, 406):  # these two mean that the agency has no CSL for it
        reply.require_success()
    if reply.status != 200 or is_web_page(reply.body) or not reply.body.lstrip().startswith(b"{"):
        raise ServiceError(f"{host_of(reply.url)} sent no citation for this DOI.")
    try:
        json.loads(reply.body)
    except (ValueError, RecursionError) as error:
        raise ServiceError(f"The reply from {host_of(reply.url)} was cut off or damaged.") from error
    return reply.body


def search_crossref(address: str, text: str, folder: Path, progress: Progress) -> bytes:
    """Crossref's JSON of the few works that fit a reference best."""
    url = f"{address.rstrip('/')}/works?{urlencode({'query.bibliographic': text, 'rows': _CROSSREF_ROWS})}"
    host = host_of(address)

    def ask() -> Reply:
        with _rate_limited(folder, "crossref", CROSSREF_PAUSE, progress):
            return fetch(url, accept="application/json", progress=progress)

    reply = _patiently(ask, host, progress)
    if reply.status in (404, 410):
        raise ServiceError(f"{host} has no search service at this address (HTTP {reply.status}).")
    reply.require_success()
    try:
        return json.dumps(list(json.loads(reply.body)["message"]["items"])).encode()
    except (ValueError, RecursionError, TypeError, KeyError) as error:
        what = "a web page" if is_web_page(reply.body) else "a damaged reply"
        raise ServiceError(f"{host} sent {what} instead of papers.") from error


@contextmanager
def _rate_limited(folder: Path, service: str, pause: float, progress: Progress) -> Iterator[None]:
    """Lets one request through at a time across all processes, `pause` seconds after the last one."""
    stamp = folder / f"{service}.last"
    progress("Looking up", 0, 0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locks.locked(folder / f"{service}.lock", lambda: progress("Looking up", 0, 0)):
            since = _age(stamp) if stamp.exists() else pause
            _wait(min(pause - since, pause), "Pausing between requests", progress)
            stamp.touch()
            try:
                yield
            finally:
                with suppress(OSError):
                    stamp.touch()
    except OSError as error:
        raise SystemFaultError(f"Cannot write in {folder}: {error.strerror}.") from error


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def _wait(seconds: float, stage: str, progress: Progress) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        progress(stage, 0, 0)
        time.sleep(min(left, 0.1))
