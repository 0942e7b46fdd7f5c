"""What hits do to the monsters. Kill and stun dice become damage modifiers, and the other chits are as standard."""

from collections.abc import Sequence

from game.engine.working_state import WorkingState
from game.model.effects import KILL, STUN
from game.modules.plot import roll_terms, state
from game.modules.plot.events import (
    AttackRoll,
    AttackTarget,
    PlotDazed,
    PlotMonsterRerolled,
    PlotMonsterWounded,
    PlotRewarded,
)
from game.modules.plot.fighters import fighters_of
from game.pieces import CrewId, Monster, Number, WeaponId
from game.rules import stun
from game.rules.effect_table import EFFECTS, EffectTable, take_effect
from game.rules.hits import Blow, Hit, Volley, volley_of
from game.tabletop.plot.combat import Exchange, daze
from game.tabletop.plot.rolls import BestDieRoll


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
