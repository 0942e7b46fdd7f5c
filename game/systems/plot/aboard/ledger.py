"""The plot points that everyone has left, and what the crew make of the monsters."""

from msgspec.structs import replace

from game.pieces import CrewId, Monster, Number, Stage
from game.systems.plot.aboard.muster import muster_of
from game.systems.plot.aboard.numbers import UNMOVED, Sway
from game.systems.plot.reactions import Reaction
from game.turn import Turn
from game.values import Tagged
from game.view import Section, View

REROLL = "reroll"
_SECTION = "plot"


class PlotLedger(Section, Tagged, frozen=True):
    """Its tables are replaced, never changed."""

    crew: dict[CrewId, int] = {}
    """The points of those who have gained or lost any."""
    wounds: dict[Number, int] = {}
    """A monster keeps these as it grows or shrinks."""
    met: dict[CrewId, dict[Stage, Reaction]] = {}


_BLANK = PlotLedger()


def of(view: View) -> PlotLedger:
    found = view.sections.get(_SECTION)
    return found if isinstance(found, PlotLedger) else _BLANK


def points(view: View, crew: CrewId) -> int:
    return of(view).crew.get(crew, muster_of(view.level).hands[crew].sheet.points)


def monster_points(view: View, monster: Monster) -> int:
    """Old wounds never kill a monster that shrinks."""
    full = muster_of(view.level).numbers.monsters[monster.stage].points
    return max(1, full - of(view).wounds.get(monster.number, 0))


def set_points(turn: Turn, crew: CrewId, left: int) -> None:
    ledger = of(turn)
    turn.sections[_SECTION] = replace(ledger, crew=ledger.crew | {crew: left})


def pay(turn: Turn, crew: CrewId, change: int) -> int:
    """Give him points, or take any but his last. Returns what he has left."""
    set_points(turn, crew, left := max(1, points(turn, crew) + change))
    return left


def set_monster_points(turn: Turn, monster: Monster, left: int) -> None:
    ledger, full = of(turn), muster_of(turn.level).numbers.monsters[monster.stage].points
    wounds = {number: lost for number, lost in ledger.wounds.items() if number in turn.monsters}
    turn.sections[_SECTION] = replace(ledger, wounds=wounds | {monster.number: full - left})


def remember(turn: Turn, crew: CrewId, stage: Stage, reaction: Reaction) -> None:
    ledger = of(turn)
    turn.sections[_SECTION] = replace(ledger, met=ledger.met | {crew: ledger.met.get(crew, {}) | {stage: reaction}})


def sway(view: View, crew: CrewId, stage: Stage) -> Sway:
    reaction = of(view).met.get(crew, {}).get(stage)
    return muster_of(view.level).numbers.sway(reaction) if reaction else UNMOVED
