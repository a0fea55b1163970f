"""Turning the TeX of a BibTeX field into Unicode: plain text for names, markup for titles."""

import re
import unicodedata
from functools import cache

from longlist.text.characters import without_guards

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
        strict=True,
    )
)
_ACCENT = re.compile(
    r"\\(?:([`'^~=.\"])\s?|([urHvdckb])(?![A-Za-z])\s?)"
    r"(?:\{\s?(\\[ij]|[^\W\d])\s?\}|(\\[ij](?![A-Za-z])(?:\{\}| )?|[^\W\d]))"
)
_TOKEN = re.compile(
    r"\\\(.{0,1000}?\\\)|\\([A-Za-z]+)(\{\}| *)|\\(.)|\$(?:[^$\\]|\\.){1,1000}\$|[{}~]|---?|``|''", re.DOTALL
)
_SYMBOLS = {
    "ss": "ß",
    "o": "ø",
    "O": "Ø",
    "l": "ł",
    "L": "Ł",
    "aa": "å",
    "AA": "Å",
    "ae": "æ",
    "AE": "Æ",
    "i": "ı",
    "textbackslash": "\\",
    "textbraceleft": "{",
    "textbraceright": "}",
    "textdollar": "$",
    "textbar": "|",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textunderscore": "_",
    "textless": "<",
    "textgreater": ">",
    "textquotesingle": "'",
    "textquotedbl": '"',
    "textendash": "–",
    "textemdash": "—",
    "textasciigrave": "`",
    "relax": "",
    "protect": "",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    "BibTeX": "BibTeX",
}
_LIGATURES = {"~": " ", "--": "–", "---": "—", "``": "“", "''": "”"}
_STAYS_ESCAPED = {"\\": r"\textbackslash{}", "{": r"\{", "}": r"\}", "$": r"\$", "~": r"\textasciitilde{}"}
_SWITCH = re.compile(r"\\(?:em|it|bf|sc|tt|rm|sf|sl|(?:it|sc|sl|up)shape|bfseries|(?:tt|rm|sf)family)\b")
_IS_PLAIN = re.compile(r"[\\{}~]|--|``|''")
_SAME_AS = {"mkbibemph": "emph", "mkbibitalic": "textit", "mkbibbold": "textbf"}


def _accented(found: re.Match[str]) -> str:
    letter = (found[3] or found[4]).lstrip("\\")[0]
    return unicodedata.normalize("NFC", letter + _ACCENTS[found[1] or found[2]])


@cache
def _known_symbols() -> dict[str, str]:
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    table = sorted(get_builtin_uni2latex_dict().items(), reverse=True)
    greek = {
        f"text{name.title() if letter.isupper() else name.lower()}": letter
        for letter in "αβγδεζηθικλμνξοπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
        if (name := unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA"))
    }
    return greek | {tex[1:]: chr(code) for code, tex in table if re.fullmatch(r"\\[A-Za-z]+", tex)}


def _convert(source: str, as_markup: bool) -> str:
    source = " ".join(source.split())
    if not _IS_PLAIN.search(source):
        return source
    source = _ACCENT.sub(_accented, without_guards(source))
    kept: list[bool] = []  # for each open brace, whether it belongs to a command
    argument_at = -1

    def symbol(character: str) -> str:
        return _STAYS_ESCAPED.get(character, character) if as_markup else character

    def token(found: re.Match[str]) -> str:
        nonlocal argument_at
        whole, name, escaped = found[0], found[1], found[3]
        if name:
            is_called = source.startswith("{", found.end()) and not found[2]
            if name in _SYMBOLS:
                return symbol(_SYMBOLS[name])
            if not is_called and not _SWITCH.match(whole) and name in _known_symbols():
                return symbol(_known_symbols()[name])
            argument_at = found.end() if is_called else -1
            if as_markup:
                return f"\\{_SAME_AS.get(name, name)}{found[2]}"
            return "" if is_called or _SWITCH.match(whole) else name + found[2].strip("{}")
        if escaped:
            return " " if escaped in " ,;\\" else "" if escaped in "-/@!" else symbol(escaped)
        if whole == "{":
            kept.append(
                as_markup and (found.start() == argument_at or bool(_SWITCH.match(source, found.end())))
            )
            return whole * kept[-1]
        if whole == "}":
            is_kept = bool(kept) and kept.pop()
            argument_at = found.end() if is_kept and source.startswith("{", found.end()) else -1
            return whole * is_kept
        return _LIGATURES.get(whole, whole)

    return " ".join(_TOKEN.sub(token, source).split())


def tex_to_text(source: str) -> str:
    return _convert(source, as_markup=False)


def tex_to_markup(source: str) -> str:
    """Without protective braces and escapes, but with its maths and its `\\emph{}`."""
    return _convert(source, as_markup=True)
