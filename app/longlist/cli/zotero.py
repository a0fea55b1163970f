"""The commands that talk to a running Zotero."""

import sys
from dataclasses import asdict

import click

from longlist.cli.console import Console, json_option, print_json, progress_bar, say
from longlist.cli.exporting import choose
from longlist.library.exporting import to_zotero
from longlist.model.export import ExportOptions


@click.group("zotero")
def zotero_commands() -> None:
    """Send papers to a running Zotero."""


@zotero_commands.command()
@json_option
@click.pass_obj
def collections(console: Console, as_json: bool) -> None:
    """Print the libraries and collections that papers can be sent to."""
    found = to_zotero.targets(console.library)
    if as_json:
        print_json([asdict(each) | {"selected": each == found.selected} for each in found.writable])
    else:
        for each in found.writable:
            click.echo(f"{each.id}\t{each.name}{' (selected)' if each == found.selected else ''}")


@zotero_commands.command()
@click.option("--list", "list_name", metavar="NAME", help="Send this list.")
@click.option("--query", metavar="QUERY", help="Send what this search finds; '' is everything.")
@click.option("--to", default="", metavar="COLLECTION", help="A name or id. Default: the one selected there.")
@click.option("--abstracts/--no-abstracts", default=to_zotero.DEFAULTS.abstracts, help="Default: included.")
@click.option(
    "--notes/--no-notes", default=to_zotero.DEFAULTS.notes, help="With highlights and remarks. Default: not."
)
@click.option("--tags/--no-tags", default=to_zotero.DEFAULTS.tags, help="Default: included.")
@json_option
@click.pass_obj
def send(
    console: Console, /, list_name: str | None, query: str | None, to: str, as_json: bool, **switches: bool
) -> None:
    """Add a list or a search to Zotero. Papers that it has already are added again."""
    if (list_name is None) == (query is None):
        raise click.UsageError("Give either --list or --query.")
    choice = choose(console.library, list_name, query or "")
    with progress_bar() as progress:
        sent = to_zotero.send(console.library, choice, to, ExportOptions().switched(switches), progress)
    if as_json:
        print_json(asdict(sent) | {"problem": sent.problem or None})
    say(sent.summary)
    if sent.problem:
        sys.exit(1)
