"""Where a paper's PDF can be fetched: at its PDF link, or at an address that its ids or its page imply."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from longlist.catalogues.paper_links import keys_of
from longlist.catalogues.services import host_of
from longlist.model.citation import Citation
from longlist.system.settings import Setting, Settings
from longlist.text.urls import is_safe_link

ARXIV_PDF_URL = Setting("arxiv_pdf_url", "https://arxiv.org/pdf")
OPENREVIEW_PDF_URL = Setting("openreview_pdf_url", "https://openreview.net/pdf")
ACL_PDF_URL = Setting("acl_pdf_url", "https://aclanthology.org")
PMLR_PDF_URL = Setting("pmlr_pdf_url", "https://raw.githubusercontent.com/mlresearch")

_PMLR = re.compile(r"(.+/v(\d{1,4}))/([\w-]+)\.html")
_FIRST_PMLR_IN_FOLDERS = 54
_FIRST_PMLR_ON_GITHUB = 235  # some later volumes are still on its own site
_NEURIPS = re.compile(r"(.+/paper/(\d{4}))/hash/([0-9a-f]{32})-Abstract([\w-]*)\.html")
_FIRST_NEURIPS_WITH_TRACKS = 2022
_CVF = re.compile(r"(.+/content[_/].+)/html/(.+_paper)\.html")


class PdfAddress(NamedTuple):
    urls: tuple[str, ...]  # the next one is tried only if the last is not found
    is_arxiv: bool = False

    @property
    def host(self) -> str:
        return host_of(self.urls[0])


def address_of(citation: Citation, settings: Settings) -> PdfAddress | None:
    """The version that was published comes before the preprint."""
    for urls in _alternatives(citation, settings):
        if usable := tuple(url for url in urls if is_safe_link(url) and url.lower().startswith("http")):
            is_ours = usable[0].startswith(settings.get(ARXIV_PDF_URL).rstrip("/") + "/")
            return PdfAddress(usable, is_ours or f".{host_of(usable[0])}".endswith(".arxiv.org"))
    return None


def _alternatives(citation: Citation, settings: Settings) -> Iterator[list[str]]:
    def site(setting: Setting[str]) -> str:
        return settings.get(setting).rstrip("/")

    yield [citation.pdf_url]
    keys, page = keys_of(citation), re.split("[?#]", citation.url)[0]
    if page.lower().endswith(".pdf"):
        yield [citation.url]
    if found := _NEURIPS.fullmatch(page):
        track = found[4] or ("-Conference" if int(found[2]) >= _FIRST_NEURIPS_WITH_TRACKS else "")
        other = ["-Datasets_and_Benchmarks", "-Datasets_and_Benchmarks_Track"] if track != found[4] else []
        yield [f"{found[1]}/file/{found[3]}-Paper{each}.pdf" for each in (track, *other)]
    if found := _CVF.fullmatch(page):
        yield [f"{found[1].replace('content_iccv_2017', 'content_ICCV_2017')}/papers/{found[2]}.pdf"]
    if "pmlr" in keys and (found := _PMLR.fullmatch(page)):
        start, volume, name = found[1], int(found[2]), found[3]
        own = f"{start}/{name}/{name}.pdf" if volume >= _FIRST_PMLR_IN_FOLDERS else f"{start}/{name}.pdf"
        on_github = f"{site(PMLR_PDF_URL)}/v{volume}/main/assets/{name}/{name}.pdf"
        yield [on_github, own] if volume >= _FIRST_PMLR_ON_GITHUB else [own]
    if name := keys.get("acl"):
        yield [f"{site(ACL_PDF_URL)}/{name.capitalize()}.pdf"]
    if name := keys.get("openreview"):
        yield [f"{site(OPENREVIEW_PDF_URL)}?id={quote(name)}"]
    if name := citation.arxiv or keys.get("arxiv"):
        yield [f"{site(ARXIV_PDF_URL)}/{quote(name)}"]
