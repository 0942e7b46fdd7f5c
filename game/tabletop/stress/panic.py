"""The panic roll: one die plus stress, on a table."""

from typing import NamedTuple

from msgspec import Struct

from game.chance import Dice
from game.tabletop.stress.skills import Word

MAX_STRESS = 99
STEADY = 6
"""The highest total at which he holds."""
CANCELS = 10
"""The lowest total that also cancels his action."""
TREMBLING = -2
"""The modifier on Agility's skills."""


class Panic(Word):
    """One for each total, from `STEADY` up."""

    HOLD = "hold"
    TWITCH = "twitch"
    TREMBLE = "tremble"
    DROP = "drop"
    FREEZE = "freeze"
    COVER = "cover"
    SCREAM = "scream"
    FLEE = "flee"
    BERSERK = "berserk"
    CATATONIC = "catatonic"


class StressChange(NamedTuple):
    """What a panic does to his own stress and to that of those near, and whether they must roll too."""

    own: int = 0
    near: int = 0
    spreads: bool = False


STRESS_CHANGES = dict.fromkeys(Panic, StressChange()) | {
    Panic.TWITCH: StressChange(own=1, near=1),
    Panic.DROP: StressChange(own=1),
    Panic.FREEZE: StressChange(own=1, near=1),
    Panic.COVER: StressChange(own=-1, near=1),
    Panic.SCREAM: StressChange(own=-1, spreads=True),
    Panic.FLEE: StressChange(own=-1, spreads=True),
    Panic.BERSERK: StressChange(spreads=True),
}
LASTING = (Panic.TREMBLE, Panic.CATATONIC)
"""These go on until something ends them."""
_TABLE = tuple(Panic)


class PanicRoll(Struct, frozen=True):
    face: int
    stress: int

    @property
    def total(self) -> int:
        return self.face + self.stress

    @property
    def panic(self) -> Panic:
        return _TABLE[min(max(self.total - STEADY, 0), len(_TABLE) - 1)]

    @property
    def cancels(self) -> bool:
        return self.total >= CANCELS


def roll_panic(stress: int, dice: Dice) -> PanicRoll:
    return PanicRoll(dice.die(), stress)


def stressed(stress: int, change: int) -> int:
    return min(max(stress + change, 0), MAX_STRESS)
