"""What has been typed into the fields of records, on its way to the library."""

from longlist.gui.shell.typed_texts import Typed, TypedTexts
from longlist.library import Library
from longlist.library.organising import field_texts, record_sheets
from longlist.library.organising.record_sheets import RecordLine, RecordSheet, Source
from longlist.model.details import KEY


class TypedField(Typed):
    def __init__(self, sheet: RecordSheet, line: RecordLine, first_text: str) -> None:
        """`line` is as it was before the first key."""
        super().__init__((sheet.uid, line.name), field_texts.label_of(line.name), first_text)
        self.sheet, self.line = sheet, line
        # A linked file would take a half-typed key, and so freeze it.
        self.is_saved_in_pauses = line.name != KEY

    def save(self, library: Library, text: str) -> None:
        sheet, line, group = self.sheet, self.line, self.undo_group
        if text != self.first_text:
            record_sheets.save(library, sheet, line.name, field_texts.value_of(line.name, text), group)
        # The first text is not read again: tidying it would make an edit of what the user left as it was.
        elif line.source is Source.EDIT:
            record_sheets.save(library, sheet, line.name, line.value, group)
        else:
            record_sheets.take_back(library, sheet, line.name, group)


class TypedFields(TypedTexts[TypedField]):
    def get(self, sheet: RecordSheet, name: str) -> TypedField | None:
        return self._fields.get((sheet.uid, name))

    def names(self, sheet: RecordSheet) -> list[str]:
        return [typed.line.name for typed in self._fields.values() if typed.sheet.uid == sheet.uid]

    def has_text_for(self, paper: int) -> bool:
        return any(typed.sheet.paper == paper and typed.text.strip() for typed in self._fields.values())

    def type(self, sheet: RecordSheet, line: RecordLine, before: str, text: str) -> None:
        self._type(self.get(sheet, line.name) or TypedField(sheet, line, before), text)

    def discard(self, sheet: RecordSheet, name: str) -> None:
        self._discard(self.get(sheet, name))
