"""Playing the `rogue` system: its luck, med kits and powers."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from ai.modules.rogue.odds import RogueOdds
from ai.tactics import Tactics
from game.decisions import STAND_STILL, Order, Orders, Punch, Use
from game.model.effects import FRAGMENTS, NO_EFFECT, Effect
from game.modules.rogue import roll_terms
from game.modules.rogue.actions import RULES, RogueBlast, RogueFetch, RogueHeal, RogueSense, RogueSuggest
from game.modules.rogue.events import Purpose
from game.modules.rogue.roll_sequence import RogueRollsUnderWay
from game.modules.rogue.settings import sheets_of
from game.modules.rogue.state import Omen, condition, health, kits, monster_health, state_of
from game.pieces import ADULT, BABY, CrewId, Monster, WeaponId
from game.rules.orders import Plan, stands_in, wields
from game.tabletop.rogue.psionics import Power
from game.tabletop.rogue.rolls import chance
from game.view import Question, View

_FAIR_CHANCE = {Purpose.DEFEND: 0.25, Purpose.DODGE: 0.1}
"""The least chance for which luck is spent, where that is not `_GOOD_CHANCE`."""
_GOOD_CHANCE = 0.55
_PUSHES_FROM = 5
"""The hit points at which a psychic can spare one."""
_SUPPOSED = {Omen.HARMS: Effect(FRAGMENTS), Omen.NEITHER: NO_EFFECT}


Ideas: TypeAlias = Iterator[Order]
"""Orders that may be better than the one he has, the best first. They need not be legal."""


def _in_sight(view: View, crew: CrewId, order: Order) -> list[Monster]:
    return view.monsters_in(view.level.ship.sight[stands_in(view, crew, order)])


def _blast(plan: Plan, crew: CrewId, order: Order) -> Ideas:
    """Finish off the wounded first."""
    view = plan.view
    for monster in sorted(_in_sight(view, crew, order), key=lambda monster: monster_health(view, monster)):
        yield replace(order, action=RogueBlast(monster.number))


def _suggest(plan: Plan, crew: CrewId, order: Order) -> Ideas:
    """Send away an Adult that is among the crew, unless they are busy killing it."""
    view = plan.view
    crewed = {stands_in(view, mate, plan.orders.get(mate, STAND_STILL)) for mate in view.crew}
    marked = {getattr(other.action, "monster", None) for other in plan.orders.values() if other is not order}
    for monster in _in_sight(view, crew, order):
        if monster.stage is ADULT and monster.area in crewed and monster.number not in marked:
            yield replace(order, action=RogueSuggest(monster.number))


def _sense(plan: Plan, crew: CrewId, order: Order) -> Ideas:
    yield replace(order, action=RogueSense())


def _worth(view: View, weapon: WeaponId) -> int:
    """2 if it is known to hurt monsters, 1 if it may, and 0 if not. Only a plain weapon is worth fetching."""
    stats, effect = view.level.weapons[weapon], view.known.get(weapon)
    omen = Omen.of(effect) if effect else state_of(view).weapons.get(weapon)
    return 0 if stats.is_fence or stats.on_crew else 1 if omen is None else 2 * (omen is Omen.HELPS)


def _fetch(plan: Plan, crew: CrewId, order: Order) -> Ideas:
    view, held = plan.view, wields(plan.view, crew, order)
    to_beat = _worth(view, held) if held else 0
    lying = [(piece.kind, area) for area, pieces in view.floor.items() for piece in pieces]
    for weapon, area in sorted(lying, key=lambda found: -_worth(view, found[0])):
        if _worth(view, weapon) > to_beat:
            yield replace(order, action=RogueFetch(weapon, area))


_POWERS: dict[Power | None, Callable[[Plan, CrewId, Order], Ideas]] = {
    Power.BLAST: _blast,
    Power.SUGGESTION: _suggest,
    Power.PSYCHOMETRY: _sense,
    Power.TELEKINESIS: _fetch,
}


def _heal(plan: Plan, crew: CrewId, order: Order) -> Ideas:
    """Go to the fallen, unless something big stands over them. Other wounds are dressed in passing."""
    view, here = plan.view, stands_in(plan.view, crew, order)
    tended = {other.action.crew for other in plan.orders.values() if isinstance(other.action, RogueHeal)}
    hurt = [mate for mate in view.crew if condition(view, mate).wounds and mate not in tended]
    for mate in sorted(hurt, key=lambda mate: health(view, mate)):
        area = view.crew[mate].area
        if health(view, mate) <= 0 and area not in plan.stops and plan.path(crew, area):
            yield replace(order, move=None if area == view.crew[crew].area else area, action=RogueHeal(mate))
        elif not order.action and stands_in(view, mate, plan.orders.get(mate, STAND_STILL)) == here:
            yield replace(order, action=RogueHeal(mate))


def _ideas(plan: Plan, crew: CrewId, order: Order) -> Ideas:
    view = plan.view
    if kits(view, crew) > 0 and chance(roll_terms.heal(view, crew)) > 0.5:
        yield from _heal(plan, crew, order)
    use = _POWERS.get(sheets_of(view.level)[crew].power)
    if use and (not condition(view, crew).power_failed or health(view, crew) >= _PUSHES_FROM):
        yield from use(plan, crew, order)


class RogueTactics(Tactics):
    odds = RogueOdds

    def answer(self, view: View, question: Question) -> str | None:
        """Luck is scarce, so keep it for a roll that matters and is likely to come off."""
        under_way = question.fight
        if not isinstance(under_way, RogueRollsUnderWay):
            return None
        attempt = under_way.attempts[0]
        minor_foe = attempt.monster is not None and view.monsters[attempt.monster].stage not in (BABY, ADULT)
        wanted = _GOOD_CHANCE if minor_foe else _FAIR_CHANCE.get(attempt.purpose, _GOOD_CHANCE)
        return "yes" if under_way.roll.second_chance >= wanted else "no"

    def supposing(self, view: View) -> View:
        bad = {kind: _SUPPOSED[omen] for kind, omen in state_of(view).weapons.items() if omen in _SUPPOSED}
        return replace(view, known=bad | view.known) if bad else view

    def last_orders(self, view: View, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        """A talent takes the place of a punch or of nothing. Only Psychometry comes before using a weapon."""
        plan = Plan(view, Orders(dict(draft.orders)))
        for who in crew:
            order = plan.orders.get(who, STAND_STILL)
            senses = sheets_of(view.level)[who].power is Power.PSYCHOMETRY
            if order.action is None or isinstance(order.action, Punch | Use if senses else Punch):
                for idea in _ideas(plan, who, order):
                    if idea.action and not RULES[type(idea.action)].refusal(plan, who, idea, idea.action):
                        plan.orders[who] = idea
                        break
        return Orders(plan.orders)
