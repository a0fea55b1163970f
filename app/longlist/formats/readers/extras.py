"""Keeping the values that a citation has no place for, as further BibTeX fields."""

from collections.abc import Iterable

from longlist.domain.citation import Author

_SPECIAL = {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
_SPECIAL |= {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"} | {one: f"\\{one}" for one in "&%$#_"}


def extra(**values: str) -> tuple[tuple[str, str], ...]:
    """Plain values as further BibTeX fields, leaving out the empty ones."""
    return tuple(
        (name, _verbatim(value) if name in ("file", "urldate") else value.translate(str.maketrans(_SPECIAL)))
        for name, value in values.items()
        if value
    )


def _verbatim(value: str) -> str:
    return value.replace("{", "(").replace("}", ")").rstrip("\\")


def bibtex_names(names: Iterable[Author]) -> str:
    return " and ".join(", ".join(filter(None, (name.family, name.suffix, name.given))) for name in names)
