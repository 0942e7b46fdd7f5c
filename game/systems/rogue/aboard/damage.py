"""What hits do to monsters. Growth, shrinking and bursting are standard; dice to kill or stun become damage."""

from collections.abc import Sequence
from typing import NamedTuple

from game.effects import KILL, STUN, Effect
from game.events import FenceStruck
from game.pieces import CrewId, Number
from game.rules import hits, stun
from game.rules.hits import Hit
from game.systems.rogue import combat
from game.systems.rogue.aboard import events
from game.systems.rogue.aboard.figures import figures_of
from game.systems.rogue.aboard.state import amend, monster_health, state_of
from game.turn import Turn


class Harm(NamedTuple):
    by: CrewId | None
    damage: int
    psychic: bool = False

    def through(self, protection: int) -> int:
        return combat.through_armour(self.damage, 0 if self.psychic else protection)


def resolve(turn: Turn, landed: Sequence[Hit], wake_steps: int, blasts: Sequence[tuple[Number, Harm]] = ()) -> None:
    figures, effects = figures_of(turn.level), hits.try_weapons(turn, landed)
    lethal: dict[Number, list[Harm]] = {}
    dazing: dict[Number, list[Harm]] = {}
    for hit in landed:
        effect = effects[turn.monsters[hit.monster].area, hit.weapon] if hit.weapon else Effect(KILL, hit.dice)
        if effect.kind in (KILL, STUN):
            harms = lethal if effect.kind is KILL else dazing
            harms.setdefault(hit.monster, []).append(Harm(hit.by, figures.damage(effect.dice)))
    for number, blast in blasts:
        lethal.setdefault(number, []).append(blast)
    volley = hits.gather(turn, landed, effects)
    hits.grow(turn, volley)
    hits.shrink(turn, volley)
    for number in sorted(lethal.keys() & turn.monsters):
        _hurt(turn, number, lethal[number])
    hits.fragment(turn, volley)
    for number in sorted(dazing):
        for target in volley.burst.get(number, (number,)):
            if target in turn.monsters:
                _daze(turn, target, dazing[number], wake_steps)


def _take(turn: Turn, number: Number, harms: Sequence[Harm]) -> tuple[int, int]:
    """The damage that gets through its hide, and the hit points left."""
    monster = turn.monsters[number]
    beast = figures_of(turn.level).monsters[monster.stage]
    damage = sum(harm.through(beast.protection) for harm in harms)
    left = combat.after_damage(monster_health(turn, monster), damage, lethal=False)
    wounds = {other: taken for other, taken in state_of(turn).monster_wounds.items() if other in turn.monsters}
    amend(turn, monster_wounds=wounds | {number: beast.hit_points - left})
    return damage, left


def _hurt(turn: Turn, number: Number, harms: Sequence[Harm]) -> None:
    monster = turn.monsters[number]
    damage, left = _take(turn, number, harms)
    turn.tell(events.RogueMonsterHurt(monster, damage, left))
    if damage and not left:
        turn.kill_monster(monster, [harm.by for harm in harms])


def _daze(turn: Turn, number: Number, harms: Sequence[Harm], wake_steps: int) -> None:
    damage, left = _take(turn, number, harms)
    turn.tell(events.RogueMonsterDazed(turn.monsters[number], damage, left))
    if not left:
        stun.stun_monster(turn, number, wake_steps)


def strike_fences(turn: Turn) -> None:
    """A fence cannot miss."""
    if landed := hits.fence_hits(turn):
        for fence in turn.fences:
            if turn.monsters_in([fence.area]):
                turn.tell(FenceStruck(fence.weapon.kind, fence.area))
        resolve(turn, landed, stun.IN_OWN_TURN)
