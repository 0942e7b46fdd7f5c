"""The crew's attacks: a test for each monster that is aimed at, and then the hits together.

Growth, shrinking and bursting are standard; dice to kill or stun become damage.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import astuple

from game.engine.working_state import WorkingState
from game.model.effects import KILL, STUN
from game.modules.rogue import events, roll_terms, wounds
from game.modules.rogue.actions import RogueBlast
from game.modules.rogue.events import Purpose
from game.modules.rogue.roll_sequence import Attempt, RollSequence
from game.modules.rogue.settings import settings_of, sheets_of
from game.modules.rogue.state import health, monster_health, protection, state_of, update
from game.pieces import Number
from game.rules import stun
from game.rules.crew_attacks import after_use, announce
from game.rules.effect_table import EFFECTS, EffectTable, resolve_hits
from game.rules.hits import Blow, Hit, Volley
from game.rules.strikes import Strike, crew_caught, monster_hits, strikes
from game.tabletop.rogue import combat
from game.tabletop.rogue.combat import through_armour
from game.tabletop.rogue.psionics import blast_damage
from game.tabletop.rogue.rolls import Trial
from game.view import View


class Blast(Hit, frozen=True, kw_only=True):
    """A psychic hit, which no hide stops."""

    damage: int


def _take_damage(game: WorkingState, number: Number, blows: Sequence[Blow]) -> tuple[int, int]:
    """The damage that gets through its hide, and the hit points left."""
    settings, monster = settings_of(game.level), game.monsters[number]
    sheet = settings.monsters[monster.stage]
    damage = sum(
        blow.hit.damage
        if isinstance(blow.hit, Blast)
        else combat.through_armour(settings.damage(blow.effect.dice), sheet.protection)
        for blow in blows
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


def _attempts(view: View, volley: Sequence[Strike]) -> Iterator[Attempt]:
    for hit in monster_hits(view, volley):
        if hit.by and (hit.weapon or hit.dice):
            yield Attempt(Purpose.ATTACK, hit.by, hit.monster, hit.weapon)
    for crew, order in view.orders.items():
        if isinstance(order.action, RogueBlast):
            yield Attempt(Purpose.BLAST, crew, order.action.monster)
    areas = {crew: member.area for crew, member in view.crew.items()}
    for strike in volley:
        yield from (Attempt(Purpose.DODGE, crew, None, strike.weapon) for crew in crew_caught(view, strike, areas))


def friendly_fire(view: View, attempt: Attempt) -> tuple[int, int, bool]:
    """What a failed dodge brings: the damage, his protection against it, and whether it is lethal."""
    effect = view.level.weapons[attempt.weapon or ""].on_crew
    assert effect
    return settings_of(view.level).damage(effect.dice), protection(view, attempt.crew, modern=True), effect.kind is KILL


class CrewAttacks(RollSequence):
    def attack(self, game: WorkingState) -> None:
        volley = strikes(game, game.orders)
        for strike in volley:
            announce(game, strike)
        self.play(game, list(_attempts(game, volley)))

    def prepare(self, game: WorkingState, attempt: Attempt) -> Trial | None:
        crew = attempt.crew
        if attempt.monster is None:
            return roll_terms.dodge(game, crew) if health(game, crew) > 0 else None
        monster = game.monsters[attempt.monster]
        if attempt.purpose is Purpose.BLAST:
            return roll_terms.power(game, crew, monster)
        position = roll_terms.firing_position(game, crew, game.orders[crew], monster)
        if attempt.weapon and monster.area != game.crew[crew].area:
            game.tell(events.RogueRanged(crew, position.distance, position.aimed))
        if attempt.weapon and position.cover:
            game.tell(events.RogueCovered(monster))
        return roll_terms.attack(game, crew, monster, position)

    def at_stake(self, game: WorkingState, attempt: Attempt) -> bool:
        if attempt.purpose is Purpose.DODGE:
            return through_armour(*friendly_fire(game, attempt)[:2]) > 0
        effect = game.known.get(attempt.weapon or "")
        return effect is None or effect.helpful

    def settle(self, game: WorkingState, attempt: Attempt, success: bool) -> bool:
        if attempt.purpose is Purpose.BLAST:
            if success and attempt.monster is not None:
                game.tell(events.RogueBlasted(attempt.crew, game.monsters[attempt.monster]))
            wounds.pay_for_power(game, attempt.crew, success)
        return success != (attempt.purpose is Purpose.DODGE)

    def finish(self, game: WorkingState, landed: Sequence[Attempt]) -> None:
        volley, hits = strikes(game, game.orders), list[Hit]()
        for purpose, crew, monster, weapon in map(astuple, landed):
            if purpose is Purpose.BLAST:
                empathy = sheets_of(game.level)[crew].attributes.empathy
                hits.append(Blast(monster, crew, None, damage=blast_damage(empathy)))
            elif purpose is Purpose.ATTACK:
                hits.append(Hit(monster, crew, weapon, game.level.crew[crew].dice))
        resolve_hits(game, hits, stun.IN_ENEMY_TURN, ROGUE_EFFECTS)
        for strike in volley:
            after_use(game, strike)
        for attempt in landed:
            if attempt.purpose is Purpose.DODGE and attempt.crew in game.crew:
                wounds.wound(game, attempt.crew, *friendly_fire(game, attempt))
                if health(game, attempt.crew) < 0:
                    game.kill_crew(attempt.crew)
