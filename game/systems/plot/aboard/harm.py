"""What hits do to the monsters. Kill and stun dice become damage modifiers, and the other chits are as standard."""

from collections.abc import Sequence
from typing import NamedTuple

from game.effects import KILL, STUN, Effect
from game.pieces import CrewId, Monster, Number, WeaponId
from game.rules import hits, stun
from game.systems.plot.aboard import ledger, terms
from game.systems.plot.aboard.events import Mark, PlotDazed, PlotMonsterRerolled, PlotMonsterWounded, PlotRewarded, Shot
from game.systems.plot.aboard.muster import muster_of
from game.systems.plot.combat import Exchange, daze
from game.systems.plot.rolls import Roll
from game.turn import Turn


class _Blow(NamedTuple):
    shot: Shot
    mark: Mark
    effect: Effect

    def on(self, turn: Turn, monster: Monster) -> Exchange:
        shot, mark, effect = self
        blow = terms.on_monster(turn, shot.to_hit(mark), shot.crew, shot.weapon, effect.dice, monster.stage)
        return Exchange(blow, shot.roll, mark.dodge or Roll())


def land(turn: Turn, shots: Sequence[Shot], wake_steps: int) -> None:
    struck = [(shot, mark) for shot in shots for mark in shot.struck]
    if not struck:
        return
    landed = [hits.Hit(mark.monster.number, shot.crew, shot.weapon) for shot, mark in struck]
    known = set(turn.known)
    effects = hits.try_weapons(turn, landed)
    _reward(turn, landed, known)
    blows = []
    for shot, mark in struck:
        effect = effects[mark.monster.area, shot.weapon] if shot.weapon else terms.fists(turn, shot.crew or "")
        blows.append(_Blow(shot, mark, effect))
    volley = hits.gather(turn, landed, effects, wake_steps)
    hits.grow(turn, volley)
    hits.shrink(turn, volley)
    _wound(turn, [blow for blow in blows if blow.effect.kind is KILL])
    hits.fragment(turn, volley)
    _stun(turn, [blow for blow in blows if blow.effect.kind is STUN], wake_steps)


def _reward(turn: Turn, landed: Sequence[hits.Hit], known_before: set[WeaponId]) -> None:
    """The first to hit with a weapon that is now revealed has given the plot a push."""
    points, paid = muster_of(turn.level).numbers.discovery, set(known_before)
    for _, crew, weapon, _ in landed:
        if points and weapon and crew and weapon in turn.known and weapon not in paid and crew in turn.crew:
            paid.add(weapon)
            turn.tell(PlotRewarded(crew, weapon, points, ledger.pay(turn, crew, points)))


def _wound(turn: Turn, blows: Sequence[_Blow]) -> None:
    wounders: dict[Number, list[CrewId | None]] = {}
    for blow in blows:
        if not (monster := turn.monsters.get(blow.mark.monster.number)):
            continue
        points, exchange = ledger.monster_points(turn, monster), blow.on(turn, monster)
        if blow.mark.dodge:
            exchange = exchange.last_gasp(turn.dice, points)
        if spent := exchange.defence.spent:
            points -= spent
            turn.tell(PlotMonsterRerolled(monster, exchange.defence, points))
        ledger.set_monster_points(turn, monster, left := max(0, points - exchange.damage))
        if exchange.damage:
            wounders.setdefault(monster.number, []).append(blow.shot.crew)
            turn.tell(PlotMonsterWounded(monster, exchange, left))
        if not left:
            turn.kill_monster(monster, wounders[monster.number])


def _stun(turn: Turn, blows: Sequence[_Blow], wake_steps: int) -> None:
    beasts = muster_of(turn.level).numbers.monsters
    for blow in blows:
        if (monster := turn.monsters.get(blow.mark.monster.number)) and (damage := blow.on(turn, monster).damage):
            result = daze(turn.dice, damage, 0, ledger.monster_points(turn, monster), beasts[monster.stage].con)
            turn.tell(event := PlotDazed(monster, damage, result))
            if event.stunned:
                stun.stun_monster(turn, monster.number, wake_steps)
