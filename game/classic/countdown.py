"""The self-destruct, which leaves the crew some turns to reach the boats."""

from game.classic.events import CountdownBegan, CountdownTicked, ShipBlewUp
from game.classic.log import enter, log_of
from game.classic.options import options_of
from game.decisions import Order, SelfDestruct
from game.events import SelfDestructed
from game.pieces import CrewId
from game.rules.orders import Plan
from game.rules.whole_turn import living_with_order, lose_all_hands
from game.turn import Turn


def refusal(plan: Plan, crew: CrewId, order: Order) -> str | None:
    if isinstance(order.action, SelfDestruct) and log_of(plan.view).countdown is not None:
        return "the self-destruct is already counting down"
    return None


def run(turn: Turn) -> None:
    left = log_of(turn).countdown
    if left is not None:
        left -= 1
        turn.tell(CountdownTicked(left))
    elif volunteers := living_with_order(turn, SelfDestruct):
        left = options_of(turn.level).countdown
        turn.tell(CountdownBegan(volunteers[0], left) if left else SelfDestructed(volunteers[0]))
    if left == 0:
        blow_up(turn)
    elif left:
        enter(turn, countdown=left)


def blow_up(turn: Turn) -> None:
    turn.tell(ShipBlewUp(tuple(turn.crew)))
    lose_all_hands(turn)
    enter(turn, countdown=None, blown_up=True, seated={})
