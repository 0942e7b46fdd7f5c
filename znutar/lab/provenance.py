"""What was tested: the set-up of a run or of one game, and the command that repeats it."""

import json
import os
import shlex
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any

from msgspec import Struct

from znutar import __version__
from znutar.lab.games import Setup
from znutar.lab.sources import fingerprints
from znutar.lab.summary import Summary

_LONGEST_CHANGES = 70


def command_line(words: Sequence[str], flags: Mapping[str, object]) -> str:
    """Quoted for this machine's shell. A flag is left out for None, and repeated for a list."""
    line = ["znutar", *words]
    for flag, given in flags.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            line += [] if value is None else [flag, str(value).removesuffix(".0" * isinstance(value, float))]
    return subprocess.list2cmdline(line) if os.name == "nt" else shlex.join(line)


class Stamp(Struct, frozen=True):
    """All that a game depends on, but for its number."""

    level: str
    system: str
    set: tuple[str, ...]
    crew: str
    monsters: str
    think: float
    players: int
    seed: int
    version: str
    rules: str
    """A digest of the level as played, since its file can change."""
    code: str
    """A digest of Znutar and of the user's bots, which can change within one version."""

    @classmethod
    def of(cls, setup: Setup) -> "Stamp":
        forced = [f"position.effects.{kind}={effect}" for kind, effect in setup.forced]
        return cls(
            level=setup.source,
            system=setup.blueprint.system,
            set=(*setup.settings, *forced),
            crew=setup.crew,
            monsters=setup.monsters,
            think=setup.think,
            players=setup.players,
            seed=setup.seed,
            version=__version__,
            rules=_digest([setup.level, *forced]),
            code=_digest(list(fingerprints((setup.crew, setup.monsters)).values())),
        )

    def json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.__struct_fields__ if key not in ("seed", "rules", "code")}

    def command(self, game: int) -> str:
        """It plays that one game."""
        keys = ("level", "set", "crew", "monsters", "think", "players", "seed")
        return command_line(["simulate"], {**{f"--{key}": getattr(self, key) for key in keys}, "--game": game})

    def differences(self, now: "Stamp") -> list[str]:
        """Why this one's games are not those of `now`. Another spelling of the same level is no reason."""

        def differing(*keys: str) -> list[str]:
            pairs = ((key, getattr(self, key), getattr(now, key)) for key in keys)
            return [f"{key} was {_shown(old)}, and is now {_shown(new)}" for key, old, new in pairs if old != new]

        found = differing("crew", "monsters", "think", "players", "seed", "version")
        if self.rules != now.rules:
            found += differing("level", "system", "set") or [f"the level {now.level} has been changed since"]
        if self.code != now.code and not found:
            found.append("the code of Znutar, or of your bot, has been changed since")
        return found


def _digest(texts: Sequence[str]) -> str:
    return sha256(json.dumps(texts).encode()).hexdigest()[:12]


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return "; ".join(value) or "nothing"
    if isinstance(value, list):
        return " or ".join(map(_shown, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


def run_setup(stamps: Iterable[Stamp], typed: Sequence[str], sheets: Sequence[str]) -> dict[str, Any]:
    """The `setup` of a whole run. Whatever the run varies is a list."""
    described = [stamp.json() for stamp in stamps]
    values = {key: list(dict.fromkeys(one[key] for one in described)) for key in described[0]}
    setup = {key: found if len(found) > 1 else found[0] for key, found in values.items()}
    return setup | {"set": tuple(typed), "sheets": tuple(sheets)}


def labelled(summary: Summary, setup: dict[str, Any], seed: int, command: str) -> Summary:
    """A changed game is never passed off as the plain one."""
    changes = "; ".join([*setup["set"], *setup["sheets"]])
    title = summary.title + f", {_shown(setup['system'])} system" * (setup["system"] != "standard")
    if changes:
        title += f", with {changes if len(changes) <= _LONGEST_CHANGES else 'changes'}"
    facts = {key: _shown(value) for key, value in (setup | {"seed": seed}).items() if value != ()}
    return summary._replace(title=title, setup=facts, command=command)
