"""The odds of a draft, and the monsters' reach. It works from a View, and rolls nothing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from game.decisions import STAND_STILL, Attacks, Growth, Order, Orders
from game.effects import FRAGMENTS, GROW, KILL, NO_EFFECT, STUN, Effect, EffectKind
from game.odds import Outlook as Outlook
from game.odds import chance_to_reach
from game.pieces import CrewId, Number, WeaponId
from game.rulebook import rulebook_of
from game.rules import grabs, growth, hits, maul
from game.rules.orders import Plan, stands_in
from game.rules.strikes import monster_hits, strikes
from game.rules.volley import dice_on_crew
from game.ship import AreaId
from game.turn import Turn
from game.view import View

_MAX_TIE_OUTCOMES = 64


class Contest(NamedTuple):
    """More grabs than pieces. `losers` are too slow; `unlucky` of those who are `tied` go without as well."""

    weapon: WeaponId
    rivals: list[CrewId]
    losers: list[CrewId]
    tied: list[CrewId]
    unlucky: int


def contests(view: View, draft: Orders) -> Iterator[Contest]:
    plan = Plan(view, draft)
    for (_, kind), rivals in grabs.claims_in(view, draft.orders).items():
        left = plan.within_grasp(rivals[0]).count(kind)
        if len(rivals) > left:
            groups = grabs.by_speed(view, rivals)
            while len(groups[0]) <= left:
                left -= len(groups.pop(0))
            yield Contest(
                kind, rivals, [crew for group in groups[1:] for crew in group], groups[0], len(groups[0]) - left
            )


def grab_outcomes(view: View, draft: Orders) -> list[dict[CrewId, Order]]:
    """The orders as they may stand after the grabs, each as likely as the next."""
    losers = [
        [
            (*contest.losers, *unlucky)
            for unlucky in islice(combinations(contest.tied, contest.unlucky), _MAX_TIE_OUTCOMES)
        ]
        for contest in contests(view, draft)
        if any(draft.orders[crew].action for crew in contest.rivals)
    ]
    return [
        draft.orders | {crew: grabs.after_missed_grab(view, crew, draft.orders[crew]) for some in lost for crew in some}
        for lost in islice(product(*losers), _MAX_TIE_OUTCOMES)
    ]


def outlooks(view: View, draft: Orders) -> dict[Number, Outlook]:
    """The chances for each monster that a legal draft hits. An untried weapon may hold any unseen chit.

    They are exact, but for two corners: untried weapons in other areas are taken not to use up the last free
    counter of a stage, and only the first 64 outcomes of tied grabs are counted.
    """
    if own_way := rulebook_of(view.level).outlooks:
        return own_way(view, draft)
    outcomes = grab_outcomes(view, draft)
    found: dict[Number, Outlook] = {}
    for orders in outcomes:
        for chance, number, outlook in volley_cases(view, monster_hits(view, strikes(view, orders))):
            sums = zip(found.get(number, Outlook()), outlook, strict=True)
            found[number] = Outlook(*(so_far + chance * part / len(outcomes) for so_far, part in sums))
    return found


def volley_cases(view: View, volley: Sequence[hits.Hit]) -> Iterator[tuple[float, Number, Outlook]]:
    """Each monster's outlook under each chit that the untried weapons may hold, with the chance of that chit."""
    untried = hits.untried_by_area(view, volley)
    placed = [(view.monsters[hit.monster].area, hit) for hit in volley]
    plain = {(area, hit.weapon): view.known.get(hit.weapon, NO_EFFECT) for area, hit in placed if hit.weapon}
    for number, outlook in _outcome(view, volley, plain).items():
        if view.monsters[number].area not in untried:
            yield 1.0, number, outlook
    for area, kinds in untried.items():
        chits: Sequence[Effect] = (view.level.cup if len(kinds) > 1 else view.unseen_chits()) or [NO_EFFECT]
        alike = [other for other in untried if other == area or (len(kinds) == 1 and untried[other] == kinds)]
        for chit, count in Counter(chits).items():
            effects = plain | {(other, kind): chit for other in alike for kind in kinds}
            for number, outlook in _outcome(view, volley, effects).items():
                if view.monsters[number].area == area:
                    yield count / len(chits), number, outlook


def _outcome(view: View, volley: Sequence[hits.Hit], effects: hits.Effects) -> dict[Number, Outlook]:
    turn = Turn.rehearse(view)
    gathered = hits.gather(turn, volley, effects)
    hits.grow(turn, gathered)
    hits.shrink(turn, gathered)
    found = {}
    for number in dict.fromkeys(hit.monster for hit in volley):
        if number not in turn.monsters:
            found[number] = Outlook(kill=1.0)
            continue
        con = view.level.stages[turn.monsters[number].stage].con
        blows = {kind: on[number] for kind, on in gathered.blows.items() if number in on}
        kill, stun = (chance_to_reach(blows[kind].dice, con) if kind in blows else 0.0 for kind in (KILL, STUN))
        lives = 1 - kill
        found[number] = Outlook(
            kill, lives * stun * (FRAGMENTS not in blows), lives * (GROW in blows or FRAGMENTS in blows)
        )
    return found


def maul_odds(view: View, draft: Attacks) -> dict[CrewId, float]:
    """Each victim's chance of being killed."""
    if own_way := rulebook_of(view.level).maul_odds:
        return own_way(view, draft)
    level = view.level
    return {
        victim: chance_to_reach(
            sum(level.stages[monster.stage].dice for monster in pack), maul.need_to_kill(level, victim)
        )
        for victim, pack in maul.packs(view, draft).items()
    }


def dangers(view: View, draft: Orders) -> dict[EffectKind, dict[CrewId, float]]:
    """Each crew member's chance of being killed, and of being stunned, by the draft's own fuel and gas."""
    if own_way := rulebook_of(view.level).dangers:
        return own_way(view, draft)
    areas = {crew: stands_in(view, crew, draft.orders.get(crew, STAND_STILL)) for crew in view.crew}
    return {
        aim: {crew: chance_to_reach(count, view.level.crew[crew].con) for crew, count in dice.items()}
        for aim, dice in dice_on_crew(view, strikes(view, draft.orders), areas).items()
    }


def threats(view: View) -> Mapping[AreaId, int]:
    """The most dice, or bites, that could be brought to each area next turn, after the growth that is worst for it.

    It is an upper bound: crew who stand nearer may draw some of them off.
    """
    worst: Counter[AreaId] = Counter()
    fenced, apart = view.fenced(), rulebook_of(view.level).bites_apart
    for stage in growth.growth_options(view):
        dice: Counter[AreaId] = Counter()
        for monster in growth.after_growth(view, Growth(stage)).monsters.values():
            stats = view.level.stages[monster.stage]
            if not monster.stun:
                reach = view.level.ship.walks(monster.area, stats.move, fenced)
                dice.update(dict.fromkeys(reach, min(stats.dice, 1) if apart else stats.dice))
        worst |= dice
    return worst
