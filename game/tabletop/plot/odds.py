"""Exact chances. The tables are cached and shared, so callers must not change them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import fsum
from typing import NamedTuple, TypeAlias

from game.arithmetic import power
from game.tabletop.plot.combat import Exchange, Terms
from game.tabletop.plot.rolls import ROLL_UP, TOP_SCORE, beats, most_rerolls

Spread: TypeAlias = Mapping[int, float]
"""The chance of each value."""


class CheckOdds(NamedTuple):
    success: float
    fumble: float


def mixed(parts: Iterable[tuple[float, Spread]]) -> Spread:
    total: defaultdict[int, float] = defaultdict(float)
    for weight, spread in parts:
        for value, chance in spread.items():
            total[value] += weight * chance
    return dict(total)


def mean(spread: Spread) -> float:
    return fsum(value * chance for value, chance in spread.items())


def _at_most(score: int) -> float:
    """For one die."""
    return score / 6 if score <= ROLL_UP else min(1.0, (6 * ROLL_UP + score - ROLL_UP) / 36)


@cache
def scores(ability: int) -> Spread:
    if not ability:
        return {0: 1.0}
    return {
        score: power(_at_most(score), ability) - power(_at_most(score - 1), ability)
        for score in range(1, TOP_SCORE + 1)
    }


@lru_cache(maxsize=4096)
def check(ability: int, difficulty: int = 0, rerolls: int = 0, against: int = 0) -> CheckOdds:
    """For a roll that must beat both `difficulty` and the best of `against` dice, with re-rolls while it fails."""
    dice = ability + min(rerolls, most_rerolls(ability))
    success = fsum(
        chance * (1 - power(_at_most(max(1, difficulty, rival)), dice)) for rival, chance in scores(against).items()
    )
    return CheckOdds(success, 1 / 6**dice if dice else 0.0)


@lru_cache(maxsize=4096)
def damage(terms: Terms, rerolls: int = 0) -> Spread:
    """The attacker buys up to `rerolls` dice, one at a time, for as long as he misses."""
    bought = min(rerolls, most_rerolls(terms.ability))
    return mixed(
        (chance * other, {terms.damage(attack, defence): 1.0})
        for defence, other in scores(terms.defence).items()
        for attack, chance in _final_scores(terms.ability, max(defence, terms.difficulty), bought).items()
    )


def _final_scores(ability: int, difficulty: int, rerolls: int) -> Spread:
    spread = scores(ability)
    for _ in range(rerolls):
        spread = mixed(
            (chance, {score: 1.0} if beats(score, difficulty) else scores(1)) for score, chance in spread.items()
        )
    return spread


@lru_cache(maxsize=16384)
def points_left(terms: Terms, points: int, last_gasp: bool = False) -> Spread:
    """What one blow leaves of `points`. With `last_gasp` the victim defends as in `Exchange.last_gasp`."""
    if not (last_gasp and points):
        return mixed((chance, {max(0, points - dealt): 1.0}) for dealt, chance in damage(terms).items())
    return mixed(
        (chance, _defended(terms, attack, terms.defence, points, most_rerolls(terms.defence)))
        for attack, chance in scores(terms.ability).items()
    )


@lru_cache(maxsize=65536)
def _defended(terms: Terms, attack: int, dice: int, points: int, rerolls: int) -> Spread:
    def after(defence: int) -> Spread:
        left = points - terms.damage(attack, defence)
        if left <= 0 and rerolls and points > 1:
            return _defended(terms, attack, 1, points - 1, rerolls - 1)
        return {max(0, left): 1.0}

    return mixed((chance, after(defence)) for defence, chance in scores(dice).items())


def points_after(blows: Sequence[Terms], points: int, last_gasp: bool = False) -> Spread:
    spread: Spread = {points: 1.0}
    for terms in blows:
        spread = mixed((chance, points_left(terms, left, last_gasp)) for left, chance in spread.items())
    return spread


@lru_cache(maxsize=16384)
def dazed(terms: Terms, points: int, con: int) -> float:
    """The chance that one stunning blow puts a fresh victim out of action."""
    return fsum(
        chance * (1.0 if dealt > points else 1 - check(con, dealt).success)
        for dealt, chance in damage(terms).items()
        if dealt
    )


def gain(exchange: Exchange) -> float:
    """The damage that one re-rolled attack die adds, on average."""
    terms, defence = exchange.terms, exchange.defence.score
    return fsum(chance * terms.damage(face, defence) for face, chance in scores(1).items()) - exchange.damage


def saving(exchange: Exchange) -> float:
    """The damage that one re-rolled defence die takes off, on average."""
    terms, attack = exchange.terms, exchange.attack.score
    return exchange.damage - fsum(chance * terms.damage(attack, face) for face, chance in scores(1).items())
