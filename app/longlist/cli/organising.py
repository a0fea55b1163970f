"""The commands that tag and annotate papers, and that undo and redo changes."""

import click

from longlist.cli.console import (
    Console,
    json_option,
    paper_json,
    print_json,
    print_result,
    print_text,
    say,
)
from longlist.library.organising import history, notes, tagging
from longlist.library.searching import browsing
from longlist.model.names import counted

papers_argument = click.argument("papers", nargs=-1, required=True, metavar="PAPER...")


@click.group()
def tag() -> None:
    """Add or remove a tag."""


@tag.command()
@click.argument("name", metavar="TAG")
@papers_argument
@json_option
@click.pass_obj
def add(console: Console, name: str, papers: tuple[str, ...], as_json: bool) -> None:
    """Give TAG to the papers."""
    ids = console.find(papers)
    tagging.add(console.library, name, ids)
    say(f"Tagged {counted(len(set(ids)))} “{name}”.")
    if as_json:
        console.print_papers(ids, as_json)


@tag.command()
@click.argument("name", metavar="TAG")
@papers_argument
@json_option
@click.pass_obj
def remove(console: Console, name: str, papers: tuple[str, ...], as_json: bool) -> None:
    """Take TAG from the papers."""
    ids = console.find(papers)
    tagging.remove(console.library, name, ids)
    say(f"Removed “{name}” from {counted(len(set(ids)))}.")
    if as_json:
        console.print_papers(ids, as_json)


@click.command()
@click.argument("paper")
@click.option("--set", "text", metavar="TEXT", help="Replace the note; an empty text removes it.")
@json_option
@click.pass_obj
def note(console: Console, paper: str, text: str | None, as_json: bool) -> None:
    """Print or set a paper's note."""
    paper_id = console.find([paper])[0]
    if text is not None:
        notes.set_note(console.library, paper_id, text)
    found = browsing.paper(console.library, paper_id)
    if as_json:
        print_json(paper_json(console.library, found))
    elif text is None and found.note:
        print_text(found.note)


@click.command()
@json_option
@click.pass_obj
def undo(console: Console, as_json: bool) -> None:
    """Undo the latest change, whether a command or the window made it."""
    label = history.undo(console.library)
    say(f"Undone: {label}")
    print_result(as_json, {"undone": label})


@click.command()
@json_option
@click.pass_obj
def redo(console: Console, as_json: bool) -> None:
    """Redo what was last undone."""
    label = history.redo(console.library)
    say(f"Redone: {label}")
    print_result(as_json, {"redone": label})
