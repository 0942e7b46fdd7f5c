"""A finished game as a line of the player's history, with whatever keeps it from setting a best."""

import json
from collections.abc import Iterator
from datetime import UTC, date, datetime
from hashlib import blake2b

from msgspec.structs import replace

import levels
from game.decisions import Concede
from game.model.tagged import to_plain
from game.pieces import Side
from game.rules import ending
from game.rules.medals import medals_earned
from levels import Blueprint
from znutar.session import halves
from znutar.session.loop import Session
from znutar.storage import files
from znutar.storage import progress as stored
from znutar.storage.contents import HalfTurn
from znutar.storage.progress import Caveat, PastGame, Progress
from znutar.storage.seats import HUMAN, Seat

_DIFFICULTIES = {"heuristic": "normal", "search": "hard"}
"""The bots that have two names."""


def _digest(plain: object) -> str:
    return blake2b(json.dumps(plain, sort_keys=True, default=str).encode(), digest_size=8).hexdigest()


def game_id(session: Session) -> str:
    """The same for every copy of one game."""
    decisions = [to_plain(half.decisions) for half in session.history]
    return _digest([session.record().sealed.seed, session.blueprint.table, decisions])


def _level_digest(blueprint: Blueprint) -> str:
    """Naming the dice that a level has anyway changes nothing."""
    return _digest(blueprint.table | {"system": blueprint.system})


def level_key(blueprint: Blueprint) -> str:
    """Changed rules make another level, with bests of its own."""
    digest = _level_digest(blueprint)
    namesakes = (it.name for it in levels.built_in() if it.title == blueprint.level.name)
    return next((name for name in namesakes if _level_digest(levels.load_built_in(name)) == digest), f"#{digest}")


def _difficulty(seat: Seat) -> str:
    name = _DIFFICULTIES.get(seat.who, seat.who)
    return f"{name}, think {seat.think:g}" if name == "hard" and seat.think != 1 else name


def _is_turn(half: HalfTurn) -> bool:
    return any(not (halves.is_aside(it) or isinstance(it, Concede)) for it in half.decisions)


def _peoples_sides(session: Session) -> set[Side]:
    seats = {*session.seats.ids(human=True), *session.seats.away()}
    played = {half.side for half in session.history if half.side and half.by_human and _is_turn(half)}
    return played | {Side.MONSTERS if seat is None else Side.CREW for seat in seats}


def _occupants(session: Session, side: Side) -> set[str]:
    """Who holds that side's seats, and every bot that has held one."""
    seats = session.seats.players if side is Side.CREW else (session.seats.monsters,)
    former = (Seat("", who) for its, who in session.record().sealed.former_bots if its is side)
    return {_difficulty(seat) for seat in (*seats, *former)}


def _caveats(session: Session, sides: set[Side]) -> Iterator[Caveat]:
    sealed = session.record().sealed
    found = {
        Caveat.WATCHED: not sides,
        Caveat.BOTH_SIDES: len(sides) > 1,
        Caveat.BRANCHED: sealed.branched,
        Caveat.SEEDED: sealed.seed_given,
        Caveat.PRACTICE: sealed.practice,
        Caveat.AI_PLAYED: len(sides) == 1 and any(_occupants(session, side) != {HUMAN} for side in sides),
    }
    return (caveat for caveat, holds in found.items() if holds)


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


def summary(session: Session) -> PastGame:
    view, sealed, sides = session.view, session.record().sealed, _peoples_sides(session)
    assert view.result
    side = next(iter(sides)) if len(sides) == 1 else None
    opponents = _occupants(session, Side.CREW if side is Side.MONSTERS else Side.MONSTERS)
    return PastGame(
        id=game_id(session),
        finished=datetime.now(UTC).replace(microsecond=0),
        title=view.level.name,
        level=level_key(session.blueprint),
        system=session.blueprint.system,
        side=side,
        opponent=" and ".join(sorted(opponents)),
        result=view.result,
        turns=view.turn,
        score=float(sum(ending.scores(view).values())),
        survivors=len(view.survivors()),
        seed=sealed.seed,
        medals=medals_earned(view),
        daily=_day(sealed.daily),
        caveats=tuple(_caveats(session, sides)),
    )


def note(session: Session) -> None:
    """Add a finished game to the history, once, and keep a copy of it to replay."""
    game = summary(session)

    def add(progress: Progress) -> Progress:
        if any(it.id == game.id for it in progress.games):
            return progress
        # An ending shows every secret, so a second one from an earlier save was played with them known.
        repeated = not game.caveats and any(it.seed == game.seed for it in progress.games)
        return replace(
            progress, games=(*progress.games, replace(game, caveats=(Caveat.REPEATED,)) if repeated else game)
        )

    stored.update(add)
    if not game.replay.exists():
        session.save(files.made_ready(game.replay), overwrite=True)
