"""The crew roll one after another, and each may push. Nothing on the board changes until all have rolled."""

from game.engine.working_state import WorkingState
from game.model.tagged import Tagged
from game.modules.stress import events, state
from game.modules.stress.actions import StressCommand, StressHelp
from game.modules.stress.results import carry_out
from game.modules.stress.roll_terms import Task, task_of
from game.modules.stress.settings import settings_of
from game.pieces import CrewId, Side
from game.rules import crew_attacks
from game.rules.rulebook import NO_OR_YES
from game.tabletop.stress import rolls
from game.tabletop.stress.rolls import Outcome, PoolRoll
from game.view import DiceGroup, ModuleState, Question

PUSH = "push"


class StressRollsUnderWay(ModuleState, Tagged, frozen=True, tag="stress_round"):
    """The roll that may be pushed, and the outcomes of the crew who came before."""

    roll: PoolRoll
    crew: dict[CrewId, Outcome]


def dice_groups(roll: PoolRoll) -> tuple[DiceGroup, ...]:
    every = (
        DiceGroup(roll.base, "base"),
        DiceGroup(roll.stress_dice, "stress", True),
        DiceGroup(roll.against, "against"),
    )
    return tuple(group for group in every if group.faces)


def begin(game: WorkingState) -> None:
    _roll_on(game, {})


def resume(game: WorkingState, question: Question, choice: str) -> None:
    crew, so_far = question.crew, question.fight
    assert crew and isinstance(so_far, StressRollsUnderWay)
    task, roll, outcomes = task_of(game, crew), so_far.roll, dict(so_far.crew)
    assert task
    if choice == "yes":
        roll = rolls.push(roll, game.dice)
        state.add_stress(game, crew, 1)
        game.tell(events.StressPushed(crew, task.skill, roll))
        if _offer_push(game, crew, task, roll, outcomes):
            return
    outcomes[crew] = _settle(game, crew, task, roll)
    _roll_on(game, outcomes)


def _roll_on(game: WorkingState, outcomes: dict[CrewId, Outcome]) -> None:
    for crew in game.orders:
        if crew in outcomes or (task := task_of(game, crew)) is None:
            continue
        if task.strike:
            crew_attacks.announce(game, task.strike)
        if task.helpers:
            game.tell(events.StressHelped(crew, task.helpers))
        roll = rolls.throw(task.check, game.dice)
        game.tell(events.StressRolled(crew, task.skill, roll))
        if _offer_push(game, crew, task, roll, outcomes):
            return
        outcomes[crew] = _settle(game, crew, task, roll)
    _report_idle_hands(game, outcomes)
    carry_out(game, outcomes)


def _offer_push(game: WorkingState, crew: CrewId, task: Task, roll: PoolRoll, outcomes: dict[CrewId, Outcome]) -> bool:
    for_stunts = task.strike is not None and settings_of(game.level).push_hits
    if not (roll.may_push and roll.push_could_win and (for_stunts or not roll.sixes)):
        return False
    state = "succeeds" if roll.sixes else "fails"
    prompt = f"{game.name(crew)} {state} at {task.skill.label}. Push it, and go to stress {roll.stress + 1}?"
    game.question = Question(
        PUSH, Side.CREW, prompt, NO_OR_YES, crew, StressRollsUnderWay(roll, outcomes), dice_groups(roll)
    )
    return True


def _settle(game: WorkingState, crew: CrewId, task: Task, roll: PoolRoll) -> Outcome:
    outcome = rolls.settle(roll, game.dice)
    if outcome.panic_roll:
        game.tell(events.StressPanicRolled(crew, outcome.panic_roll))
    if task.strike and not outcome.success:
        game.tell(events.StressMissed(crew))
    return outcome


def _report_idle_hands(game: WorkingState, outcomes: dict[CrewId, Outcome]) -> None:
    for crew, order in game.orders.items():
        if isinstance(order.action, StressHelp):
            task = task_of(game, order.action.crew)
            if task is None or crew not in task.helpers:
                game.tell(events.StressInVain(crew))
        elif isinstance(order.action, StressCommand) and crew not in outcomes:
            game.tell(events.StressInVain(crew))
