"""Finding a piece, an area or a weapon from the words that a player wrote."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile
from typing import TypeAlias

from game.pieces import STAGES, AreaId, CrewId, Monster, Stage, WeaponId
from game.view import View
from userinput.errors import nearest, quoted

Words: TypeAlias = Sequence[str]

STOPS = ":,;.!?~-"

_FILLER = ("to", "the", "at")
_OWNING = ("a", "an", "his", "her", "its", "my", "some", "that", "this")
_OPENERS = {*_OWNING, "on", "in", "into", "onto", "up", "down", "over", "back", "for", "toward", "towards"}
_NO_NAMES = {*_OPENERS, "do", "he", "hi", "it", "me", "no", "of", "off", "so", "us", "we"}
_STAGE_WORDS = {word: stage for stage in STAGES for word in (str(stage), stage.plural)}
_MONSTER = re.compile(f"({'|'.join(_STAGE_WORDS)}|monster|)(?:(?:no|number)?([0-9]{{1,9}}))?")


class UnreadableError(ValueError):
    """A line that cannot be understood."""


class UnknownNameError(UnreadableError):
    pass


class AmbiguousNameError(UnreadableError):
    pass


def _tokens(text: str) -> list[str]:
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    bare = re.sub(r"[&+]", " and ", re.sub(r"['’‘`´]", "", bare).casefold())
    found = re.findall(r"[^\W_]+|[:,;.!?~]|(?<!\S)[-–—=/|]+(?!\S)|[-=]>|→", bare)
    return [word if word[0].isalnum() or word in STOPS else "-" for word in found if word not in _FILLER]


def words_of(text: str) -> list[str]:
    """The words that matter, without case, accents or punctuation."""
    return [word for word in _tokens(text) if word not in STOPS]


def plain(words: Words) -> Words:
    """Without the small words that lead up to a name."""
    start = next((place for place, word in enumerate(words) if word not in _OPENERS), len(words) - 1)
    return words[start:]


def squashed(text: str) -> str:
    return "".join(words_of(text))


class Index:
    """Ids and their names."""

    def __init__(self, noun: str, names: Mapping[str, str], likely: Collection[str] | None = None) -> None:
        self._noun = noun
        self._names = names
        self._ids = {key: squashed(key) for key in names}
        self._squashed = {key: squashed(name) for key, name in names.items()}
        self.whole = {*self._ids.values(), *self._squashed.values()} - {""}
        self._likely = {key: words_of(name) for key, name in names.items() if likely is None or key in likely}

    def has(self, words: Words) -> bool:
        """Whether `words` are a whole id or name."""
        return "".join(words).replace(" ", "") in self.whole

    def fits(self, words: Words) -> list[str]:
        """By id, then by name, then by a part of a name. So that "out" is not the Scout Bay, a scrap begins a word."""
        wanted = "".join(words if self.has(words) else plain(words)).replace(" ", "")
        is_scrap = len(wanted) < 4 and wanted.isascii() and not wanted[-1:].isdigit()
        return (
            [key for key, name in self._ids.items() if name == wanted]
            or [key for key, name in self._squashed.items() if name == wanted]
            or [
                key
                for key, name in self._likely.items()
                if wanted and wanted not in _NO_NAMES
                if (any(word.startswith(wanted) for word in name) if is_scrap else wanted in "".join(name))
            ]
        )

    def find(self, words: Words) -> str:
        if not words:
            raise UnknownNameError(f"name the {self._noun}")
        fits, said = self.fits(words), quoted(" ".join(words))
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
        self._areas = Index("area", {key: area.name for key, area in level.ship.areas.items()})
        self._rooms = {squashed(area.name) for area in level.ship.areas.values()}
        self._crew_words = self._crew.whole | {name.rstrip("0123456789") for name in self._crew.whole}

    def tokens(self, text: str) -> list[str]:
        """Words and stops. A whole name is one token, so that no word of it is taken for anything else."""
        words, found, place = _tokens(text), [], 0
        while place < len(words):
            run = list(takewhile(lambda word: word == "." or word not in STOPS, words[place : place + 6]))
            while len(run) > 1 and ("." in (run[0], run[-1]) or not self.is_known("".join(run).replace(".", ""))):
                run.pop()
            found.append(" ".join(word for word in run if word != ".") or words[place])
            place += len(run) or 1
        return found

    def is_piece(self, words: Words) -> bool:
        parts = monster_parts(words)
        return self._crew.has(words) or bool(parts and parts[0] and parts[1] is not None)

    def is_known(self, token: str) -> bool:
        """Whether it is the whole name of a piece, a stage, a weapon or an area."""
        is_monster = token[:1].isalpha() and monster_parts([token]) is not None
        return is_monster or any(index.has([token]) for index in (self._crew, self._weapons, self._areas))

    def is_area(self, words: Words, area: AreaId | None = None) -> bool:
        """Whether they are the whole name of `area`, or else of any area."""
        return self._areas.has(words) and (area is None or area in self._areas.fits(words))

    def is_gear_or_room(self, token: str) -> bool:
        """An area's id does not count, since many are everyday words."""
        return self._weapons.has([token]) or token.replace(" ", "") in self._rooms

    def is_crew_word(self, token: str) -> bool:
        """Such as "Doc's" or "the marines"."""
        return bool({token, token.removesuffix("s")} & self._crew_words)

    def is_nearly_crew(self, token: str) -> bool:
        return len(token) > 3 and bool(difflib.get_close_matches(token[:80], self._crew.whole, cutoff=0.75))

    def fits_crew(self, words: Words) -> bool:
        return len(self._crew.fits(words)) == 1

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
        """A living monster, by its number unless it is the only one. A stage's name, if there is one, must be right."""
        parts = monster_parts(plain(words))
        if parts is None:
            hint = nearest(" ".join(words), [monster.name for monster in self.view.monsters.values()])
            raise UnknownNameError(f"{quoted(' '.join(words))} is no monster: give its stage and number{hint}")
        stage, number = parts
        if number is None:
            return only_monster([one for one in self.view.monsters.values() if stage in (None, one.stage)], "aboard")
        monster = self.view.monsters.get(number)
        if monster is None:
            hint = nearest(" ".join(words), [monster.name for monster in self.view.monsters.values()])
            gone = 0 < number <= self.view.last_number
            raise UnreadableError(f"monster {number} is dead{hint}" if gone else f"there is no monster {number}{hint}")
        if stage and stage is not monster.stage:
            raise UnreadableError(f"there is no {stage.title()} {number}: that monster is {monster.name}")
        return monster


def only_monster(fits: Sequence[Monster], where: str) -> Monster:
    if not fits:
        raise UnknownNameError(f"no such monster is {where}")
    if len(fits) > 1:
        raise AmbiguousNameError(f"that could be {' or '.join(one.name for one in fits[:8])}: give its number")
    return fits[0]


def monster_parts(words: Words) -> tuple[Stage | None, int | None] | None:
    """The stage and the number, of which one may be left out."""
    found = _MONSTER.fullmatch(said := "".join(words).replace(" ", ""))
    return (_STAGE_WORDS.get(found[1]), int(found[2]) if found[2] else None) if found and said else None


def stage_named(word: str) -> Stage:
    if word not in _STAGE_WORDS:
        raise UnknownNameError(f"{quoted(word)} is not a stage of monster{nearest(word, _STAGE_WORDS)}")
    return _STAGE_WORDS[word]
