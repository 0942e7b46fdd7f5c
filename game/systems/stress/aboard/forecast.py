"""The odds of a draft. A failure is taken to be pushed, unless its player's standing answer is never."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from math import fsum
from typing import NamedTuple

from game import forecast
from game.decisions import Orders
from game.effects import FRAGMENTS, GROW, KILL, NO_EFFECT, NONE, SHRINK, STUN, EffectKind
from game.odds import Outlook, chance_to_reach
from game.pieces import STAGES, CrewId, Number, WeaponId
from game.rules.hits import Hit
from game.rules.strikes import Strike, monster_hits
from game.rules.volley import dice_on_crew
from game.systems.stress import odds
from game.systems.stress.aboard.attack import astray
from game.systems.stress.aboard.numbers import numbers_of, sheets_of
from game.systems.stress.aboard.rolling import PUSH
from game.systems.stress.aboard.tasks import after_moving, quarry, task_of
from game.systems.stress.rolls import Check
from game.systems.stress.skills import Stunt
from game.thinning import thinned
from game.view import View


class _Shot(NamedTuple):
    strike: Strike
    sixes: tuple[float, ...]
    """The chance of each number of them."""


class _Beating(NamedTuple):
    """All that lands on one monster."""

    weapons: tuple[WeaponId, ...] = ()
    dice: int = 0
    floored: bool = False


def as_played(view: View, crew: CrewId, check: Check) -> Check:
    return check._replace(pushes=0) if view.standing_answer(PUSH, view.owners[crew]) == "no" else check


def _volleys(view: View, draft: Orders) -> Iterator[tuple[float, View, list[_Shot]]]:
    """One for each way that the grabs may go, with its chance."""
    cases = forecast.grab_outcomes(view, draft)
    for orders in cases:
        moved = after_moving(view, Orders(orders))
        tasks = {crew: task for crew in orders if (task := task_of(moved, crew))}
        shots = [
            _Shot(it.strike, odds.spread(as_played(view, crew, it.check))) for crew, it in tasks.items() if it.strike
        ]
        yield 1 / len(cases), moved, shots


def outlooks(view: View, draft: Orders) -> dict[Number, Outlook]:
    """Each monster is worked out by itself, so a mix of untried weapons counts only where they meet on it."""
    totals: dict[Number, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
    for share, moved, shots in _volleys(view, draft):
        for number in dict.fromkeys(hit.monster for hit in monster_hits(moved, [shot.strike for shot in shots])):
            for beating, chance in _beatings(moved, number, shots).items():
                for place, part in enumerate(_outlook(moved, number, beating)):
                    totals[number][place] += share * chance * part
    return {number: Outlook(*parts) for number, parts in totals.items()}


def _beatings(view: View, number: Number, shots: Sequence[_Shot]) -> Mapping[_Beating, float]:
    attacks = [blows for shot in shots if (blows := _blows(view, number, shot))]
    beatings: Mapping[_Beating, float] = {_Beating(): 1.0}
    together = cache(partial(_fewest_kinds, view))
    for place, blows in enumerate(attacks):
        after: dict[_Beating, float] = defaultdict(float)
        for old, chance in beatings.items():
            for new, its_chance in blows.items():
                weapons = together(old.weapons + new.weapons)
                after[_Beating(weapons, old.dice + new.dice, old.floored or new.floored)] += chance * its_chance
        beatings = thinned(after, place, len(attacks))
    return beatings


def _fewest_kinds(view: View, weapons: tuple[WeaponId, ...]) -> tuple[WeaponId, ...]:
    """One list for all the lists of weapons that do the same, since there are so many ways for some to hit."""
    first_with = {effect: kind for kind, effect in reversed(view.known.items())}
    known = Counter(view.known[kind] for kind in weapons if kind in view.known)
    most = {FRAGMENTS: 1, GROW: len(STAGES), SHRINK: len(STAGES), NONE: 0}
    alike = [first_with[it] for it, count in known.items() for _ in range(min(count, most.get(it.kind, count)))]
    untried = [kind for kind in weapons if kind not in view.known]
    if len(set(untried)) > 1:  # They mix, whichever they are.
        one, other, *_ = (kind for kind in view.level.weapons if kind not in view.known)
        untried = [one, *[other] * (len(untried) - 1)]
    return tuple(sorted(alike + untried))


def _blows(view: View, number: Number, shot: _Shot) -> dict[_Beating, float]:
    """What one attack may do to one monster. It is empty if the attack is aimed elsewhere."""
    hit = next((hit for hit in monster_hits(view, [shot.strike]) if hit.monster == number), None)
    if hit is None:
        return {}
    sheet, is_quarry = sheets_of(view.level)[shot.strike.crew], quarry(view, shot.strike) == view.monsters[number]
    effect = view.known.get(hit.weapon, NO_EFFECT) if hit.weapon else NO_EFFECT
    # A weapon that is known to kill only adds its dice to the fists'.
    weapons, own_dice = ((hit.weapon,), 0) if hit.weapon and effect.kind is not KILL else ((), hit.dice + effect.dice)
    blows: dict[_Beating, float] = defaultdict(float, {_Beating(): shot.sixes[0]})
    for spare, chance in enumerate(shot.sixes[1:]):
        stunts = sheet.stunts_for(spare * is_quarry)
        dice = own_dice + numbers_of(view.level).damage_dice * stunts.count(Stunt.DAMAGE)
        # Each die shows at least one, so more than the toughest Con change nothing.
        dice = min(dice, max(stage.con for stage in view.level.stages.values()))
        blows[_Beating(weapons, dice, Stunt.KNOCK_DOWN in stunts)] += chance
    return blows


def _outlook(view: View, number: Number, beating: _Beating) -> Outlook:
    hits = [Hit(number, None, None, beating.dice), *(Hit(number, None, weapon) for weapon in beating.weapons)]
    kill = stun = backfire = 0.0
    for chance, _, outlook in forecast.volley_cases(view, hits):
        kill, backfire = kill + chance * outlook.kill, backfire + chance * outlook.backfire
        # A monster that bursts is not there to be knocked down, and one that grows is counted as a backfire only.
        floored = max(1 - outlook.kill - outlook.backfire, outlook.stun)
        stun += chance * (floored if beating.floored else outlook.stun)
    return Outlook(kill, stun, backfire)


def dangers(view: View, draft: Orders) -> dict[EffectKind, dict[CrewId, float]]:
    found: dict[EffectKind, dict[CrewId, float]] = {KILL: {}, STUN: {}}
    for share, moved, shots in _volleys(view, draft):
        blasts = [shot for shot in shots if shot.strike.weapon and view.level.weapons[shot.strike.weapon].on_crew]
        for aim, chances in found.items():
            for crew in moved.crew if blasts else ():
                if chance := _danger(moved, blasts, aim, crew):
                    chances[crew] = chances.get(crew, 0.0) + share * chance
    return found


def _danger(view: View, blasts: Sequence[_Shot], aim: EffectKind, crew: CrewId) -> float:
    piles = {0: 1.0}
    for strike, sixes in blasts:
        before, piles = piles, defaultdict(float)
        for landed, chance in ((strike, 1 - sixes[0]), (astray(view, strike), sixes[0])):
            more = dice_on_crew(view, [landed], {crew: view.crew[crew].area})[aim][crew]
            for dice, its_chance in before.items():
                piles[dice + more] += chance * its_chance
    return fsum(chance * chance_to_reach(dice, view.level.crew[crew].con) for dice, chance in piles.items() if dice)
