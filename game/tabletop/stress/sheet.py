"""A character sheet, and the rules for making one. The source has no such rules, so these are ours."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import StrictBool, StrictInt

from game.chance import Dice
from game.tabletop.stress.panic import LASTING, MAX_STRESS, TREMBLING, Panic
from game.tabletop.stress.rolls import Check
from game.tabletop.stress.skills import ATTRIBUTE_OF, Attribute, Skill, Stunt

K = TypeVar("K")
ATTRIBUTE_POINTS, LEAST_ATTRIBUTE, MOST_ATTRIBUTE = 14, 2, 5
SKILL_POINTS, MOST_SKILL = 10, 5
MOST_BONUS = 3
MOST_EXPERIENCE = 999
_MOST_NAME = 80
_FIRST_NAMES = ("Ines", "Tomas", "Oyelaran", "Mirren", "Kaito", "Dagny", "Ravi", "Sol", "Petra", "Emeka")
_LAST_NAMES = ("Okafor", "Lindqvist", "Marsh", "Tanaka", "Quill", "Baptiste", "Novak", "Reyes", "Haddad", "Frost")


@dataclass(frozen=True)
class Talent:
    """Gives either a bonus or a second push, in one skill."""

    skill: Skill
    bonus: StrictInt = 0
    second_push: StrictBool = False


@dataclass(frozen=True)
class Gear:
    skill: Skill
    bonus: StrictInt = 0
    magazine: StrictBool = False
    empty: StrictBool = False


@dataclass(frozen=True)
class Sheet:
    __pydantic_config__ = {"extra": "forbid"}  # It holds for the tables inside too.

    name: str
    attributes: dict[Attribute, StrictInt]
    skills: dict[Skill, StrictInt]
    talents: dict[str, Talent] = field(default_factory=dict)
    gear: dict[str, Gear] = field(default_factory=dict)
    stunts: tuple[Stunt, ...] = tuple(Stunt)
    """What his spare sixes buy in a fight, in order. Any more buy damage."""
    android: StrictBool = False
    """He feels no stress, and cannot push."""
    stress: StrictInt = 0
    panic: Panic | None = None
    failed: tuple[str, ...] = ()
    """The goals at which he has had his one chance."""
    experience: StrictInt = 0
    advances: StrictInt = 0
    """The skill levels and talents that he has bought with experience."""

    def check(self, skill: Skill) -> Check:
        """His roll as he now is, before gear, difficulty and help."""
        attribute = ATTRIBUTE_OF[skill]
        talents = [talent for talent in self.talents.values() if talent.skill is skill]
        trembles = self.panic is Panic.TREMBLE and attribute is Attribute.AGILITY
        return Check(
            base=self.attributes[attribute] + self.skills.get(skill, 0),
            stress=self.stress,
            modifier=sum(talent.bonus for talent in talents) + TREMBLING * trembles,
            pushes=0 if self.android else 1 + any(talent.second_push for talent in talents),
        )

    def stunts_for(self, spare_sixes: int) -> tuple[Stunt, ...]:
        return (*self.stunts, *[Stunt.DAMAGE] * spare_sixes)[:spare_sixes]

    def faults(self) -> list[str]:
        return [*self._out_of_range(), *self._misspent(), *self._contradictions()]

    def _out_of_range(self) -> Iterator[str]:
        ranges = [
            *((f"attributes.{key}", score, LEAST_ATTRIBUTE, MOST_ATTRIBUTE) for key, score in self.attributes.items()),
            *((f"skills.{key}", level, 0, MOST_SKILL) for key, level in self.skills.items()),
            *((f"talents.{key}.bonus", talent.bonus, 0, MOST_BONUS) for key, talent in self.talents.items()),
            *((f"gear.{key}.bonus", gear.bonus, 0, MOST_BONUS) for key, gear in self.gear.items()),
            ("stress", self.stress, 0, MAX_STRESS),
            ("experience", self.experience, 0, MOST_EXPERIENCE),
            ("advances", self.advances, 0, MOST_EXPERIENCE),
        ]
        for key, value, least, most in ranges:
            if not least <= value <= most:
                yield f"{key}: must be from {least} to {most}, not {value}"
        if not self.name.strip() or len(self.name) > _MOST_NAME:
            yield f"name: must be 1 to {_MOST_NAME} characters"
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in self.name):
            yield "name: a name cannot hold control characters"

    def _misspent(self) -> Iterator[str]:
        yield from (f"attributes.{key}: this is missing" for key in Attribute if key not in self.attributes)
        if (spent := sum(self.attributes.values())) != ATTRIBUTE_POINTS:
            yield f"attributes: they must add up to {ATTRIBUTE_POINTS}, not {spent}"
        bought = max(len(self.talents) - 1, 0)
        if bought > max(self.advances, 0):
            yield f"talents: one is free and each other takes an advance, so {len(self.talents)} are too many"
        due = SKILL_POINTS + max(self.advances - bought, 0)
        if (spent := sum(self.skills.values())) != due:
            yield f"skills: they must add up to {due}, not {spent}"

    def _contradictions(self) -> Iterator[str]:
        for key, talent in self.talents.items():
            if bool(talent.bonus) == talent.second_push:
                yield f"talents.{key}: a talent gives either a bonus or a second push"
        for key, gear in self.gear.items():
            if gear.empty and not gear.magazine:
                yield f"gear.{key}.empty: only gear with a magazine can be empty"
        if len(set(self.stunts)) < len(self.stunts):
            yield "stunts: each may be listed only once"
        if self.panic not in (None, *LASTING):
            yield f"panic: only {' and '.join(LASTING)} last, not {self.panic}"
        if self.android and (self.stress or self.panic):
            yield "android: an android has neither stress nor panic"


def _share_out(scores: dict[K, int], total: int, most: int, dice: Dice) -> dict[K, int]:
    while sum(scores.values()) < total:
        scores[dice.pick([key for key, score in scores.items() if score < most])] += 1
    return scores


def random_sheet(dice: Dice) -> Sheet:
    attributes = _share_out(dict.fromkeys(Attribute, LEAST_ATTRIBUTE), ATTRIBUTE_POINTS, MOST_ATTRIBUTE, dice)
    # A few skills make more of a character than a point in each would.
    trade = dice.shuffled(Skill)[:5]
    skills = _share_out({skill: 1 for skill in Skill if skill in trade}, SKILL_POINTS, MOST_SKILL, dice)
    best = max(skills, key=skills.__getitem__)
    name, talent = dice.pick([("knack", Talent(best, bonus=1)), ("stubborn", Talent(best, second_push=True))])
    return Sheet(
        name=f"{dice.pick(_FIRST_NAMES)} {dice.pick(_LAST_NAMES)}",
        attributes=attributes,
        skills=skills,
        talents={name: talent},
        gear={"pistol": Gear(Skill.RANGED_COMBAT, bonus=1, magazine=True)},
    )
