"""What a player may regret in a legal draft of orders."""

from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from game.decisions import STAND_STILL, Orders, SelfDestruct
from game.drafts import action_options
from game.forecast.arms import fires_empty, may_help, sensed_chits
from game.forecast.odds import PlanOdds, exposed_crew
from game.model.words import listing, percent
from game.pieces import CrewId
from game.rules.crew_moves import by_speed, claims_in
from game.rules.hits import untried_by_area
from game.rules.orders import Plan, wields
from game.rules.rulebook import rulebook_of
from game.rules.strikes import monster_hits, strikes
from game.view import View


class Risk(StrEnum):
    SELF_DESTRUCT = "self_destruct"
    FRIENDLY_FIRE = "friendly_fire"
    HARMFUL_WEAPON = "harmful_weapon"
    EMPTY_WEAPON = "empty_weapon"
    MIXED_WEAPONS = "mixed_weapons"
    CONTESTED_GRAB = "contested_grab"
    IDLE = "idle"


class Caution(NamedTuple):
    risk: Risk
    text: str
    crew: tuple[CrewId, ...]
    """Whose orders it concerns."""


def cautions(view: View, draft: Orders, odds: PlanOdds | None = None, own: Collection[CrewId] = ()) -> list[Caution]:
    """The gravest first. Until the draft's `odds` are known, friendly fire is warned of without figures.

    A player who names his `own` crew is not told of anyone else's idleness.
    """
    checks = (_harmful_weapons, _empty_weapons, _mixed_weapons, _contested_grabs)
    graver = (*_self_destruct(view, draft), *_friendly_fire(view, draft, odds))
    return [*graver, *(caution for check in checks for caution in check(view, draft)), *_idle(view, draft, own)]


def _self_destruct(view: View, draft: Orders) -> Iterator[Caution]:
    for crew, order in draft.orders.items():
        if isinstance(order.action, SelfDestruct):
            text = f"{view.name(crew)} sets off the self-destruct, which nobody aboard survives."
            if countdown := rulebook_of(view.level).countdown:
                text += f" The ship blows up at the end of turn {view.turn + countdown}."
            yield Caution(Risk.SELF_DESTRUCT, text, (crew,))


def _friendly_fire(view: View, draft: Orders, odds: PlanOdds | None) -> Iterator[Caution]:
    if odds is None:
        if exposed := exposed_crew(view, draft):
            text = f"Friendly fire may catch {listing(map(view.name, exposed))}."
            yield Caution(Risk.FRIENDLY_FIRE, text, tuple(exposed))
        return
    for aim in ("kill", "stun"):
        if caught := {crew: chance for crew, its in odds.crew.items() if (chance := getattr(its, aim))}:
            names = listing(f"{view.name(crew)} ({percent(chance)})" for crew, chance in caught.items())
            yield Caution(Risk.FRIENDLY_FIRE, f"Friendly fire may {aim} {names}.", tuple(caught))


def _harmful_weapons(view: View, draft: Orders) -> Iterator[Caution]:
    for strike in strikes(view, draft.orders):
        if strike.weapon and (effect := view.known.get(strike.weapon)) and effect.harmful:
            name = view.level.weapons[strike.weapon].name
            text = f"{view.name(strike.crew)} uses the {name}, which is known to help a monster: it {effect.meaning}."
            yield Caution(Risk.HARMFUL_WEAPON, text, (strike.crew,))
        elif strike.weapon and (chits := sensed_chits(view, strike.weapon)) and all(it.harmful for it in chits):
            name = view.level.weapons[strike.weapon].name
            text = f"{view.name(strike.crew)} uses the {name}, which was sensed to help the monsters."
            yield Caution(Risk.HARMFUL_WEAPON, text, (strike.crew,))


def _empty_weapons(view: View, draft: Orders) -> Iterator[Caution]:
    plan = Plan(view, draft)
    for crew, order in draft.orders.items():
        if fires_empty(plan, crew, order) and (kind := wields(view, crew, order)):
            text = f"{view.name(crew)}'s {view.level.weapons[kind].name} is empty: he will reload it, and hit nothing."
            yield Caution(Risk.EMPTY_WEAPON, text, (crew,))


def _mixed_weapons(view: View, draft: Orders) -> Iterator[Caution]:
    hits = monster_hits(view, strikes(view, draft.orders))
    for area, kinds in untried_by_area(view, hits).items():
        if len(kinds) > 1:
            users = (hit.by for hit in hits if hit.weapon in kinds and view.monsters[hit.monster].area == area)
            names = listing(view.level.weapons[kind].name for kind in kinds)
            text = f"The untried {names} meet in {view.level.ship.name(area)}, so nothing is learnt there."
            yield Caution(Risk.MIXED_WEAPONS, text, tuple(dict.fromkeys(user for user in users if user)))


def _contested_grabs(view: View, draft: Orders) -> Iterator[Caution]:
    plan = Plan(view, draft)
    for (_, kind), rivals in claims_in(view, draft.orders).items():
        left = plan.within_grasp(rivals[0]).count(kind)
        if len(rivals) > left:
            unserved = by_speed(view, rivals)
            while len(unserved[0]) <= left:
                left -= len(unserved.pop(0))
            losers = listing(view.name(crew) for tied in unserved for crew in tied)
            names, end = listing(map(view.name, rivals)), "a die decides" if left else f"{losers} will miss"
            text = f"{names} grab for the {view.level.weapons[kind].name}, and there are too few: {end}."
            yield Caution(Risk.CONTESTED_GRAB, text, tuple(rivals))


def _idle(view: View, draft: Orders, own: Collection[CrewId]) -> Iterator[Caution]:
    plan = Plan(view, draft)

    def could_attack(crew: CrewId) -> bool:
        order = draft.orders.get(crew, STAND_STILL)
        for action in [] if order.action else action_options(plan, crew, order):
            armed = replace(order, action=action)
            for hit in monster_hits(view, strikes(view, {crew: armed})):
                if not hit.weapon or (may_help(view, hit.weapon) and not fires_empty(plan, crew, armed)):
                    return True
        return False

    if idle := [crew for crew in view.awake_crew() if (crew in own or not own) and could_attack(crew)]:
        yield Caution(Risk.IDLE, f"{listing(map(view.name, idle))} could attack, but will not.", tuple(idle))
