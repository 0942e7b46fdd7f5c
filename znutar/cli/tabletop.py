"""The commands for role-players at a real table.

Most differ from system to system, so they hand their words to that system's own command in `znutar.modules`. The
system is the first word, or else the one on the sheet.
"""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from userinput.errors import InputError, nearest, quoted
from userinput.paths import typed_path
from znutar.terminal import options
from znutar.terminal.output import emit

PASS_THROUGH = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}
_RACES_LOST = 100


def _known(word: str, standard: bool) -> str:
    from game import modules

    names = [*([modules.STANDARD] if standard else []), *modules.SYSTEMS]
    if word.casefold() not in names:
        raise InputError(f"name a system first: {quoted(word)} is not one of {', '.join(names)}{nearest(word, names)}")
    return word.casefold()


def _hand_over(system: str, command: str, words: Sequence[str], usage: str) -> None:
    from znutar.cli import standard_dice
    from znutar.modules import SYSTEMS

    function = (SYSTEMS[system].commands if system in SYSTEMS else standard_dice.COMMANDS).get(command)
    if function is None:
        raise InputError(f"the {system} system has no `{command}`")
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command(context_settings=options.HELP)(function)
    app(words, prog_name=f"znutar {usage}")


def _by_name(context: typer.Context, command: str) -> None:
    """The system is the first word."""
    if not _wants_help(context):
        system = _known(context.args[0], standard=True)
        _hand_over(system, command, context.args[1:], f"{command} {system}")


def _by_command(context: typer.Context, command: str) -> None:
    """Only one system has the command."""
    from znutar.modules import SYSTEMS

    (system,) = (name for name, module in SYSTEMS.items() if command in module.commands)
    _hand_over(system, command, context.args, command)


def _wants_help(context: typer.Context) -> bool:
    if context.args[:1] not in ([], ["-h"], ["--help"]):
        return False
    print(context.get_help())
    return True


def _sheet_in(words: Sequence[str]) -> Path | None:
    for word, after in zip(words, [*words[1:], ""], strict=True):
        if word == "--sheet" or word.startswith("--sheet="):
            return typed_path(word.partition("=")[2] or after)
    return None


def _by_sheet(context: typer.Context, command: str) -> None:
    """The sheet is the first word, or follows `--sheet`."""
    from znutar.storage.files import ChangedError
    from znutar.storage.sheets import system_of

    if not _wants_help(context):
        words = [word.removeprefix("--sheet=") for word in context.args if word != "--sheet"]
        sheet = _sheet_in(context.args) or next(
            (typed_path(word) for word in words if word.endswith(".toml")), typed_path(words[0])
        )
        # These commands ask nothing and print nothing before they write, so one that loses a race can start again.
        for _ in range(_RACES_LOST):
            with contextlib.suppress(ChangedError):
                _hand_over(system_of(sheet), command, list(words), command)
                return
        _hand_over(system_of(sheet), command, words, command)


def odds(context: typer.Context) -> None:
    """Exact chances: odds SYSTEM ..., such as standard, stress, plot or rogue. Each has its own --help."""
    _by_name(context, "odds")


def roll(context: typer.Context) -> None:
    """Roll dice: roll SYSTEM ..., or roll --sheet FILE --skill NAME for a character. Each has its own --help."""
    from znutar.storage.sheets import system_of

    if sheet := _sheet_in(context.args):
        _hand_over(system_of(sheet), "roll_sheet", context.args, "roll")
    else:
        _by_name(context, "roll")


def rest(context: typer.Context) -> None:
    """Let a character recover: rest SHEET ... Add --help after the sheet for its system's options."""
    _by_sheet(context, "rest")


def award(context: typer.Context) -> None:
    """Reward or advance a character: award SHEET ... Add --help after the sheet for its system's options."""
    _by_sheet(context, "award")


def duel(context: typer.Context) -> None:
    """Fight two plot or rogue characters, blow by blow or as win rates: duel SHEET SHEET [--times N]"""
    _by_sheet(context, "duel")


def reaction(context: typer.Context) -> None:
    """Roll an alien's reaction to something strange (plot)."""
    _by_command(context, "reaction")


def adventure(context: typer.Context) -> None:
    """Roll a thing and a person to build an adventure on (rogue)."""
    _by_command(context, "adventure")


def character(
    system: Annotated[str, typer.Argument(metavar="SYSTEM", help="A dice system, such as stress, plot or rogue.")],
    seed: options.Seed = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", parser=typed_path, help="Write the sheet there.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite FILE, unless it is a save or a level.")] = False,
    as_json: options.Json = False,
) -> None:
    """Make a random legal character sheet, in TOML."""
    import tomlkit

    from znutar.modules import SYSTEMS
    from znutar.storage import files, outputs, sheets

    system = _known(system, standard=False)
    table = sheets.as_table(system, SYSTEMS[system].random_sheet(options.dice(seed)))
    text = tomlkit.dumps(table)
    if output:
        if (kind := outputs.kind_of(output)) in ("save", "level"):
            raise InputError(f"--output: {output} is a {kind}, and would be lost: name another file")
        files.check_new(output, force)
        files.write(output, text.encode(), keep_previous=True, unchanged_from=None if force else b"")
    emit(as_json, table, f"{table['name']} is in {output}." if output else text.rstrip())


HANDED_OVER = (odds, roll, rest, award, duel, reaction, adventure)
"""Their words are not read here, so they are made with `PASS_THROUGH`."""
