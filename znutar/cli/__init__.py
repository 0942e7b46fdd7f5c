"""The command line. Each command imports its heavy libraries only when it runs."""

import contextlib
import io
import logging
import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from userinput.errors import InputError
from znutar import __version__
from znutar.cli import check, level_list, mail, play, review, show, studies, tabletop
from znutar.terminal import options, output
from znutar.terminal.help import CommandsByReader

app = typer.Typer(
    name="znutar",
    cls=CommandsByReader,
    help="A fan version of The Awful Green Things From Outer Space. With no command, it opens the title screen.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings=options.HELP,
)
_COMMANDS: dict[str, tuple[Callable[..., None], ...]] = {
    "For players": (play.play, play.replay, review.review, show.show, level_list.levels),
    "For designers of levels and bots": (
        check.check,
        studies.simulate,
        studies.compare,
        studies.draws,
        studies.sweep,
        studies.tune,
        studies.league,
    ),
    "For role-players at a real table": (tabletop.character, *tabletop.HANDED_OVER),
}
for readers, commands in _COMMANDS.items():
    for command in commands:
        settings = tabletop.PASS_THROUGH if command in tabletop.HANDED_OVER else None
        app.command(rich_help_panel=readers, context_settings=settings)(command)
app.add_typer(mail.app, name="mail", rich_help_panel="For players")


def _print_version(wanted: bool) -> None:
    if wanted:
        output.show(f"znutar {__version__}\n")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _without_a_command(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        play.title()


class _Notices(logging.Handler):
    """Prints logged warnings, such as that of an assumed code page, on standard error."""

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(OSError):
            output.warn(record.getMessage())


_NOTICES = _Notices(logging.WARNING)


def main(arguments: Sequence[str] | None = None) -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    for package in ("userinput", "znutar"):
        logging.getLogger(package).addHandler(_NOTICES)
    try:
        # Or on Windows, a name or a --set value would have its wildcards and %VARIABLES% replaced.
        app(arguments, prog_name="znutar", windows_expand_args=False)
    except Exception as error:
        from znutar.session import BotError

        if not isinstance(error, InputError | BotError):
            raise
        print(output.printable(str(error)), file=sys.stderr)
        sys.exit(output.BAD_INPUT)
