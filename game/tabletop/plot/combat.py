"""One blow, from the roll to hit to what it costs."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from game.chance import Dice
from game.tabletop.plot.rolls import BestDieRoll, beats


class Range(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"

    @property
    def difficulty(self) -> int:
        return {Range.SHORT: 3, Range.MEDIUM: 5, Range.LONG: 7}[self]


class Terms(Struct, frozen=True, omit_defaults=True):
    """All that is settled before a blow is rolled."""

    ability: int
    defence: int = 0
    """The dice that dodge or parry it."""
    difficulty: int = 0
    """Melee has none."""
    modifier: int = 0
    soak: int = 0
    """The victim's Con and armour."""

    def hits(self, attack: int, defence: int) -> bool:
        return beats(attack, max(defence, self.difficulty))

    def damage(self, attack: int, defence: int) -> int:
        """The defence roll comes off it, but the difficulty does not."""
        return max(0, attack + self.modifier - defence - self.soak) if self.hits(attack, defence) else 0


class Exchange(Struct, frozen=True):
    """A blow and the defence against it, as the dice lie."""

    terms: Terms
    attack: BestDieRoll
    defence: BestDieRoll

    @classmethod
    def of(cls, dice: Dice, terms: Terms) -> "Exchange":
        return cls(terms, BestDieRoll.of(dice, terms.ability), BestDieRoll.of(dice, terms.defence))

    @property
    def hit(self) -> bool:
        return self.terms.hits(self.attack.score, self.defence.score)

    @property
    def damage(self) -> int:
        return self.terms.damage(self.attack.score, self.defence.score)

    def attack_again(self, dice: Dice) -> "Exchange":
        return Exchange(self.terms, self.attack.again(dice), self.defence)

    def defend_again(self, dice: Dice) -> "Exchange":
        return Exchange(self.terms, self.attack, self.defence.again(dice))

    def last_gasp(self, dice: Dice, points: int) -> "Exchange":
        """A defender with `points` buys dice for as long as the blow would kill him: he has nothing to lose."""
        exchange = self
        while exchange.damage >= points and exchange.defence.affordable(points):
            exchange, points = exchange.defend_again(dice), points - 1
        return exchange


class Daze(Struct, frozen=True):
    """What stun damage did to its victim."""

    roll: BestDieRoll
    """His Con against the damage. He does not roll if he is knocked out."""
    rounds: int
    knocked_out: bool


def daze(dice: Dice, damage: int, stun_before: int, points: int, con: int) -> Daze:
    if stun_before + damage > points:
        return Daze(BestDieRoll(), 0, knocked_out=True)
    roll = BestDieRoll.of(dice, con)
    # He needed one more than the damage, so even a tie misses by one.
    return Daze(roll, 0 if roll.beats(damage) else damage + 1 - roll.score, knocked_out=False)


def initiative(dice: Dice, speeds: Sequence[int]) -> list[tuple[int, BestDieRoll]]:
    """Each fighter's place in `speeds` with his roll, first to act first. Chance settles a tie."""
    rolls = [(place, BestDieRoll.of(dice, speed)) for place, speed in enumerate(speeds)]
    return sorted(dice.shuffled(rolls), key=lambda entry: -entry[1].score)
