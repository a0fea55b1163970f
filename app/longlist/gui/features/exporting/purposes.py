"""What a list can be exported for, and the formats that the dialog offers for each purpose."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, auto

from longlist.formats.registry import ExportFormat
from longlist.model.export import ExportOptions, ListPart


class Way(Enum):
    """How the export leaves the dialog."""

    FILE = auto()  # saved, or copied if it is text
    CLIPBOARD = auto()
    PAPER = auto()  # printed, or saved as a PDF


@dataclass(frozen=True, slots=True)
class Offer:
    format: ExportFormat
    hint: str
    way: Way = Way.FILE

    @property
    def name(self) -> str:
        """The settings know it by this."""
        return "pdf" if self.way is Way.PAPER else self.format.value

    @property
    def label(self) -> str:
        return "PDF or print" if self.way is Way.PAPER else self.format.label

    @property
    def suffix(self) -> str:
        return ".pdf" if self.way is Way.PAPER else self.format.suffix

    @property
    def defaults(self) -> ExportOptions:
        return (ExportFormat.PAGE if self.way is Way.PAPER else self.format).defaults

    @property
    def is_document(self) -> bool:
        """If so, the preview shows it formatted."""
        return self.format in (ExportFormat.PAGE, ExportFormat.WORD, ExportFormat.RICH_TEXT)

    @property
    def can_be_opened(self) -> bool:
        """Whether the user will want to look at the saved file in another application."""
        return self.is_document or self.format.is_binary

    @property
    def can_be_copied(self) -> bool:
        """Instead of being saved."""
        is_text = not (self.is_document or self.format.is_binary or self.format.is_folder)
        return is_text and self.format not in (ExportFormat.CALENDAR, ExportFormat.LIST_FILE)


@dataclass(frozen=True, slots=True)
class Purpose:
    name: str  # the settings know it by this
    label: str
    hint: str
    offers: tuple[Offer, ...]
    leaves_out: tuple[str, ...] = ()  # options that are off at first, whatever the format's default

    @property
    def is_for_others(self) -> bool:
        return "notes" in self.leaves_out

    def defaults(self, offer: Offer) -> ExportOptions:
        return offer.defaults.switched(dict.fromkeys(self.leaves_out, False))

    def key_of(self, offer: Offer) -> str:
        """What its options are remembered under: notes ticked for JabRef must not go with a manuscript.

        An older release knew only the format's name. That goes to the first purpose with the same defaults.
        """
        offering = (each for each in PURPOSES if offer.name in (one.name for one in each.offers))
        heir = next((each for each in offering if each.defaults(offer) == offer.defaults), None)
        return offer.name if heir is self else f"{offer.name} for {self.name}"


HANDOUT = Offer(ExportFormat.RICH_TEXT, "A handout", way=Way.PAPER)
_BIBTEX = Offer(ExportFormat.BIBTEX, "A .bib for LaTeX")
_CSL_JSON = Offer(ExportFormat.CSL_JSON, "For pandoc and Quarto")
_EXCEL = Offer(ExportFormat.EXCEL, "A sheet to sort and filter")
_MARKDOWN = Offer(ExportFormat.MARKDOWN, "For a README or a wiki")
_MARKDOWN_TABLE = Offer(ExportFormat.MARKDOWN_TABLE, "The comparison")

CITING = Purpose(
    "citing",
    "C&iting",
    "in a manuscript",
    (
        _BIBTEX,
        Offer(ExportFormat.BIBLATEX, "A .bib for biber"),
        Offer(ExportFormat.REFERENCES, "APA, IEEE, ACM, Nature…"),
        _CSL_JSON,
        Offer(ExportFormat.LATEX_TABLE, "The comparison, to \\input"),
    ),
    leaves_out=("notes",),
)
SENDING = Purpose(
    "sending",
    "S&ending",
    "to other people",
    (
        Offer(ExportFormat.PAGE, "One file, for any browser"),
        HANDOUT,
        Offer(ExportFormat.WORD, "For others to edit"),
        Offer(ExportFormat.RICH_TEXT, "To paste into a message", way=Way.CLIPBOARD),
        Offer(ExportFormat.CALENDAR, "An event for each date"),
        _EXCEL,
        _MARKDOWN,
        Offer(ExportFormat.LIST_FILE, "For someone with Longlist"),
    ),
    leaves_out=("notes", "tags"),
)
NOTES = Purpose(
    "notes",
    "N&otes",
    "of your own",
    (
        Offer(ExportFormat.OBSIDIAN, "A note for each paper"),
        replace(_MARKDOWN, hint="One page"),
        _MARKDOWN_TABLE,
    ),
)
ANOTHER_PROGRAM = Purpose(
    "program",
    "Another p&rogram",
    "Zotero, EndNote, a spreadsheet",
    (
        Offer(ExportFormat.RIS, "For Zotero and EndNote"),
        replace(_BIBTEX, hint="For JabRef"),
        replace(_CSL_JSON, hint="Every field, for Zotero"),
        Offer(ExportFormat.CSV, "Every field, as a table"),
        _EXCEL,
    ),
)
PURPOSES = (CITING, SENDING, NOTES, ANOTHER_PROGRAM)

_PARTS = {"abstracts": "abstracts", "tags": "tags", "notes": "your notes and highlights"}


def what_is_included(offer: Offer, options: ExportOptions, present: Collection[ListPart]) -> str:
    """Beside the papers' records."""
    parts = {part.value: offer.format is not ExportFormat.REFERENCES for part in ListPart if part in present}
    parts |= {words: name in options.switched_on for name, words in _PARTS.items()}
    sides = {
        "Included": [words for words, is_in in parts.items() if is_in],
        "Left out": [words for words, is_in in parts.items() if not is_in],
    }
    return " ".join(f"{side}: {', '.join(words)}." for side, words in sides.items() if words)
