"""The command line."""

from importlib import import_module
from pathlib import Path

import click

from longlist import __version__
from longlist.cli import streams
from longlist.cli.console import Console, OpenWindow
from longlist.cli.file_arguments import file_to_write
from longlist.model.errors import LonglistError, UsageError
from longlist.system import paths

# Each command is loaded when it is called, so that none pays for another's imports.
_COMMANDS = {
    "open": "opening:open_window",
    "import": "importing:import_files",
    "corrections": "corrections:correction_commands",
    "add": "lookup:add",
    "attach": "attaching:attach",
    "search": "searching:search",
    "show": "records:show",
    "edit": "records:edit",
    "tag": "organising:tag",
    "note": "organising:note",
    "list": "reading_lists:reading_list",
    "export": "exporting:export",
    "links": "links:links",
    "zotero": "zotero:zotero_commands",
    "identify": "identifying:identify",
    "duplicates": "duplicates:list_duplicates",
    "triage": "triaging:triage",
    "suggest": "triaging:suggest",
    "similar": "triaging:similar",
    "themes": "topics:show_themes",
    "meaning": "meaning:meaning_commands",
    "undo": "organising:undo",
    "redo": "organising:redo",
    "backup": "backups:backup",
    "archive": "backups:archive",
    "restore": "backups:restore",
    "check": "backups:check",
    "launcher": "opening:launcher",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, name = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except LonglistError as error:
            ctx.obj.report_failure(error)
            ctx.exit(2 if isinstance(error, UsageError) else 1)


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option(
    "--library",
    type=click.Path(),
    callback=file_to_write,
    envvar="LONGLIST_LIBRARY",
    metavar="FILE",
    help="The library to use; it is created if needed. Also LONGLIST_LIBRARY.",
)
@click.version_option(__version__, prog_name="longlist")
@click.pass_context
def longlist(ctx: click.Context, library: Path | None) -> None:
    """Turn conference dumps into reading lists. Without a command, open the window."""
    ctx.obj = console = Console(library or paths.default_library(), ctx.obj)
    ctx.call_on_close(console.close)
    if ctx.invoked_subcommand is None:
        ctx.exit(console.open_window(console.path, ()))


def run(open_window: OpenWindow) -> None:
    with streams.guarded():
        # Click would expand notes and queries too; file arguments expand themselves.
        longlist(prog_name="longlist", obj=open_window, windows_expand_args=False)
