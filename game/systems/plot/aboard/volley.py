"""The crew's attacks and the fences': every roll to hit comes first, and the hits then land together."""

from msgspec.structs import replace

from game import events
from game.effects import NONE
from game.rules import stun, volley
from game.rules.strikes import Strike, strikes
from game.systems.plot.aboard import asking, ledger, terms
from game.systems.plot.aboard.events import Mark, PlotAttacked, PlotFumbled, Shot
from game.systems.plot.aboard.harm import land
from game.systems.plot.aboard.muster import muster_of
from game.systems.plot.rolls import TOP_SCORE, Roll
from game.turn import Turn
from game.values import Tagged
from game.view import Question, Section


class PlotShooting(Section, Tagged, frozen=True):
    """A volley that waits on a re-roll of its latest shot."""

    settled: tuple[Shot, ...]
    shot: Shot


def attack(turn: Turn) -> None:
    _go_on(turn, ())


def resume(turn: Turn, question: Question, choice: str) -> None:
    fight = question.fight
    assert isinstance(fight, PlotShooting) and question.crew
    shot = fight.shot
    if choice == "yes":
        shot = replace(shot, roll=asking.buy_die(turn, question.crew, shot.roll))
        if _offer(turn, PlotShooting(fight.settled, shot)):
            return
    turn.tell(PlotAttacked(shot))
    _go_on(turn, (*fight.settled, shot))


def _go_on(turn: Turn, shots: tuple[Shot, ...]) -> None:
    ordered = strikes(turn, turn.orders)
    for strike in ordered[len(shots) :]:
        volley.announce(turn, strike)
        shot = _shoot(turn, strike)
        if _offer(turn, PlotShooting(shots, shot)):
            return
        if shot.marks:
            turn.tell(PlotAttacked(shot))
        shots += (shot,)
    land(turn, shots, stun.IN_ENEMY_TURN)
    for strike, shot in zip(ordered, shots, strict=True):
        volley.after_use(turn, strike)
        if shot.roll.fumbled:
            left = ledger.pay(turn, strike.crew, -muster_of(turn.level).numbers.fumble_cost)
            turn.tell(PlotFumbled(strike.crew, left))
            turn.drop(strike.crew)
    volley.hit_crew(turn, ordered)


def _shoot(turn: Turn, strike: Strike) -> Shot:
    ability, difficulty, targets = terms.aim(turn, strike)
    roll = Roll.of(turn.dice, ability) if targets else Roll()
    dodges = [(monster, terms.dodge(turn, monster)) for monster in targets]
    marks = tuple(Mark(monster, None if dice is None else Roll.of(turn.dice, dice)) for monster, dice in dodges)
    return Shot(strike.crew, strike.weapon, roll, difficulty, marks)


def _offer(turn: Turn, fight: PlotShooting) -> bool:
    """Ask after a miss that one die could mend, unless the weapon is known to do no good."""
    shot = fight.shot
    assert shot.crew
    if not shot.marks or shot.struck or shot.need >= TOP_SCORE:
        return False
    effect = turn.known.get(shot.weapon) if shot.weapon else None
    if (effect and (effect.harmful or effect.kind is NONE)) or not shot.roll.affordable(ledger.points(turn, shot.crew)):
        return False
    easiest = min(shot.marks, key=lambda mark: mark.score)
    name = easiest.monster.name
    plight = f"{turn.name(shot.crew)} misses {name}, and must beat {shot.need}."
    dice = asking.handful(shot.roll, "Attack"), asking.handful(easiest.dodge or Roll(), f"{name} dodges")
    asking.offer(turn, shot.crew, plight, fight, *dice)
    return True


def strike_fences(turn: Turn) -> None:
    """Nothing sees a fence coming, so nothing dodges one."""
    ability, shots = muster_of(turn.level).numbers.fence_ability, []
    for fence in turn.fences:
        if marks := tuple(Mark(monster, None) for monster in turn.monsters_in([fence.area])):
            turn.tell(events.FenceStruck(fence.weapon.kind, fence.area))
            shots.append(Shot(fence.activator, fence.weapon.kind, Roll.of(turn.dice, ability), 0, marks))
            turn.tell(PlotAttacked(shots[-1]))
    land(turn, shots, stun.IN_OWN_TURN)
