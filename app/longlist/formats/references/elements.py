"""citeproc-py's classes for the elements of a style, corrected where they depart from CSL 1.0.2."""

import re
from functools import cached_property
from typing import Any

from citeproc import model, source
from lxml import etree  # type: ignore[import-untyped]

from longlist.formats.references import marks, wording
from longlist.formats.references.items import Item

NAMESPACE = "http://purl.org/net/xbiblio/csl"
_NUMERIC = re.compile(r"[A-Z]*\d+[A-Z]*(?: ?[-–,&] ?[A-Z]*\d+[A-Z]*)*$", re.IGNORECASE)
_FALLBACKS = {"verb-short": ("verb", None), "symbol": ("short", None), None: ("long",)}


class _Element(model.CitationStylesElement):  # type: ignore[misc]
    """What all of them share."""

    @cached_property
    def _found(self) -> dict[object, Any]:
        return {}

    def xpath_search(self, expression: str) -> Any:
        """Remembered, because every macro, term and option is searched for anew for each record."""
        if expression not in self._found:
            self._found[expression] = super().xpath_search(expression)
        return self._found[expression]

    def get_term(self, name: str, form: str | None = None, **options: bool) -> Any:
        """A term that lacks the form asked for has a longer one."""
        key = (name, form, *options.values())
        if key not in self._found:
            find = super().get_term
            terms = (find(name, each, **options) for each in (form, *_FALLBACKS.get(form, (None,))))
            self._found[key] = next((term for term in terms if term is not None), None)
        return self._found[key]

    def case(self, text: Any, language: str | None = None) -> Any:
        case = self.get("text-case")
        is_foreign = case == "title" and language not in ("en", None)
        return wording.cased(str(text), case) if text and case and not is_foreign else text

    def strip_periods(self, text: object) -> str:
        return str(text).replace(".", "") if self.get("strip-periods") == "true" else str(text)

    def quote(self, text: str) -> str:
        return f"{marks.QUOTE}{text}{marks.UNQUOTE}" if self.get("quotes") == "true" else text

    def wrap(self, text: object) -> str | None:
        return f"{self.get('prefix', '')}{text}{self.get('suffix', '')}" if text else None

    def _format_last_page(self, first: str, last: str) -> str:
        """citeproc-py would shorten 1-12 to 1-2."""
        if not (first.isdecimal() and last.isdecimal() and self.get_root().get("page-range-format")):
            return last
        last = first[: max(len(first) - len(last), 0)] + last
        return (
            str(super()._format_last_page(first, last)) if len(first) == len(last) and first < last else last
        )

    def _process(self, value: object, variable: str) -> Any:
        """Only numbers make a range: the hyphen of "TR-7" is none."""
        is_pages = variable.startswith("page") and re.search(r"\d-\w*\d|^[ivxlc]+-[ivxlc]+$", str(value))
        return super()._process(value, variable) if is_pages or _NUMERIC.match(str(value)) else value

    def _counted(self, item: Item, **options: Any) -> Any:
        """Renders a variable, and notes for the groups around it whether it had a value."""
        item.asked += 1
        if item.used_up.issuperset(self.get("variable").split()):
            return None
        try:
            text = super().render(item, **options)
        except source.VariableError:
            return None
        if text:
            item.printed += self.get("variable").split()
        return text or None

    def _grouped(self, item: Item, delimiter: str, context: Any) -> Any:
        """The children, unless all the variables that they ask for are empty.

        citeproc-py also counts those in branches that are not taken.
        """
        asked, printed = item.asked, len(item.printed)
        text = self.render_children(item, delimiter=delimiter, context=context)
        if not text or (item.asked > asked and len(item.printed) == printed):
            return None
        item.printed.append("")  # to the group around it, this is a variable with a value
        return text


class Group(_Element, model.Group):  # type: ignore[misc]
    def process(self, item: Item, context: Any = None, **_: object) -> Any:
        return self._grouped(item, self.get("delimiter", ""), context)


class Macro(_Element, model.Macro):  # type: ignore[misc]
    def render(self, item: Item, context: Any = None, **_: object) -> Any:
        return self._grouped(item, "", context)


class Text(_Element, model.Text):  # type: ignore[misc]
    def render(self, item: Item, **options: Any) -> Any:
        if self.get("variable") in (None, "year-suffix"):
            return super().render(item, **options)
        return None if self.get("variable") == "locator" else self._counted(item, **options)


class Number(_Element, model.Number):  # type: ignore[misc]
    def render(self, item: Item, **options: Any) -> Any:
        return self._counted(item, **options)

    def process(self, item: Item, **_: object) -> Any:
        variable = self.get("variable")
        name = variable.removesuffix("-first").replace("-", "_")
        return self._process(item.number if name == "citation_number" else item.reference[name], variable)


class Label(_Element, model.Label):  # type: ignore[misc]
    def render(self, item: Item, *role: object, **options: Any) -> Any:
        has_value = role or self.get("variable", "").replace("-", "_") in item.reference
        return super().render(item, *role, **options) if has_value and item.sorting is None else None

    def _is_plural(self, item: Item) -> bool:
        variable = self.get("variable")
        value = item.reference[variable.replace("-", "_")]
        is_several = re.search(r"\d ?[-–,&] ?[A-Za-z]?\d|^[ivxlc]+-[ivxlc]+$", value)
        return value != "1" if variable.startswith("number-of") else bool(is_several)


class Date(_Element, model.Date):  # type: ignore[misc]
    def render(self, item: Item, **_: object) -> Any:
        return self._counted(item)

    def process(self, item: Item) -> Any:
        date = item.reference[self.get("variable").replace("-", "_")]
        shown = [part.get("name") for part in self]
        if isinstance(date, source.LiteralDate):  # "in press" stands for the year, and not for the day too
            return date.text if "year" in shown else None
        ends = [date.begin, date.end] if isinstance(date, source.DateRange) else [date]
        if item.sorting is not None:
            return "".join(
                f"{ends[0].get(part, 0) * (part in shown):05}" for part in ("year", "month", "day")
            )
        text = self._range(*ends) if len(ends) > 1 else self._parts(date, list(self))
        if item.owed_suffix and self.get("variable") == "issued" and (year := str(ends[-1].year)) in text:
            text, item.owed_suffix = text.replace(year, year + item.owed_suffix, 1), ""
        return text

    def _parts(self, date: Any, parts: list[Any]) -> str:
        return str(self.join(self.parts(date, [part.get("name") for part in parts])))

    def _range(self, begin: Any, end: Any) -> str:
        """As in "July 3–7, 2016". citeproc-py loses a range within a year, if only the year is shown."""
        sizes = ["year", "month", "day"]
        while sizes and all(begin.get(name) == end.get(name) for name in (sizes[0], "season")):
            sizes.pop(0)
        parts = list(self)
        differing = [place for place, part in enumerate(parts) if part.get("name") in sizes]
        if not differing:
            return self._parts(begin, parts)
        first, last = parts[differing[0]], parts[differing[-1]]
        start = self._parts(begin, parts[: differing[-1] + 1]).removesuffix(last.get("suffix", ""))
        rest = self._parts(end, parts[differing[0] :]).removeprefix(first.get("prefix", ""))
        if not (start and rest):  # only months and days are asked for, and the range is one of years
            return ""
        return start.rstrip(", ") + str(first.get("range-delimiter", "–")) + rest.lstrip(", ")

    def markup(self, text: str) -> Any:
        return self.wrap(self.format(self.case(text)))


class DatePart(_Element, model.Date_Part):  # type: ignore[misc]
    def process(self, date: Any, context: Any = None) -> Any:
        is_number = self.get("name") == "month" and self.get("form", "").startswith("numeric")
        return None if is_number and "month" not in date else super().process(date, context)  # a season


class Names(_Element, model.Names):  # type: ignore[misc]
    def render(self, item: Item, context: Any = None, names_context: Any = None, **_: object) -> Any:
        # Of "editor translator", the editors may have taken the authors' place already.
        used_up = item.used_up.intersection(self.get("variable").split(), item.reference)
        hidden = {role: item.reference.pop(role) for role in used_up}
        text = self._counted(item, context=context, names_context=names_context)
        item.reference.update(hidden)
        return text

    def get(self, name: str, default: Any = None) -> Any:
        value = super().get(name, default)
        return value.replace("-", "_") if name == "variable" else value  # as "container_author" is stored


class Name(_Element, model.Name):  # type: ignore[misc]
    def process(self, item: Item, variable: str, context: Any = None, **_: object) -> Any:
        names, options = item.reference[variable], dict(item.sorting or {})

        def option(name: str) -> Any:
            return self.get_option(name, context, options)

        is_cut = 0 < option("et-al-min") <= len(names)
        shown = min(option("et-al-use-first"), len(names)) if is_cut else len(names)
        if len(names) > 1 and names[-1].get("literal") == "others":  # the source cut the list short
            shown = min(shown, len(names) - 1)
            options |= {"et-al-min": "1", "et-al-use-first": str(shown), "et-al-use-last": "false"}
        elif shown == len(names):
            options |= {"et-al-min": "0", "et-al-use-first": str(shown)}
        for name, before in (("delimiter-precedes-last", shown - 1), ("delimiter-precedes-et-al", shown)):
            if option(name) == "after-inverted-name":
                order = option("name-as-sort-order")
                options[name] = "always" if order == "all" or (order and before == 1) else "never"
        text = super().process(item, variable, context, options)
        return text if isinstance(text, int) else str(text)

    def initialize(self, given: str, mark: str, context: Any) -> str:
        hyphen = self.get_option("initialize-with-hyphen", context)
        shorten = self.get("initialize", self.get_root().get("initialize")) != "false"
        return wording.initials(given, mark, hyphen=hyphen, shorten=shorten)


class Substitute(_Element, model.Substitute):  # type: ignore[misc]
    def render(self, item: Item, context: Any = None, **_: object) -> Any:
        """What takes the authors' place is not printed again, even if a macro printed it."""
        start = len(item.printed)
        text = super().render(item, context)
        item.used_up.update(item.printed[start:])
        return text

    def add_to_repressed_list(self, child: Any, context: Any) -> None:
        pass


class If(_Element, model.If):  # type: ignore[misc]
    re_numeric = _NUMERIC

    def _position(self, item: Item, context: Any) -> list[bool]:
        is_cited = bool((self if context is None else context).xpath_search("ancestor::cs:citation"))
        return [is_cited and position == "first" for position in self.get("position").split()]


def class_lookup() -> Any:
    """Tells an XML parser which class each element has."""
    classes = {
        stock.__name__.replace("_", "-").lower(): stock
        for stock in model.CitationStylesElement.__subclasses__()
        if stock is not _Element
    }
    classes |= {own.__name__.lower(): own for own in (Group, Macro, Text, Number, Label, Date, Names, Name)}
    classes |= {"date-part": DatePart, "substitute": Substitute, "if": If, "else-if": If}
    classes |= {name: type(name, (_Element, classes[name]), {}) for name in ("style", "name-part", "et-al")}
    lookup = etree.ElementNamespaceClassLookup()
    lookup.get_namespace(NAMESPACE).update(classes | {None: model.CitationStylesElement})
    return lookup
