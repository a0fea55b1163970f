"""Takes the links, the DOI and the arXiv id out of an entry's text."""

import re

from longlist.formats.fields import identifiers
from longlist.model.citation import Citation
from longlist.text.identifiers import ARXIV_ID, plain_arxiv_id
from longlist.text.urls import link_target

# Those that people also write without "https://".
_PAPER_SITES = (
    r"arxiv\.org|doi\.org|openreview\.net|aclanthology\.org|aclweb\.org|mlr\.press|jmlr\.org|thecvf\.com"
    r"|(?:neurips|nips)\.cc|ecva\.net|ijcai\.org|aaai\.org|dl\.acm\.org|ieeexplore\.ieee\.org"
    r"|semanticscholar\.org|(?:bio|med)rxiv\.org|alphaxiv\.org|huggingface\.co(?=/papers)"
)
_PUBLICATION = re.compile(
    r"(?:arxiv|[a-z]+rxiv|alphaxiv)\.org/(?:abs|pdf|html|ftp|content)|/10\.\d{4,9}(?:/|%2f)"
    r"|openreview\.net/(?:forum|pdf|attachment)|aclanthology\.|aclweb\.org/anthology|mlr\.press/v|jmlr\.(?:org|csail)"
    r"|(?:papers|proceedings)\.n(?:eur)?ips\.cc/.|\.cc/virtual/\d+/(?:poster|oral|spotlight)|ecva\.net/papers"
    r"|(?:thecvf\.com|cv-foundation\.org)/+(?:content|openaccess)|ieeexplore[.-]|(?:dl|portal)\.acm\.org/."
    r"|aaai\.org/(?:index|ojs|ocs|papers)|ijcai\.org/proceedings|link\.springer\.|sciencedirect\.com/science"
    r"|nature\.com/(?:articles|\w+/journal)|science(?:mag)?\.org/content|pubmed\.|ncbi\.nlm\.nih\.gov/p|jstor\.org/stable"
    r"|semanticscholar\.org/(?:paper|reader|[\da-f]{4}/)|researchgate\.net/.*publication|huggingface\.co/papers"
    r"|usenix\.org/(?:system|legacy|events?/|conference/.*/)|eprint\.iacr\.org/\d|citeseerx?\.|ssrn\.com|hal\.(?:science|inria)"
    r"|roboticsproceedings\.org|isca-(?:speech|archive)\.org|vldb\.org/|mdpi\.com/\d|academic\.oup\.com|cell\.com/"
    r"|(?:plos\w*|oxfordjournals|pnas|frontiersin|elifesciences|aps|iop|cshlp|nber|projecteuclid)\.org/\w.*\d"
    r"|(?:biomedcentral|bmj|thelancet|jamanetwork)\.com/\w.*\d|cambridge\.org/core/journals/.*/article|/doi/"
    r"|archives-ouvertes\.fr/\w|drops\.dagstuhl\.de/\w|adsabs\.harvard\.edu/abs|research\.google(?:\.com)?/pubs/\w"
)
_CODE_SITE = re.compile(r"//(?:www\.)?git(?:hub|lab)\.com/(?!.*\.pdf$)", re.IGNORECASE)
_LABEL = r"(?:\[Online\]\.? )?(?:\b(?:URL:?|Available(?: online)?(?: at| from)?:?|Retrieved from|Link:) ?)?"
LINK = re.compile(
    rf"{_LABEL}<?(?:(?:\bdoi:? ?)?(?P<url>(?:https?://|(?<![\w.@/-])(?:www\.|(?:\w{{1,20}}\.){{0,2}}"
    rf"(?:{_PAPER_SITES}|github\.com)/))(?:(?!,https?:)[^\s<>\"“”])+)"
    r"|(?:\bdoi:? ?|\b)(?P<doi>10\.\d{4,9}/[^\s\"“”]+)"
    r"|(?:\barxiv(?: preprint| e-prints?)?[:,.]? ?(?:arxiv: ?|abs/)?|\babs/"
    rf"|^\[?(?=\d{{4}}\.\d{{4,5}}(?!\d)))"
    rf"(?P<arxiv>{ARXIV_ID})(?:\]|\.pdf| ?\[[a-z-]+(?:\.[a-z-]+)?\])?)>?",
    re.IGNORECASE,
)


def without_links(text: str) -> tuple[str, Citation]:
    """The rest of the text, and a citation of what was taken out."""
    urls: list[str] = []
    values: dict[str, str] = {}

    def take(found: re.Match[str]) -> str:
        if found["arxiv"]:
            values.setdefault("arxiv", plain_arxiv_id(re.sub(r"v\d+$", "", found["arxiv"])))
            return ""
        written = found["url"] or found["doi"]
        address = _without_punctuation(written)
        if found["doi"]:
            values.setdefault("doi", identifiers.doi(address))
        elif target := link_target(address):
            urls.append(target)
        else:
            return found[0]
        return written[len(address) :]

    rest = LINK.sub(take, text)
    if rest != text:
        rest = re.sub(r"\( *\)|\[ *\]", "", rest)
        rest = re.sub(r"(?<=[.,]) +[.,](?= |$)", "", " ".join(rest.split())).strip(" -–—|:,;")
    code = next(filter(_CODE_SITE.search, urls), "")
    pages = sorted((url for url in urls if url != code), key=lambda url: not _leads_to_a_paper(url))
    links = Citation().changed(url=pages[0] if pages else "", code_url=code, **values)
    return rest, identifiers.with_identifiers(links, *pages)


def _without_punctuation(address: str) -> str:
    """The address without the end of the sentence or of the brackets around it."""
    address = address.rstrip(".,;:!?'’")
    for opener, closer in ("()", "[]", "{}"):
        if address.endswith(closer) and address.count(closer) > address.count(opener):
            address = address[:-1].rstrip(".,;")
    return address


def names_a_paper(links: Citation) -> bool:
    """Whether the links are known to lead to a paper, and not to any web page."""
    return bool(links.doi or links.arxiv or links.openreview or _leads_to_a_paper(links.url))


def is_publication(url: str) -> bool:
    """Whether it is a paper's address at a publisher, a conference or a preprint server."""
    return _PUBLICATION.search(url[:500].lower()) is not None


def _leads_to_a_paper(url: str) -> bool:
    return is_publication(url) or url.lower().endswith(".pdf")


def separate_links(text: str) -> list[str]:
    """Each link by itself if the text is a row of links and nothing else; otherwise the whole text."""
    parts = re.split(r"[,;]?\s+|[,;](?=https?:)", text)
    return parts if all(map(LINK.fullmatch, parts)) else [text]
