"""What a pasted link, DOI or arXiv id may be stored as in a paper's record."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from longlist.text.identifiers import ARXIV_ID, doi_in_link

_LINK_FIELDS = ("url", "pdf_url", "code_url")
_LABEL = re.compile(r"^[\s<(\[{\"'“‘]*(?:(?:doi|arxiv|url)(?::\s*|\s+))?")
_CLOSERS = ".,;:!?>)]}\"'”’/"
_MOST_CLOSERS = 4
_DOI = re.compile(r"\b10\.\d{4,9}(?:\.\d+)*/.+|(?:^|(?<=doi\.org/))10/\w+")  # or a shortDOI
_ARXIV = re.compile(rf"(?:^|arxiv\.org/(?:\w+/)?|10\.48550/arxiv\.){ARXIV_ID}(?:\.pdf)?(?:$|[/?#])")
_OPENREVIEW = re.compile(r"openreview\.net/(?:forum|pdf|attachment|revisions)\?(?:.*&)?id=([\w-]+)")
_ADDED_BY_A_BROWSER = re.compile(r"#(?![/!]).*|[?&]utm_\w+=[^&#]*|\.git$")


def stored_forms(address: str) -> list[tuple[str, str]]:
    """Each is the name of a field, and a whole value that it may have."""
    return list(dict.fromkeys(form for spelling in _spellings(address) for form in _forms(spelling)))


def _spellings(address: str) -> Iterator[str]:
    """A DOI can end in anything, so it is tried with and without the punctuation of a sentence around it."""
    text = _LABEL.sub("", address.lower()).strip()
    for _ in range(_MOST_CLOSERS + 1):
        yield from (text, unquote(text), _ADDED_BY_A_BROWSER.sub("", unquote(text)))
        if not text.endswith(tuple(_CLOSERS)):
            return
        text = text[:-1]


def _forms(text: str) -> Iterator[tuple[str, str]]:
    yield from ((name, text) for name in _LINK_FIELDS)
    if found := _DOI.search(text):
        before = text[: found.start()]
        doi = doi_in_link(before, found[0].partition("?")[0] if before else found[0])
        yield from (("doi", found[0]), ("doi", doi), ("url", f"doi.org/{doi}"), ("url", f"dx.doi.org/{doi}"))
    if found := _ARXIV.search(text):
        preprint = found[1]
        yield from (("arxiv", preprint), ("url", f"arxiv.org/abs/{preprint}"))
        yield "doi", f"10.48550/arxiv.{preprint}"
    if found := _OPENREVIEW.search(text):
        yield from (("openreview", found[1]), ("url", f"openreview.net/forum?id={found[1]}"))
