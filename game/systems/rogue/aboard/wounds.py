"""The crew's hit points: wounds slow them, and the last one lays them out."""

from math import ceil

from msgspec.structs import replace

from game.pieces import CrewId, Monster
from game.rules import stun
from game.systems.rogue import combat
from game.systems.rogue.aboard import events
from game.systems.rogue.aboard.figures import sheets_of
from game.systems.rogue.aboard.state import condition, health, set_condition
from game.systems.rogue.psionics import PUSH_WOUNDS
from game.turn import Turn


def wound(
    turn: Turn, crew: CrewId, damage: int, protection: int = 0, lethal: bool = True, biter: Monster | None = None
) -> None:
    """If it kills him, the caller takes him off the board."""
    before, taken = health(turn, crew), combat.through_armour(damage, protection)
    after = combat.after_damage(before, taken, lethal)
    if after == combat.DEAD:
        turn.tell(events.RogueFinishedOff(crew, biter))
        _set_health(turn, crew, after)
        return
    turn.tell(events.RogueWounded(crew, before - after, damage - taken, after))
    allowance = turn.allowance(crew)
    _set_health(turn, crew, after)
    if before and not after:
        stun.stun_crew(turn, crew, stun.IN_ENEMY_TURN)
        turn.tell(events.RogueFell(crew))
    elif turn.allowance(crew) < allowance:
        turn.tell(events.RogueSlowed(crew, turn.allowance(crew)))


def mend(turn: Turn, crew: CrewId, hit_points: int, by: CrewId | None = None) -> None:
    before = health(turn, crew)
    after = min(before + hit_points, sheets_of(turn.level)[crew].hit_points)
    if after > before:
        _set_health(turn, crew, after)
        turn.tell(events.RogueHealed(crew, by, after) if by else events.RogueNursed(crew, after))
        if not before:
            stun.stun_crew(turn, crew, 0)
            turn.tell(events.RogueRevived(crew))


def pay_for_power(turn: Turn, crew: CrewId, success: bool) -> None:
    if condition(turn, crew).power_failed:
        turn.tell(events.RoguePushed(crew))
        wound(turn, crew, PUSH_WOUNDS, lethal=False)
    elif not success:
        set_condition(turn, crew, power_failed=True)


def _set_health(turn: Turn, crew: CrewId, hit_points: int) -> None:
    """His move shrinks in step with his movement at the table."""
    whole, move = sheets_of(turn.level)[crew].hit_points, turn.level.crew[crew].move
    set_condition(turn, crew, wounds=whole - hit_points)
    allowance = ceil(move * combat.movement(hit_points) / combat.movement(whole))
    turn.crew[crew] = replace(turn.crew[crew], slowed=move - allowance)
