"""A Markdown note as HTML with maths, in which raw HTML is only text and no image is loaded."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

from longlist.text import addresses
from longlist.text.cleaning import cleaned
from longlist.text.delimiters import LONGEST_FORMULA, closing_dollar
from longlist.text.formulas import parse_formula
from longlist.text.html import FormulaWriter, formula_html
from longlist.text.tree import Formula

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_ADDRESS_MARK = re.compile(r":(?=//)|\.(?<=www\.)")
_TASK = re.compile(r"<li>(\s*(?:<p>)?)\[([ xX])\] ")
_TABLE = '<table border="1" cellspacing="0" cellpadding="4" style="border-collapse:collapse">'
_FENCES = (("$$", "$$", True), ("\\(", "\\)", False))


def note_to_html(markdown: str, write_formula: FormulaWriter = formula_html) -> str:
    html: str = _reader().render(cleaned(markdown), {"write_formula": write_formula, "links": []})
    html = _TASK.sub(lambda found: f'<li class="{"un" * (found[2] == " ")}checked">{found[1]}', html)
    return html.replace("<table>", _TABLE)


@cache
def _reader() -> MarkdownIt:
    from markdown_it import MarkdownIt

    reader = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    reader.inline.ruler.before("escape", "formula", _read_formula)
    for name, rule in (
        ("formula", _formula),
        ("text", _text),
        ("image", _image),
        ("link_open", _link_open),
        ("link_close", _link_close),
    ):
        reader.add_render_rule(name, rule)
    return reader


def _read_formula(state: StateInline, silent: bool) -> bool:
    """The rules of abstracts tell formulas from prices here too."""
    source, at = state.src, state.pos
    for opener, closer, displayed in (*_FENCES, ("$", "$", False)):
        if not source.startswith(opener, at):
            continue
        start = at + len(opener)
        end = (
            closing_dollar(source, start)
            if opener == "$"
            else source.find(closer, start, start + LONGEST_FORMULA)
        )
        if start < end <= state.posMax - len(closer):
            if not silent:
                token = state.push("formula", "", 0)
                token.content, token.meta = source[start:end], {"displayed": displayed}
            state.pos = end + len(closer)
            return True
    return False


def _formula(_renderer: Any, tokens: Sequence[Token], at: int, _options: Any, env: dict[str, Any]) -> str:
    write: FormulaWriter = env["write_formula"]
    return write(Formula(parse_formula(tokens[at].content), tokens[at].meta["displayed"]))


def _anchor(url: str, text: str) -> str:
    return f'<a href="{escape(url)}">{escape(text)}</a>' if url else escape(text)


def _text(_renderer: Any, tokens: Sequence[Token], at: int, _options: Any, env: dict[str, Any]) -> str:
    text, done, parts = tokens[at].content, 0, []
    while not env["links"] and (mark := _ADDRESS_MARK.search(text, done)):
        start, end = addresses.bare_address(text, done, mark.start()) or (mark.end(), mark.end())
        parts += [escape(text[done:start]), _anchor(addresses.target(text[start:end]), text[start:end])]
        done = end
    return "".join(parts) + escape(text[done:])


def _image(_renderer: Any, tokens: Sequence[Token], at: int, _options: Any, env: dict[str, Any]) -> str:
    source = str(tokens[at].attrs.get("src", ""))
    url = source if addresses.is_safe_link(source) and not env["links"] else ""
    return _anchor(url, f"[image: {tokens[at].content or source}]")


def _link_open(_renderer: Any, tokens: Sequence[Token], at: int, _options: Any, env: dict[str, Any]) -> str:
    url = addresses.target(str(tokens[at].attrs.get("href", "")))
    env["links"].append(url)
    return f'<a href="{escape(url)}">' if url else ""


def _link_close(
    _renderer: Any, _tokens: Sequence[Token], _at: int, _options: Any, env: dict[str, Any]
) -> str:
    return "</a>" if env["links"].pop() else ""
