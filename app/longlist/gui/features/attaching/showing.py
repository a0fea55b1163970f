"""Shows a PDF that has just arrived, which is how a wrong one is noticed."""

from longlist.gui.panes import ReaderPane
from longlist.gui.shell import Commands


def show_arrival(commands: Commands, reader: ReaderPane, paper: int, file: int | None = None) -> None:
    """Unless the user has gone on to another paper, or is typing."""
    commands.run()  # none, but the reader catches up
    if reader.paper and reader.paper.id == paper and not reader.is_typing():
        reader.pdf.look_again()
        reader.show_pdf(file)
