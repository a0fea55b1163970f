"""Opens a bundled style or a user's .csl file, or says why that cannot be used."""

from functools import cache
from pathlib import Path
from typing import Any

from lxml import etree  # type: ignore[import-untyped]

from longlist.formats.references import elements, marks
from longlist.model.errors import InputError
from longlist.model.export import STYLES
from longlist.system.paths import shipped
from longlist.text.cleaning import cleaned, single_spaced

_CS = f"{{{elements.NAMESPACE}}}"
_LARGEST_FILE = 2_000_000  # bytes
_MOST_STEPS = 500_000  # elements that one reference may pass through
_PARENTS = {"association-for-computing-machinery": "acm", "apa": "apa", "ieee": "ieee", "nature": "nature"}
_ELEMENTS = (
    *("citation", "bibliography", "macro", "sort", "key"),
    *("layout", "text", "number", "label", "group", "choose", "if", "else-if", "else", "date", "date-part"),
    *("names", "name", "name-part", "et-al", "substitute"),
)


class CitationStyle:
    """A style that is ready for citeproc-py. It holds state while it sets, so each use opens its own."""

    def __init__(self, style: str) -> None:
        self._name = STYLES.get(style) or Path(style).name or style
        root = self._parsed(style)
        self.title = (
            single_spaced(cleaned(root.findtext(f"{_CS}info/{_CS}title") or "")).strip() or self._name
        )
        language = root.get("default-locale")
        if root.bibliography is None:
            root = self._parsed(self._parent_of(root))
        self.root = root
        self._check()
        try:
            root.set_locale_list(language or root.get("default-locale", "en-US"), validate=False)
            root.formatter = marks.FORMATTER
            _spell_out(root)
            self._elements = list(root.iter())  # lxml forgets an element's attributes once nothing holds it
            self.quotes = _quotes(root)
        except Exception as error:  # citeproc-py has no errors of its own
            raise self.refusal("its language or its dates are not valid CSL") from error
        for layout in root.iter(f"{_CS}layout"):
            layout.repressed = {}

    def refusal(self, cause: str) -> InputError:
        return InputError(f"The style “{self._name}” cannot be used: {cause}.")

    def _parsed(self, style: str) -> Any:
        parser = etree.XMLParser(
            resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True, remove_pis=True
        )
        parser.set_element_class_lookup(elements.class_lookup())
        try:
            root = etree.fromstring(self._read(style), parser)
        except etree.XMLSyntaxError as error:
            raise self.refusal(f"it is not well-formed XML (line {error.lineno or 1})") from error
        if root.tag != f"{_CS}style":
            raise self.refusal("it is XML, but not a style in CSL 1.0")
        if root.getroottree().docinfo.doctype:
            raise self.refusal("it has a DOCTYPE, which could name other files, and which no style needs")
        return root

    def _read(self, style: str) -> bytes:
        path = shipped(f"data/styles/{style}.csl") if style in STYLES else Path(style)
        try:
            if not path.is_file():
                raise self.refusal(f"there is no such file. Choose {', '.join(STYLES)} or a .csl file")
            if path.stat().st_size > _LARGEST_FILE:
                raise self.refusal("the file is far larger than any style")
            return path.read_bytes()
        except OSError as error:
            raise self.refusal(f"the file cannot be read ({error.strerror})") from error

    def _parent_of(self, root: Any) -> str:
        """A journal's style is often only a link to the style that it follows."""
        link = root.find(f"{_CS}info/{_CS}link[@rel='independent-parent']")
        if link is None:
            raise self.refusal("it has no bibliography, only citations or footnotes")
        parent = link.get("href", "").rstrip("/").rpartition("/")[2]
        if parent not in _PARENTS:
            raise self.refusal(f"it only points to another style. Choose that one, {parent}.csl")
        return _PARENTS[parent]

    def _check(self) -> None:
        macros = {macro.get("name"): macro for macro in self.root.findall(f"{_CS}macro")}
        if len(self.root.bibliography.findall(f"{_CS}layout")) != 1:
            raise self.refusal("its bibliography does not have exactly one layout, as standard CSL has")

        @cache
        def steps_of_macro(name: str) -> int:
            if name not in macros:
                raise self.refusal(f"it uses the macro “{name}”, which it does not define")
            return steps(macros[name])

        def steps(element: Any) -> int:
            name, macro = etree.QName(element).localname, element.get("macro")
            if name not in _ELEMENTS:
                raise self.refusal(f"<{name}> on line {element.sourceline} is not standard CSL")
            inside = [0, *map(steps, element)]
            return 1 + (max if name == "choose" else sum)(inside) + (steps_of_macro(macro) if macro else 0)

        try:
            is_endless = sum(map(steps, self.root.iter(f"{_CS}bibliography", f"{_CS}citation"))) > _MOST_STEPS
        except RecursionError:
            is_endless = True
        if is_endless:
            raise self.refusal("its macros call each other without end")


def _spell_out(root: Any) -> None:
    """Writes what CSL leaves implied, and citeproc-py does not know, into the style in memory."""
    for date in root.xpath_search("//cs:date[@form and @variable]"):
        _localise(date)
    for names in root.xpath_search("//cs:names[not(cs:name)][not(parent::cs:substitute) or *]"):
        names.insert(0, names.makeelement(f"{_CS}name"))
    for option, attribute in (("name-delimiter", "delimiter"), ("initialize", "initialize")):
        if (inherited := root.bibliography.get(option, root.get(option))) is not None:
            for name in root.xpath_search(f"//cs:name[not(@{attribute})]"):
                name.set(attribute, inherited)
    for condition in root.xpath_search("//*[@disambiguate]"):
        condition.set("variable", f"{condition.get('variable', '')} disambiguate")  # which no record has
    for block in root.xpath_search("//*[@display]"):  # a reference is one paragraph here
        block.set("prefix", f" {block.get('prefix', '')}")
        block.set("suffix", f"{block.get('suffix', '')} ")


def _localise(date: Any) -> None:
    """Copies in the parts of the language's date. citeproc-py would let one date's changes reach all."""
    local = date.get_date(date.attrib.pop("form"))
    changes = {part.get("name"): dict(part.attrib) for part in date}
    date[:] = []
    date.set("delimiter", local.get("delimiter", ""))
    for part in local:
        if part.get("name") in date.get("date-parts", "year-month-day").split("-"):
            etree.SubElement(date, part.tag, {**part.attrib, **changes.get(part.get("name"), {})})


def _quotes(root: Any) -> marks.Quotes:
    def pair(kind: str) -> tuple[str, str]:
        return str(root.get_single_term(f"open-{kind}")), str(root.get_single_term(f"close-{kind}"))

    stated = (locale.xpath_search("cs:style-options/@punctuation-in-quote") for locale in root.locales)
    return marks.Quotes(pair("quote"), pair("inner-quote"), next(filter(None, stated), [""])[0] == "true")
