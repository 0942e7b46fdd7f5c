"""The options that choose a level, the seats and a save."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from userinput.errors import InputError
from userinput.paths import typed_path
from znutar.terminal.options import Seed

if TYPE_CHECKING:
    from znutar.session import Session


def _sensible_think(factor: float) -> float:
    if not 0 < factor <= 1000:
        raise typer.BadParameter("it must be above 0, and at most 1000")
    return factor


BOTS = "A bot such as easy, heuristic or search, a style such as bold, timid or turtle, or module:factory"

SavePath = Annotated[Path, Argument(metavar="SAVE", parser=typed_path, help="The saved game.", show_default=False)]
Level = Annotated[
    str | None, Option("--level", metavar="NAME_OR_FILE", help="A built-in level or a level file.  [default: znutar]")
]
System = Annotated[str | None, Option("--system", metavar="NAME", help="The dice system that fights use.")]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Override the level, as in monsters.adult.con=14. Repeat it freely."),
]
Sheets = Annotated[
    list[str] | None,
    Option("--sheet", metavar="CREW=FILE", help="Bring a character aboard, in that crew member's place."),
]
Players = Annotated[int | None, Option("--players", metavar="N", help="Crew players, 1 to 7.  [default: 1]")]
PlayerNames = Annotated[str | None, Option("--names", metavar="A,B", help="The players' names.")]
CrewWho = Annotated[str | None, Option("--crew", metavar="WHO", help=f"Who takes every crew seat. {BOTS}; or human.")]
MonstersWho = Annotated[str | None, Option("--monsters", metavar="WHO", help=f"Who is the GM. {BOTS}; or human.")]
Think = Annotated[
    float, Option("--think", metavar="FACTOR", callback=_sensible_think, help="Scales the search bot's budget.")
]


@dataclass
class LevelOptions:
    level: Level = None
    seed: Seed = None
    system: System = None
    settings: Settings = None
    sheets: Sheets = None

    @property
    def level_name(self) -> str:
        return "znutar" if self.level is None else self.level

    @property
    def overrides(self) -> tuple[str, ...]:
        system, sheets = self.system, []
        for crew, _, file in (text.partition("=") for text in self.sheets or ()):
            from znutar.modules import open_sheet

            if not file:
                raise InputError(f"--sheet: write it as CREW=FILE, such as doc={crew}")
            own = open_sheet(typed_path(file)).system
            if (system := system or own).casefold() != own:
                raise InputError(f"{file}: this is a {own} sheet, and the game's system is {system}")
            sheets.append(f"systems.{own}.sheets.{crew}={json.dumps(file, ensure_ascii=False)}")
        return (*([f"system={json.dumps(system)}"] if system is not None else []), *sheets, *(self.settings or ()))


@dataclass
class GameOptions(LevelOptions):
    players: Players = None
    names: PlayerNames = None
    crew: CrewWho = None
    monsters: MonstersWho = None
    think: Think = 1.0

    def new_game(self) -> "Session":
        import levels
        from game.pieces import Side
        from znutar.session import Session
        from znutar.session.bots import checked_who
        from znutar.storage import files
        from znutar.storage.seats import HUMAN, Seats

        blueprint = levels.load(self.level_name, self.overrides, [files.user_levels()])
        who = checked_who(self.crew or HUMAN, Side.CREW), checked_who(self.monsters or "heuristic", Side.MONSTERS)
        seats = Seats.of(self.players, self.names.split(",") if self.names else (), *who, self.think)
        return Session.new(blueprint, seats, self.seed)


def reseated(session: "Session", crew: str | None, monsters: str | None, think: float) -> "Session":
    """`--crew human` takes every seat. A bot takes the bots' seats, or every seat if there are none."""
    from game.pieces import Side
    from znutar.session.bots import checked_who
    from znutar.storage.seats import HUMAN

    if monsters:
        session.reseat(None, checked_who(monsters, Side.MONSTERS), think)
    if crew:
        who, seats = checked_who(crew, Side.CREW), session.seats.numbered()
        bots = [player for player, seat in seats.items() if not seat.is_human]
        for player in bots if bots and who != HUMAN else seats:
            session.reseat(player, who, think)
    return session
