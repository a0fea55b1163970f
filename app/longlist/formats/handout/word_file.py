"""An empty Word document with the handout's styles and page, and the bytes of a finished one."""

import io
from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from longlist.formats.handout.word_maths import element
from longlist.formats.zipping import without_dates

INK, GREY, ACCENT, RULE = "1F2328", "59636E", "1F4E8C", "C9CFD6"
_PAGE, _MARGIN = (Mm(210), Mm(297)), Mm(24)
_LONGEST_PROPERTY = 255
_INDENT = 14  # points


class _Look(NamedTuple):
    size: float = 10.5
    colour: str = INK
    before: int = 0
    after: int = 4
    indent: int = 0
    bold: bool = False
    italic: bool = False
    stays_with_next: bool = False


_LOOKS = {
    "Normal": _Look(),
    "Title": _Look(24, bold=True, after=2),
    "Subtitle": _Look(11, GREY, after=10),
    "Heading 1": _Look(16, ACCENT, before=22, after=3, bold=True, stays_with_next=True),
    "Heading 2": _Look(12, before=13, after=2, bold=True, stays_with_next=True),
    "toc 1": _Look(after=2),
    "Date": _Look(colour=GREY, after=3, bold=True, stays_with_next=True),
    "Byline": _Look(10, GREY, after=2),
    "Bibliography": _Look(10, after=2),
    "Details": _Look(10, GREY, after=3),
    "Remark": _Look(before=2, italic=True),
    "Abstract": _Look(10, before=2, indent=_INDENT),
    "Note Heading": _Look(9, GREY, before=5, after=2, indent=_INDENT, bold=True, stays_with_next=True),
    "Note": _Look(10, after=3, indent=_INDENT),
    "Quote": _Look(10, GREY, after=3, indent=2 * _INDENT, italic=True),
    "Table Text": _Look(9.5, before=3, after=3),
    "Footer": _Look(9, GREY, after=0),
}
_KEPT_STYLES = (
    "Default Paragraph Font",
    "Normal Table",
    "No List",
    "List Bullet",
    "List Number",
    "Table Grid",
)


def new_document(title: str) -> Any:
    document = docx.Document()
    _drop_leftovers(document)
    for name, look in _LOOKS.items():
        _define(document, name, look)
    link = document.styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True).font
    link.color.rgb, link.underline = RGBColor.from_string(ACCENT), True
    page = document.sections[0]
    page.page_width, page.page_height = _PAGE
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    tabs = document.styles["toc 1"].paragraph_format.tab_stops
    tabs.add_tab_stop(_PAGE[0] - 2 * _MARGIN, WD_TAB_ALIGNMENT.RIGHT)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(element("w:fldSimple", footer.add_run("1")._r, instr="PAGE"))
    document.core_properties.title = title[:_LONGEST_PROPERTY]
    return document


def _drop_leftovers(document: Any) -> None:
    """python-docx's template names its own author and dates, and has a preview and 160 styles."""
    document.core_properties._element.clear()
    for rels in (document.part.package.rels, document.part.rels):
        for name, rel in list(rels.items()):
            if rel.reltype.endswith(("thumbnail", "extended-properties", "stylesWithEffects", "customXml")):
                del rels[name]
    for style in list(document.styles):
        if style.name not in _KEPT_STYLES:
            style.delete()
    for named in document.part.numbering_part.element.xpath("//w:pStyle"):
        if named.get(qn("w:val")) not in ("ListBullet", "ListNumber"):
            named.getparent().remove(named)
    # Otherwise Word opens it in "Compatibility Mode".
    (mode,) = document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']")
    mode.set(qn("w:val"), "15")


def _define(document: Any, name: str, look: _Look) -> None:
    is_words_own = name not in ("Byline", "Details", "Remark", "Abstract", "Note", "Table Text")
    style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=is_words_own)
    style.quick_style = True
    font, layout = style.font, style.paragraph_format
    if name == "Normal":
        style.element.default = True
        font.name, layout.line_spacing, layout.widow_control = "Arial", 1.1, True
    else:
        style.base_style = document.styles["Normal"]
    font.size, font.color.rgb = Pt(look.size), RGBColor.from_string(look.colour)
    font.bold, font.italic = look.bold or None, look.italic or None
    layout.space_before, layout.space_after = Pt(look.before), Pt(look.after)
    layout.left_indent, layout.keep_with_next = Pt(look.indent), look.stays_with_next or None
    if name.startswith("Heading"):
        style.next_paragraph_style = document.styles["Normal"]
        style.element.pPr.append(element("w:outlineLvl", val=int(name[-1]) - 1))


def as_bytes(document: Any) -> bytes:
    document.save(saved := io.BytesIO())
    return without_dates(saved)
