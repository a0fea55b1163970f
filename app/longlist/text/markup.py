"""Reads text that mixes LaTeX, Markdown and HTML entities into a document, in one pass that cannot fail."""

import re
from dataclasses import dataclass, field
from html import unescape
from html.entities import html5

from longlist.text import addresses, commands, delimiters, formulas, symbols
from longlist.text.assembly import Assembly, single_spaced
from longlist.text.cleaning import cleaned
from longlist.text.mending import LEFT_HANGING, Mender
from longlist.text.tree import Document, Style, Words

# Every branch opens with a literal, which lets the regular-expression engine skip ordinary text quickly.
_MARK = re.compile(
    r"\\|\$|\{|\}|\*\**|__*|`|~|\[|\]|<|&(?=#?\w{1,31};)|''|\^(?=\{)|---*|-(?=\s)"
    r"|:(?=//)|\.(?<=[wW]{3}\.)|/(?:(?<=\.com/)|(?<=\.io/)|(?<=\.co/))"
    r"|\n(?:[^\S\n]*+\n\s*+|(?<=[.:;]\n)[^\S\n]*+[-*•][ ])"
)
_COMMAND = re.compile(r"(\\++)([a-zA-Z]+|.?)", re.DOTALL)
_ARGUMENT = re.compile(r"\*?\s*+\{([^{}]{0,2000}+)\}")
_ADDRESS = r"((?:[^{}]|\{\}|\{\\textasciitilde\}){0,2000}+)"
_ADDRESS_ARGUMENT = re.compile(rf"\s*+\{{{_ADDRESS}\}}")
_SPELT_OUT_LINK = re.compile(rf"~\(\\texttt\{{{_ADDRESS}\}}\)")
_LINK_TARGET = re.compile(r'\n?\(\s*+<?((?:[^\s()<>\[\]]|\([^\s()]*+\)|\n)++)>?(?:\s+"[^"]{0,200}")?\s*+\)')
_AUTOLINK = re.compile(r"<((?:https?://|mailto:)[^\s<>]++)>")
_CITED = re.compile(r"\*?((?:\[[^\[\]]{0,80}\]){0,2})\s*+\{([^{}]{1,500}+)\}")
_OPENING = re.compile(r"\*?\s*+\{")
_ACCENTED = re.compile(r"\s*+(?:\{\s*+\{?(\\[ij]\b|[^\W\d_])\s*+(?:(?<=\{\{.)\})?\}|(\\[ij]\b ?|[^\W\d_]))")
_CODE = re.compile(r"([^\s`'](?:[^`'\n]|\n(?!\n)){0,200}+)(?<!\s)`(?![\w`])")
_QUOTED = re.compile(r"(?:[^`']|'(?=\w)){1,200}+'(?!')")
_GROUP = r"\{[^{}]*+\}"
for _ in range(3):
    _GROUP = rf"\{{(?:[^{{}}]|{_GROUP})*+\}}"
_STRAY_MATHS = re.compile(
    rf"(?:\[\w\])?(?:{_GROUP}){{0,2}}(?:[_^](?:{_GROUP}|\\[a-zA-Z]+|[^\W_](?!\w))){{0,2}}"
)
_NEEDS_ESCAPE = re.compile(
    r"[\\${}*_`~\[\]<&^]|(?<=-)-|(?<=')'|-(?=\s+(?!(?:%s)\s)\w)(?<=\w-)|\((?=cid:)" % "|".join(LEFT_HANGING)  # noqa: UP031
)


def parse(markup: str) -> Document:
    text = cleaned(markup)
    if _MARK.search(text):
        return _Parser(text).document()
    text = single_spaced(text).strip(" ")
    return ((Words(text),),) if text else ()


def as_markup(text: str) -> str:
    """Markup that every renderer shows as exactly this text: for names, tags and whatever else is literal."""
    return _NEEDS_ESCAPE.sub(lambda found: f"&#{ord(found[0])};", text)


@dataclass(slots=True)
class _Group:
    start: int
    styles: list[tuple[int, Style]] = field(default_factory=list)
    is_bare: bool = False  # opened by a brace that no command asked for
    url: str = ""
    suffix: str = ""


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._out = Assembly()
        self._pieces = self._out.pieces
        self._groups = [_Group(0)]
        self._emphases: dict[str, int] = {}
        self._brackets: list[int] = []
        self._tags: list[tuple[int, Style]] = []
        self._reads_tags = "<" in text and delimiters.has_formatting_tags(text)
        self._mender = Mender(text)
        self._closing_quote = self._idle_dollar = -1

    def document(self) -> Document:
        text = self._text
        while found := _MARK.search(text, self._at):
            mark, start = found[0], found.start()
            if mark in ":./" and (extent := addresses.bare_address(text, self._at, start)):
                self._prose_until(extent[0])
                self._at = extent[1]
                self._address(text[extent[0] : extent[1]])
                continue
            self._prose_until(start)
            self._at = found.end()
            reader = _READERS.get(mark[0])
            if not reader or not reader(self, mark, start):
                self._pieces.append(mark)
        self._prose_until(len(text))
        while self._groups:
            group = self._groups.pop()
            self._finish(group)
            if group.is_bare:
                self._pieces[group.start] = "{"
        return self._out.document()

    def _prose_until(self, end: int) -> None:
        if self._at <= self._closing_quote < end:
            self._pieces.append(self._text[self._at : self._closing_quote] + "’")
            self._at = self._closing_quote + 1
        self._pieces.append(self._text[self._at : end])

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self._text, self._at)
        if found:
            self._at = found.end()
        return found

    def _around(self, start: int) -> tuple[str, str]:
        """The characters on either side of the mark just read; the text's ends count as spaces."""
        return self._text[start - 1] if start else " ", self._text[self._at : self._at + 1] or " "

    def _write(self, text: str | None, style: Style = Style.NONE) -> bool:
        self._pieces.append(text)
        self._out.style(len(self._pieces) - 1, style)
        return True

    def _address(self, written: str) -> bool:
        address = addresses.unescaped(written)
        self._pieces.append(address)
        if not self._groups[-1].url and not self._text.startswith("](", self._at):
            self._out.link(len(self._pieces) - 1, addresses.target(address))
        return True

    def _open(self, style: Style = Style.NONE, url: str = "", suffix: str = "") -> bool:
        here = len(self._pieces)
        self._groups.append(_Group(here, [(here, style)], url=url, suffix=suffix))
        return True

    def _finish(self, group: _Group) -> None:
        for start, style in group.styles:
            self._out.style(start, style)
        self._out.link(group.start, group.url)
        self._pieces.append(group.suffix)

    # Each reader below is given the mark just passed and its offset, and says whether it was markup.

    def _left_brace(self, _mark: str, start: int) -> bool:
        if self._around(start)[0] not in "}" and (written := delimiters.SET.match(self._text, start)):
            self._at = written.end()
            return self._write(written[0])
        self._groups.append(_Group(len(self._pieces), is_bare=True))
        return self._write("")

    def _right_brace(self, _mark: str, _start: int) -> bool:
        if len(self._groups) == 1:
            return False
        group = self._groups.pop()
        spelt_out = _SPELT_OUT_LINK.match(self._text, self._at) if group.is_bare else None
        if spelt_out and (url := addresses.target(addresses.unescaped(spelt_out[1]))):
            group.url, self._at = url, spelt_out.end()
        self._finish(group)
        return True

    def _script(self, mark: str, _start: int) -> bool:
        self._at += 1
        return self._open(Style.RAISED if mark == "^" else Style.LOWERED)

    def _emphasis(self, mark: str, start: int) -> bool:
        before, after = self._around(start)
        if mark == "_" and after == "{" and before.isalnum():
            return self._script(mark, start)
        if len(mark) > 3:
            return False
        within_word = mark[0] == "*"
        if not before.isspace() and (within_word or not after.isalnum()) and self._close_emphasis(mark):
            return True
        if before.isalnum() and not (within_word and len(mark) > 1 and after.isalpha()):
            return False
        if after.isspace() or after in ",.;:)]}" or (before in ")]^" and len(mark) == 1):
            return False
        for part in (mark[:2], mark[2:]) if len(mark) == 3 else (mark,):
            self._emphases[part] = len(self._pieces)
            self._pieces.append(part)
        return True

    def _close_emphasis(self, mark: str) -> bool:
        parts = [part for part in (mark[:2], mark[2:]) if part in self._emphases]
        for part in parts:
            opener = self._emphases.pop(part)
            self._pieces[opener] = ""
            self._out.style(opener, Style.BOLD if len(part) == 2 else Style.ITALIC)
        if parts:
            self._pieces.append(mark[sum(map(len, parts)) :])
        return bool(parts)

    def _backtick(self, _mark: str, start: int) -> bool:
        before, after = self._around(start)
        if after == "`":
            self._at += 1
            return self._write("“")
        if code := self._take(_CODE):
            return (
                self._address(code[1])
                if addresses.is_safe_link(code[1])
                else self._write(code[1], Style.CODE)
            )
        if not before.isalnum() and (quoted := _QUOTED.match(self._text, self._at)):
            self._closing_quote = quoted.end() - 1
            return self._write("‘")
        return False

    def _quotes(self, _mark: str, _start: int) -> bool:
        return self._write("”")

    def _tilde(self, _mark: str, start: int) -> bool:
        before, after = self._around(start)
        means_about = (before.isspace() or before in "([=~" or before.isdigit()) and after != "\\"
        if before.isdigit() and after.isalpha():
            means_about = False
        return not means_about and after != "~" and self._write(" ")

    def _hyphens(self, mark: str, start: int) -> bool:
        before, after = self._around(start)
        if len(mark) > 1:
            is_option = len(mark) == 2 and before.isspace() and after.islower()
            return len(mark) < 4 and not is_option and after != ">" and self._write("–—"[len(mark) - 2])
        joint = self._mender.joint(start) if before.isalnum() else None
        if joint is None:
            return False
        while self._text[self._at].isspace():
            self._at += 1
        return self._write(joint)

    def _line_end(self, mark: str, _start: int) -> bool:
        self._emphases.clear()
        self._write(None)
        return self._write("" if mark.isspace() else "• ")

    def _entity(self, _mark: str, start: int) -> bool:
        end = self._text.index(";", start) + 1
        entity = self._text[start:end]
        if not (entity[1:] in html5 or re.fullmatch(r"&#(?:[0-9]{1,7}|[xX][0-9a-fA-F]{1,6});", entity)):
            return False
        self._at = end
        return self._write(cleaned(unescape(entity)))

    def _left_bracket(self, _mark: str, _start: int) -> bool:
        self._brackets.append(len(self._pieces))
        return False

    def _right_bracket(self, _mark: str, _start: int) -> bool:
        if not self._brackets:
            return False
        opener = self._brackets.pop()
        found = _LINK_TARGET.match(self._text, self._at)
        url = addresses.target(addresses.unescaped(found[1])) if found else ""
        if not found or not url:
            return False
        self._pieces[opener] = url if self._text[self._at - 2] == "[" else ""
        self._out.link(opener, url)
        self._at = found.end()
        return True

    def _angle(self, _mark: str, start: int) -> bool:
        if found := _AUTOLINK.match(self._text, start):
            self._at = found.end()
            return self._address(found[1])
        found = delimiters.TAG.match(self._text, start) if self._reads_tags else None
        if not found:
            return False
        self._at, name = found.end(), found[2].lower()
        if name in ("p", "br"):
            self._write(None)
        elif not found[1]:
            plain = Style.SMALL_CAPS if "small-caps" in found[0] else Style.NONE
            self._tags.append((len(self._pieces), commands.TAGS.get(name, plain)))
        elif self._tags:
            self._out.style(*self._tags.pop())
        return True

    def _dollar(self, _mark: str, start: int) -> bool:
        if start == self._idle_dollar:
            return True
        for opener, closer in (("$", "$$"), ("`", "`$")):
            if self._text.startswith(opener, self._at) and self._formula_until(closer, opener == "$", skip=1):
                return True
        end = delimiters.closing_dollar(self._text, self._at)
        if end < 0:
            return False
        if "://" in self._text[self._at : end]:  # a link between dollar signs is prose
            self._idle_dollar = end
        else:
            self._formula(self._text[self._at : end])
            self._at = end + 1
        return True

    def _formula_until(self, closer: str, displayed: bool, skip: int = 0) -> bool:
        start = self._at + skip
        end = self._text.find(closer, start, start + delimiters.LONGEST_FORMULA)
        if end <= start or self._text[start] == "$":
            return False
        self._formula(self._text[start:end].rstrip("\\"), displayed)
        self._at = end + len(closer)
        return True

    def _formula(self, source: str, displayed: bool = False) -> None:
        padding = " " if displayed else ""
        self._pieces.append(padding)
        self._out.formula(formulas.parse_formula(source), displayed)
        self._pieces.append(padding)

    def _backslash(self, _mark: str, start: int) -> bool:
        found = _COMMAND.match(self._text, start)
        assert found
        self._at, name, doubled = found.end(), found[2], len(found[1]) > 1
        if name.isascii() and name.isalpha():
            return self._command(name, doubled)
        if name and name in "%&#_${}*<>":
            return self._write(name)
        if name in ("(", "[") and self._formula_until("\\)" if name == "(" else "\\]", name == "["):
            return True
        if name in symbols.TEXT_ACCENTS and not self._around(start)[1].isspace() and self._accent(name):
            return True
        if name in commands.SPACES:
            return self._write(" ")
        if name and name in "-/@!" and not doubled:
            return True
        self._at -= len(name)
        if name and name in "~^":
            self._at += 1
            return self._write(name)
        return self._write(" " if doubled else "" if name and name in "()[]|.+'\"’" else "\\")

    def _accent(self, name: str) -> bool:
        found = self._take(_ACCENTED)
        return bool(found and self._write(formulas.accented(name, (found[1] or found[2]).strip("\\ "))))

    def _command(self, name: str, doubled: bool) -> bool:
        lower = name.lower()
        if name.isupper() and (len(name) > 4 or self._text.startswith("{", self._at)) and _is_known(lower):
            name = lower
        if name in commands.WRAPPERS and self._take(_OPENING):
            return self._open(commands.WRAPPERS[name])
        if name in commands.ENCLOSERS and self._take(_OPENING):
            self._write(commands.ENCLOSERS[name][0])
            return self._open(suffix=commands.ENCLOSERS[name][1])
        if name in commands.DECLARATIONS:
            self._groups[-1].styles.append((len(self._pieces), commands.DECLARATIONS[name]))
            return self._skip_space()
        if name in symbols.TEXT_ACCENTS and self._accent(name):
            return True
        if name in symbols.TEXT_LETTERS:
            return self._write(symbols.TEXT_LETTERS[name]) and self._skip_space()
        if name in symbols.TEXT_SYMBOLS:
            return self._write(symbols.TEXT_SYMBOLS[name])
        if self._reference(name) or self._layout(name):
            return True
        glued = formulas.GLUED.fullmatch(name)
        if glued and glued[1] in commands.WRAPPERS:
            return self._write(glued[2], commands.WRAPPERS[glued[1]])
        if name.startswith("text") and name in commands.WRAPPERS:
            return True
        if name in formulas.COMMANDS or glued:
            arguments = self._take(_STRAY_MATHS)
            self._formula(f"\\{name}{arguments[0] if arguments else ''}")
            return True
        # Nothing here can resolve a private macro, and its name is the best hint of what it meant.
        has_argument = self._text.startswith("{", self._at) and not self._text.startswith("{}", self._at)
        is_joined = doubled or (name in symbols.FUNCTIONS and self._text[self._at - len(name) - 2].isalnum())
        return self._write(" " * is_joined + name + " " * has_argument)

    def _skip_space(self) -> bool:
        self._at += self._text.startswith((" ", "\n"), self._at)
        return True

    def _reference(self, name: str) -> bool:
        if name in ("url", "href", "nolinkurl") and (found := self._take(_ADDRESS_ARGUMENT)):
            url = addresses.target(addresses.unescaped(found[1]))
            if name == "href" and self._take(_OPENING):
                return self._open(url=url)
            return self._address(found[1]) if url else self._write(found[1])
        if commands.CITATION.fullmatch(name) and (found := self._take(_CITED)):
            parts = [*found[2].split(","), *re.findall(r"\[([^\]]+)\]", found[1])]
            keys = ", ".join(part.strip() for part in parts).replace("\\", "").replace("~", " ")
            before = self._text[found.start() - len(name) - 2 : found.start() - len(name) - 1]
            return self._write(f"{' ' * before.isalnum()}[{keys}]")
        return False

    def _layout(self, name: str) -> bool:
        if name in commands.SPACES or name == "xspace":
            return self._write("" if name == "xspace" else " ")
        if name in commands.PARAGRAPHS or name == "item":
            return self._write(None) and self._write("• " if name == "item" else "")
        if name in commands.UNSEEN_ARGUMENT:
            return bool(self._take(_ARGUMENT))
        if name == "ensuremath" and (found := self._take(_STRAY_MATHS)):
            self._formula(found[0])
            return True
        if name in ("begin", "end") and (found := self._take(_ARGUMENT)):
            if name == "begin" and commands.MATHS_ENVIRONMENT.fullmatch(found[1]):
                self._at = found.start() - len("\\begin")
                if self._formula_until(f"\\end{{{found[1]}}}", True):
                    return True
                self._at = found.end()
            return self._write(None)
        return False


def _is_known(name: str) -> bool:
    return (
        name in commands.WRAPPERS
        or name in commands.DECLARATIONS
        or name in commands.ENCLOSERS
        or name in formulas.COMMANDS
        or name in ("url", "href")
        or bool(commands.CITATION.fullmatch(name))
    )


_READERS = {
    "\\": _Parser._backslash,
    "$": _Parser._dollar,
    "{": _Parser._left_brace,
    "}": _Parser._right_brace,
    "^": _Parser._script,
    "*": _Parser._emphasis,
    "_": _Parser._emphasis,
    "`": _Parser._backtick,
    "'": _Parser._quotes,
    "~": _Parser._tilde,
    "-": _Parser._hyphens,
    "\n": _Parser._line_end,
    "&": _Parser._entity,
    "[": _Parser._left_bracket,
    "]": _Parser._right_bracket,
    "<": _Parser._angle,
}
