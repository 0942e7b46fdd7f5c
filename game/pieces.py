"""The pieces on the board."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

AreaId: TypeAlias = str
CrewId: TypeAlias = str
WeaponId: TypeAlias = str
Number: TypeAlias = int
"""A monster's number, which it keeps as it grows or shrinks."""
Player: TypeAlias = int
"""A crew player's seat, from 1."""


class Side(StrEnum):
    CREW = "crew"
    MONSTERS = "monsters"

    @property
    def other(self) -> "Side":
        return Side.MONSTERS if self is Side.CREW else Side.CREW


class Stage(StrEnum):
    EGG = "egg"
    FRAGMENT = "fragment"
    BABY = "baby"
    ADULT = "adult"

    @property
    def plural(self) -> str:
        return "babies" if self is Stage.BABY else f"{self}s"


STAGES = EGG, FRAGMENT, BABY, ADULT = tuple(Stage)


class Weapon(Struct, frozen=True):
    """One counter. `number` follows the level's `start` order, and `home` is where it restocks."""

    number: int
    kind: WeaponId
    home: AreaId


class Fence(Struct, frozen=True):
    """A live fence."""

    weapon: Weapon
    area: AreaId
    activator: CrewId | None = None


class Monster(Struct, frozen=True, omit_defaults=True):
    number: Number
    stage: Stage
    area: AreaId
    stun: int = 0
    """How many of its side's wake-up steps it must reach before it is awake."""

    @property
    def name(self) -> str:
        return f"{self.stage.title()} {self.number}"


class CrewMember(Struct, frozen=True, omit_defaults=True):
    area: AreaId
    """`UNPLACED` until the crew deploy."""
    weapon: Weapon | None = None
    stun: int = 0
    slowed: int = 0
    """What a rule module takes off his move allowance."""


UNPLACED: AreaId = ""
