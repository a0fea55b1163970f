"""The order of a bibliography, and the letters that tell 2025a from 2025b."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count, product
from string import ascii_lowercase
from typing import Any

from anyascii import anyascii

from longlist.formats.references import marks, wording
from longlist.formats.references.items import Item

_SortKey = tuple[str, ...]


def in_order(items: Sequence[Item], bibliography: Any) -> list[Item]:
    """Sorted and numbered. citeproc-py would put Å after Z and June before May."""
    keys = bibliography.xpath_search("cs:sort/cs:key")
    _number(items)
    ordered = _sorted(list(items), keys, bibliography.layout)
    if keys and keys[0].get("variable") != "citation-number":  # a style may count down
        _number(ordered)
    return ordered


def _number(items: Sequence[Item]) -> None:
    for number, item in enumerate(items, 1):
        item.number = number


def _sorted(items: list[Item], keys: list[Any], layout: Any) -> list[Item]:
    if len(items) < 2 or not keys:
        return items
    key, *later = keys
    ties: dict[_SortKey, list[Item]] = defaultdict(list)
    for item in items:
        try:
            text = marks.unmarked(_text_of(key, item, layout), item.kept)
        except Exception:  # setting the record fails in the same way, and reports it
            text = ""
        ties[_comparable(text)].append(item)
    # Records without a value come last, whichever way the key runs.
    values = [*sorted(filter(None, ties), reverse=key.get("sort") == "descending"), ()]
    return [item for value in values for item in _sorted(ties[value], later, layout)]


def _text_of(key: Any, item: Item, layout: Any) -> str:
    options: dict[str, str | None] = {"name-as-sort-order": "all", "and": None}
    options |= {name.replace("names", "et-al"): value for name, value in key.items() if "names-" in name}
    item.start(options)
    if macro := key.get("macro"):
        return str(key.get_macro(macro).render(item, layout) or "")
    variable = key.get("variable", "").replace("-", "_")
    value = item.number if variable == "citation_number" else item.values.get(variable, "")
    if isinstance(value, list):
        return str(key._format_name(item, variable))
    return str(value.sort_key() if isinstance(value, dict) else value)  # type: ignore[attr-defined]


def _comparable(text: str) -> _SortKey:
    """Word by word, without accents, capitals and punctuation, and with numbers by their size."""
    words = re.findall(r"[^\W_]+|[,;]", text.replace("’", "").replace("-", ""))
    return tuple(word.zfill(20) if word.isdecimal() else anyascii(word).lower().strip(",;") for word in words)


def add_year_suffixes(items: Sequence[Item], citation: Any) -> None:
    """Gives a letter to the works, in order, that the style would otherwise cite alike in a text."""
    if citation is None or citation.get("disambiguate-add-year-suffix") != "true":
        return
    for candidates in _alike(items, lambda item: _authors_and_year(item, citation)):
        for same in _alike(candidates, lambda item: _cited(item, citation)):
            letters = ("".join(each) for size in count(1) for each in product(ascii_lowercase, repeat=size))
            for item, suffix in zip(same, letters, strict=False):
                item.values["year_suffix"] = suffix


def _alike(items: Iterable[Item], key: Any) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return [group for group in groups.values() if len(group) > 1]


def _authors_and_year(item: Item, citation: Any) -> object:
    """A style may first tell works apart by more authors, or by their given names."""
    names = item.values.get("author") or item.values.get("editor") or []
    if citation.get("disambiguate-add-names") != "true":
        names = names[:1]
    rule = citation.get("givenname-disambiguation-rule", "by-cite")
    given = [name.get("given", "") for name in names if citation.get("disambiguate-add-givenname") == "true"]
    if rule.endswith("with-initials"):
        given = [wording.initials(name, "", hyphen=True, shorten=True) for name in given]
    families = [name.parts()[1] for name in names]
    return *families, *(given[:1] if rule.startswith("primary-name") else given), item.paper.citation.year


def _cited(item: Item, citation: Any) -> object:
    try:
        return marks.unmarked(str(citation.layout.render_children(item.start())), item.kept)
    except Exception:  # the bibliography may still be set, and then the authors and the year decide
        return None
