"""The command line. Each command imports its heavy libraries only when it runs."""

import contextlib
import io
import logging
import os
import sys
from collections.abc import Sequence

import typer

from userinput.errors import InputError
from znutar.cli import check, level_list, mail, play, review, show, studies, tabletop
from znutar.terminal import options
from znutar.terminal.output import BAD_INPUT, printable, warn

app = typer.Typer(
    name="znutar",
    help="A fan version of The Awful Green Things From Outer Space. With no command, it opens the title screen.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings=options.HELP,
)
app.callback(invoke_without_command=True)(play.title)
app.command()(play.play)
app.command()(play.replay)
app.command()(review.review)
for study in (studies.simulate, studies.compare, studies.draws, studies.sweep, studies.tune, studies.league):
    app.command()(study)
app.add_typer(mail.app, name="mail")
app.command()(show.show)
app.command()(check.check)
app.command("levels")(level_list.list_levels)
for command in (
    tabletop.odds,
    tabletop.roll,
    tabletop.rest,
    tabletop.award,
    tabletop.duel,
    tabletop.reaction,
    tabletop.adventure,
):
    app.command(context_settings=tabletop.PASS_THROUGH)(command)
app.command()(tabletop.character)


class _Notices(logging.Handler):
    """Prints logged warnings, such as that of an assumed code page, on standard error."""

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(OSError):
            warn(record.getMessage())


_NOTICES = _Notices(logging.WARNING)


def main(arguments: Sequence[str] | None = None) -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    for package in ("userinput", "znutar"):
        logging.getLogger(package).addHandler(_NOTICES)
    try:
        app(arguments, prog_name="znutar")
    except Exception as error:
        from znutar.session import BotError

        if not isinstance(error, InputError | BotError):
            raise
        print(printable(str(error)), file=sys.stderr)
        sys.exit(BAD_INPUT)
