"""What each effect does to a monster, and in which order (rule 6.3)."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from game.engine import events
from game.engine.working_state import WorkingState
from game.model.effects import FRAGMENTS, GROW, KILL, NONE, SHRINK, STUN, EffectKind
from game.pieces import ADULT, FRAGMENT, Number
from game.rules import growth, stun, uses
from game.rules.hits import Blow, Hit, Volley, fence_hits, volley_of

EffectTable: TypeAlias = Mapping[EffectKind, Callable[[WorkingState, Volley], None]]


def _grow(game: WorkingState, volley: Volley) -> None:
    for number, blows in volley.on_the_living(game, GROW):
        for _ in blows:
            if game.monsters[number].stage is not ADULT or game.level.options.grow_weapon_lays_egg:
                growth.grow(game, number)


def _shrink(game: WorkingState, volley: Volley) -> None:
    for number, blows in volley.on_the_living(game, SHRINK):
        for _ in blows:
            if number in game.monsters:
                growth.shrink(game, number, [blow.hit.by for blow in blows])


def _reaches_con(game: WorkingState, number: Number, blows: Sequence[Blow]) -> bool:
    monster = game.monsters[number]
    con = game.level.stages[monster.stage].con
    faces = game.dice.roll_for(sum([blow.effect.dice for blow in blows]), con)
    game.tell(events.MonsterRolledFor(monster, blows[0].effect.kind, faces, con))
    return sum(faces) >= con


def _kill(game: WorkingState, volley: Volley) -> None:
    for number, blows in volley.on_the_living(game, KILL):
        with_dice = [blow for blow in blows if blow.effect.dice]
        if with_dice and _reaches_con(game, number, with_dice):
            game.kill_monster(game.monsters[number], [blow.hit.by for blow in with_dice])


def _burst(game: WorkingState, volley: Volley) -> None:
    for number, blows in volley.on_the_living(game, FRAGMENTS):
        monster = game.monsters[number]
        free = game.counters_free(FRAGMENT) + (monster.stage is FRAGMENT)
        if free <= 0:
            game.tell(events.Stunted(monster, FRAGMENT))
            continue
        faces = game.dice.roll(len(blows))
        game.remove_monster(number)
        fragments = tuple(game.add_monster(FRAGMENT, monster.area).number for _ in range(min(sum(faces), free)))
        volley.burst[number] = fragments
        game.tell(events.Burst(monster, faces, fragments))


def _stun(game: WorkingState, volley: Volley) -> None:
    aimed = {part: blows for number, blows in volley.by_monster(STUN) for part in volley.burst.get(number, (number,))}
    for number in sorted(aimed):
        if number in game.monsters and _reaches_con(game, number, aimed[number]):
            stun.stun_monster(game, number, volley.wake_steps)


EFFECTS: EffectTable = {
    GROW: _grow,
    SHRINK: _shrink,
    KILL: _kill,
    FRAGMENTS: _burst,
    STUN: _stun,
    NONE: lambda game, volley: None,
}
"""Every effect, in the order in which they apply. A dice system replaces only those that it rolls differently."""


def take_effect(game: WorkingState, volley: Volley, table: EffectTable = EFFECTS) -> None:
    for kind, apply in table.items():
        if kind in volley.blows:
            apply(game, volley)


def resolve_hits(game: WorkingState, hits: Sequence[Hit], wake_steps: int, table: EffectTable = EFFECTS) -> None:
    take_effect(game, volley_of(game, hits, wake_steps), table)


def strike_fences(game: WorkingState, table: EffectTable = EFFECTS) -> None:
    if game.fences:
        with uses.wearing_fences(game):
            resolve_hits(game, fence_hits(game), stun.IN_OWN_TURN, table)
