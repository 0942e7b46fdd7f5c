"""The options that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

if TYPE_CHECKING:
    from levels import Blueprint
    from znutar.session import Session


def _sensible_think(factor: float) -> float:
    if not 0 < factor <= 1000:
        raise typer.BadParameter("it must be above 0, and at most 1000")
    return factor


SavePath = Annotated[Path, Argument(metavar="SAVE", help="The saved game.", show_default=False)]
Level = Annotated[
    str | None, Option("--level", metavar="NAME_OR_FILE", help="A built-in level or a level file.  [default: znutar]")
]
Seed = Annotated[
    int | None,
    Option("--seed", metavar="N", min=-(2**63), max=2**63 - 1, help="Fixes the deal and the dice.  [default: fresh]"),
]
System = Annotated[str | None, Option("--system", metavar="NAME", help="The dice system that fights use.")]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Override the level, as in monsters.adult.con=14. Repeat it freely."),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Players = Annotated[int | None, Option("--players", metavar="N", help="Crew players, 1 to 7.  [default: 1]")]
PlayerNames = Annotated[str | None, Option("--names", metavar="A,B", help="The players' names.")]
CrewWho = Annotated[str | None, Option("--crew", metavar="WHO", help="human, or a bot, in every crew seat.")]
MonstersWho = Annotated[str | None, Option("--monsters", metavar="WHO", help="human, or a bot, as the GM.")]
Think = Annotated[
    float, Option("--think", metavar="FACTOR", callback=_sensible_think, help="Scales the search bot's budget.")
]


def blueprint(level: str | None, system: str | None, settings: Sequence[str] | None) -> "Blueprint":
    import json

    import levels
    from znutar.records import files

    overrides = [*([f"system={json.dumps(system)}"] if system is not None else []), *(settings or ())]
    return levels.load(levels.DEFAULT if level is None else level, overrides, [files.user_levels()])


def new_game(
    level: "Blueprint",
    seed: int | None,
    players: int | None,
    names: str | None,
    crew: str | None,
    monsters: str | None,
    think: float,
) -> "Session":
    from game.pieces import Side
    from znutar.records.seats import HUMAN, Seats
    from znutar.session import Session
    from znutar.session.bots import checked_who

    who = checked_who(crew or HUMAN, Side.CREW), checked_who(monsters or "heuristic", Side.MONSTERS)
    return Session.new(level, Seats.of(players, names.split(",") if names else (), *who, think), seed)


def reseated(session: "Session", crew: str | None, monsters: str | None, think: float) -> "Session":
    """`--crew human` takes every seat. A bot takes the bots' seats, or every seat if there are none."""
    from game.pieces import Side
    from znutar.records.seats import HUMAN
    from znutar.session.bots import checked_who

    if monsters:
        session.reseat(None, checked_who(monsters, Side.MONSTERS), think)
    if crew:
        who, seats = checked_who(crew, Side.CREW), session.seats.numbered()
        bots = [player for player, seat in seats.items() if not seat.is_human]
        for player in bots if bots and who != HUMAN else seats:
            session.reseat(player, who, think)
    return session
