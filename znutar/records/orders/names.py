"""Finding a piece, an area or a weapon from the words that a player wrote."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from game.pieces import STAGES, CrewId, Monster, Stage, WeaponId
from game.ship import AreaId
from game.view import View
from levels.problems import nearest, quoted

Words: TypeAlias = Sequence[str]

_FILLER = ("to", "the", "at")
_STAGE_WORDS = {word: stage for stage in STAGES for word in (str(stage), stage.plural)}


class UnreadableError(ValueError):
    """A line that cannot be understood."""


class UnknownNameError(UnreadableError):
    pass


class AmbiguousNameError(UnreadableError):
    pass


def words_of(text: str) -> list[str]:
    """The words that matter, without case, accents or punctuation."""
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    words = re.findall(r"[^\W_]+", re.sub(r"['’‘`´]", "", bare).casefold())
    return [word for word in words if word not in _FILLER]


def squashed(text: str) -> str:
    return "".join(words_of(text))


class Index:
    """Ids and their names."""

    def __init__(self, noun: str, names: Mapping[str, str], likely: Collection[str] | None = None) -> None:
        self._noun = noun
        self._names = names
        self._ids = {key: squashed(key) for key in names}
        self._squashed = {key: squashed(name) for key, name in names.items()}
        self._whole = {*self._ids.values(), *self._squashed.values()} - {""}
        self._likely = {key: name for key, name in self._squashed.items() if likely is None or key in likely}

    def has(self, words: Words) -> bool:
        """Whether `words` are a whole id or name."""
        return "".join(words) in self._whole

    def find(self, words: Words) -> str:
        """By id, then by name, then by a part of a name that fits only one."""
        wanted = "".join(words)
        if not wanted:
            raise UnknownNameError(f"name the {self._noun}")
        fits = (
            [key for key, name in self._ids.items() if name == wanted]
            or [key for key, name in self._squashed.items() if name == wanted]
            or [key for key, name in self._likely.items() if wanted in name]
        )
        said = quoted(" ".join(words))
        if len(fits) > 1:
            options = " or ".join(f"{self._names[key]} ({key})" for key in fits[:8])
            raise AmbiguousNameError(f"{said} could be {options}{' or more' * (len(fits) > 8)}")
        if not fits:
            hint = nearest(" ".join(words), [*self._names.values(), *self._names])
            raise UnknownNameError(f"there is no {self._noun} {said}{hint}")
        return fits[0]


class Names:
    def __init__(self, view: View) -> None:
        self.view = view
        level = view.level
        self._crew = Index("crew member", {crew: stats.name for crew, stats in level.crew.items()}, view.owners)
        self._weapons = Index("weapon", {kind: stats.name for kind, stats in level.weapons.items()})

    @cached_property
    def _areas(self) -> Index:
        return Index("area", {key: area.name for key, area in self.view.level.ship.areas.items()})

    def is_piece(self, words: Words) -> bool:
        parts = monster_parts(words)
        return self._crew.has(words) or bool(parts and parts[0])

    def area(self, words: Words) -> AreaId:
        return self._areas.find(words)

    def weapon(self, words: Words) -> WeaponId:
        return self._weapons.find(words)

    def crew(self, words: Words) -> CrewId:
        """A living crew member."""
        crew = self._crew.find(words)
        if crew not in self.view.crew:
            raise UnreadableError(self.view.absence(crew, "is dead" if crew in self.view.owners else "is not aboard"))
        return crew

    def monster(self, words: Words) -> Monster:
        """A living monster, by its number. A stage's name, if there is one, must be right."""
        parts = monster_parts(words)
        if parts is None:
            hint = nearest(" ".join(words), [monster.name for monster in self.view.monsters.values()])
            raise UnknownNameError(f"{quoted(' '.join(words))} is no monster: give its stage and number{hint}")
        stage, number = parts
        monster = self.view.monsters.get(number)
        if monster is None:
            hint = nearest(" ".join(words), [monster.name for monster in self.view.monsters.values()])
            gone = 0 < number <= self.view.last_number
            raise UnreadableError(f"monster {number} is dead{hint}" if gone else f"there is no monster {number}{hint}")
        if stage and stage is not monster.stage:
            raise UnreadableError(f"there is no {stage.title()} {number}: that monster is {monster.name}")
        return monster


def monster_parts(words: Words) -> tuple[Stage | None, int] | None:
    found = re.fullmatch(r"(egg|fragment|baby|adult|monster|)(?:no|number)?([0-9]{1,9})", "".join(words))
    return (_STAGE_WORDS.get(found[1]), int(found[2])) if found else None


def stage_named(word: str) -> Stage:
    if word not in _STAGE_WORDS:
        raise UnknownNameError(f"{quoted(word)} is not a stage of monster{nearest(word, _STAGE_WORDS)}")
    return _STAGE_WORDS[word]
