"""What the crew know of a weapon. The tokens, the notebook and the reports all take it from here."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from game.model.effects import Effect
from game.pieces import Weapon
from game.view import View


class Knowledge(StrEnum):
    UNTRIED = "untried"
    GOOD = "good"
    USELESS = "useless"
    HARMFUL = "harmful"
    SENSED = "sensed"
    EMPTY = "empty"


class WeaponFacts(NamedTuple):
    knowledge: Knowledge
    headline: str
    """Short enough for a small card."""
    remark: str = ""
    """Whole sentences."""

    @classmethod
    def of(cls, effect: Effect | None) -> "WeaponFacts":
        if effect is None:
            return cls(Knowledge.UNTRIED, "untried")
        knowledge = Knowledge.GOOD if effect.helpful else Knowledge.HARMFUL if effect.harmful else Knowledge.USELESS
        return cls(knowledge, effect.meaning)

    def __str__(self) -> str:
        return f"{self.headline}. {self.remark}".strip()


def weapons_aboard(view: View) -> Iterator[tuple[Weapon, str]]:
    """Each piece, and where it is in words."""
    ship = view.level.ship
    yield from ((it.weapon, f"held by {view.name(crew)}") for crew, it in view.crew.items() if it.weapon)
    yield from ((fence.weapon, f"in {ship.name(fence.area)}") for fence in view.fences)
    yield from ((weapon, f"in {ship.name(area)}") for area in ship.in_order(view.floor) for weapon in view.floor[area])
