"""What every study needs: setups made from the options, and games played, logged and kept."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import levels
from game.pieces import Side
from levels import layers
from userinput.errors import InputError, quoted
from znutar.lab.games import Record, Setup
from znutar.lab.runner import Round, Runner
from znutar.lab.sources import bot_files
from znutar.lab.summary import Summary
from znutar.lab.totals import Failures
from znutar.session.bots import checked_who
from znutar.storage import files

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

    def changed(self, *changes: str) -> "SetupOptions":
        """Each change is `level=`, `crew=`, `monsters=` or `think=` something, or else a setting of the level."""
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
            else:
                options = replace(options, settings=(*options.settings, change))
        return options

    def setup(self) -> Setup:
        blueprint = levels.load(self.level, self.settings, [files.user_levels()])
        crew = checked_who(self.crew, Side.CREW, humans=False)
        monsters = checked_who(self.monsters, Side.MONSTERS, humans=False)
        return Setup.of(blueprint, crew, monsters, self.think, self.seed)._replace(source=self.level)


def bots_of(setups: Sequence[Setup]) -> list[str]:
    return list(dict.fromkeys(who for setup in setups for who in (setup.crew, setup.monsters)))


def files_read(setups: Sequence[Setup]) -> list[Path]:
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
    failures: Failures = field(default_factory=Failures)

    def play(self, setups: Mapping[str, Setup], games: range) -> Iterator[Round]:
        """Each game under every setup. If a bot breaks one, the games paired with it are left out too."""
        for played in self.runner.rounds(list(setups.values()), games, self.keep):
            for label, record in zip(setups, played, strict=True):
                self.on_record(record, label)
                if record.error:
                    self.failures.add(record)
            if not any(record.error for record in played):
                yield played


class Study(NamedTuple):
    """A question whose input has been checked, and which is ready to run."""

    setups: Sequence[Setup]
    labels: Sequence[str]
    """Every label under which it may play a setup."""
    numbers: range
    """The games that it may play."""
    games: int
    """How many it will play in all."""
    run: Callable[[StudyRunner], Findings]
