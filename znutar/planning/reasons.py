"""Why a suggested order makes sense, in one line."""

from ai.effects import possible_chits
from game.decisions import Activate, Order, Orders, SelfDestruct
from game.forecast.threats import threats
from game.model.effects import SHRINK, STUN
from game.model.words import listing
from game.pieces import CrewId
from game.rules.orders import stands_in, wields
from game.rules.strikes import monster_hits, strikes
from game.view import View
from znutar.text.wording import counted

_MOST_NAMED = 2


def reason(view: View, draft: Orders, crew: CrewId) -> str:
    order = draft.orders[crew]
    if isinstance(order.action, SelfDestruct):
        return "The fight is lost, and a draw is better than a defeat"
    if isinstance(order.action, Activate):
        return "The monsters are near enough to walk into the fence"
    if strikes(view, {crew: order}):
        return _for_attack(view, draft, crew)
    if order.action:
        return "It does more good this turn than any attack within reach"
    return _for_hands(view, draft, crew) or _for_move(view, crew, order)


def _for_attack(view: View, draft: Orders, crew: CrewId) -> str:
    hits = monster_hits(view, strikes(view, draft.orders))
    own = [hit for hit in hits if hit.by == crew]
    if not own:
        return "It hits nothing now that the plan has changed"
    weapon, first = own[0].weapon, view.monsters[own[0].monster]
    victim = counted(len(own), "monster") + " at once" if own[1:] else first.name
    if weapon and weapon not in view.known:
        chits = possible_chits(view, weapon)
        return f"To learn what it does: {sum(chit.helpful for chit in chits)} of {len(chits)} chits are good"
    effect = view.known.get(weapon or "")
    if effect and effect.kind is STUN:
        return f"To stun {victim}, so that there is less to fear next turn"
    if effect and effect.kind is SHRINK:
        return f"To shrink {victim}, which needs no roll"
    if own[1:]:
        return f"It hits {victim}"
    if mates := [view.name(hit.by) for hit in hits if hit.monster == first.number and hit.by and hit.by != crew]:
        team = listing(mates) if len(mates) <= _MOST_NAMED else f"{len(mates)} others"
        return f"To kill it with {team}"
    return f"To kill it before it can {'bite' if view.level.stages[first.stage].dice else 'hatch'}"


def _for_hands(view: View, draft: Orders, crew: CrewId) -> str:
    order, member = draft.orders[crew], view.crew[crew]
    if order.drop and member.weapon:
        name, kind = view.level.weapons[member.weapon.kind].name, member.weapon.kind
        takers = (who for who, its in draft.orders.items() if its.grab == kind and view.crew[who].area == member.area)
        taker = next(takers, None)
        return f"{view.name(taker)} gains more from the {name}" if taker else f"The {name} does no good"
    if order.grab:
        name, effect = view.level.weapons[order.grab].name, view.known.get(order.grab)
        if effect and effect.harmful:
            return f"The {name} helps the monsters, and a grab switches it off"
        return f"The {name} is {'known to work' if effect else 'worth trying'} next turn"
    return ""


def _for_move(view: View, crew: CrewId, order: Order) -> str:
    start, end, menace = view.crew[crew].area, stands_in(view, crew, order), threats(view)
    useful = (it.kind for it in view.floor.get(end, ()) if it.kind not in view.known or view.known[it.kind].helpful)
    kind = next(useful, None)
    if kind and end != start and view.level.crew[crew].has_hands and kind != wields(view, crew, order):
        return f"To grab the {view.level.weapons[kind].name} there next turn"
    if menace[end] < menace[start]:
        return "Fewer monsters can reach him there" if menace[end] else "To get out of the monsters' reach"
    gap = view.level.ship.distance_to_nearest(monster.area for monster in view.monsters.values())
    if gap.get(end, 0) < gap.get(start, 0):
        return "To be near enough to attack next turn"
    return "No attack in reach is worth its risk"
