"""What an empty library shows: what to drop in, a conference to add, and a sample to try."""

from functools import partial

from PySide6.QtCore import Qt

from longlist.gui.shell import Command, Commands
from longlist.gui.shell.jobs import Job
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import label
from longlist.gui.widgets.layouts import Scroller, centred, column, framed, row

_INVITATION = "Drop files or a folder here"
_LISTS = "Any list of papers: titles, references, links, or a dump of abstracts under “ICLR 2025 Papers”."
_OTHER_FILES = (
    "PDFs work too, as do BibTeX, RIS, CSV and JSON from Zotero, JabRef, Scopus or a conference site."
)
_STEPS = (
    ("Identify", "Longlist finds each paper’s record from its abstract, title, link or PDF."),
    ("Curate", "Search, tag, annotate, and put the ones that matter in order."),
    ("Export", "A .bib that compiles, Markdown to share, or notes for Obsidian."),
)


class Welcome(Scroller):
    def __init__(self, commands: Commands) -> None:
        super().__init__("Welcome")
        self.invitation = label(_INVITATION, "heading")
        texts = (
            label("From a pile of papers to a reading list", "hero", wrap=True),
            self.invitation,
            label(_LISTS, wrap=True),
            label(_OTHER_FILES, "muted", wrap=True),
        )
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choose = button("Choose files…", partial(commands.run, Command.IMPORT), "primary")
        paste = button("Paste text", partial(commands.run, Command.IMPORT_CLIPBOARD))
        sample = button("Try a sample of invented papers", partial(commands.run, Command.OPEN_SAMPLE))
        zotero = button("Import from Zotero", partial(commands.run, Command.IMPORT_FROM_ZOTERO))
        conference = button("Add a conference…", partial(commands.run, Command.ADD_CONFERENCE))
        buttons = column(row(None, choose, paste, conference, None), row(None, zotero, sample, None))
        drop = framed(column(*texts[1:], 10, buttons, margins=(24, 30, 24, 30)), "drop")
        steps = row(spacing=28)
        for name, text_of_step in _STEPS:
            step = column(label(name, "heading"), label(text_of_step, "muted", wrap=True), None, spacing=4)
            steps.addLayout(step, 1)
        middle = framed(column(texts[0], drop, steps, spacing=24))
        middle.setMaximumWidth(self.fontMetrics().averageCharWidth() * 118)
        self.setWidget(framed(column(None, centred(middle, spacing=8), None, margins=28), "page"))
        self.setFocusProxy(choose)

    def follow(self, job: Job) -> None:
        """The page stays until the first import is stored, and must not look as if nothing had happened."""
        if job.is_users_work:
            self.invitation.setText(f"{job.label}…")
            job.ended.connect(self._invite)

    def _invite(self) -> None:
        self.invitation.setText(_INVITATION)
