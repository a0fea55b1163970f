"""Tells a link to a paper from a link to its code, to a video or to another part of the page."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from longlist.formats.fields.identifiers import with_identifiers
from longlist.formats.paper_list.entry_links import is_publication
from longlist.model.citation import OTHER, Citation
from longlist.text.urls import link_target


class Target(IntEnum):
    """What a link leads to, from the best evidence of a paper to the worst."""

    PUBLICATION = 1  # on the site of a publisher, a conference or a preprint server
    DOCUMENT = 2  # a PDF, or whatever its label calls a paper
    PAGE = 3
    CODE = 4
    OTHER = 5  # a video, a blog, a course, a shop
    HERE = 6  # a part of this page


_CODE = re.compile(
    r"//(?:www\.)?(?:git(?:hub|lab|ee)\.com|bitbucket\.org|codeberg\.org|pypi\.org|huggingface\.co)/"
)
_OTHER = re.compile(
    r"[/.](?:youtube|youtu|vimeo|bilibili|slideslive|slideshare|speakerdeck|videolectures|twitter|x|facebook|reddit"
    r"|linkedin|discord|medium|substack|towardsdatascience|zhihu|wikipedia|coursera|edx|udacity|udemy|kaggle|amazon"
    r"|shields|awesome|creativecommons|opensource|star-history)\.(?:com|org|be|net|io|re|gg|co\.uk)(?:/|$)"
    r"|[/.]blogs?[/.]|blogspot|wordpress|/posts?/|/courses?/|/20\d\d/\d\d/\d\d/|colab\.research|scholar\.google\.[\w.]+/citations|^mailto:"
)
_SLIDES = re.compile(
    r"/(?:slides|talks|presentations)/|[/_-](?:slides?|talk|keynote|presentation|poster)\.pdf|\.pptx?$"
)
_SAYS_PAPER = re.compile(r"\b(?:papers?|pdf|arxiv|preprint|doi|openreview)\b|论文")
_SAYS_CODE = re.compile(
    r"\b(?:codes?|git(?:hub)?|repo|implementation|(?:py)?torch|tensorflow|jax|stars?)\b|代码"
)
_SAYS_OTHER = re.compile(
    r"\b(?:slides?|videos?|talk|poster|blog|bib(?:tex)?|supp\w*|notes?|review|summary|demo)\b"
)
_BUTTON_WORD = (
    rf"(?:{_SAYS_PAPER.pattern}|{_SAYS_CODE.pattern}|{_SAYS_OTHER.pattern}|abs(?:tract)?|links?|url|html|here|web"
    r"|(?:web|home|project)?(?:site|page)|project|home|data(?:sets?)?|models?|weights|official|unofficial|authors?"
    r"|source|download|view|read|full|text|docs?|colab|hugging ?face|post|part|caffe|keras|matlab|tf|\d)"
)
_BUTTON = re.compile(rf"[\W_]*+(?:{_BUTTON_WORD}\b[\W_]*+){{0,3}}")


class Link(NamedTuple):
    url: str  # empty if it cannot be opened from outside the page's own folder
    target: Target


def is_button(label: str) -> bool:
    """Whether a link's label only says what kind of link it is: "pdf", "[Project page]", an icon."""
    label = re.sub(r":\w+:|(?<=\w) ?[(（][^()]{1,20}[)）]$", "", label[:200].lower())
    return bool(_BUTTON.fullmatch(label) or re.fullmatch(r"(?:https?://|www\.)\S+\s*", label))


def link_to(address: str, button: str = "") -> Link:
    """`button` is the link's label, if that says what kind of link it is."""
    url, lower, says = link_target(address), address[:500].lower(), button[:200].lower()
    # A table of contents may spell out the address of its repository.
    is_anchor = " " in says and _CODE.search(lower) and lower.endswith("#" + "-".join(says.split()))
    if address.startswith("#") or is_anchor:
        return Link("", Target.HERE)
    if _SAYS_OTHER.search(says) and not _SAYS_PAPER.search(says):
        return Link(url, Target.OTHER)
    if is_publication(address):
        return Link(url, Target.PUBLICATION)
    if _SLIDES.search(lower):
        return Link(url, Target.OTHER)
    if re.search(r"\.(?:pdf|ps)(?:$|[?#.])", lower) or (_SAYS_PAPER.search(says) and "://" not in says):
        return Link(url, Target.DOCUMENT)
    if _CODE.search(lower) or _SAYS_CODE.search(says):
        return Link(url, Target.CODE)
    is_page = url or lower.endswith(".md")  # the owner's notes on a paper, beside the list
    return Link(url, Target.PAGE if is_page and not _OTHER.search(lower) else Target.OTHER)


def leads_to_a_paper(address: str) -> bool:
    return link_to(address).target <= Target.DOCUMENT


def with_links(citation: Citation, links: Sequence[Link]) -> Citation:
    """The best link becomes the paper's. Those that no field takes are kept together."""
    ranked = sorted((link for link in links if link.url), key=lambda link: link.target)
    papers = [link.url for link in ranked if link.target <= Target.DOCUMENT]
    url = citation.url or next((link.url for link in ranked if link.target <= Target.PAGE), "")
    pdf = citation.pdf_url or next((one for one in papers if one != url and "pdf" in one.lower()), "")
    code = citation.code_url or next((link.url for link in ranked if link.target is Target.CODE), "")
    others = dict.fromkeys(link.url for link in ranked if link.url not in (url, pdf, code))
    # Only these two give identifiers: a further link may be to another paper.
    linked = citation.changed(url=url, pdf_url=pdf, code_url=code, **{f"{OTHER}links": "\n".join(others)})
    return with_identifiers(linked)
