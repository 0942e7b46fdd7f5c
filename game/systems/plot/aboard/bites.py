"""The monsters bite: those they attack, and those who run from them."""

from typing import NamedTuple

from msgspec.structs import replace

from game.decisions import Attacks, Orders
from game.pieces import CrewId, Monster, Number
from game.rules import grabs
from game.rules.maul import attack_options, eat, packs
from game.systems.plot.aboard import asking, ledger, terms
from game.systems.plot.aboard.events import PlotBitten, PlotRanAway
from game.systems.plot.aboard.muster import muster_of
from game.systems.plot.combat import Exchange
from game.systems.plot.rolls import TOP_SCORE
from game.turn import Turn
from game.values import Tagged
from game.view import Question, Section, View


class Bite(NamedTuple):
    crew: CrewId
    biter: Number
    eater: Number | None
    """None for a parting bite at a runner, who always gets away."""


class PlotBiting(Section, Tagged, frozen=True):
    """Bites that wait on a re-roll. `exchange` is the first one's."""

    bites: tuple[Bite, ...]
    exchange: Exchange
    meals: dict[Number, CrewId]

    def loss(self, points: int, damage: int) -> int:
        return min(damage, points - (self.bites[0].eater is None))


def maul(turn: Turn, attacks: Attacks) -> None:
    hunts = packs(turn, attacks).items()
    _go_on(turn, tuple(Bite(crew, biter.number, pack[0].number) for crew, pack in hunts for biter in pack), {})


def pursuers(view: View) -> dict[CrewId, Monster]:
    """The monster that each crew member would have to run from: the fiercest in his area."""
    beasts, found = muster_of(view.level).numbers.monsters, dict[CrewId, Monster]()
    for number, prey in attack_options(view).items():
        monster = view.monsters[number]
        for crew in prey:
            if crew not in found or beasts[monster.stage].bite > beasts[found[crew].stage].bite:
                found[crew] = monster
    return found


def run_away(turn: Turn, draft: Orders) -> None:
    behind, before = pursuers(turn), dict(turn.crew)
    grabs.drop_grab_and_move(turn, draft)
    runners = [crew for crew in turn.crew if crew in behind and turn.crew[crew].area != before[crew].area]
    _go_on(turn, tuple(Bite(crew, behind[crew].number, None) for crew in runners), {})


def resume(turn: Turn, question: Question, choice: str) -> None:
    fight = question.fight
    assert isinstance(fight, PlotBiting)
    if choice == "yes":
        defence = asking.buy_die(turn, fight.bites[0].crew, fight.exchange.defence)
        fight = replace(fight, exchange=replace(fight.exchange, defence=defence))
        if _offer(turn, fight):
            return
    _go_on(turn, fight.bites[1:], _settle(turn, fight))


def _go_on(turn: Turn, bites: tuple[Bite, ...], meals: dict[Number, CrewId]) -> None:
    for place, bite in enumerate(bites):
        if bite.eater not in meals:
            blow = terms.bite(turn, turn.monsters[bite.biter].stage, bite.crew, running=bite.eater is None)
            fight = PlotBiting(bites[place:], Exchange.of(turn.dice, blow), meals)
            if _offer(turn, fight):
                return
            meals = _settle(turn, fight)
    eat(turn, meals)


def _offer(turn: Turn, fight: PlotBiting) -> bool:
    """Ask, if the best die that he could buy would leave him better off."""
    (crew, biter, eater), exchange = fight.bites[0], fight.exchange
    points = ledger.points(turn, crew)
    if turn.crew[crew].stun or not exchange.defence.affordable(points):
        return False
    loss = fight.loss(points, exchange.damage)
    if 1 + exchange.terms.damage(exchange.attack.score, TOP_SCORE) >= loss:
        return False
    name = turn.monsters[biter].name
    plight = f"{name} bites {turn.name(crew)} for {loss}{', which is fatal' if loss >= points else ''}."
    dice = asking.handful(exchange.attack, name), asking.handful(exchange.defence, "Defence" if eater else "Run")
    asking.offer(turn, crew, plight, fight, *dice)
    return True


def _settle(turn: Turn, fight: PlotBiting) -> dict[Number, CrewId]:
    """Take the damage, and return the meals so far."""
    crew, biter, eater = fight.bites[0]
    points = ledger.points(turn, crew)
    ledger.set_points(turn, crew, left := points - fight.loss(points, fight.exchange.damage))
    turn.tell((PlotBitten if eater else PlotRanAway)(crew, turn.monsters[biter], fight.exchange, left))
    return fight.meals | {eater: crew} if eater and not left else fight.meals
