"""A character, and the rules for making one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field, StrictBool

from game.chance import Dice
from game.tabletop.rogue.combat import DEAD
from game.tabletop.rogue.gear import ARMOUR, FISTS, NO_ARMOUR, WEAPONS
from game.tabletop.rogue.psionics import LEAST_EMPATHY, Power

ATTRIBUTE_DIE = (-1, 0, 0, 1, 1, 2)
LOWEST, HIGHEST = min(ATTRIBUTE_DIE), max(ATTRIBUTE_DIE)
POOL = 3
ADVENTURES_PER_LEVEL = 3
MOST_ADVENTURES = 999
HEALING_PER_HIT_POINT = 42
"""A day is a seventh, a third or a half of a hit point, and each of those is a whole number of these."""
HIT_POINTS = "hit points"
_NAMES = ("Ansa", "Brix", "Corvo", "Dessa", "Emeric", "Juno", "Kestrel", "Mako", "Oriel", "Rook", "Tamsin", "Zed")
_SURNAMES = ("Achterberg", "Bellwether", "Drax", "Ferro", "Halloran", "Ishikawa", "Okonkwo", "Quill", "Strand", "Voss")


def spelt(word: Any) -> Any:
    """Letter case, hyphens and underscores make no difference to a name from one of the lists."""
    return " ".join(word.casefold().replace("_", " ").replace("-", " ").split()) if isinstance(word, str) else word


Spelt = BeforeValidator(spelt)
Score = Annotated[int, Field(strict=True, ge=-99, le=99)]
Count = Annotated[int, Field(strict=True, ge=0, le=999)]
Listed = Annotated[str, Field(max_length=40), Spelt]


class Attribute(StrEnum):
    FIGHTING = "fighting"
    ACQUIRING = "acquiring"
    SCIENTIFIC = "scientific"
    EMPATHY = "empathy"
    REPAIRING = "repairing"


class Archetype(StrEnum):
    WARRIOR = "warrior"
    ROGUE = "rogue"
    TECHNICIAN = "technician"


class Gifts(NamedTuple):
    hit_points: int
    specialities: tuple[Attribute, ...]
    """One of these gets +1."""


GIFTS = {
    Archetype.WARRIOR: Gifts(8, (Attribute.FIGHTING,)),
    Archetype.ROGUE: Gifts(6, (Attribute.ACQUIRING, Attribute.EMPATHY)),
    Archetype.TECHNICIAN: Gifts(4, (Attribute.SCIENTIFIC, Attribute.REPAIRING)),
}


@dataclass(frozen=True)
class Attributes:
    """As they are added to a roll, with the archetype's bonus and any advances counted in."""

    fighting: Score = 0
    acquiring: Score = 0
    scientific: Score = 0
    empathy: Score = 0
    repairing: Score = 0

    def __getitem__(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score

    def raised(self, attribute: Attribute) -> "Attributes":
        return replace(self, **{attribute.value: self[attribute] + 1})


@dataclass(frozen=True, kw_only=True)
class Sheet:
    __pydantic_config__ = {"extra": "forbid"}  # It holds for the tables inside too.
    name: Annotated[str, Field(strict=True, min_length=1, max_length=80)]
    archetype: Annotated[Archetype, Spelt]
    speciality: Annotated[Attribute, Spelt]
    method: Annotated[Literal["rolled", "pool"], Spelt] = "rolled"
    hit_points: Count
    """When he is unhurt."""
    wounds: Count = 0
    healing: Annotated[int, Field(strict=True, ge=0, le=HEALING_PER_HIT_POINT - 1)] = 0
    """How far the next hit point has come back."""
    weapon: Listed = FISTS
    armour: Listed = NO_ARMOUR
    luck: Annotated[int, Field(strict=True, ge=-1, le=1)] = 1
    """1 gives a re-roll for each level, 0 is a machine's, and -1 is bad luck."""
    luck_spent: Count = 0
    sentient: StrictBool = True
    power: Annotated[Power, Spelt] | None = None
    power_failed: StrictBool = False
    adventures: Annotated[int, Field(strict=True, ge=0, le=MOST_ADVENTURES)] = 0
    advances: Annotated[tuple[Listed, ...], Field(max_length=333)] = ()
    """What each level's point went on: an attribute, or hit points."""
    attributes: Attributes = field(default_factory=Attributes)

    @property
    def level(self) -> int:
        return 1 + self.adventures // ADVENTURES_PER_LEVEL

    @property
    def points_to_spend(self) -> int:
        return self.level - 1 - len(self.advances)

    @property
    def health(self) -> int:
        """The hit points that he has now."""
        return self.hit_points - self.wounds

    @property
    def luck_left(self) -> int:
        return self.level - self.luck_spent if self.luck > 0 else 0

    @property
    def bad_luck_due(self) -> bool:
        return self.luck < 0 and not self.luck_spent

    def with_health(self, health: int) -> "Sheet":
        """Days of rest count only towards wounds that he had at the time."""
        wounds = max(0, self.hit_points - health)
        return replace(self, wounds=wounds, healing=self.healing if wounds and self.wounds else 0)

    def faults(self) -> list[str]:
        return [*self._making_faults(), *self._level_faults(), *self._kit_faults(), *self._state_faults()]

    def _making_faults(self) -> Iterator[str]:
        gifts = GIFTS[self.archetype]
        if self.speciality not in gifts.specialities:
            yield f"speciality: a {self.archetype}'s +1 goes on {' or '.join(gifts.specialities)}"
        made = {it: self.attributes[it] - (it is self.speciality) - self.advances.count(it) for it in Attribute}
        for attribute, score in made.items():
            if not LOWEST <= score <= HIGHEST:
                yield (
                    f"attributes.{attribute}: it must start from {LOWEST} to +{HIGHEST}, "
                    f"and is {score:+} without the archetype's bonus and advances"
                )
        if self.method == "pool" and sum(made.values()) != POOL:
            yield f"attributes: the pool is {POOL} points, and these take {sum(made.values())}"
        if self.method == "pool" and sum(score < 0 for score in made.values()) > 1:
            yield "attributes: with the pool, only one may drop to -1"
        if self.hit_points != (due := gifts.hit_points + self.advances.count(HIT_POINTS)):
            yield f"hit_points: a {self.archetype} with these advances has {due}, not {self.hit_points}"

    def _level_faults(self) -> Iterator[str]:
        for advance in dict.fromkeys(self.advances):
            if advance not in (*Attribute, HIT_POINTS):
                yield f"advances: {advance!r} is neither an attribute nor {HIT_POINTS!r}"
        if self.points_to_spend < 0:
            yield (
                f"advances: each takes {ADVENTURES_PER_LEVEL} adventures, "
                f"so {self.adventures} earn {self.level - 1}, not {len(self.advances)}"
            )

    def _kit_faults(self) -> Iterator[str]:
        if self.weapon not in WEAPONS:
            yield f"weapon: {self.weapon!r} is not one of {', '.join(WEAPONS)}"
        if self.armour not in ARMOUR:
            yield f"armour: {self.armour!r} is not one of {', '.join(ARMOUR)}"
        if self.power and self.attributes.empathy < LEAST_EMPATHY:
            yield f"power: a psychic needs an Empathy of +{LEAST_EMPATHY} or more"
        if self.power and not self.sentient:
            yield "power: only the sentient can be psychic"

    def _state_faults(self) -> Iterator[str]:
        if self.health < DEAD:
            yield f"wounds: {self.hit_points - DEAD} are fatal, and no more are counted"
        if self.luck_spent > (most := self.level if self.luck > 0 else -self.luck):
            yield f"luck_spent: only {most} can be spent in a session"
        if self.power_failed and not self.power:
            yield "power_failed: the character has no power"


def _from_pool(dice: Dice) -> dict[str, int]:
    scores = dict.fromkeys(map(str, Attribute), 0)
    if dice.below(2):
        scores[dice.pick(list(scores))] = LOWEST
    while sum(scores.values()) < POOL:
        scores[dice.pick([name for name, score in scores.items() if 0 <= score < HIGHEST])] += 1
    return scores


def random_sheet(dice: Dice) -> Sheet:
    """A new character, made by either method, with a light or medium weapon and armour."""
    archetype, pooled = dice.pick(list(Archetype)), dice.below(2)
    speciality = dice.pick(GIFTS[archetype].specialities)
    scores = _from_pool(dice) if pooled else {str(it): ATTRIBUTE_DIE[dice.die() - 1] for it in Attribute}
    attributes = Attributes(**scores).raised(speciality)
    return Sheet(
        name=f"{dice.pick(_NAMES)} {dice.pick(_SURNAMES)}",
        archetype=archetype,
        speciality=speciality,
        method="pool" if pooled else "rolled",
        hit_points=GIFTS[archetype].hit_points,
        weapon=dice.pick(("pistol", "submachine gun", "crossbow", "sword", "club", "knife")),
        armour=dice.pick((NO_ARMOUR, "leather", "ballistic cloth")),
        power=dice.pick(list(Power)) if attributes.empathy >= LEAST_EMPATHY and dice.below(2) else None,
        attributes=attributes,
    )
