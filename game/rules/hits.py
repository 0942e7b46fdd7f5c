"""What a volley does to the monsters (rules 6.1 to 6.3), and the fences' volley (rule 4.3)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from game import events
from game.effects import FRAGMENTS, GROW, KILL, NO_EFFECT, SHRINK, STUN, Effect, EffectKind
from game.pieces import ADULT, FRAGMENT, CrewId, Number, WeaponId
from game.rules import growth, stun
from game.ship import AreaId
from game.turn import Turn
from game.view import View

Effects: TypeAlias = dict[tuple[AreaId, WeaponId], Effect]


class Hit(NamedTuple):
    """One weapon on one monster. Bare hands have no weapon, and bring their own dice."""

    monster: Number
    by: CrewId | None
    weapon: WeaponId | None
    dice: int = 0


@dataclass
class Blows:
    """Like effects on one monster."""

    by: list[CrewId | None] = field(default_factory=list)
    dice: int = 0


@dataclass
class Volley:
    blows: dict[EffectKind, dict[Number, Blows]]
    wake_steps: int
    burst: dict[Number, tuple[Number, ...]] = field(default_factory=dict)

    def on_the_living(self, turn: Turn, kind: EffectKind) -> Iterator[tuple[Number, Blows]]:
        blows = self.blows.get(kind, {})
        return ((number, blows[number]) for number in sorted(blows) if number in turn.monsters)


def resolve_hits(turn: Turn, hits: Sequence[Hit], wake_steps: int) -> None:
    take_effect(turn, gather(turn, hits, try_weapons(turn, hits), wake_steps))


def take_effect(turn: Turn, volley: Volley) -> None:
    """Apply a volley in the rulebook's order."""
    for apply in (grow, shrink, _kill, fragment, _stun):
        apply(turn, volley)


def gather(view: View, hits: Sequence[Hit], effects: Effects, wake_steps: int = 0) -> Volley:
    """Add up like effects on each monster."""
    volley = Volley({}, wake_steps)
    for hit in hits:
        effect = effects[view.monsters[hit.monster].area, hit.weapon] if hit.weapon else Effect(KILL, hit.dice)
        if effect.kind is not KILL or effect.dice:
            blows = volley.blows.setdefault(effect.kind, {}).setdefault(hit.monster, Blows())
            blows.by.append(hit.by)
            blows.dice += effect.dice
    return volley


def untried_by_area(view: View, hits: Iterable[Hit]) -> dict[AreaId, list[WeaponId]]:
    untried: dict[AreaId, list[WeaponId]] = {}
    for hit in hits:
        if hit.weapon and hit.weapon not in view.known:
            kinds = untried.setdefault(view.monsters[hit.monster].area, [])
            if hit.weapon not in kinds:
                kinds.append(hit.weapon)
    return untried


def try_weapons(turn: Turn, hits: Sequence[Hit]) -> Effects:
    """Each weapon's effect in each area where it hits. A lone untried kind is revealed."""
    effects = {(turn.monsters[hit.monster].area, hit.weapon): turn.effects[hit.weapon] for hit in hits if hit.weapon}
    for area, kinds in untried_by_area(turn, hits).items():
        if len(kinds) > 1:
            chit = turn.dice.pick(turn.level.cup or (NO_EFFECT,))
            effects.update({(area, kind): chit for kind in kinds})
            turn.tell(events.Mixed(tuple(kinds), chit, area))
        elif kinds[0] not in turn.known:
            turn.known[kinds[0]] = turn.effects[kinds[0]]
            turn.tell(events.Revealed(kinds[0], turn.effects[kinds[0]], area))
    return effects


def grow(turn: Turn, volley: Volley) -> None:
    for number, blows in volley.on_the_living(turn, GROW):
        for _ in blows.by:
            if turn.monsters[number].stage is not ADULT or turn.level.options.grow_weapon_lays_egg:
                growth.grow(turn, number)


def shrink(turn: Turn, volley: Volley) -> None:
    for number, blows in volley.on_the_living(turn, SHRINK):
        for _ in blows.by:
            if number in turn.monsters:
                growth.shrink(turn, number, blows.by)


def _reaches_con(turn: Turn, number: Number, aim: EffectKind, dice: int) -> bool:
    monster = turn.monsters[number]
    faces, con = turn.dice.roll(dice), turn.level.stages[monster.stage].con
    turn.tell(events.MonsterRolledFor(monster, aim, faces, con))
    return sum(faces) >= con


def _kill(turn: Turn, volley: Volley) -> None:
    for number, blows in volley.on_the_living(turn, KILL):
        if _reaches_con(turn, number, KILL, blows.dice):
            turn.kill_monster(turn.monsters[number], blows.by)


def fragment(turn: Turn, volley: Volley) -> None:
    for number, blows in volley.on_the_living(turn, FRAGMENTS):
        monster = turn.monsters[number]
        free = turn.counters_free(FRAGMENT) + (monster.stage is FRAGMENT)
        if free <= 0:
            turn.tell(events.Stunted(monster, FRAGMENT))
            continue
        faces = turn.dice.roll(len(blows.by))
        turn.remove_monster(number)
        fragments = tuple(turn.add_monster(FRAGMENT, monster.area).number for _ in range(min(sum(faces), free)))
        volley.burst[number] = fragments
        turn.tell(events.Burst(monster, faces, fragments))


def _stun(turn: Turn, volley: Volley) -> None:
    stuns = volley.blows.get(STUN, {})
    dice = {target: blows.dice for number, blows in stuns.items() for target in volley.burst.get(number, (number,))}
    for number in sorted(dice):
        if number in turn.monsters and _reaches_con(turn, number, STUN, dice[number]):
            stun.stun_monster(turn, number, volley.wake_steps)


def fence_hits(view: View) -> list[Hit]:
    return [
        Hit(monster.number, fence.activator, fence.weapon.kind)
        for fence in view.fences
        for monster in view.monsters_in([fence.area])
    ]


def strike_fences(turn: Turn) -> None:
    if hits := fence_hits(turn):
        for fence in turn.fences:
            if turn.monsters_in([fence.area]):
                turn.tell(events.FenceStruck(fence.weapon.kind, fence.area))
        resolve_hits(turn, hits, stun.IN_OWN_TURN)
