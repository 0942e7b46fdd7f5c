"""The daily challenge. The date alone gives its level, opponent and seed, so it is the same for all, offline."""

from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

import levels
from game.chance import derive
from znutar.session import autosave
from znutar.session.loop import Session
from znutar.storage import progress as stored
from znutar.storage.progress import PastGame, Progress
from znutar.storage.seats import Seats


class Challenge(NamedTuple):
    level: str
    opponent: str


WEEK = (
    Challenge("skirmish", "easy"),
    Challenge("last_stand", "easy"),
    Challenge("skirmish", "normal"),
    Challenge("znutar", "easy"),
    Challenge("skirmish", "hard"),
    Challenge("znutar", "normal"),
    Challenge("classic", "normal"),
)
"""From Monday. The long games fall at the weekend."""


def today() -> date:
    return datetime.now(UTC).date()


def challenge(day: date) -> Challenge:
    return WEEK[day.weekday()]


def game(day: date, *, practice: bool) -> Session:
    level, opponent = challenge(day)
    dealt = Session.new(levels.load(level), Seats.of(monsters=opponent), derive("daily", day.isoformat()) % 10**15)
    save = dealt.record()
    sealed = replace(save.sealed, seed_given=False, daily=day.isoformat(), practice=practice)
    return Session(replace(save, sealed=sealed), dealt.blueprint)


def begin(day: date) -> tuple[Session, Path]:
    """A new attempt, and where to save it. The first is noted before it is seen, so it cannot be dropped unplayed."""
    path = autosave.new_path()
    progress = stored.update(lambda it: replace(it, dailies={day: path.name, **it.dailies}))
    return game(day, practice=progress.dailies[day] != path.name), path


def result(progress: Progress, day: date) -> PastGame | None:
    """How the first attempt ended, if it has."""
    firsts = (it for it in progress.games if it.daily == day and stored.Caveat.PRACTICE not in it.caveats)
    return next(firsts, None)


def under_way(progress: Progress, day: date) -> Path | None:
    """The first attempt's save, until it is finished."""
    if day not in progress.dailies or result(progress, day):
        return None
    return next((path for path in autosave.saves_folder().glob("*.json") if path.name == progress.dailies[day]), None)


def streak(progress: Progress, day: date) -> int:
    """The challenges played out in a row, won or lost, up to `day`. That day's may be still to come."""
    played = {it.daily for it in progress.games if not it.caveats}
    last, days = day if day in played else day - timedelta(1), 0
    while last - timedelta(days) in played:
        days += 1
    return days
