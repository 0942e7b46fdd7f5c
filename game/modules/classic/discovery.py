"""The boxed game's opening: who is set up first, and how somebody walks in on the monsters before turn 1."""

from dataclasses import replace

from game.decisions import Order, Orders, Punch
from game.engine.phases import Automatic, Choice
from game.engine.working_state import WorkingState
from game.modules.classic.events import Discovered
from game.modules.classic.settings import settings_of
from game.pieces import AreaId, CrewId, Side
from game.rules.crew_moves import drop_grab_and_move
from game.rules.orders import Plan, stands_in
from game.rules.outbreak import open_areas, spread_from
from game.rules.rulebook import Rulebook
from game.view import Infestation, View

PHASE = "discovery"


def amend_crew_first(rulebook: Rulebook) -> None:
    """The crew deploy first, and the monsters then take any connected areas without crew."""
    position = rulebook.level.position
    if position.monsters is not None:
        return
    outbreak = [Automatic(name="open_ship", run=_open_ship), rulebook.find("outbreak")]
    if position.crew is None:
        rulebook.replace("outbreak")
        rulebook.replace("deployment", rulebook.find("deployment"), *outbreak)
    else:
        rulebook.replace("outbreak", *outbreak)


def _open_ship(game: WorkingState) -> None:
    """Any area is an origin, unless the crew have it so hemmed in that the monsters would have to double up."""
    assert game.infestation
    mix, free = game.infestation.mix, open_areas(game)
    room = {area: len(spread_from(game.level.ship, [area], free)) for area in free}
    enough = min(sum(mix.values()), max(room.values()))
    game.infestation = Infestation(mix, tuple(area for area in free if room[area] >= enough))


def amend(rulebook: Rulebook) -> None:
    orders = rulebook.find("orders")
    assert isinstance(orders, Choice)
    rulebook.restrictions.append(_refusal)
    rulebook.replace(
        "ready",
        Choice(name=PHASE, side=Side.CREW, decision=Orders, faults=orders.faults, run=_walk_in),
        replace(rulebook.find("volley"), name="discovery_volley"),  # The level's own dice system rolls the punches.
        Automatic(name="alarm", run=lambda game: game.orders.clear()),
        rulebook.find("ready"),
    )


def finds(plan: Plan, crew: CrewId) -> list[AreaId]:
    """The monsters' areas that he can walk into."""
    infested, start = plan.view.monsters_by_area(), plan.view.crew[crew].area
    return [area for area in plan.walks(crew) if area in infested and area != start]


def discoverers(view: View, orders: dict[CrewId, Order]) -> list[CrewId]:
    aboard = (crew for crew in orders if crew in view.crew)
    return [crew for crew in aboard if stands_in(view, crew, orders[crew]) != view.crew[crew].area]


def _refusal(plan: Plan, crew: CrewId, order: Order) -> str | None:
    view = plan.view
    if view.phase != PHASE:
        return None
    if order.grab or order.drop:
        return "nobody grabs or drops anything until the monsters are discovered"
    if order.action and not isinstance(order.action, Punch):
        return "whoever discovers the monsters can only fight them bare-handed"
    area = stands_in(view, crew, order)
    moves = area != view.crew[crew].area
    if not moves and not order.action:
        return None
    if not moves or not view.monsters_in([area]):
        return f"to discover the monsters, {view.name(crew)} must move into an area that has some"
    limit = settings_of(view.level).discovery
    if sum(other != crew for other in discoverers(view, plan.orders)) >= limit:
        return f"only {limit} of the crew can discover the monsters"
    return None


def completed(view: View, draft: Orders) -> Orders:
    """If nobody volunteers, the mildest monsters in reach are found by the toughest who can get to them."""
    if discoverers(view, draft.orders):
        return draft
    plan, level = Plan(view, draft), view.level

    def peril(find: tuple[CrewId, AreaId]) -> tuple[int, int]:
        crew, area = find
        return sum(level.stages[monster.stage].dice for monster in view.monsters_in([area])), -level.crew[crew].con

    safest = min(((crew, area) for crew in view.awake_crew() for area in finds(plan, crew)), key=peril, default=None)
    return draft.with_order(safest[0], Order(move=safest[1])) if safest else draft


def _walk_in(game: WorkingState, draft: Orders) -> None:
    draft = completed(game, draft)
    walkers = discoverers(game, draft.orders)
    drop_grab_and_move(game, draft)
    for crew, member in game.crew.items():
        if crew in walkers:
            game.tell(Discovered(crew, member.area))
