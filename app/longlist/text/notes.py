"""A Markdown note as HTML with maths, in which raw HTML is only text and no image is loaded."""

import re
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from longlist.text import urls
from longlist.text.cleaning import cleaned
from longlist.text.formulas import parse_formula
from longlist.text.html import FormulaWriter, formula_html
from longlist.text.markup.delimiters import LONGEST_FORMULA, closing_dollar
from longlist.text.plain import formula_text
from longlist.text.tree import Formula

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_URL_MARK = re.compile(r":(?=//)|\.(?<=www\.)")
_FORMULA_DELIMITERS = (("$$", "$$"), ("\\(", "\\)"), ("$", "$"))
# Qt draws a tick box for a list item of these classes, and a table's lines only if its attributes ask.
_TASK_CLASSES = {"[ ] ": "unchecked", "[x] ": "checked", "[X] ": "checked"}
_TABLE = {"border": "1", "cellspacing": "0", "cellpadding": "4", "style": "border-collapse:collapse"}


def note_to_html(markdown: str, write_formula: FormulaWriter = formula_html) -> str:
    parser = _markdown_it()
    blocks = parser.parse(cleaned(markdown))
    for at, block in enumerate(blocks):
        if block.type == "table_open":
            block.attrs.update(_TABLE)
        elif block.type == "list_item_open" and blocks[at + 1].type == "paragraph_open":
            _mark_task(block, blocks[at + 2].children or [])
        elif block.children:
            _write_inline_html(block.children, write_formula)
    html: str = parser.renderer.render(blocks, parser.options, {})
    return html


def note_to_plain(markdown: str) -> str:
    """Its words on their lines, without the marks of emphasis and with each link's address."""
    text = ""
    for block in _markdown_it().parse(cleaned(markdown)):
        if block.type == "list_item_open":
            text += f"{block.info}. " if block.info else "- "
        elif block.type == "inline":
            text += _inline_text(block.children or [])
        elif block.type in ("th_close", "td_close"):
            text += "\t"
        elif block.nesting <= 0:
            text = (text + block.content).rstrip() + "\n"
    return text.strip()


def _inline_text(tokens: "list[Token]") -> str:
    text, url = "", ""
    for token in tokens:
        match token.type:
            case "formula":
                text += formula_text(parse_formula(token.content))
            case "softbreak" | "hardbreak":
                text += "\n"
            case "s_open" | "s_close":  # or a time that was struck out would seem to hold
                text += token.markup
            case "link_open":
                url = urls.link_target(str(token.attrs["href"]))
            case "link_close":
                text += "" if text.endswith(url) else f" <{url}>"
            case "image":
                text += f"{token.content} <{token.attrs['src']}>"
            case _:
                text += token.content
    return text


@cache
def _markdown_it() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "formula", _read_formula)
    return parser


def _read_formula(state: "StateInline", silent: bool) -> bool:
    """Reads a formula if one starts here, telling it from a price by the same rules as in an abstract."""
    for opener, closer in _FORMULA_DELIMITERS:
        if not state.src.startswith(opener, state.pos):
            continue
        start = state.pos + len(opener)
        if opener == "$":
            end = closing_dollar(state.src, start)
        else:
            end = state.src.find(closer, start, start + LONGEST_FORMULA)
        if start < end <= state.posMax - len(closer):
            if not silent:
                token = state.push("formula", "", 0)
                token.content, token.markup = state.src[start:end], opener
            state.pos = end + len(closer)
            return True
    return False


def _mark_task(item: "Token", contents: "list[Token]") -> None:
    """Turns the "[x] " that opens a list item into a tick box."""
    if contents and contents[0].type == "text" and contents[0].content[:4] in _TASK_CLASSES:
        item.attrSet("class", _TASK_CLASSES[contents[0].content[:4]])
        contents[0].content = contents[0].content[4:]


def _write_inline_html(tokens: "list[Token]", write_formula: FormulaWriter) -> None:
    """Replaces formulas, links, images and text by our own HTML, which markdown-it then copies."""
    open_links: list[str] = []
    for token in tokens:
        match token.type:
            case "formula":
                html = write_formula(Formula(parse_formula(token.content), displayed=token.markup == "$$"))
            case "text":
                html = escape(token.content) if open_links else with_bare_urls_linked(token.content)
            case "image":
                source = str(token.attrs["src"])
                url = source if urls.is_safe_link(source) and not open_links else ""
                html = _anchor(url, f"[image: {token.content or source}]")
            case "link_open":  # a link that may not be opened shows as its label alone
                url = urls.link_target(str(token.attrs["href"]))
                open_links.append(url)
                html = f'<a href="{escape(url)}">' if url else ""
            case "link_close":
                html = "</a>" if open_links.pop() else ""
            case _:
                continue
        token.type, token.content = "html_inline", html


def with_bare_urls_linked(text: str) -> str:
    parts, done = [], 0
    while mark := _URL_MARK.search(text, done):
        start, end = urls.find_bare_url(text, done, mark.start()) or (mark.end(), mark.end())
        parts += [escape(text[done:start]), _anchor(urls.link_target(text[start:end]), text[start:end])]
        done = end
    return "".join(parts) + escape(text[done:])


def _anchor(url: str, text: str) -> str:
    return f'<a href="{escape(url)}">{escape(text)}</a>' if url else escape(text)
