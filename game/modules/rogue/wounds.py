"""The crew's hit points: wounds slow them, the last one lays them out, and the Sick Bay heals them."""

from math import ceil

from msgspec.structs import replace

from game.engine.working_state import WorkingState
from game.modules.rogue import events, wounds
from game.modules.rogue.settings import settings_of, sheets_of
from game.modules.rogue.state import condition, health, kits, set_condition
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


def nurse(game: WorkingState) -> None:
    """The end of the crew's turn: the Sick Bay does its work, and the fallen stay down."""
    settings = settings_of(game.level)
    for crew, member in game.crew.items():
        if member.area in settings.sick_bays:
            wounds.mend(game, crew, settings.sick_bay_heals)
            if condition(game, crew).power_failed:
                set_condition(game, crew, power_failed=False)
            issued = settings.issued_kits(crew)
            if game.level.crew[crew].has_hands and kits(game, crew) < (full := max(issued, 1)):
                set_condition(game, crew, kits_used=issued - full)
                game.tell(events.RogueRestocked(crew, full))
        if member.stun and health(game, crew) <= 0:
            stun.stun_crew(game, crew, stun.IN_OWN_TURN)  # Outlast the wake-up step that comes next.
