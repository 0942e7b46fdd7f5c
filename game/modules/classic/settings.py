"""The level's `[classic]` table. Every rule is off unless the table turns it on."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, ValidationInfo
from pydantic_core import PydanticCustomError

from game.model.effects import MAX_DICE
from game.model.level import Level

FIRST_STEP = 1
BoatId: TypeAlias = str


def _printable(text: str) -> str:
    if not text.strip() or not text.isprintable():
        raise ValueError("write one line of plain text")
    return text


def _one_word(word: str) -> str:
    if not (word.isascii() and word.isalpha()):
        raise ValueError("a choice is one word, so that it can be written in a letter")
    return word


Title = Annotated[str, Field(strict=True, max_length=80), AfterValidator(_printable)]
StepNumber = Annotated[int, Field(strict=True)]


class Fate(StrEnum):
    HOME = "home"
    LOST = "lost"


@dataclass(frozen=True)
class Battle:
    won: StepNumber
    lost: StepNumber


@dataclass(frozen=True)
class Step:
    title: Title
    text: Annotated[str, Field(strict=True, max_length=300), AfterValidator(_printable)]
    disease: Annotated[int, Field(strict=True, ge=0, le=MAX_DICE)] = 0
    """The dice against each voyager's Con, before the step goes on."""
    choose: dict[Annotated[str, AfterValidator(_one_word)], StepNumber] = field(default_factory=dict)
    roll: Annotated[tuple[StepNumber, ...], Field(min_length=6, max_length=6)] = ()
    """The next step, for each face of the die."""
    battle: Battle | None = None
    end: Fate | None = None

    def __post_init__(self) -> None:
        if sum(map(bool, (self.choose, self.roll, self.battle, self.end))) != 1:
            raise ValueError("give exactly one of choose, roll, battle and end")

    @property
    def onward(self) -> tuple[int, ...]:
        return (self.battle.won, self.battle.lost) if self.battle else (*self.choose.values(), *self.roll)

    def can_reach(self, steps: set[int]) -> bool:
        """Whether luck can take a boat on to one of `steps`, whatever its crew choose."""
        if self.roll:
            return not steps.isdisjoint(self.roll)
        # Each lost battle costs a life, so losing cannot go on for ever.
        return self.battle.won in steps if self.battle else steps.issuperset(self.onward)


def _navigable(chart: dict[int, Step]) -> dict[int, Step]:
    if chart and FIRST_STEP not in chart:
        raise ValueError(f"a voyage begins at step {FIRST_STEP}, and there is none")
    for number, step in chart.items():
        if missing := [onward for onward in step.onward if onward not in chart]:
            raise ValueError(f"step {number} leads to step {missing[0]}, and there is none")
    ending: set[int] = set()
    while more := {number for number, step in chart.items() if number not in ending and step.can_reach(ending)}:
        ending |= more
    if endless := [number for number in chart if number not in ending]:
        raise ValueError(f"a boat at step {endless[0]} could sail on for ever")
    return chart


VoyageSteps: TypeAlias = Annotated[dict[Annotated[int, Field(ge=1, le=200)], Step], AfterValidator(_navigable)]


def _area(word: str, info: ValidationInfo) -> str:
    areas: dict[str, str] = (info.context or {})["areas"]
    if (key := word.strip().casefold()) not in areas:
        raise PydanticCustomError("unknown_id", "{noun}", {"noun": "area", "table": "areas"})
    return areas[key]


def _false_is_none(value: object) -> object:
    return None if value is False else value


def _without_false(value: object) -> object:
    """As in the level's other tables, `false` takes away what a lower layer gave."""
    if isinstance(value, dict):
        return {key: entry for key, entry in value.items() if entry is not False}
    return {} if value is False else value


Count = Annotated[int, Field(strict=True, ge=0, le=200)]
Score = Annotated[float, Field(strict=True, ge=0, le=1_000_000)]


@dataclass(frozen=True)
class Boat:
    name: Title
    bay: Annotated[str, Field(strict=True), AfterValidator(_area)]
    seats: Annotated[int, Field(strict=True, ge=1, le=200)] | None = None
    """None takes any number."""


@dataclass(frozen=True)
class Points:
    """What the monsters score."""

    ship: Score
    wreck: Score


@dataclass(frozen=True, eq=False)
class Settings:
    __pydantic_config__ = {"extra": "forbid"}  # It holds for the tables inside too.

    crew_first: StrictBool = False
    discovery: Count = 0
    """How many crew may walk in on the monsters before turn 1."""
    close_quarters: StrictBool = False
    robot: StrictBool = False
    countdown: Count = 0
    boats: Annotated[dict[BoatId, Boat], BeforeValidator(_without_false)] = field(default_factory=dict)
    points: Annotated[Points | None, BeforeValidator(_false_is_none)] = None
    voyage: Annotated[VoyageSteps, BeforeValidator(_without_false)] = field(default_factory=dict)
    """Without one, every boat gets home."""


_ALL_OFF = Settings()


def settings_of(level: Level) -> Settings:
    return next((module for module in level.modules if isinstance(module, Settings)), _ALL_OFF)
