"""The save: versioned, plain JSON that opens without running any rule or bot. docs/saves.md describes it."""

import json
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field, structs

from game.chance import Stream
from game.decisions import Decision
from game.effects import Effect
from game.events import Event
from game.pieces import CrewId, Player, Side, WeaponId
from game.ship import AreaId
from game.values import from_plain, to_plain
from game.view import Snapshot
from levels import Blueprint, InputError
from levels.text import MEGABYTE, decode, read_bytes
from znutar.records import files
from znutar.records.seats import Seats
from znutar.records.soundness import UnsoundError, check_sound

KIND = "znutar-save"
FORMAT = 1
MAX_MEGABYTES = 50


class Half(Struct, frozen=True):
    """One side's run of decisions, what came of them, and the position after. The first is the bare set-up."""

    side: Side | None
    turn: int
    by_human: bool
    decisions: tuple[Decision, ...]
    events: tuple[Event, ...]
    position: Snapshot


class Planning(Struct, frozen=True, omit_defaults=True):
    """What the people at the table have in hand, and have not committed."""

    draft: Decision | None = None
    ready: tuple[Player, ...] = ()
    goals: dict[CrewId, AreaId] = {}
    """Standing orders to walk somewhere, which outlast a turn."""


class Sealed(Struct, frozen=True):
    """The GM's secrets."""

    seed: int
    effects: dict[WeaponId, Effect]
    dice: tuple[Stream, ...]
    """Where the dice stood after each half, so that a turn can be taken back."""


class Save(Struct, frozen=True, kw_only=True):
    kind: str = KIND
    format: int = FORMAT
    seats: Seats
    level: dict[str, Any]
    planning: Planning = field(default_factory=Planning)
    history: Annotated[tuple[Half, ...], Meta(min_length=1)]
    sealed: Sealed


class DamagedSaveError(InputError):
    """`previous` is the save before this one, if that one opens."""

    previous: Path | None = None


def encode(save: Save) -> bytes:
    """A game too long for the limit loses its oldest history, so that every save that is written will open."""
    while True:
        data = msgspec.json.encode(to_plain(save)) + b"\n"
        if len(data) <= MAX_MEGABYTES * MEGABYTE:
            return data
        if len(save.history) == 1:
            raise InputError(f"this position is past a save's limit of {MAX_MEGABYTES} MB")
        cut = (len(save.history) + 3) // 4
        opening = structs.replace(save.history[cut], side=None, by_human=False, decisions=(), events=())
        sealed = structs.replace(save.sealed, dice=save.sealed.dice[cut:])
        save = structs.replace(save, history=(opening, *save.history[cut + 1 :]), sealed=sealed)


def write(path: Path, save: Save) -> None:
    files.write(path, encode(save), keep_previous=True)


def read(path: Path) -> tuple[Save, Blueprint]:
    try:
        return _read(path)
    except DamagedSaveError as damage:
        earlier = files.previous(path.resolve())
        try:
            turn = _read(earlier)[0].history[-1].position.turn
        except InputError:
            raise damage from None
        offer = DamagedSaveError(
            *damage.problems, f"The previous save, from turn {turn}, is whole. To go on, copy {earlier} over it."
        )
        offer.previous = earlier
        raise offer from None


def _read(path: Path) -> tuple[Save, Blueprint]:
    data = read_bytes(path, MAX_MEGABYTES)
    try:
        plain = json.loads(decode(data, path))
    except (ValueError, RecursionError) as error:
        cause = f"its JSON breaks off at character {error.pos:,}" if isinstance(error, json.JSONDecodeError) else ""
        cause = cause or "it is not JSON" if data.strip() else "it is empty"
        raise DamagedSaveError(f"{path}: this save is damaged, or is no save: {cause}") from None
    if not isinstance(plain, dict) or plain.get("kind") != KIND:
        raise DamagedSaveError(f'{path}: this is not a Znutar save, or it is damaged: it lacks "kind": "{KIND}"')
    version = plain.get("format")
    if type(version) is int and version > FORMAT:
        raise InputError(
            f"{path}: this save is from a newer version of Znutar (format {version}; this one reads up to {FORMAT})"
        )
    try:
        if version != FORMAT:
            raise UnsoundError("it has no known format number")
        # The level comes first, since its rule modules define some of the values in the rest.
        blueprint = Blueprint.of(from_plain(plain.get("level"), dict[str, Any]), "its level")
        save = from_plain(plain, Save)
        check_sound(save, blueprint.level)
    except (msgspec.ValidationError, UnsoundError, InputError, RecursionError, UnicodeError) as error:
        raise DamagedSaveError(f"{path}: this save is damaged: {str(error)[:500]}") from None
    return save, blueprint
