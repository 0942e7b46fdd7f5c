"""How an alien takes to something that it has never met."""

from enum import StrEnum

from msgspec import Struct

from game.chance import Dice


class Feeling(StrEnum):
    TASTY = "tasty"
    HOLY = "holy"
    ALLURING = "alluring"
    SOOTHING = "soothing"
    BEAUTIFUL = "beautiful"
    INVIGORATING = "invigorating"
    TOXIC = "toxic"
    BLASPHEMOUS = "blasphemous"
    REPULSIVE = "repulsive"
    MADDENING = "maddening"
    UGLY = "ugly"
    ENFEEBLING = "enfeebling"


POSITIVE, NEGATIVE = tuple(Feeling)[:6], tuple(Feeling)[6:]
"""Each in the order of the die that picks from it."""


class Reaction(Struct, frozen=True, omit_defaults=True):
    faces: tuple[int, ...]
    """The first die and, after a one or a six, the dice for the strength and the feeling."""

    @property
    def strength(self) -> int:
        return self.faces[1] if self.faces[1:] else 0

    @property
    def feeling(self) -> Feeling | None:
        return (POSITIVE if self.faces[0] == 6 else NEGATIVE)[self.faces[2] - 1] if self.faces[2:] else None


def react(dice: Dice) -> Reaction:
    first = dice.die()
    return Reaction((first, *dice.roll(2)) if first in (1, 6) else (first,))
