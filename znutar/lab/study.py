"""What every study needs: setups made from the options, and games played, logged and kept."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import levels
from game.pieces import Side
from levels import layers
from userinput.errors import InputError, quoted
from znutar.lab.games import Record, Setup
from znutar.lab.precision import Precision
from znutar.lab.runner import Round, Runner
from znutar.lab.sources import bot_files
from znutar.lab.stats import Estimate
from znutar.lab.summary import Summary
from znutar.lab.totals import Failures
from znutar.session.bots import checked_who
from znutar.storage import files
from znutar.storage.seats import Seats

MAX_THINK = 1000


@dataclass(frozen=True)
class SetupOptions:
    """A setup as a user states it, before its level is loaded and its bots are checked."""

    level: str = levels.DEFAULT
    settings: tuple[str, ...] = ()
    crew: str = "heuristic"
    monsters: str = "heuristic"
    think: float = 1.0
    seed: int = 0
    players: int = 1

    def changed(self, *changes: str) -> "SetupOptions":
        """Each change is `level=`, `crew=`, `monsters=`, `think=` or `players=`, or else a setting of the level."""
        options = self
        for change in changes:
            key, equals, value = (part.strip() for part in change.partition("="))
            if not equals:
                options = replace(options, level=change)
            elif key in ("level", "crew", "monsters") and not value.startswith("{"):
                named: dict[str, Any] = {key: value}
                options = replace(options, **named)
            elif key == "think":
                options = replace(options, think=_think(value))
            elif key == "players":
                options = replace(options, players=_players(value))
            else:
                options = replace(options, settings=(*options.settings, change))
        return options

    def setup(self) -> Setup:
        blueprint = levels.load(self.level, self.settings, [files.user_levels()])
        crew = checked_who(self.crew, Side.CREW, humans=False)
        monsters = checked_who(self.monsters, Side.MONSTERS, humans=False)
        Seats.of(self.players)  # It refuses a number that no game can have.
        setup = Setup.of(blueprint, crew, monsters, self.think, self.seed)
        return setup._replace(source=self.level, settings=self.settings, players=self.players)


def bots_of(setups: Iterable[Setup]) -> list[str]:
    return list(dict.fromkeys(who for setup in setups for who in (setup.crew, setup.monsters)))


def files_read(setups: Collection[Setup]) -> list[Path]:
    """The levels, all that they extend, and the user's bots. A sheet needs no listing: its contents give it away."""
    tops = {layers.find(name, [Path(), files.user_levels()]) for name in {setup.source for setup in setups}}
    chains = [Path(layer.source) for top in tops for layer in layers.chain(top)]
    return [*chains, *(file for who in bots_of(setups) for file in bot_files(who))]


def _think(text: str) -> float:
    try:
        if 0 < float(text) <= MAX_THINK:
            return float(text)
    except ValueError:
        pass
    raise InputError(f"think must be a number above 0, and at most {MAX_THINK}, not {quoted(text)}")


def _players(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"players must be a whole number, not {quoted(text)}") from None


class Findings(NamedTuple):
    json: dict[str, Any]
    summary: Summary


@dataclass
class StudyRunner:
    runner: Runner
    on_record: Callable[[Record, str], None] = lambda record, label: None
    """Called after every game, with its record and its setup's label."""
    keep: bool = False
    """Whether each record carries its save."""
    precision: Precision | None = None
    recall: Callable[[str, int], Record | None] = lambda label, game: None
    """The record of a game that an earlier run played."""
    failures: Failures = field(default_factory=Failures)
    precise: bool = True
    """Whether every interval that `precision` applied to came within it."""

    def play(
        self, setups: Mapping[str, Setup], games: range, main: Callable[[], Iterable[Estimate]] | None = None
    ) -> Iterator[Round]:
        """Each game under every setup. If a bot breaks one, the games paired with it are left out too.

        It stops early once the caller's `main` estimates are precise enough. Games come in order, so it is at the same
        game however many play at once.
        """
        counted = 0
        for played in self._rounds(setups, games):
            for label, record in zip(setups, played, strict=True):
                self.on_record(record, label)
                if record.error:
                    self.failures.add(record)
            if not any(record.error for record in played):
                yield played
                counted += 1
                if main and self.precision and self.precision.stops(counted, main):
                    return
        if main and self.precision:
            self.precise &= self.precision.met_by(main())

    def _rounds(self, setups: Mapping[str, Setup], games: range) -> Iterator[Round]:
        while games and not self.runner.interrupted:
            recalled = tuple(record for label in setups if (record := self.recall(label, games[0])))
            if len(recalled) < len(setups):
                break
            yield recalled
            games = games[1:]
        yield from self.runner.rounds(list(setups.values()), games, self.keep)


class Study(NamedTuple):
    """A question whose input has been checked, and which is ready to run."""

    setups: Mapping[str, Setup]
    """All that it may play, by label."""
    numbers: range
    """The games that it may play."""
    games: int
    """How many it will play in all, unless it stops early."""
    run: Callable[[StudyRunner], Findings]
