"""The crew's attacks and the fences': every roll to hit comes first, and the hits then land together.

Kill and stun dice become damage modifiers, and the other chits are as standard.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine import events
from game.engine.working_state import WorkingState
from game.model.effects import KILL, STUN
from game.model.tagged import Tagged
from game.modules.plot import roll_terms, state
from game.modules.plot.events import (
    AttackRoll,
    AttackTarget,
    PlotAttacked,
    PlotDazed,
    PlotFumbled,
    PlotMonsterRerolled,
    PlotMonsterWounded,
    PlotRewarded,
)
from game.modules.plot.settings import fighters_of
from game.pieces import CrewId, Monster, Number, WeaponId
from game.rules import crew_attacks, stun, uses
from game.rules.effect_table import EFFECTS, EffectTable, take_effect
from game.rules.hits import Blow, Hit, Volley, volley_of
from game.rules.strikes import Strike, monster_hits, strikes
from game.tabletop.plot.combat import Exchange, daze
from game.tabletop.plot.rolls import TOP_SCORE, BestDieRoll
from game.view import ModuleState, Question


class _RolledHit(Hit, frozen=True, kw_only=True):
    shot: AttackRoll
    mark: AttackTarget


def _exchange(game: WorkingState, blow: Blow, monster: Monster) -> Exchange:
    hit = blow.hit
    assert isinstance(hit, _RolledHit)
    its_terms = roll_terms.on_monster(
        game, hit.shot.to_hit(hit.mark), hit.by, hit.weapon, blow.effect.dice, monster.stage
    )
    return Exchange(its_terms, hit.shot.roll, hit.mark.dodge or BestDieRoll())


def land(game: WorkingState, shots: Sequence[AttackRoll], wake_steps: int) -> None:
    landed = []
    for shot in shots:
        fists = 0 if shot.weapon else roll_terms.fists(game, shot.crew or "")
        landed += [
            _RolledHit(it.monster.number, shot.crew, shot.weapon, fists, shot=shot, mark=it) for it in shot.struck
        ]
    known = set(game.known)
    volley = volley_of(game, landed, wake_steps)
    _reward(game, landed, known)
    take_effect(game, volley, _EFFECTS)


def _reward(game: WorkingState, landed: Sequence[Hit], known_before: set[WeaponId]) -> None:
    """The first to hit with a weapon that is now revealed has given the plot a push."""
    points, paid = fighters_of(game.level).settings.discovery, set(known_before)
    for crew, weapon in ((hit.by, hit.weapon) for hit in landed):
        if points and weapon and crew and weapon in game.known and weapon not in paid and crew in game.crew:
            paid.add(weapon)
            game.tell(PlotRewarded(crew, weapon, points, state.pay(game, crew, points)))


def _wound(game: WorkingState, volley: Volley) -> None:
    wounders: dict[Number, list[CrewId | None]] = {}
    for blow in volley.blows[KILL]:
        if not (monster := game.monsters.get(blow.hit.monster)):
            continue
        points, exchange = state.monster_points(game, monster), _exchange(game, blow, monster)
        if isinstance(blow.hit, _RolledHit) and blow.hit.mark.dodge:
            exchange = exchange.last_gasp(game.dice, points)
        if spent := exchange.defence.spent:
            points -= spent
            game.tell(PlotMonsterRerolled(monster, exchange.defence, points))
        state.set_monster_points(game, monster, left := max(0, points - exchange.damage))
        if exchange.damage:
            wounders.setdefault(monster.number, []).append(blow.hit.by)
            game.tell(PlotMonsterWounded(monster, exchange, left))
        if not left:
            game.kill_monster(monster, wounders[monster.number])


def _stun(game: WorkingState, volley: Volley) -> None:
    monster_sheets = fighters_of(game.level).settings.monsters
    for blow in volley.blows[STUN]:
        if (monster := game.monsters.get(blow.hit.monster)) and (damage := _exchange(game, blow, monster).damage):
            result = daze(game.dice, damage, 0, state.monster_points(game, monster), monster_sheets[monster.stage].con)
            game.tell(event := PlotDazed(monster, damage, result))
            if event.stunned:
                stun.stun_monster(game, monster.number, volley.wake_steps)


_EFFECTS: EffectTable = {**EFFECTS, KILL: _wound, STUN: _stun}


class PlotShooting(ModuleState, Tagged, frozen=True):
    """A volley that waits on a re-roll of its latest shot."""

    settled: tuple[AttackRoll, ...]
    shot: AttackRoll


def resume(game: WorkingState, question: Question, choice: str) -> None:
    fight = question.fight
    assert isinstance(fight, PlotShooting) and question.crew
    shot = fight.shot
    if choice == "yes":
        shot = replace(shot, roll=roll_terms.buy_die(game, question.crew, shot.roll))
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
        roll_terms.dice_group(shot.roll, "Attack"),
        roll_terms.dice_group(easiest.dodge or BestDieRoll(), f"{name} dodges"),
    )
    roll_terms.offer(game, shot.crew, situation, fight, *dice)
    return True


def strike_fences(game: WorkingState) -> None:
    """Nothing sees a fence coming, so nothing dodges one."""
    ability, shots = fighters_of(game.level).settings.fence_ability, []
    for fence in game.fences:
        if marks := tuple(AttackTarget(monster, None) for monster in game.monsters_in([fence.area])):
            game.tell(events.FenceStruck(fence.weapon.kind, fence.area))
            shots.append(AttackRoll(fence.activator, fence.weapon.kind, BestDieRoll.of(game.dice, ability), 0, marks))
            game.tell(PlotAttacked(shots[-1]))
    with uses.wearing_fences(game):
        land(game, shots, stun.IN_OWN_TURN)
