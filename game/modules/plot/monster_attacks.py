"""The monsters bite: those they attack, and those who run from them."""

from typing import NamedTuple

from msgspec.structs import replace

from game.decisions import Attacks, Orders
from game.engine.working_state import WorkingState
from game.model.tagged import Tagged
from game.modules.plot import roll_terms, state
from game.modules.plot.events import PlotBitten, PlotRanAway
from game.modules.plot.settings import fighters_of
from game.pieces import CrewId, Monster, Number
from game.rules import crew_moves
from game.rules.monster_attacks import attack_options, eat, packs
from game.tabletop.plot.combat import Exchange
from game.tabletop.plot.rolls import TOP_SCORE
from game.view import ModuleState, Question, View


class Bite(NamedTuple):
    crew: CrewId
    biter: Number
    eater: Number | None
    """None for a parting bite at a runner, who always gets away."""


class PlotBiting(ModuleState, Tagged, frozen=True):
    """Bites that wait on a re-roll. `exchange` is the first one's."""

    bites: tuple[Bite, ...]
    exchange: Exchange
    meals: dict[Number, CrewId]

    def loss(self, points: int, damage: int) -> int:
        return min(damage, points - (self.bites[0].eater is None))


def attack(game: WorkingState, attacks: Attacks) -> None:
    hunts = packs(game, attacks).items()
    _go_on(game, tuple(Bite(crew, biter.number, pack[0].number) for crew, pack in hunts for biter in pack), {})


def pursuers(view: View) -> dict[CrewId, Monster]:
    """The monster that each crew member would have to run from: the fiercest in his area."""
    monster_sheets, found = fighters_of(view.level).settings.monsters, dict[CrewId, Monster]()
    for number, prey in attack_options(view).items():
        monster = view.monsters[number]
        for crew in prey:
            if crew not in found or monster_sheets[monster.stage].bite > monster_sheets[found[crew].stage].bite:
                found[crew] = monster
    return found


def run_away(game: WorkingState, draft: Orders) -> None:
    behind, before = pursuers(game), dict(game.crew)
    crew_moves.drop_grab_and_move(game, draft)
    runners = [crew for crew in game.crew if crew in behind and game.crew[crew].area != before[crew].area]
    _go_on(game, tuple(Bite(crew, behind[crew].number, None) for crew in runners), {})


def resume(game: WorkingState, question: Question, choice: str) -> None:
    fight = question.fight
    assert isinstance(fight, PlotBiting)
    if choice == "yes":
        defence = roll_terms.buy_die(game, fight.bites[0].crew, fight.exchange.defence)
        fight = replace(fight, exchange=replace(fight.exchange, defence=defence))
        if _offer(game, fight):
            return
    _go_on(game, fight.bites[1:], _settle(game, fight))


def _go_on(game: WorkingState, bites: tuple[Bite, ...], meals: dict[Number, CrewId]) -> None:
    for place, bite in enumerate(bites):
        if bite.eater not in meals:
            blow = roll_terms.bite(game, game.monsters[bite.biter].stage, bite.crew, running=bite.eater is None)
            fight = PlotBiting(bites[place:], Exchange.of(game.dice, blow), meals)
            if _offer(game, fight):
                return
            meals = _settle(game, fight)
    eat(game, meals)


def _offer(game: WorkingState, fight: PlotBiting) -> bool:
    """Ask, if the best die that he could buy would leave him better off."""
    (crew, biter, eater), exchange = fight.bites[0], fight.exchange
    points = state.points(game, crew)
    if game.crew[crew].stun or not exchange.defence.affordable(points):
        return False
    loss = fight.loss(points, exchange.damage)
    if 1 + exchange.terms.damage(exchange.attack.score, TOP_SCORE) >= loss:
        return False
    name = game.monsters[biter].name
    situation = f"{name} bites {game.name(crew)} for {loss}{', which is fatal' if loss >= points else ''}."
    dice = (
        roll_terms.dice_group(exchange.attack, name),
        roll_terms.dice_group(exchange.defence, "Defence" if eater else "Run"),
    )
    roll_terms.offer(game, crew, situation, fight, *dice)
    return True


def _settle(game: WorkingState, fight: PlotBiting) -> dict[Number, CrewId]:
    """Take the damage, and return the meals so far."""
    crew, biter, eater = fight.bites[0]
    points = state.points(game, crew)
    state.set_points(game, crew, left := points - fight.loss(points, fight.exchange.damage))
    game.tell((PlotBitten if eater else PlotRanAway)(crew, game.monsters[biter], fight.exchange, left))
    return fight.meals | {eater: crew} if eater and not left else fight.meals
