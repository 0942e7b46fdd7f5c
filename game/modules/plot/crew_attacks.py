"""The crew's attacks and the fences': every roll to hit comes first, and the hits then land together."""

from msgspec.structs import replace

from game.engine import events
from game.engine.working_state import WorkingState
from game.model.tagged import Tagged
from game.modules.plot import roll_sequence, roll_terms, state
from game.modules.plot.damage import land
from game.modules.plot.events import AttackRoll, AttackTarget, PlotAttacked, PlotFumbled
from game.modules.plot.fighters import fighters_of
from game.rules import crew_attacks, stun
from game.rules.strikes import Strike, monster_hits, strikes
from game.tabletop.plot.rolls import TOP_SCORE, BestDieRoll
from game.view import ModuleState, Question


class PlotShooting(ModuleState, Tagged, frozen=True):
    """A volley that waits on a re-roll of its latest shot."""

    settled: tuple[AttackRoll, ...]
    shot: AttackRoll


def resume(game: WorkingState, question: Question, choice: str) -> None:
    fight = question.fight
    assert isinstance(fight, PlotShooting) and question.crew
    shot = fight.shot
    if choice == "yes":
        shot = replace(shot, roll=roll_sequence.buy_die(game, question.crew, shot.roll))
        if _offer(game, PlotShooting(fight.settled, shot)):
            return
    game.tell(PlotAttacked(shot))
    attack(game, (*fight.settled, shot))


def attack(game: WorkingState, shots: tuple[AttackRoll, ...] = ()) -> None:
    """Go on from the `shots` that are settled."""
    ordered = strikes(game, game.orders)
    for strike in ordered[len(shots) :]:
        crew_attacks.announce(game, strike)
        shot = _shoot(game, strike)
        if _offer(game, PlotShooting(shots, shot)):
            return
        if shot.marks:
            game.tell(PlotAttacked(shot))
        shots += (shot,)
    land(game, shots, stun.IN_ENEMY_TURN)
    for strike, shot in zip(ordered, shots, strict=True):
        crew_attacks.after_use(game, strike)
        if shot.roll.fumbled:
            left = state.pay(game, strike.crew, -fighters_of(game.level).settings.fumble_cost)
            game.tell(PlotFumbled(strike.crew, left))
            game.drop(strike.crew)
    crew_attacks.hit_crew(game, ordered)


def _shoot(game: WorkingState, strike: Strike) -> AttackRoll:
    ability, difficulty = roll_terms.aim(game, strike)
    targets = [game.monsters[hit.monster] for hit in monster_hits(game, [strike])]
    roll = BestDieRoll.of(game.dice, ability) if targets else BestDieRoll()
    sheets = fighters_of(game.level).settings.monsters
    marks = (AttackTarget(it, None if it.stun else BestDieRoll.of(game.dice, sheets[it.stage].spe)) for it in targets)
    return AttackRoll(strike.crew, strike.weapon, roll, difficulty, tuple(marks))


def _offer(game: WorkingState, fight: PlotShooting) -> bool:
    """Ask after a miss that one die could mend, unless the weapon is known to do no good."""
    shot = fight.shot
    assert shot.crew
    if not shot.marks or shot.struck or shot.need >= TOP_SCORE:
        return False
    effect = game.known.get(shot.weapon) if shot.weapon else None
    if (effect and not effect.helpful) or not shot.roll.affordable(state.points(game, shot.crew)):
        return False
    easiest = min(shot.marks, key=lambda mark: mark.score)
    name = easiest.monster.name
    situation = f"{game.name(shot.crew)} misses {name}, and must beat {shot.need}."
    dice = (
        roll_sequence.dice_group(shot.roll, "Attack"),
        roll_sequence.dice_group(easiest.dodge or BestDieRoll(), f"{name} dodges"),
    )
    roll_sequence.offer(game, shot.crew, situation, fight, *dice)
    return True


def strike_fences(game: WorkingState) -> None:
    """Nothing sees a fence coming, so nothing dodges one."""
    ability, shots = fighters_of(game.level).settings.fence_ability, []
    for fence in game.fences:
        if marks := tuple(AttackTarget(monster, None) for monster in game.monsters_in([fence.area])):
            game.tell(events.FenceStruck(fence.weapon.kind, fence.area))
            shots.append(AttackRoll(fence.activator, fence.weapon.kind, BestDieRoll.of(game.dice, ability), 0, marks))
            game.tell(PlotAttacked(shots[-1]))
    land(game, shots, stun.IN_OWN_TURN)
