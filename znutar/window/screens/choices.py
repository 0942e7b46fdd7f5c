"""What the new-game screen asks, and the game that the answers make. Nothing here draws."""

import json
import re
from pathlib import Path
from typing import Annotated, ClassVar, NamedTuple, Self

from msgspec import Meta, Struct, field

import levels
from game import modules
from game.model.level import MAX_PLAYERS
from game.pieces import CrewId
from levels import Blueprint
from levels.fields import MAX_NAME
from userinput.errors import InputError
from znutar.session import Session
from znutar.session.loop import ADVISER
from znutar.storage import files
from znutar.storage.seats import GM, HUMAN, Seat, Seats, checked_names
from znutar.storage.settings import Preferences
from znutar.window.screens.page import legible

SEED_LENGTH = 20
_SEEDS = range(-(2**63), 2**63)


class Rule(NamedTuple):
    """A rule option as a tick box. `values` are what its `key` in a level's [rules] is set to: off, then on."""

    key: str
    text: str
    tip: str
    values: tuple[str, str] = ("false", "true")

    def is_on(self, blueprint: Blueprint) -> bool:
        options = blueprint.level.options
        return options.free_movement if self.key == "monster_movement" else bool(getattr(options, self.key))


RULES = (
    Rule("monsters_must_exceed", "Monsters must beat Con to kill", "Off: equalling a crew member's Con kills him too"),
    Rule("monster_movement", "Monsters roam freely", "Off: they must head for the closest crew", ("nearest", "free")),
    Rule("eggs_grow_with_fragments", "Eggs and Fragments grow together", "Off: the GM grows one or the other"),
    Rule("grow_weapon_lays_egg", "A Grow weapon makes Adults lay", "Off: it does nothing to an Adult"),
)


FIRST_OPPONENT = "easy"
"""Whom a newcomer meets, until he chooses another."""
# Normal is the adviser under its own name, as the presets and older choices have it.
OCCUPANTS = {HUMAN: "Human", FIRST_OPPONENT: "Easy AI", ADVISER: "Normal AI", "hard": "Hard AI"}
"""Who may take a seat, and what the screen calls them."""


def level_names() -> dict[str, str]:
    """Each level as `levels.load` takes it, and what the screen calls it."""
    built_in = sorted(levels.built_in_names(), key=lambda name: name != levels.DEFAULT)
    own = {str(path): legible(path.name) for path in sorted(files.user_levels().glob("*.toml"))}
    return {name: name.replace("_", " ").title() for name in built_in} | own


def system_names() -> dict[str, str]:
    return {name: name.replace("_", " ").title() for name in (modules.STANDARD, *modules.SYSTEMS)}


def sheets_folder() -> Path:
    return files.home() / "sheets"


def sheet_names() -> dict[str, str]:
    return {str(path): legible(path.name) for path in sorted(sheets_folder().glob("*.toml"))}


class Chair(Struct):
    """A player's seat, with the name as it is typed. A blank one is Player 1, Player 2 and so on."""

    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    who: str = HUMAN


class Choices(Preferences):
    file_name: ClassVar[str] = "new_game.json"
    level: str = levels.DEFAULT
    chairs: Annotated[list[Chair], Meta(min_length=1, max_length=MAX_PLAYERS)] = field(
        default_factory=lambda: [Chair()]
    )
    gm: str = FIRST_OPPONENT
    rules: dict[str, bool] = {}
    """Only the options that were touched, so that the rest stay as the level has them."""
    system: str | None = None
    sheets: dict[CrewId, str] = {}
    """The paths of the character sheets that are brought aboard."""
    seed: Annotated[str, Meta(max_length=SEED_LENGTH)] = ""

    @classmethod
    def load(cls) -> Self:
        """The last choices, less any level, bot or system that has gone since."""
        last = super().load()
        if last.level not in level_names():
            last.pick_level(levels.DEFAULT)
        for chair in last.chairs:
            chair.name = "".join(filter(str.isprintable, chair.name))
            chair.who = chair.who if chair.who in OCCUPANTS else ADVISER
        last.gm = last.gm if last.gm in OCCUPANTS else FIRST_OPPONENT
        if last.system not in (None, *system_names()):
            last.pick_system(None)
        last.sheets = {crew: path for crew, path in last.sheets.items() if path in sheet_names()}
        last.seed = ""  # Or else every game would be the same deal, its secrets known.
        return last

    def pick_level(self, level: str) -> None:
        self.level, self.rules = level, {}
        self.pick_system(None)

    def pick_system(self, system: str | None) -> None:
        self.system, self.sheets = system, {}

    def preset(self, crew: str, gm: str) -> None:
        """A player who has chosen his opponent's difficulty keeps it."""
        solo = crew == HUMAN and self.gm != HUMAN and any(chair.who == HUMAN for chair in self.chairs)
        self.chairs, self.gm = [Chair(self.chairs[0].name, crew)], self.gm if solo else gm

    def blueprint(self) -> Blueprint:
        touched = [rule for rule in RULES if rule.key in self.rules]
        settings = [f"rules.{rule.key}={rule.values[self.rules[rule.key]]}" for rule in touched]
        settings += [f"system={json.dumps(self.system)}"] if self.system else []
        plain = levels.load(self.level, settings, [files.user_levels()])
        for crew, path in self.sheets.items():
            settings.append(f"systems.{plain.system}.sheets.{crew}={json.dumps(path, ensure_ascii=False)}")
        return levels.load(self.level, settings, [files.user_levels()]) if self.sheets else plain

    def session(self) -> Session:
        typed = [chair.name.strip() or f"Player {player}" for player, chair in enumerate(self.chairs, start=1)]
        players = (Seat(name, chair.who) for name, chair in zip(checked_names(typed), self.chairs, strict=True))
        return Session.new(self.blueprint(), Seats(tuple(players), Seat(GM, self.gm)), self._seed())

    def _seed(self) -> int | None:
        typed = self.seed.strip()
        if typed and not (re.fullmatch(r"-?[0-9]+", typed) and int(typed) in _SEEDS):
            raise InputError("a seed is a whole number of up to 18 digits. Leave it blank for a fresh one")
        return int(typed) if typed else None
