"""Finds web addresses in markup, and says which may be opened."""

import re

_ESCAPE = r"\\{1,2}[_%#&$~](?:\{\})?|\{\\textasciitilde\}|\\textasciitilde(?:\{\})?|(?<=-)\{\}"
_CHARACTER = rf"[A-Za-z0-9À-ÖØ-öø-ɏ\-._~:/?#@!+,;=%]|&amp;|&(?!#?\w{{1,31}};)|{_ESCAPE}"
_REST = rf"(?:{_CHARACTER}|\((?:{_CHARACTER})*+\)|(?<=[-/])\n(?=[a-z0-9]*[-/_.][A-Za-z0-9]))*+"
_BARE = re.compile(_REST)
_START = re.compile(
    r"(?<![\w.@/-])(?:https?:|www\.|(?:git(?:hub|lab)\.com|huggingface\.co|[\w-]+\.github\.io)/)$", re.I
)
_SCHEME = re.compile(r"https?:$", re.IGNORECASE)
_SAFE = re.compile(r"(?:https?://[^\W_][^\s/?#\\]*(?:[/?#]\S*)?|mailto:[^\s@]+@\S+)", re.IGNORECASE)
_SCHEMELESS = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}/\S*|www\.\S+", re.IGNORECASE)


def is_safe_link(url: str) -> bool:
    return url.isprintable() and bool(_SAFE.fullmatch(url))


def unescaped(address: str) -> str:
    """An address without LaTeX's escapes and without the line ends that wrapped it."""
    address = re.sub(r"\{\\textasciitilde\}|\\textasciitilde", "~", address).replace("&amp;", "&")
    return re.sub(r"\\+(?=[_%#&$~])|\{\}|\s+", "", address)


def target(address: str) -> str:
    """Where a written address leads, or "" if that is nowhere that may be opened."""
    if _SCHEMELESS.fullmatch(address):
        address = "https://" + address
    return address if is_safe_link(address) else ""


def bare_address(text: str, earliest: int, mark: int) -> tuple[int, int] | None:
    """The extent of the address whose first `:`, `.` or `/` is at `mark`, less a closing full stop."""
    start = (_SCHEME if text[mark] == ":" else _START).search(text, max(earliest, mark - 60), mark + 1)
    rest = _BARE.match(text, mark + 1) if start else None
    if not start or not rest:
        return None
    path = rest[0].removesuffix("&amp;").rstrip(".,;:!?_~")
    if path.endswith("\\"):
        path = rest[0][: len(path) + 1]
    return start.start(), mark + 1 + len(path)
