"""The commands for reading lists."""

import click

from longlist.cli.console import Console, json_option, print_result, say
from longlist.cli.organising import papers_argument
from longlist.library.organising import reading_lists
from longlist.model.names import counted
from longlist.model.reading_list import UNPLACED


@click.group("list")
def reading_list() -> None:
    """Make, change and print reading lists."""


@reading_list.command()
@click.argument("name")
@json_option
@click.pass_obj
def create(console: Console, name: str, as_json: bool) -> None:
    """Make an empty list."""
    reading_lists.create(console.library, name)
    say(f"Created “{name}”.")
    print_result(as_json, [])


@reading_list.command()
@click.argument("name")
@papers_argument
@click.option("--section", metavar="NAME", help="Put them at the end of this section instead.")
@json_option
@click.pass_obj
def add(console: Console, name: str, papers: tuple[str, ...], section: str | None, as_json: bool) -> None:
    """Put papers at the end of a list, in the order given."""
    library = console.library
    found, ids = reading_lists.find(library, name), console.find(papers)
    group = None if section is None else reading_lists.find_section(library, found, section)
    added = reading_lists.add(library, found.id, ids, section=group.heading if group else None)
    if group:
        say(f"Put {counted(len(set(ids)))} in “{group.name}” of “{found.name}”.")
    else:
        say(f"Added {counted(added)} to “{found.name}”.")
        if added and reading_lists.sections(library, found.id):
            say(f"Without --section, new papers go under “{UNPLACED.value}”.")
    if as_json:
        console.print_papers(reading_lists.paper_ids(console.library, found.id), as_json)


@reading_list.command()
@click.argument("name")
@papers_argument
@json_option
@click.pass_obj
def remove(console: Console, name: str, papers: tuple[str, ...], as_json: bool) -> None:
    """Take papers out of a list. They stay in the library."""
    found, ids = reading_lists.find(console.library, name), console.find(papers)
    present = reading_lists.usage(console.library, ids).get(found.id, 0)
    reading_lists.remove(console.library, found.id, ids)
    say(f"Removed {counted(present)} from “{found.name}”.")
    if as_json:
        console.print_papers(reading_lists.paper_ids(console.library, found.id), as_json)


@reading_list.command()
@click.argument("name")
@json_option
@click.pass_obj
def show(console: Console, name: str, as_json: bool) -> None:
    """Print a list's papers in order."""
    found = reading_lists.find(console.library, name)
    console.print_papers(reading_lists.paper_ids(console.library, found.id), as_json)


@reading_list.command("all")
@json_option
@click.pass_obj
def everything(console: Console, as_json: bool) -> None:
    """Print the names of the lists."""
    found = reading_lists.everything(console.library)
    names = {each.id: each.name for each in found}
    described = [
        {"name": each.name, "description": each.description, "parent": names.get(each.parent or 0)}
        for each in found
    ]
    print_result(as_json, described, [each.name for each in found])
