"""What every study needs: setups made from the options, and games played, logged and kept."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import levels
from game.pieces import Side
from levels import InputError
from levels.problems import quoted
from znutar.lab.games import Record, Setup
from znutar.lab.runner import Round, Runner
from znutar.lab.sheet import Sheet
from znutar.lab.tally import Failures
from znutar.records import files
from znutar.session.bots import checked_who

MAX_THINK = 1000


@dataclass(frozen=True)
class Recipe:
    """A setup as a user states it."""

    level: str = levels.DEFAULT
    settings: tuple[str, ...] = ()
    crew: str = "heuristic"
    monsters: str = "heuristic"
    think: float = 1.0
    seed: int = 0

    def changed(self, *changes: str) -> "Recipe":
        """Each change is `level=`, `crew=`, `monsters=` or `think=` something, or else a setting of the level."""
        recipe = self
        for change in changes:
            key, equals, value = (part.strip() for part in change.partition("="))
            if not equals:
                recipe = replace(recipe, level=change)
            elif key in ("level", "crew", "monsters") and not value.startswith("{"):
                named: dict[str, Any] = {key: value}
                recipe = replace(recipe, **named)
            elif key == "think":
                recipe = replace(recipe, think=_think(value))
            else:
                recipe = replace(recipe, settings=(*recipe.settings, change))
        return recipe

    def setup(self) -> Setup:
        blueprint = levels.load(self.level, self.settings, [files.user_levels()])
        crew = checked_who(self.crew, Side.CREW, humans=False)
        return Setup.of(blueprint, crew, checked_who(self.monsters, Side.MONSTERS, humans=False), self.think, self.seed)


def _think(text: str) -> float:
    try:
        if 0 < float(text) <= MAX_THINK:
            return float(text)
    except ValueError:
        pass
    raise InputError(f"think must be a number above 0, and at most {MAX_THINK}, not {quoted(text)}")


class Findings(NamedTuple):
    json: dict[str, Any]
    sheet: Sheet


@dataclass
class Bench:
    runner: Runner
    on_record: Callable[[Record, str], None] = lambda record, label: None
    """Hears of every game, with its setup's label."""
    keep: Path | None = None
    failures: Failures = field(default_factory=Failures)

    def play(self, setups: Mapping[str, Setup], games: range) -> Iterator[Round]:
        """Each game under every setup. If a bot breaks one, the games paired with it are left out too."""
        for played in self.runner.rounds(list(setups.values()), games, keep=self.keep is not None):
            for label, record in zip(setups, played, strict=True):
                self.on_record(record, label)
                if self.keep and record.save:
                    files.write(self.keep / _file_name(label, record.game), record.save)
                if record.error:
                    self.failures.add(record)
            if not any(record.error for record in played):
                yield played


def _file_name(label: str, game: int) -> str:
    safe = "".join(letter if letter.isalnum() or letter in ".=-_" else "_" for letter in label)[-150:]
    return f"{safe}{'-' * bool(safe)}game-{game}.json"


class Study(NamedTuple):
    """A question whose input has been checked, and which is ready to run."""

    setups: Sequence[Setup]
    games: int
    """How many it will play in all."""
    run: Callable[[Bench], Findings]
