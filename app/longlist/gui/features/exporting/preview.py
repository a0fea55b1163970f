"""Shows the start of an export: formatted where the format is no text to read, and otherwise as it is."""

from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtGui import QFontDatabase, QImage, QTextOption
from PySide6.QtWidgets import QTextBrowser

from longlist.formats.fields.export_marks import AFTER_A_GUESS
from longlist.formats.registry import ExportFormat
from longlist.gui.features.exporting.purposes import Offer
from longlist.gui.widgets.layouts import styled

_LETTERS, _LETTERS_OF_A_TITLE = 16, 28  # in a cell of a sheet


class Preview(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setTabChangesFocus(True)
        styled(self, "preview").setAccessibleName("Preview")
        self.document().setDocumentMargin(10)

    @staticmethod
    def format_for(offer: Offer) -> ExportFormat:
        """Qt cannot show a web page, so rich text with the same contents stands in for it."""
        return ExportFormat.RICH_TEXT if offer.is_document else offer.format

    def show_export(self, text: str, offer: Offer) -> None:
        as_html = str if offer.is_document else _AS_HTML.get(offer.format)
        font = self.font()
        if not as_html and offer.format is not ExportFormat.REFERENCES:
            font.setFamily(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family())
        self.document().setDefaultFont(font)
        is_sheet = offer.format is ExportFormat.EXCEL
        wrap = QTextOption.WrapMode
        self.setWordWrapMode(wrap.NoWrap if is_sheet else wrap.WrapAtWordBoundaryOrAnywhere)
        if as_html:
            self.setHtml(as_html(text))
        else:
            self.document().setPlainText(text)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        # Given no image, Qt would go on to look for the name on disk.
        return QImage(1, 1, QImage.Format.Format_Alpha8)


def _sheet_html(markdown: str) -> str:
    """The Markdown table, with its columns in the sheet's order and its cells cut short as in a sheet."""
    from longlist.formats.comparison.table import place_in_sheet
    from longlist.text.plain import to_plain

    # The writer leaves no bar within a cell.
    lines = [line[1:-1].split("|") for line in markdown.rstrip("\n").split("\n")]
    header, _, *rows = ([to_plain(cell.strip()) for cell in line] for line in lines)
    order = sorted(range(len(header)), key=lambda at: place_in_sheet(header[at]))

    def row(tag: str, cells: list[str]) -> str:
        texts = (
            _shortened(cells[at], _LETTERS if at and tag == "td" else _LETTERS_OF_A_TITLE) for at in order
        )
        return "<tr>" + "".join(f'<{tag} align="left">{escape(text)}</{tag}>' for text in texts) + "</tr>"

    ruled = '<table border="1" cellpadding="4" style="border-collapse: collapse; border-color: gray">'
    return ruled + row("th", header) + "".join(row("td", cells) for cells in rows) + "</table>"


def _shortened(text: str, letters: int) -> str:
    end = f"… {AFTER_A_GUESS}" if text.endswith(AFTER_A_GUESS) else "…"
    return text if len(text) <= letters else text[: max(letters - len(end), 0)].rstrip() + end


def _events_html(calendar: str) -> str:
    from icalendar import Calendar

    return "".join(
        f"<h3>{event.start}: {escape(str(event['summary']))}</h3>"
        f'<p style="white-space: pre-wrap">{escape(str(event.get("description", "")))}</p>'
        for event in Calendar.from_ical(calendar).events
    )


_AS_HTML = {ExportFormat.EXCEL: _sheet_html, ExportFormat.CALENDAR: _events_html}
