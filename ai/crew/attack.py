"""A crew member's best attack, with bare hands or with one weapon."""

from math import inf
from typing import NamedTuple

from ai.crew.arsenal import Arm
from ai.crew.briefing import Briefing, Hand
from ai.crew.danger import Danger
from game.model.level import Hits
from game.pieces import AreaId, Number
from game.rules.strikes import Strike, crew_caught


class Attack(NamedTuple):
    score: float
    strike: Strike


def best_punch(briefing: Briefing, danger: Danger, hand: Hand, safe: list[AreaId], floor: float) -> Attack | None:
    """His best punch from one of `safe`, if any scores more than `floor`."""
    if not hand.fights or not hand.stats.dice:
        return None
    blow, caution = briefing.appraiser.dice_to_kill(hand.stats.dice), briefing.weights.caution * briefing.foresight
    best = None
    for area in hand.fights:
        if safe is hand.reach or area in safe:
            helping, risk = briefing.help_in(area), caution * hand.eaten[danger[area]]
            urgency = 1 + briefing.weights.rescue if area in briefing.posted else 1.0
            for outlook, numbers in briefing.targets[area].items():
                score = blow[outlook][helping] * urgency - risk
                if score > floor:
                    floor, best = score, (area, numbers[0])
    return Attack(floor, Strike(hand.crew, None, best[0], best[0], best[1])) if best else None


def best_shot(
    briefing: Briefing, danger: Danger, hand: Hand, arm: Arm, safe: list[AreaId], floor: float
) -> Attack | None:
    """His best use of `arm` from one of `safe`, if any scores more than `floor`."""
    weights = briefing.weights
    caution, lesson = weights.caution * briefing.foresight * (1 + weights.precious * arm.worth), 0.0
    if arm.untried and arm.kind not in briefing.tested:
        lesson = weights.curiosity * arm.handiness * briefing.foresight
    best = None
    for target, stand in _firing_positions(briefing, danger, hand, arm, safe).items():
        gain, number = _aim(briefing, arm, target)
        if target in briefing.posted:
            gain *= 1 + weights.rescue
        score = gain + lesson - caution * hand.eaten[danger[stand]]
        if score > floor:
            strike = Strike(hand.crew, arm.kind, stand, target, number)
            if not arm.stats.on_crew or _spares_mates(briefing, strike):
                floor, best = score, strike
    return Attack(floor, best) if best else None


def _firing_positions(
    briefing: Briefing, danger: Danger, hand: Hand, arm: Arm, safe: list[AreaId]
) -> dict[AreaId, AreaId]:
    """For each area worth aiming at, the safest place from which he can."""
    worthwhile, in_reach = briefing.worth_aiming_at(arm), briefing.ranges[arm.kind]
    positions: dict[AreaId, AreaId] = {}
    restricted = briefing.restrictions
    for stand in safe:
        for target in in_reach[stand]:
            if target in worthwhile and (target not in positions or danger[stand] < danger[positions[target]]):
                if arm.stats.on_crew and crew_caught(
                    briefing.view, Strike(hand.crew, arm.kind, stand, target, None), {hand.crew: stand}
                ):
                    continue
                if not restricted or briefing.may_aim(hand.crew, stand, target):
                    positions[target] = stand
    return positions


def _aim(briefing: Briefing, arm: Arm, target: AreaId) -> tuple[float, Number | None]:
    """The gain from aiming at `target`, and the monster to pick there if the weapon hits only one."""
    blow, total = arm.blow, 0.0
    best, number = -inf, None
    for area in briefing.level.ship.section[target] if arm.stats.hits is Hits.SECTION else (target,):
        if area not in briefing.targets:
            continue
        # Two untried kinds in one area would reveal neither.
        if arm.untried and briefing.tests.get(area, arm.kind) != arm.kind:
            return -inf, None
        helping = briefing.help_in(area)
        for outlook, numbers in briefing.targets[area].items():
            gains = blow[outlook]
            total += gains[0] * len(numbers)
            if gains[helping] > best:
                best, number = gains[helping], numbers[0]
    if arm.stats.hits is Hits.ONE:
        return best, number
    return (max(total, best) if blow.kill_dice else total), None


def _spares_mates(briefing: Briefing, strike: Strike) -> bool:
    """Whether nobody is posted in the blast, and everyone who waits can still keep out of it."""
    view, section = briefing.view, briefing.level.ship.section[strike.target]
    if crew_caught(view, strike, {crew: area for area in section for crew in briefing.posted.get(area, ())}):
        return False
    return all(
        any(area not in section for area in briefing.clear_of_blasts(mate))
        or not crew_caught(view, strike, {mate.crew: strike.target})
        for mate in briefing.waiting.values()
        if (mate.area in section or mate.area in briefing.blasts) and mate.crew != strike.crew
    )
