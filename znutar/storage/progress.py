"""The player's progress: every game finished in the window, and the daily challenges begun."""

import json
import logging
from collections.abc import Callable
from datetime import date, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.model.endings import Result
from game.pieces import Side
from userinput.errors import InputError
from znutar.storage import files

KIND = "znutar-progress"
FORMAT = 1

_log = logging.getLogger(__name__)
Count = Annotated[int, Meta(ge=0)]


class Caveat(StrEnum):
    """Why a game sets no best and keeps no medal."""

    WATCHED = "watched"
    BOTH_SIDES = "both_sides"
    BRANCHED = "branched"
    SEEDED = "seeded"
    PRACTICE = "practice"
    REPEATED = "repeated"
    AI_PLAYED = "ai_played"


class PastGame(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
    """It stands for the whole course of the game, and names its replay."""
    finished: Annotated[datetime, Meta(tz=True)]
    title: str
    level: str
    """A built-in level's name if that was played unchanged, and else "#" and a digest of the level."""
    system: str
    side: Side | None
    """The side that people played, if they played just one."""
    opponent: str
    result: Result
    turns: Count
    score: float
    """Of all the crew's players together."""
    survivors: Count
    seed: int
    medals: tuple[bool, ...] = ()
    daily: date | None = None
    caveats: tuple[Caveat, ...] = ()

    @property
    def won(self) -> bool:
        return self.side is not None and self.result.value == self.side.value

    @property
    def replay(self) -> Path:
        return files.home() / "replays" / f"{self.id}.json"


class Progress(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    kind: Literal["znutar-progress"] = "znutar-progress"
    format: Literal[1] = 1
    games: tuple[PastGame, ...]
    """The oldest first."""
    dailies: dict[date, str]
    """Each challenge that was begun, and the name of its first attempt's autosave."""


EMPTY = Progress(games=(), dailies={})


class _DamagedError(Exception):
    pass


def path() -> Path:
    return files.home() / "progress.json"


def load() -> Progress:
    """Raises `InputError` if the file cannot be read, or is from a later version. It is then left alone."""
    try:
        return _read(path())
    except _DamagedError:
        return update(lambda progress: progress)  # Under the lock, since another window may be half-way through.


def update(change: Callable[[Progress], Progress]) -> Progress:
    """Change the file as it is now. The lock is held from the reading to the writing, so two windows lose nothing."""
    file = files.made_ready(path()).resolve()
    try:
        with files.locked(file):
            try:
                before = _read(file)
            except _DamagedError as damage:
                before = _recover(file, damage)
            if (after := change(before)) != before:
                _write(file, after)
            return after
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror or error}") from None


def _write(file: Path, progress: Progress) -> None:
    files.write(file, msgspec.json.format(msgspec.json.encode(progress)) + b"\n", keep_previous=True)


def _read(file: Path) -> Progress:
    try:
        plain = json.loads(file.read_bytes())
        version = plain.get("format") if isinstance(plain, dict) and plain.get("kind") == KIND else None
        if type(version) is not int:
            raise _DamagedError("it lacks its kind or its format number")
        if version <= FORMAT:
            # Through msgspec's own JSON, so that only what can be written again is let in.
            return msgspec.json.decode(json.dumps(plain), type=Progress)
    except FileNotFoundError:
        return EMPTY
    except OSError as error:
        raise InputError(f"{file}: cannot be read: {error.strerror or error}") from None
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise _DamagedError(str(error)[:200]) from None
    raise InputError(
        f"{file} is from a newer version of Znutar (format {version}; this one reads up to {FORMAT}), "
        "so it is left alone"
    )


def _recover(file: Path, damage: _DamagedError) -> Progress:
    """Set the file aside, and go on from the version before it if that is whole."""
    kept, earlier = files.set_aside(file), files.previous(file)
    try:
        progress = _read(earlier)
    except (_DamagedError, InputError):
        files.set_aside(earlier)
        progress = EMPTY
    if progress != EMPTY:
        _write(file, progress)
    now = "starts afresh" if progress == EMPTY else "goes on from the copy before it"
    _log.warning("Your progress file was damaged (%s). It is kept as %s, and your history %s.", damage, kept, now)
    return progress
