"""The level's `[classic]` table. Every rule is off unless the table turns it on."""

from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, ValidationInfo
from pydantic_core import PydanticCustomError

from game.model.level import Level
from game.modules.classic.voyage_steps import Title, VoyageSteps

BoatId: TypeAlias = str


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
