"""What a save holds, and the packed form that keeps a very long history within a save's limit."""

import base64
import json
import lzma
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.chance import Stream
from game.decisions import Decision
from game.engine.events import Event
from game.model.effects import Effect
from game.model.tagged import to_plain
from game.pieces import AreaId, CrewId, Player, Side, WeaponId
from game.view import Kill, Snapshot
from znutar.storage.seats import Seats


class HalfTurn(Struct, frozen=True, omit_defaults=True):
    """One side's turn, with the answers given in its fights, and the position after. The first is the bare set-up."""

    side: Side | None
    turn: int
    by_human: bool
    decisions: tuple[Decision, ...]
    events: tuple[Event, ...]
    position: Snapshot
    letters: tuple[str, ...] = ()
    """A mark for each orders file that it was played from."""
    goals: dict[CrewId, AreaId] = {}
    """The standing walks before those files were played, which an undo brings back."""


def pack(history: Sequence[HalfTurn], limit: int) -> str | None:
    """Compressed JSON, as text; None if the JSON is over `limit` bytes.

    Each position lists only its new kills, since the whole lists grow with the square of the game's length.
    """
    # One position is much like the last, and can be longer than zlib looks back.
    squeezer, parts, size = lzma.LZMACompressor(preset=1), [], 0
    for half in _with_new_kills_only(history):
        line = msgspec.json.encode(to_plain(half)) + b"\n"
        if (size := size + len(line)) > limit:
            return None
        parts.append(squeezer.compress(line))
    return base64.b64encode(b"".join([*parts, squeezer.flush()])).decode()


def unpack(packed: str, limit: int) -> Iterator[object]:
    """The halves as plain data, still with only their new kills. Raises `ValueError` if they cannot be read."""
    opener = lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=10**8)
    try:
        data = opener.decompress(base64.b64decode(packed, validate=True), limit)
    except lzma.LZMAError as error:
        raise ValueError(error) from None
    if not opener.eof:
        raise ValueError(f"it breaks off, or unpacks to more than the limit of {limit:,} bytes")
    return map(json.loads, data.splitlines())


def _with_kills(half: HalfTurn, kills: tuple[Kill, ...]) -> HalfTurn:
    return replace(half, position=replace(half.position, kills=kills))


def _with_new_kills_only(history: Sequence[HalfTurn]) -> Iterator[HalfTurn]:
    yield history[0]
    for before, half in pairwise(history):
        yield _with_kills(half, half.position.kills[len(before.position.kills) :])


def with_all_kills(history: Sequence[HalfTurn]) -> Iterator[HalfTurn]:
    kills: tuple[Kill, ...] = ()
    for half in history:
        kills += half.position.kills
        yield _with_kills(half, kills)


KIND = "znutar-save"
FORMAT = 1


class Planning(Struct, frozen=True, omit_defaults=True):
    """What the people at the table have in hand, and have not committed."""

    draft: Decision | None = None
    ready: tuple[Player, ...] = ()
    goals: dict[CrewId, AreaId] = {}
    """Standing orders to walk somewhere, which outlast a turn."""


class SavedSecrets(Struct, frozen=True, omit_defaults=True):
    """The GM's secrets."""

    seed: int
    effects: dict[WeaponId, Effect]
    dice: tuple[Stream, ...]
    """Where the dice stood after each half, so that a turn can be taken back."""
    branched: bool = False
    """Whether it was played on from a point of another game, so that its seed does not give its deal."""
    seed_given: bool = False
    """Whether the seed was chosen, so that someone may have known the deal."""
    daily: str = ""
    """The day whose challenge it is, as 2026-12-31."""
    practice: bool = False
    """Whether that challenge had been begun before."""
    former_bots: tuple[tuple[Side, str], ...] = ()
    """The bots that sat at the table for part of the game, and have left it."""


class Save(Struct, frozen=True, kw_only=True):
    kind: str = KIND
    format: int = FORMAT
    revision: Annotated[int, Meta(ge=0)] = 0
    seats: Seats
    level: dict[str, Any]
    planning: Planning = field(default_factory=Planning)
    history: Annotated[tuple[HalfTurn, ...], Meta(min_length=1)]
    sealed: SavedSecrets
