"""Turns HTML into Markdown and into plain text, through Beautiful Soup and markdownify."""

import copy
import re
from urllib.parse import parse_qs, quote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from lxml import etree  # type: ignore[import-untyped]
from markdownify import ATX, MarkdownConverter

from longlist.formats.documents.converted import (
    ONLY_A_HANDOUT,
    PAGE_CHARACTERS,
    TOO_DEEP,
    Converted,
    as_literal,
)
from longlist.formats.input import limits
from longlist.formats.paper_list.recognition import is_markdown
from longlist.model.errors import InputError

_NOT_CONTENT = (
    "head, script, style, template, noscript, svg, nav, button, select, iframe, video, [role=navigation], "
    "body > footer, [role=contentinfo], .katex-html"
)
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_BLOCKS = ["p", "div", "ul", "ol", "dl", "table", "li", *_HEADINGS]
_STYLES = {"i": r"font-style:\s*italic", "b": r"font-weight:\s*(?:bold|[6-9]00)"}
# libxml2 nests such items where a browser ends them. Exported bookmarks and older pages have thousands.
_UNCLOSED_ITEM = re.compile(
    r"(<(li|dt)\b(?:[^<]++|<(?!/?(?:li|ul|ol|dt|dd|dl)\b))*+)(?=<\2\b)", re.IGNORECASE
)
_REDIRECTS = {"www.google.com": "q", "safelinks.protection.outlook.com": "url"}
_MOST_ROWS_SPANNED = 1000


def convert(html: str, label: str = "Web page") -> Converted:
    if len(html) > PAGE_CHARACTERS:
        raise InputError(limits.too_long("This page", PAGE_CHARACTERS))
    html = _UNCLOSED_ITEM.sub(r"\1</\2>", re.sub(r"\A\s*<\?xml[^>]*>", "", html))
    _check_depth(html)
    page = BeautifulSoup(f"<!DOCTYPE html>{html}", "lxml")
    if page.select_one("meta[name=generator][content=Longlist]"):
        bibtex = "\n".join(entry.get_text() for entry in page.select("article .bibtex pre"))
        return Converted(label, bibtex, notices=(ONLY_A_HANDOUT.format("papers’ records"),))
    title = " ".join(page.title.get_text().split()) if page.title else ""
    base = _address_of(page, html)
    content = _content(page)
    _tidy_text(content, base)
    _tidy_lists(content)
    for table in reversed(content.find_all("table")):
        _tidy_table(table)
    name = f"# {as_literal(title)}\n\n" if title and not content.h1 else ""
    markdown = name + _Markdown().convert_soup(content).strip()
    if not is_markdown(markdown):  # it will be read as plain text, which has no escapes
        markdown = re.sub(r"&#(\d\d);", lambda found: chr(int(found[1])), markdown)
    return Converted(label, _Plain().convert_soup(content), markdown)


def _check_depth(html: str) -> None:
    """This parser stops at a depth of 256, so it is quick where Beautiful Soup would not be."""
    root = etree.fromstring(html.encode("utf-8", "replace"), etree.HTMLParser(encoding="utf-8"))
    depth = 0
    for event, _ in etree.iterwalk(root, ("start", "end")) if root is not None else ():
        depth += 1 if event == "start" else -1
        if depth > limits.NESTING:
            raise InputError(TOO_DEEP)


def _address_of(page: BeautifulSoup, html: str) -> str:
    """Where it came from, if it says so: relative links need that."""
    if stated := page.select_one("base[href], link[rel=canonical], meta[property='og:url']"):
        return str(stated.get("href") or stated.get("content") or "")
    saved = re.search(r"<!-- saved from url=\(\d+\)(\S+)", html[:2000])
    return saved[1] if saved else ""


def _content(page: BeautifulSoup) -> Tag:
    """Without the site's menus, where the page marks those or its main part."""
    for part in page.select(_NOT_CONTENT):
        part.extract()
    for selector in ("article.markdown-body", "main, [role=main]"):  # the first is a README on GitHub
        found = page.select(selector)
        if len(found) == 1 and found[0].get_text(strip=True):
            return found[0]
    return page


def _tidy_text(content: Tag, base: str) -> None:
    for formula in content.find_all("math"):
        source = formula.find("annotation", encoding="application/x-tex")
        if tex := formula.get("alttext") or (source and source.get_text()):
            formula.replace_with(f"${tex}$")
    for span in content.find_all("span", style=True):  # as Google Docs copies its text
        styles = (name for name, style in _STYLES.items() if re.search(style, str(span["style"])))
        span.name = "span" if span.find_parent(_HEADINGS) else next(styles, "span")
    for link in content.find_all("a"):
        link.attrs = {"href": _target(str(link.get("href", "")).strip(), base)}
    for inline in content.find_all(["b", "strong", "i", "em"]):
        if inline.find(_BLOCKS):  # Markdown's emphasis cannot span paragraphs
            inline.name = "span"


def _target(link: str, base: str) -> str:
    """Empty unless it leads to the web or within the page. Mail and documents wrap links in their own."""
    if link.startswith("#"):
        return "#"
    try:
        parts = urlsplit(link := urljoin(base, link) if link else "")
    except ValueError:
        return ""
    for host, name in _REDIRECTS.items():
        if parts.netloc.endswith(host) and parts.path in ("/", "/url"):
            link = parse_qs(parts.query).get(name, [link])[0]
    is_web = link.lower().startswith(("http://", "https://"))
    return re.sub(r"[\s<>|]", lambda sign: quote(sign[0]), link) if is_web else ""


def _tidy_lists(content: Tag) -> None:
    """A term and its description become one item. Numbers go, since markdownify counts them slowly."""
    for description in content.find_all("dd"):
        term = description.find_previous_sibling()
        description.name = "div"
        if term and term.name == "dt":
            term.append(description)
    for term in content.find_all("dt"):
        term.name = "div" if term.find(_HEADINGS) else "li"
    for items in content.find_all(["ol", "dl"]):
        is_outline = items.name == "dl" and items.find(_HEADINGS)  # as folders of bookmarks are
        items.name = "div" if is_outline else "ul"


def _tidy_table(table: Tag) -> None:
    """One that only lays out the page becomes paragraphs, or a list if each row is a picture and a text."""
    rows = table.find_all("tr")
    cells = [row.find_all(["td", "th"], recursive=False) for row in rows]
    is_list = all(sum(bool(cell.get_text(strip=True)) for cell in row) < 2 for row in cells)
    is_layout = not table.th and table.find(["table", "ul", *_HEADINGS])
    if is_layout or (is_list and not table.th):
        for part in table.find_all(["td", "tr"]):
            if part.find_parent("table") is table:
                part.name = "li" if part.name == "tr" and not is_layout and len(rows) > 1 else "div"
        table.name = "div"
        return
    for number, row in enumerate(rows):
        for at, cell in enumerate(row.find_all(["td", "th"], recursive=False)):
            spanned = str(cell.attrs.pop("rowspan", ""))
            if spanned.isdecimal() and len(spanned) < 5:
                for below in rows[number + 1 : number + min(int(spanned), _MOST_ROWS_SPANNED)]:
                    _insert_cell(below, at, copy.copy(cell))
    if rows and not table.th and not rows[0].a and all(len(one.get_text().split()) < 4 for one in cells[0]):
        for cell in cells[0]:
            cell.name = "th"


def _insert_cell(row: Tag, at: int, cell: Tag) -> None:
    cells = row.find_all(["td", "th"], recursive=False)
    if at < len(cells):
        cells[at].insert_before(cell)
    else:
        row.append(cell)


class _Markdown(MarkdownConverter):
    """Asterisks and underscores are not escaped, since titles hold TeX."""

    class Options:
        heading_style = ATX
        bullets = "-"
        escape_asterisks = escape_underscores = False
        wrap, wrap_width = True, None  # a line break in the source is a space

    def escape(self, text: str, parent_tags: set[str]) -> str:
        text = as_literal(text)
        return text.replace("|", "\\|") if "tr" in parent_tags else text

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "<br>" if "tr" in parent_tags else " " if "_inline" in parent_tags else "  \n"

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """A picture matters only as a link, such as a badge."""
        return f"![{_words(el.get('alt'))}]()" if "a" in parent_tags else ""


class _Plain(MarkdownConverter):
    class Options(_Markdown.Options):
        convert = (*_BLOCKS, "br", "tr", "td", "th", "pre", "section", "article")

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text}\n\n"

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{_words(text)}\n\n"

    convert_li = convert_pre

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"{_words(text)}\t"

    convert_th = convert_td

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text.removesuffix("\t") + "\n"


def _words(text: object) -> str:
    return " ".join(str(text or "").split())
