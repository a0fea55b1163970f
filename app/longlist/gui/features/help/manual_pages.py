"""The pages of the manual: the Markdown in `docs/`, as HTML and cut into sections for searching."""

import re
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from longlist.model.names import folded
from longlist.system import paths
from longlist.text.urls import is_safe_link

SCHEME = "manual"
PAGES = (
    "guide",
    "import-formats",
    "paper-lists",
    "zotero",
    "conferences",
    "identifying",
    "completing",
    "stand-in-titles",
    "records",
    "pdfs",
    "reading-pdfs",
    "query-language",
    "discovery",
    "plans",
    "export-formats",
    "sending",
    "tables-and-calendars",
    "references",
    "list-files",
    "data-and-privacy",
    "command-line",
    "installing",
    "performance",
)
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(slots=True)
class Section:
    """A heading, and the text up to the next one."""

    page: str
    anchor: str
    title: str
    level: int
    text: str = ""

    @property
    def url(self) -> str:
        return _url(self.page, self.anchor if self.level > 1 else "")


@dataclass(frozen=True, slots=True)
class ManualPage:
    html: str
    sections: list[Section]  # the first bears the page's title


@cache
def read(page: str) -> ManualPage:
    tokens = _MARKDOWN.parse(paths.shipped(f"docs/{page}.md").read_text(encoding="utf-8"))
    sections: list[Section] = []
    for number, token in enumerate(tokens):
        if token.type == "heading_open":
            title = _text_of(tokens[number + 1])
            anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")  # as on GitHub
            token.attrSet("id", anchor)
            sections.append(Section(page, anchor, title, int(token.tag[1])))
        elif sections and token.content:
            sections[-1].text += f" {_text_of(token)}"
        _point_links(token, page)
    return ManualPage(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}), sections)


def search(query: str) -> list[Section]:
    """The sections that have all the words: first those with them in the heading, then by how often."""
    words = folded(query).split()

    def rank(section: Section) -> tuple[int, int]:
        title, text = folded(section.title), folded(section.text)
        return sum(word in title for word in words), sum(map(text.count, words))

    sections = [section for page in PAGES for section in read(page).sections]
    found = [each for each in sections if all(word in folded(each.text) for word in words)]
    return sorted(found, key=rank, reverse=True)


def _url(page: str, anchor: str) -> str:
    return f"{SCHEME}:{page}#{anchor}".removesuffix("#")


def _text_of(token: Token) -> str:
    parts = token.children or [token]
    return "".join(" " if part.type == "softbreak" else part.content for part in parts)


def _point_links(token: Token, page: str) -> None:
    """A link to a file that only the source code has becomes plain text."""
    is_dead = False
    for part in token.children or ():
        if part.type == "link_open":
            target = str(part.attrGet("href"))
            file, _, anchor = target.partition("#")
            name = file.removesuffix(".md") or page
            is_dead = name not in PAGES and not is_safe_link(target)
            if name in PAGES:
                part.attrSet("href", _url(name, anchor))
        if part.type in ("link_open", "link_close"):
            part.hidden = is_dead
