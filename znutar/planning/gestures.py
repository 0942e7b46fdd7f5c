"""Orders for several crew at a stroke: finish a monster, and fall back."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from game.decisions import STAND_STILL, Order, Orders, Punch, Use
from game.forecast.threats import threats
from game.model.effects import KILL, SHRINK
from game.pieces import AreaId, CrewId, Number
from game.rules.orders import Plan, stands_in, wields
from game.view import View
from userinput.errors import InputError
from znutar.planning import aiming
from znutar.planning.quick_odds import AS_GOOD_AS_DEAD, kill_chances


def finishers(view: View, draft: Orders, free: Sequence[CrewId], number: Number) -> dict[CrewId, Order]:
    """Orders for the nearest few of `free` who leave the monster as good as dead, or else for all who can reach it."""
    monster = view.monsters[number]

    def is_finished(more: dict[CrewId, Order]) -> bool:
        return kill_chances(view, draft.orders | more, [number])[number] >= AS_GOOD_AS_DEAD

    if is_finished({}):
        raise InputError(f"{monster.name} is as good as dead already: to send more, pick one of your crew first")
    # Nobody is called away from another fight while those who stand nearer would do.
    away = {crew: view.level.ship.distance[monster.area][view.crew[crew].area] for crew in free}
    given: dict[CrewId, Order] = {}
    for radius in sorted(set(away.values())):
        if is_finished(given := _fewest(view, draft, [crew for crew in free if away[crew] <= radius], number)):
            break
    if not given:
        raise InputError(f"nobody who is without an order can reach {monster.name}")
    return given


def _fewest(view: View, draft: Orders, free: Sequence[CrewId], number: Number) -> dict[CrewId, Order]:
    given: dict[CrewId, Order] = {}

    def chance(more: dict[CrewId, Order]) -> float:
        return kill_chances(view, draft.orders | given | more, [number])[number]

    def merit(offer: tuple[CrewId, Order]) -> tuple[bool, float, float]:
        """The least that is enough spares the strong for other fights. Until then, the most."""
        crew, order = offer
        odds, walk = chance({crew: order}), view.level.ship.distance[view.crew[crew].area][stands_in(view, *offer)]
        strength = view.level.crew[crew].dice / 1000  # One die alone may have no chance at all.
        return odds >= AS_GOOD_AS_DEAD, -odds if odds >= AS_GOOD_AS_DEAD else odds + strength, -walk

    while chance({}) < AS_GOOD_AS_DEAD:
        plan = Plan(view, Orders(draft.orders | given))
        offers = [(crew, order) for crew in free if crew not in given for order in _sure_attacks(plan, crew, number)]
        if not offers:
            break
        crew, order = max(offers, key=merit)
        given[crew] = order
    return given


def _sure_attacks(plan: Plan, crew: CrewId, number: Number) -> Iterator[Order]:
    """With fists, or a weapon that is known to kill and that spares the crew. A gamble is for the player to choose."""
    view, start = plan.view, plan.view.crew[crew].area
    for order in (STAND_STILL, *(Order(grab=kind) for kind in _unclaimed(plan, crew))):
        weapon = wields(view, crew, order)
        effect = view.known.get(weapon or "")
        if weapon and effect and effect.kind in (KILL, SHRINK) and not view.level.weapons[weapon].on_crew:
            with suppress(InputError):
                if isinstance((attack := aiming.attack_on(plan, crew, order, number)).action, Use):
                    yield attack
    area = view.monsters[number].area
    punch = Order(move=None if area == start else area, action=Punch(number))
    if view.level.crew[crew].dice and not aiming.refusal(plan, crew, punch):
        yield punch


def _unclaimed(plan: Plan, crew: CrewId) -> list[str]:
    view, lying = plan.view, plan.lying_by(crew) if plan.view.level.crew[crew].has_hands else []
    claimed = [order.grab for who, order in plan.orders.items() if view.crew[who].area == view.crew[crew].area]
    return [kind for kind in dict.fromkeys(lying) if lying.count(kind) > claimed.count(kind)]


def refuges(view: View, draft: Orders, crew: CrewId) -> list[AreaId]:
    """The areas in his reach, by a quick guess at their safety, with the safest first."""
    ship, menace = view.level.ship, threats(view)
    biters = (monster.area for monster in view.monsters.values() if view.level.stages[monster.stage].dice)
    gap, company = (
        ship.distance_to_nearest(biters),
        [stands_in(view, *it) for it in draft.orders.items() if it[0] != crew],
    )

    def peril(area: AreaId) -> tuple[int, int, int, bool]:
        is_dead_end = len(ship.neighbours[area]) == 1
        # Out of the monsters' reach, there is more to gain from company than from distance.
        return menace[area], -gap.get(area, 0) * bool(menace[area]), -company.count(area), is_dead_end

    return sorted(Plan(view, draft).walks(crew), key=peril)


def retreat_to(view: View, draft: Orders, crew: CrewId, area: AreaId) -> Order:
    """He still grabs what he meant to, and gives up his attack."""
    order = replace(draft.orders.get(crew, STAND_STILL), action=None)
    return aiming.moved(Plan(view, draft), crew, order, area)


def fallen_back(view: View, draft: Orders, crew: Sequence[CrewId]) -> dict[CrewId, Order]:
    given: dict[CrewId, Order] = {}
    for one in crew:
        so_far = Orders(draft.orders | given)
        given[one] = retreat_to(view, so_far, one, refuges(view, so_far, one)[0])
    return given
