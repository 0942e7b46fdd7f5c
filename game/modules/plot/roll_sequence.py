"""The offer of a re-roll, made once the dice are on the table."""

from game.engine.working_state import WorkingState
from game.modules.plot import state
from game.modules.plot.events import PlotRerolled
from game.pieces import CrewId, Side
from game.rules.rulebook import NO_OR_YES
from game.tabletop.plot.rolls import BestDieRoll
from game.view import DiceGroup, ModuleState, Question


def dice_group(roll: BestDieRoll, label: str) -> DiceGroup:
    """The dice that count. Those bought with plot points look different."""
    return DiceGroup(roll.rerolls[-1] if roll.rerolls else roll.faces, label, special=bool(roll.rerolls))


def offer(game: WorkingState, crew: CrewId, situation: str, fight: ModuleState, *dice: DiceGroup) -> None:
    prompt = f"{situation} Spend 1 of {state.points(game, crew)} plot points on one new die? It replaces the old roll."
    shown = tuple(thrown for thrown in dice if thrown.faces)
    game.question = Question(state.REROLL, Side.CREW, prompt, NO_OR_YES, crew, fight, shown)


def buy_die(game: WorkingState, crew: CrewId, roll: BestDieRoll) -> BestDieRoll:
    roll = roll.again(game.dice)
    game.tell(PlotRerolled(crew, roll, state.pay(game, crew, -1)))
    return roll
