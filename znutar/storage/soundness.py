"""A well-typed save may still name things that its level lacks. This finds that at loading, not in mid-game."""

from typing import Any

from msgspec import Struct, structs

from game import drafts
from game.decisions import Decision
from game.engine.phases import Choice
from game.model.effects import ABOUT, Effect
from game.model.level import MAX_PLAYERS, Level
from game.pieces import UNPLACED, CrewMember, Side
from game.rules import outbreak
from game.rules.rulebook import rulebook_of
from game.view import Snapshot, View
from levels.fields import plain_name
from znutar.storage.contents import Save

_MAX_COUNT = 10**9
_NAMING = {
    "areas": ("area", "home", "path", "target", "origins", "floor", "move"),
    "crew": ("crew", "activator", "by", "owners", "orders", "goals"),
    "weapons": ("weapon", "weapons", "kind", "known", "grab", "effects"),
}
"""The fields whose strings, or whose keys, are ids of each table of the level."""
_TABLE_OF = {name: table for table, names in _NAMING.items() for name in names}


class UnsoundError(ValueError):
    pass


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise UnsoundError(otherwise)


def check_sound(save: Save, level: Level) -> None:
    _check_values((save.history, save.planning, save.sealed.effects), _ids(level))
    _check_seats(save)
    _require(save.sealed.effects.keys() == level.weapons.keys(), "its secret effects do not match its weapons")
    _require(len(save.sealed.dice) == len(save.history), "its dice do not match its history")
    _require(all(1 <= face <= 6 for dice in save.sealed.dice for face in dice.loaded), "a die has no such face")
    goals = [*save.planning.goals.values(), *(area for half in save.history for area in half.goals.values())]
    _require(all(area in level.ship.areas for area in goals), "a goal is in no area")
    for half in save.history:
        view = View.of(half.position, level)
        for check in rulebook_of(level).save_checks:
            for flaw in check(view, half.events):
                raise UnsoundError(flaw)
        _check_position(view, len(save.seats.players))


def check_draft(draft: Decision | None, position: Snapshot, level: Level) -> None:
    _check_values(draft, _ids(level))
    for fault in drafts.faults(View.of(position, level), draft) if draft else ():
        raise UnsoundError(fault.reason)


def _ids(level: Level) -> dict[str, Any]:
    return {"areas": level.ship.areas, "crew": level.crew, "weapons": level.weapons}


def _check_seats(save: Save) -> None:
    _require(1 <= len(save.seats.players) <= MAX_PLAYERS, f"it must have 1 to {MAX_PLAYERS} players")
    _require(all(1 <= player <= len(save.seats.players) for player in save.planning.ready), "a ready seat is unknown")
    for seat in (*save.seats.players, save.seats.monsters):
        _require(0 < seat.think <= 1000 and abs(seat.carried) < _MAX_COUNT**2, "a seat's numbers are out of range")
        _require(all(abs(it) < _MAX_COUNT**2 for it in (*seat.scores, seat.crowns)), "a seat's scores are out of range")
        _require(seat.guest is None or seat.guest in save.seats.numbered(), "the monsters' player has no seat")
        try:
            plain_name(seat.name), plain_name(seat.who[:80]), plain_name(seat.usual[:80] or seat.who[:80])
        except ValueError as error:
            raise UnsoundError(f"a seat: {error}") from None


def _check_values(value: object, ids: dict[str, Any], table: str | None = None) -> None:
    if type(value) is str:
        _require(table is None or value in ids[table], f"its level has no {value[:60]!r} among its {table}")
    elif type(value) is int:
        _require(-_MAX_COUNT < value < _MAX_COUNT, "a number is out of range")
    elif isinstance(value, Effect):
        _require(value.dice in range(1, 100) if not ABOUT[value.kind].meaning else not value.dice, "an effect is wrong")
    elif isinstance(value, Struct):
        for name, item in zip(value.__struct_fields__, structs.astuple(value), strict=True):
            unplaced = isinstance(value, CrewMember) and item == UNPLACED
            _check_values(item, ids, None if unplaced else _TABLE_OF.get(name))
    elif isinstance(value, dict):
        for key, item in value.items():
            _check_values(key, ids, table)
            _check_values(item, ids)
    elif isinstance(value, tuple):
        for item in value:
            _check_values(item, ids, table)


def _check_position(view: View, players: int) -> None:
    level = view.level
    phase = rulebook_of(level).phases.get(view.phase)
    _require(phase, f"its level has no phase {view.phase[:60]!r}")
    _require(view.players == players, "its positions and its seats differ in the number of players")
    _require(0 <= view.turn <= level.options.max_turns, "its turn is out of range")
    holders = [*view.owners.values(), *(player for kill in view.kills for player in kill.by.values())]
    _require(all(1 <= player <= players for player in holders), "a crew member belongs to no player")
    named = {*view.crew, *view.orders, *(crew for kill in view.kills for crew in kill.by)}
    named |= {fence.activator for fence in view.fences if fence.activator}
    _require(named <= view.owners.keys(), "it names a crew member who never came aboard")
    _require(all(view.monsters[number].number == number for number in view.monsters), "a monster has two numbers")
    _require(all(0 < number <= view.last_number for number in view.monsters), "a monster's number is out of range")
    _require(all(count <= level.stages[stage].supply for stage, count in view.census().items()), "a supply is exceeded")
    stuns = [monster.stun for monster in view.monsters.values()] + [member.stun for member in view.crew.values()]
    _require(min(stuns, default=0) >= 0, "a stun is negative")
    if view.ending or phase is None:
        return
    fighting = not view.is_wiped_out(Side.CREW) and (view.turn == 0 or not view.is_wiped_out(Side.MONSTERS))
    _require(fighting or drafts.in_epilogue(view), "a side is gone, but the game has not ended")
    if view.question:
        _require(phase.resume and view.question.choices, "it waits on a question that its phase never asks")
    else:
        _require(isinstance(phase, Choice), "it stops at a phase where nobody decides")
    setup = [step.name for step in rulebook_of(level).setup]
    to_come = setup[setup.index(view.phase) :] if view.phase in setup else []
    placed = all(member.area != UNPLACED for member in view.crew.values())
    _require(placed or "deployment" in to_come, "a crew member is in no area")
    if view.phase == "outbreak":
        _check_infestation(view)


def _check_infestation(view: View) -> None:
    drawn = view.infestation
    _require(drawn and drawn.origins and set(drawn.origins) <= set(outbreak.open_areas(view)), "its origin is wrong")
    assert drawn
    fits = all(0 < count <= view.level.stages[stage].supply for stage, count in drawn.mix.items())
    _require(drawn.mix and fits and not view.monsters, "its outbreak does not fit the supply")
