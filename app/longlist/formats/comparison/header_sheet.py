"""The hidden sheet of an exported workbook, which says what the list's own columns are.

Each of its columns has a header as the first sheet shows it, then the header that an import is to read in its
place, and then the choices of the drop-down.
"""

from longlist.formats.documents.sheets import Cell, Sheet

NAME = "Longlist columns"
FIRST_CHOICE = 3  # its row
ABOUT = "About this list"  # the sheet with its description


def with_own_headers(sheets: list[Sheet]) -> list[Sheet]:
    """The sheets without the hidden one, and with the headers that it gives."""
    hidden = next((sheet for sheet in sheets if sheet.is_hidden and sheet.name == NAME), None)
    if not hidden:
        return sheets
    shown, meant = hidden.rows.get(1, {}), hidden.rows.get(2, {})
    headers = {cell.text: meant[column].text for column, cell in shown.items() if column in meant}
    others = [sheet for sheet in sheets if sheet is not hidden]
    for sheet in others:
        # The user may have put a caption above the header.
        rows = (row for row in sheet.rows.values() if any(cell.text == "Title" for cell in row.values()))
        header: dict[int, Cell] = next(rows, {})
        for column, cell in header.items():
            header[column] = cell._replace(text=headers.get(cell.text, cell.text))
    return others
