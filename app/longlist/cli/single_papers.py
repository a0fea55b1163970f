"""The commands that add a paper by its identifier, and that deal with duplicates."""

from dataclasses import asdict

import click

from longlist.cli.console import Console, json_option, print_json, print_text, progress_bar, say
from longlist.cli.importing import conclude
from longlist.domain.names import counted
from longlist.library import duplicates, looking_up


@click.command()
@click.argument("identifiers", nargs=-1, required=True, metavar="ID...")
@json_option
@click.pass_obj
def add(console: Console, identifiers: tuple[str, ...], as_json: bool) -> None:
    """Add papers by arXiv id, DOI, or a link to either. Asks arXiv or doi.org."""
    with progress_bar() as progress:
        report = looking_up.add(console.library, " ".join(identifiers), progress)
    conclude(report, as_json)


@click.command("duplicates")
@click.option("--merge", is_flag=True, help="Merge every pair about which there is no doubt.")
@json_option
@click.pass_obj
def list_duplicates(console: Console, merge: bool, as_json: bool) -> None:
    """Print the pairs of papers that are probably one."""
    with progress_bar() as progress:
        pairs = duplicates.scan(console.library, progress)
        if merge:
            merged = duplicates.merge(console.library, [pair for pair in pairs if not pair.doubt], progress)
            say(f"Merged {counted(merged, 'pair')}.")
            pairs = duplicates.still_open(console.library, pairs)
    if as_json:
        print_json([asdict(pair) for pair in pairs])
    else:
        for pair in pairs:
            print_text(f"{pair.first}\t{pair.second}\t{pair.reason} {pair.doubt}".rstrip())
