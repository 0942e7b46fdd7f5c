"""The crew's hit points: wounds slow them, and the last one lays them out."""

from math import ceil

from msgspec.structs import replace

from game.engine.working_state import WorkingState
from game.modules.rogue import events
from game.modules.rogue.settings import sheets_of
from game.modules.rogue.state import condition, health, set_condition
from game.pieces import CrewId, Monster
from game.rules import stun
from game.tabletop.rogue import combat
from game.tabletop.rogue.psionics import PUSH_WOUNDS


def wound(
    game: WorkingState,
    crew: CrewId,
    damage: int,
    protection: int = 0,
    lethal: bool = True,
    biter: Monster | None = None,
) -> None:
    """If it kills him, the caller takes him off the board."""
    before, taken = health(game, crew), combat.through_armour(damage, protection)
    after = combat.after_damage(before, taken, lethal)
    if after == combat.DEAD:
        game.tell(events.RogueFinishedOff(crew, biter))
        _set_health(game, crew, after)
        return
    game.tell(events.RogueWounded(crew, before - after, damage - taken, after))
    allowance = game.allowance(crew)
    _set_health(game, crew, after)
    if before and not after:
        stun.stun_crew(game, crew, stun.IN_ENEMY_TURN)
        game.tell(events.RogueFell(crew))
    elif game.allowance(crew) < allowance:
        game.tell(events.RogueSlowed(crew, game.allowance(crew)))


def mend(game: WorkingState, crew: CrewId, hit_points: int, by: CrewId | None = None) -> None:
    before = health(game, crew)
    after = min(before + hit_points, sheets_of(game.level)[crew].hit_points)
    if after > before:
        _set_health(game, crew, after)
        game.tell(events.RogueHealed(crew, by, after) if by else events.RogueNursed(crew, after))
        if not before:
            stun.stun_crew(game, crew, 0)
            game.tell(events.RogueRevived(crew))


def pay_for_power(game: WorkingState, crew: CrewId, success: bool) -> None:
    if condition(game, crew).power_failed:
        game.tell(events.RoguePushed(crew))
        wound(game, crew, PUSH_WOUNDS, lethal=False)
    elif not success:
        set_condition(game, crew, power_failed=True)


def _set_health(game: WorkingState, crew: CrewId, hit_points: int) -> None:
    """His move shrinks in step with his movement at the table."""
    whole, move = sheets_of(game.level)[crew].hit_points, game.level.crew[crew].move
    set_condition(game, crew, wounds=whole - hit_points)
    allowance = ceil(move * combat.movement(hit_points) / combat.movement(whole))
    game.crew[crew] = replace(game.crew[crew], slowed=move - allowance)
