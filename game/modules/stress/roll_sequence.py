"""The crew roll one after another, and each may push. Nothing on the board changes until all have rolled."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.decisions import Activate, SelfDestruct
from game.engine.events import CrewMoved, Woke
from game.engine.working_state import WorkingState
from game.model.tagged import Tagged
from game.modules.stress import crew_attacks, events, panics, state
from game.modules.stress.actions import StressCommand, StressHelp, StressSneak, StressTreat, held_by_panic
from game.modules.stress.roll_terms import Task, reloads, task_of
from game.modules.stress.settings import settings_of
from game.pieces import CrewId, Side
from game.rules import stun
from game.rules.crew_attacks import announce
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
            announce(game, task.strike)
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


def carry_out(game: WorkingState, outcomes: Mapping[CrewId, Outcome]) -> None:
    """What the rolls come to: first the attacks, then the other actions, and last the panics."""
    state.update(game, busy=tuple(outcomes))
    for crew in game.orders:
        if reloads(game, crew) and (weapon := game.crew[crew].weapon):
            state.set_empty(game, weapon, False)
            game.tell(events.StressReloaded(crew, weapon.kind))
    crew_attacks.resolve(game, outcomes)
    for crew, outcome in outcomes.items():
        if crew in game.crew:
            (_succeed if outcome.success else _fail)(game, crew)
    panics.break_out(game, {crew: outcome.panic_roll for crew, outcome in outcomes.items() if outcome.panic_roll})


def _succeed(game: WorkingState, crew: CrewId) -> None:
    match game.orders[crew].action:
        case StressSneak(area=area):
            member = game.crew[crew]
            game.crew[crew] = replace(member, area=area)
            game.tell(events.StressSneaked(crew))
            game.tell(CrewMoved(crew, (member.area, area)))
        case StressCommand(crew=mate) if mate in game.crew and state.condition(game, mate).panic:
            game.tell(events.StressCommanded(mate, crew))
            if held_by_panic(game, mate):
                _wake(game, mate)
            state.set_panic(game, mate, None)
            state.add_stress(game, mate, -settings_of(game.level).command_relief)
        case StressTreat(crew=mate) if mate in game.crew and game.crew[mate].stun:
            game.tell(events.StressTreated(mate, crew))
            _wake(game, mate)


def _wake(game: WorkingState, crew: CrewId) -> None:
    stun.stun_crew(game, crew, 0)
    game.tell(Woke(crew=(crew,)))


def _fail(game: WorkingState, crew: CrewId) -> None:
    match action := game.orders[crew].action:
        case Activate() | SelfDestruct():
            # The standard phases come later, and carry out whatever is still ordered.
            game.orders[crew] = replace(game.orders[crew], action=None)
            game.tell(
                events.StressFenceFumbled(crew) if isinstance(action, Activate) else events.StressCodeFumbled(crew)
            )
        case StressSneak():
            game.tell(events.StressSpotted(crew))
        case StressCommand() | StressTreat():
            game.tell(events.StressInVain(crew))
