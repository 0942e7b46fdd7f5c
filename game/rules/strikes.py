"""The crew's attacks: what they may aim at, and what that hits (rule 5.3)."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from game.decisions import Order, Punch, Use
from game.model.level import Hits, Reach
from game.pieces import AreaId, CrewId, Number, WeaponId
from game.rules.hits import Hit
from game.rules.orders import ActionRule, ActionRules, Plan, stands_in, wields
from game.view import View


class Strike(NamedTuple):
    """One crew member's attack. Bare hands have no weapon; `monster` is given if only that one is hit."""

    crew: CrewId
    weapon: WeaponId | None
    area: AreaId
    target: AreaId
    monster: Number | None


def strikes(view: View, orders: Mapping[CrewId, Order]) -> list[Strike]:
    """The attacks in legal `orders`, if every grab succeeds."""
    found = []
    for crew, order in orders.items():
        action = order.action
        if isinstance(action, Punch):
            area = stands_in(view, crew, order)
            found.append(Strike(crew, None, area, area, action.monster))
        elif isinstance(action, Use):
            weapon, target = wields(view, crew, order), target_area(view, action)
            assert weapon and target
            only = action.monster if view.level.weapons[weapon].hits is Hits.ONE else None
            found.append(Strike(crew, weapon, stands_in(view, crew, order), target, only))
    return found


def monster_hits(view: View, volley: Iterable[Strike]) -> list[Hit]:
    hits = []
    for crew, weapon, _, target, monster in volley:
        if monster is not None:
            hits.append(Hit(monster, crew, weapon, 0 if weapon else view.level.crew[crew].dice))
        elif weapon:
            hits += [Hit(hit.number, crew, weapon) for hit in view.monsters_in(view.level.blast(weapon, target))]
    return hits


def crew_caught(view: View, strike: Strike, areas: Mapping[CrewId, AreaId]) -> list[CrewId]:
    """Who is hit by the weapon's `on_crew` (rule 6.4), when the crew stand in `areas`."""
    level = view.level
    stats = level.weapons[strike.weapon] if strike.weapon else None
    if stats is None or stats.on_crew is None:
        return []
    section = level.ship.section[strike.target]
    return [
        crew
        for crew, area in areas.items()
        if area in section and not any(trait in stats.spares for trait in level.crew[crew].traits)
    ]


def target_area(view: View, use: Use) -> AreaId | None:
    return use.area if use.monster is None else view.monsters[use.monster].area


def _punches(plan: Plan, crew: CrewId, order: Order) -> list[Punch]:
    return [Punch(monster.number) for monster in plan.view.monsters_in([stands_in(plan.view, crew, order)])]


def _punch_refusal(plan: Plan, crew: CrewId, order: Order, punch: Punch) -> str | None:
    view = plan.view
    monster, area = view.monsters.get(punch.monster), stands_in(view, crew, order)
    if monster is None:
        return f"there is no monster {punch.monster}"
    if monster.area != area:
        there, here = map(view.level.ship.name, (monster.area, area))
        return f"{monster.name} is in {there}, and bare hands reach only {view.name(crew)}'s own area, {here}"
    return None


def _uses(plan: Plan, crew: CrewId, order: Order) -> list[Use]:
    view = plan.view
    weapon = wields(view, crew, order)
    if weapon is None:
        return []
    areas = view.level.in_reach(weapon, stands_in(view, crew, order))
    if view.level.weapons[weapon].hits is Hits.ONE:
        return [Use(monster.number) for monster in view.monsters_in(areas)]
    return [Use(area=area) for area in areas]


_REACHES = {
    Reach.OWN: "reaches only its holder's own area",
    Reach.ADJACENT: "reaches only its holder's area and the linked ones",
    Reach.SIGHT: "reaches only what its holder can see",
}


def _use_refusal(plan: Plan, crew: CrewId, order: Order, use: Use) -> str | None:
    view, level = plan.view, plan.view.level
    weapon = wields(view, crew, order)
    if weapon is None:
        return f"{view.name(crew)} holds no weapon"
    stats = level.weapons[weapon]
    if stats.is_fence:
        return f"the {stats.name} cannot be aimed: activate it, or punch"
    if use.monster is not None and use.monster not in view.monsters:
        return f"there is no monster {use.monster}"
    if use.monster is None and stats.hits is Hits.ONE:
        return f"the {stats.name} hits one monster, so it must be aimed at one"
    target, area = target_area(view, use), stands_in(view, crew, order)
    if target is None or target not in level.ship.areas:
        return f"the {stats.name} must be aimed at an area of the ship"
    if target not in level.in_reach(weapon, area):
        there, here = map(level.ship.name, (target, area))
        return f"{there} is out of reach from {here}: the {stats.name} {_REACHES[stats.reach]}"
    return None


RULES: ActionRules = {Punch: ActionRule(_punches, _punch_refusal), Use: ActionRule(_uses, _use_refusal)}
