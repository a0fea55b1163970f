"""The command that adds papers by their identifiers, or a whole edition by its name."""

import click

from longlist.catalogues.client import OfflineError, ServiceError
from longlist.catalogues.services import Service
from longlist.cli.console import Console, json_option, progress_bar, say
from longlist.cli.importing import print_report
from longlist.library import Library
from longlist.library.identifying import cataloguing
from longlist.library.importing import editions, lookup
from longlist.library.importing.importer import ImportReport
from longlist.model.errors import NotFoundError, UsageError
from longlist.model.identification import Edition
from longlist.model.record import Problem


@click.command()
@click.argument("identifiers", nargs=-1, metavar="[ID]...")
@click.option(
    "--edition", "names", multiple=True, metavar="NAME", help="Add all of one, such as 'ICML 2025'."
)
@click.option("--source", type=click.Choice([one.value for one in Service]), help="Download only from here.")
@click.option("--refresh", is_flag=True, help="Download again even if the catalogue is saved.")
@json_option
@click.pass_obj
def add(
    console: Console,
    identifiers: tuple[str, ...],
    names: tuple[str, ...],
    source: str | None,
    refresh: bool,
    as_json: bool,
) -> None:
    """Add papers by arXiv id, DOI or link, or the accepted papers of a conference. Uses the network."""
    if bool(identifiers) + len(names) != 1:
        raise UsageError("Give either ids or one --edition.")
    if names:
        edition = cataloguing.require_edition(names[0])
        report = _add_edition(console.library, edition, Service(source) if source else None, refresh)
    elif source or refresh:
        raise UsageError("--source and --refresh go with --edition.")
    else:
        with progress_bar() as progress:
            report = lookup.add(console.library, " ".join(identifiers), progress)
    print_report(report, as_json)


def _add_edition(library: Library, edition: Edition, source: Service | None, refresh: bool) -> ImportReport:
    if plan := cataloguing.download_plan(library, edition, source, refresh):
        say(plan)
    try:
        with progress_bar() as progress:
            return editions.add(library, edition, source, refresh, progress)
    except (NotFoundError, OfflineError, ServiceError) as error:
        return ImportReport(problems=(Problem("", None, str(error)),))
