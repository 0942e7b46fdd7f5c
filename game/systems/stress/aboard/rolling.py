"""The crew roll one after another, and each may push. Nothing on the board changes until all have rolled."""

from game.pieces import CrewId, Side
from game.rulebook import NO_OR_YES
from game.rules import volley
from game.systems.stress import rolls
from game.systems.stress.aboard import events, nerves
from game.systems.stress.aboard.actions import StressCommand, StressHelp
from game.systems.stress.aboard.numbers import numbers_of
from game.systems.stress.aboard.results import carry_out
from game.systems.stress.aboard.tasks import Task, task_of
from game.systems.stress.rolls import Outcome, Roll
from game.turn import Turn
from game.values import Tagged
from game.view import Handful, Question, Section

PUSH = "push"


class StressRound(Section, Tagged, frozen=True):
    """The roll that may be pushed, and the outcomes of the crew who came before."""

    roll: Roll
    crew: dict[CrewId, Outcome]


def handfuls(roll: Roll) -> tuple[Handful, ...]:
    every = Handful(roll.base, "base"), Handful(roll.stress_dice, "stress", True), Handful(roll.against, "against")
    return tuple(handful for handful in every if handful.faces)


def begin(turn: Turn) -> None:
    _roll_on(turn, {})


def resume(turn: Turn, question: Question, choice: str) -> None:
    crew, so_far = question.crew, question.fight
    assert crew and isinstance(so_far, StressRound)
    task, roll, outcomes = task_of(turn, crew), so_far.roll, dict(so_far.crew)
    assert task
    if choice == "yes":
        roll = rolls.push(roll, turn.dice)
        nerves.add_stress(turn, crew, 1)
        turn.tell(events.StressPushed(crew, task.skill, roll))
        if _offer_push(turn, crew, task, roll, outcomes):
            return
    outcomes[crew] = _settle(turn, crew, task, roll)
    _roll_on(turn, outcomes)


def _roll_on(turn: Turn, outcomes: dict[CrewId, Outcome]) -> None:
    for crew in turn.orders:
        if crew in outcomes or (task := task_of(turn, crew)) is None:
            continue
        if task.strike:
            volley.announce(turn, task.strike)
        if task.helpers:
            turn.tell(events.StressHelped(crew, task.helpers))
        roll = rolls.throw(task.check, turn.dice)
        turn.tell(events.StressRolled(crew, task.skill, roll))
        if _offer_push(turn, crew, task, roll, outcomes):
            return
        outcomes[crew] = _settle(turn, crew, task, roll)
    _report_idle_hands(turn, outcomes)
    carry_out(turn, outcomes)


def _offer_push(turn: Turn, crew: CrewId, task: Task, roll: Roll, outcomes: dict[CrewId, Outcome]) -> bool:
    for_stunts = task.strike is not None and numbers_of(turn.level).push_hits
    if not (roll.may_push and roll.push_could_win and (for_stunts or not roll.sixes)):
        return False
    state = "succeeds" if roll.sixes else "fails"
    prompt = f"{turn.name(crew)} {state} at {task.skill.label}. Push it, and go to stress {roll.stress + 1}?"
    turn.question = Question(PUSH, Side.CREW, prompt, NO_OR_YES, crew, StressRound(roll, outcomes), handfuls(roll))
    return True


def _settle(turn: Turn, crew: CrewId, task: Task, roll: Roll) -> Outcome:
    outcome = rolls.settle(roll, turn.dice)
    if outcome.panic_roll:
        turn.tell(events.StressPanicRolled(crew, outcome.panic_roll))
    if task.strike and not outcome.success:
        turn.tell(events.StressMissed(crew))
    return outcome


def _report_idle_hands(turn: Turn, outcomes: dict[CrewId, Outcome]) -> None:
    for crew, order in turn.orders.items():
        if isinstance(order.action, StressHelp):
            task = task_of(turn, order.action.crew)
            if task is None or crew not in task.helpers:
                turn.tell(events.StressInVain(crew))
        elif isinstance(order.action, StressCommand) and crew not in outcomes:
            turn.tell(events.StressInVain(crew))
