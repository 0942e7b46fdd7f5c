"""Special features, and the equipment that is good enough to count as one."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field, StrictBool

Count = Annotated[int, Field(strict=True, ge=0, le=99)]
Modifier = Annotated[int, Field(strict=True, ge=-20, le=20)]
Label = Annotated[str, Field(strict=True, max_length=80)]


class Grade(StrEnum):
    MINOR = "minor"
    MAJOR = "major"

    @property
    def weight(self) -> int:
        return 2 if self is Grade.MAJOR else 1


FREE_WEIGHT = Grade.MAJOR.weight
EXTRA_STAT = "+1 stat"
EXTRA_SKILLS = {"+5 skill levels": 5, "+2 skill levels": 2}
DEADLY = "deadly weapon"
IMPACT_PROOF, ENERGY_PROOF = "invulnerable to impact", "invulnerable to energy"
ITEM_SHTICKS = {Grade.MINOR: "useful item", Grade.MAJOR: "very useful item"}

_MAJOR = (
    "flying, long reach, money, 360 vision, uv vision, ir vision, x ray vision, web spinning, needs no space suit, "
    f"{DEADLY}, underwater breathing, major symbiont, influence in the gg, {IMPACT_PROOF}, {ENERGY_PROOF}, "
    f"{EXTRA_STAT}, +5 skill levels, very useful item"
)
_MINOR = (
    "extra limb, useful item, omnivore, influence at home, obscuring cloud, sharp vision, sticky slime, "
    "acute hearing, sensitive touch, minor symbiont, large size, small size, +2 skill levels"
)
SHTICKS = dict.fromkeys(_MAJOR.split(", "), Grade.MAJOR) | dict.fromkeys(_MINOR.split(", "), Grade.MINOR)


@dataclass(frozen=True)
class Item:
    """An equipment card. One that names a skill is a weapon."""

    cards: Count = 1
    skill: Label = ""
    modifier: Modifier = 0
    armour: Count = 0
    missile: StrictBool = False
    energy: StrictBool = False

    @property
    def grade(self) -> Grade | None:
        """The shtick that it counts as, if it is too useful to be had for nothing."""
        excess = max(self.modifier, 0) + max(self.armour - 1, 0)
        return None if not excess else Grade.MINOR if excess <= 2 else Grade.MAJOR
