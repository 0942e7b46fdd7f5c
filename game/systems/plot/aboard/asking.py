"""The offer of a re-roll, made once the dice are on the table."""

from game.pieces import CrewId, Side
from game.rulebook import NO_OR_YES
from game.systems.plot.aboard import ledger
from game.systems.plot.aboard.events import PlotRerolled
from game.systems.plot.rolls import Roll
from game.turn import Turn
from game.view import Handful, Question, Section


def handful(roll: Roll, label: str) -> Handful:
    """The dice that count. Those bought with plot points look different."""
    return Handful(roll.rerolls[-1] if roll.rerolls else roll.faces, label, special=bool(roll.rerolls))


def offer(turn: Turn, crew: CrewId, plight: str, fight: Section, *dice: Handful) -> None:
    prompt = f"{plight} Spend 1 of {ledger.points(turn, crew)} plot points on one new die? It replaces the old roll."
    shown = tuple(thrown for thrown in dice if thrown.faces)
    turn.question = Question(ledger.REROLL, Side.CREW, prompt, NO_OR_YES, crew, fight, shown)


def buy_die(turn: Turn, crew: CrewId, roll: Roll) -> Roll:
    roll = roll.again(turn.dice)
    turn.tell(PlotRerolled(crew, roll, ledger.pay(turn, crew, -1)))
    return roll
