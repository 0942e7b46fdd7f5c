"""The self-destruct, which leaves the crew some turns to reach the boats."""

from game.decisions import Order, SelfDestruct
from game.engine.events import SelfDestructed
from game.engine.working_state import WorkingState
from game.modules.classic.events import CountdownBegan, CountdownTicked, ShipBlewUp
from game.modules.classic.settings import settings_of
from game.modules.classic.state import state_of, update
from game.pieces import CrewId
from game.rules.orders import Plan
from game.rules.whole_turn import kill_all_crew, living_with_order


def refusal(plan: Plan, crew: CrewId, order: Order) -> str | None:
    if isinstance(order.action, SelfDestruct) and state_of(plan.view).countdown is not None:
        return "the self-destruct is already counting down"
    return None


def run(game: WorkingState) -> None:
    left = state_of(game).countdown
    if left is not None:
        left -= 1
        game.tell(CountdownTicked(left))
    elif volunteers := living_with_order(game, SelfDestruct):
        left = settings_of(game.level).countdown
        game.tell(CountdownBegan(volunteers[0], left) if left else SelfDestructed(volunteers[0]))
    if left == 0:
        blow_up(game)
    elif left:
        update(game, countdown=left)


def blow_up(game: WorkingState) -> None:
    game.tell(ShipBlewUp(tuple(game.crew)))
    kill_all_crew(game)
    update(game, countdown=None, blown_up=True, seated={})
