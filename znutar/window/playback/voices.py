"""Who says what, and when. A line depends only on the events up to its own, so a replay has the same ones."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from game.engine import events as e
from game.model.level import CrewStats, Level, Trait
from game.pieces import AreaId, CrewId, WeaponId
from znutar.text.presenter import Presenter

Occasion: TypeAlias = Literal["good", "harmful", "useless", "escape", "grief"]


class Voice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    good: tuple[str, ...]
    harmful: tuple[str, ...]
    useless: tuple[str, ...]
    escape: tuple[str, ...]
    grief: tuple[str, ...]
    suits: tuple[str, ...] = ()
    aloof: bool = False


class Line(NamedTuple):
    crew: CrewId
    text: str


@cache
def voices() -> dict[str, Voice]:
    return msgspec.toml.decode((files(__package__) / "voices.toml").read_bytes(), type=dict[str, Voice])


def voice_of(crew: CrewId, stats: CrewStats) -> str:
    """A level's own crew are cast by their traits, their names, and failing those their numbers."""
    words = set(re.findall("[a-z]+", f"{crew} {stats.name}".lower()))
    fitting = [
        *(trait.value for trait in stats.traits if trait.value in voices()),
        *(name for name, voice in voices().items() if words.intersection(voice.suits)),
        "officer" if Trait.DESTRUCT in stats.traits else "fighter" if stats.dice > 1 else "anyone",
    ]
    return fitting[0]


class Dialogue:
    """The lines of one game, each under the place of its event."""

    def __init__(self, presenter: Presenter, level: Level) -> None:
        self.lines: dict[int, Line] = {}
        self._presenter, self._level = presenter, level
        self._read = 0
        self._areas: dict[CrewId, AreaId] = {}
        self._users: dict[WeaponId, CrewId] = {}
        self._said: Counter[str] = Counter()
        self._spoken: Counter[CrewId] = Counter()
        self._this_half: set[Occasion] = set()

    def read(self, events: Sequence[e.Event]) -> None:
        """The game's events from its start. Those that were read before are passed over."""
        for place in range(self._read, len(events)):
            self._keep_track(events[place])
            if line := self._line(events[place]):
                self.lines[place] = line
        self._read = max(self._read, len(events))

    def _keep_track(self, event: e.Event) -> None:
        match event:
            case e.HalfBegan():
                self._this_half.clear()
            case e.Deployed() | e.Arrived():
                self._areas[event.crew] = event.area
            case e.CrewMoved():
                self._areas[event.crew] = event.path[-1]
            case e.CrewDied():
                self._areas.pop(event.crew, None)
            case e.Fired() | e.Activated():
                self._users[event.weapon] = event.crew

    def _line(self, event: e.Event) -> Line | None:
        if isinstance(event, e.Revealed) and (user := self._users.get(event.weapon)) in self._areas:
            effect = event.effect
            return self._say(user, "good" if effect.helpful else "harmful" if effect.harmful else "useless", event)
        # One death and one escape are remarked on in a half-turn, or a massacre would be all chatter.
        if isinstance(event, e.CrewDied) and self._areas and "grief" not in self._this_half:
            mourner = min(self._areas, key=lambda crew: (self._areas[crew] != event.area, self._spoken[crew]))
            return self._say(mourner, "grief", event, self._level.crew[event.crew].name)
        if "escape" not in self._this_half and (bite := self._presenter.bite(event)) and bite.narrow:
            return self._say(bite.crew, "escape", event)
        return None

    def _say(self, crew: CrewId, occasion: Occasion, event: e.Event, friend: str = "") -> Line:
        """The line that has been heard least, and one of his own before a borrowed one."""
        voice, luck = voices()[voice_of(crew, self._level.crew[crew])], zlib.crc32(repr(event).encode())
        own: tuple[str, ...] = getattr(voice, occasion)
        choices = own if voice.aloof else (*own, *getattr(voices()["anyone"], occasion))
        text = min(choices, key=lambda it: (self._said[it], it not in own, zlib.crc32(f"{luck}{it}".encode())))
        self._said[text] += 1
        self._spoken[crew] += 1
        self._this_half.add(occasion)
        return Line(crew, text.replace("{friend}", friend.upper() if voice.aloof else friend))
