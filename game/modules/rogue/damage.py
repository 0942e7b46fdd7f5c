"""What hits do to monsters. Growth, shrinking and bursting are standard; dice to kill or stun become damage."""

from collections.abc import Sequence

from game.engine.working_state import WorkingState
from game.model.effects import KILL, STUN
from game.modules.rogue import events
from game.modules.rogue.settings import settings_of
from game.modules.rogue.state import monster_health, state_of, update
from game.pieces import Number
from game.rules import stun
from game.rules.effect_table import EFFECTS, EffectTable
from game.rules.hits import Blow, Hit, Volley
from game.tabletop.rogue import combat


class Blast(Hit, frozen=True, kw_only=True):
    """A psychic hit, which no hide stops."""

    damage: int


def _take_damage(game: WorkingState, number: Number, blows: Sequence[Blow]) -> tuple[int, int]:
    """The damage that gets through its hide, and the hit points left."""
    settings, monster = settings_of(game.level), game.monsters[number]
    sheet = settings.monsters[monster.stage]
    damage = sum(
        hit.damage if isinstance(hit, Blast) else combat.through_armour(settings.damage(effect.dice), sheet.protection)
        for hit, effect in blows
    )
    left = combat.after_damage(monster_health(game, monster), damage, lethal=False)
    wounds = {other: taken for other, taken in state_of(game).monster_wounds.items() if other in game.monsters}
    update(game, monster_wounds=wounds | {number: sheet.hit_points - left})
    return damage, left


def _wound(game: WorkingState, volley: Volley) -> None:
    for number, blows in volley.on_the_living(game, KILL):
        monster = game.monsters[number]
        damage, left = _take_damage(game, number, blows)
        game.tell(events.RogueMonsterHurt(monster, damage, left))
        if damage and not left:
            game.kill_monster(monster, [blow.hit.by for blow in blows])


def _stun(game: WorkingState, volley: Volley) -> None:
    for aimed_at, blows in volley.by_monster(STUN):
        for number in volley.burst.get(aimed_at, (aimed_at,)):
            if number in game.monsters:
                damage, left = _take_damage(game, number, blows)
                game.tell(events.RogueMonsterDazed(game.monsters[number], damage, left))
                if not left:
                    stun.stun_monster(game, number, volley.wake_steps)


ROGUE_EFFECTS: EffectTable = {**EFFECTS, KILL: _wound, STUN: _stun}
