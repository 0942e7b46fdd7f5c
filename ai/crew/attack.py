"""A crew member's best attack, with bare hands or with one weapon."""

from collections.abc import Collection
from math import inf

from msgspec import Struct

from ai.crew.danger import Danger
from ai.crew.planner import PendingCrew, Planner
from ai.crew.weapon_ratings import RatedWeapon
from game.model.level import Hits
from game.pieces import AreaId, Number
from game.rules.strikes import Strike, crew_caught

_ONE, _SECTION = Hits.ONE, Hits.SECTION  # Looking up an enum's member is slow.


class ScoredStrike(Struct, frozen=True):
    score: float
    strike: Strike


def best_punch(
    planner: Planner, danger: Danger, pending: PendingCrew, safe: Collection[AreaId], floor: float
) -> ScoredStrike | None:
    """His best punch from one of `safe`, if any scores more than `floor`."""
    if not pending.fights or not pending.stats.dice:
        return None
    gains_of, eaten, weights = planner.attack_values.dice_to_kill(pending.stats.dice), pending.eaten, planner.weights
    caution, rescue = weights.caution * planner.foresight, 1 + weights.rescue
    help_from, backing, posted, targets = planner.help_from, planner.backing, planner.posted, planner.targets
    best = None
    for area in pending.fights if safe is pending.reach else filter(safe.__contains__, pending.fights):
        helping, risk = help_from[backing[area]], caution * eaten[danger[area]]
        urgency = rescue if area in posted else 1.0
        for survivor, numbers in targets[area].items():
            score = gains_of[survivor][helping] * urgency - risk
            if score > floor:
                floor, best = score, (area, numbers[0])
    return ScoredStrike(floor, Strike(pending.crew, None, best[0], best[0], best[1])) if best else None


def best_shot(
    planner: Planner, danger: Danger, pending: PendingCrew, rated: RatedWeapon, safe: Collection[AreaId], floor: float
) -> ScoredStrike | None:
    """His best use of `rated` from one of `safe`, if any scores more than `floor`."""
    weights = planner.weights
    caution, lesson = weights.caution * planner.foresight * (1 + weights.precious * rated.worth), 0.0
    if rated.untried and rated.kind not in planner.tested:
        lesson = weights.curiosity * rated.worth * planner.foresight
    best, eaten, posted = None, pending.eaten, planner.posted
    for target, stand in _firing_positions(planner, danger, pending, rated, safe).items():
        gain, number = _aim(planner, rated, target)
        if target in posted:
            gain *= 1 + weights.rescue
        score = gain + lesson - caution * eaten[danger[stand]]
        if score > floor:
            strike = Strike(pending.crew, rated.kind, stand, target, number)
            if not rated.stats.on_crew or _spares_mates(planner, strike):
                floor, best = score, strike
    return ScoredStrike(floor, best) if best else None


def _firing_positions(
    planner: Planner, danger: Danger, pending: PendingCrew, rated: RatedWeapon, safe: Collection[AreaId]
) -> dict[AreaId, AreaId]:
    """For each area worth aiming at, the safest place from which he can."""
    is_worthwhile, in_reach = planner.worth_aiming_at(rated).__contains__, planner.ranges[rated.kind]
    positions: dict[AreaId, AreaId] = {}
    is_free = not rated.stats.on_crew and not planner.restrictions
    for stand in safe:
        for target in filter(is_worthwhile, in_reach[stand]):
            is_safer = target not in positions or danger[stand] < danger[positions[target]]
            if is_safer and (is_free or _may_fire(planner, Strike(pending.crew, rated.kind, stand, target, None))):
                positions[target] = stand
    return positions


def _may_fire(planner: Planner, strike: Strike) -> bool:
    """Whether he stands clear of his own blast, and the rule modules allow the shot."""
    if crew_caught(planner.view, strike, {strike.crew: strike.area}):
        return False
    return not planner.restrictions or planner.may_aim(strike.crew, strike.area, strike.target)


def _aim(planner: Planner, rated: RatedWeapon, target: AreaId) -> tuple[float, Number | None]:
    """The gain from aiming at `target`, and the monster to pick there if the weapon hits only one."""
    gains_of, hits, targets = rated.gains_of, rated.stats.hits, planner.targets
    total, best, number = 0.0, -inf, None
    for area in filter(targets.__contains__, planner.level.ship.section[target]) if hits is _SECTION else (target,):
        # Two untried kinds in one area would reveal neither.
        if rated.untried and planner.tests.get(area, rated.kind) != rated.kind:
            return -inf, None
        helping = planner.help_from[planner.backing[area]]
        for survivor, numbers in targets[area].items():
            gains = gains_of[survivor]
            total += gains[0] * len(numbers)
            if gains[helping] > best:
                best, number = gains[helping], numbers[0]
    if hits is _ONE:
        return best, number
    return (max(total, best) if gains_of.kill_dice else total), None


def _spares_mates(planner: Planner, strike: Strike) -> bool:
    """Whether nobody is posted in the blast, and everyone who waits can still keep out of it."""
    view, section = planner.view, planner.level.ship.section[strike.target]
    if crew_caught(view, strike, {crew: area for area in section for crew in planner.posted.get(area, ())}):
        return False
    return all(
        any(area not in section for area in planner.clear_of_blasts(mate))
        or not crew_caught(view, strike, {mate.crew: strike.target})
        for mate in planner.waiting.values()
        if (mate.area in section or mate.area in planner.blasts) and mate.crew != strike.crew
    )
