"""The verbs of written orders, and how an order splits into clauses."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import dropwhile
from typing import NamedTuple, TypeAlias

from game.decisions import Action, Order
from game.pieces import AreaId, CrewId
from game.view import View
from userinput.errors import nearest, quoted
from znutar.mail.names import STOPS, Names, UnreadableError, Words, words_of

_SYNONYMS = {
    "move": ("go", "walk", "run", "head", "flee", "retreat", "fall back", "advance", "rush", "dash", "hurry", "enter"),
    "grab": ("take", "pick", "get", "collect", "snatch", "seize", "equip"),
    "drop": ("put down", "discard"),
    "stay": ("stand", "wait", "remain", "hold", "pass", "nothing", "no orders", "dont move", "not move", "doesnt move"),
    "start": ("deploy", "begin"),
    "eat": ("devour",),
    "grow": (),
    "place": ("put",),
}
"""Each verb that is no action, with its other spellings."""

_PEOPLE = "i id ill im we well he she it they lets let have tell want wants like"
_HELPERS = "will shall should must is are do does going gonna try tries"
_LINKS = "and then both each also first finally now just"
_ASIDES = "please ok okay so oh ps pps hi hello hey thanks thank you cheers lol"
PADDING = frozenset(f"{_PEOPLE} {_HELPERS} {_LINKS} {_ASIDES}".split())
"""Words that may come before a name or a verb, and change nothing."""
_TAIL = re.compile(r"( (please|thanks|too|also|again|now|first|up|as well|this turn|and|then))+$")


ActionReader: TypeAlias = Callable[[Names, CrewId, Order, Words], Action]
"""Makes an action of the words after its verb, given whose it is and the rest of his order."""


class Verb(NamedTuple):
    read: ActionReader
    synonyms: tuple[str, ...] = ()


class Boat(NamedTuple):
    """A way off the ship, which a letter can head for."""

    name: str
    bay: AreaId
    boarding: Action | None
    """None once it has left."""
    is_full: bool


class Vocabulary:
    """The verbs of one level. `questions` has each topic of an epilogue, and why it cannot be answered out of turn.

    `standing` says what the crew do under each standing answer's `always`.
    """

    def __init__(
        self,
        actions: Mapping[str, Verb],
        questions: Mapping[str, str],
        standing: Mapping[str, str],
        boats: Callable[[View], Sequence[Boat]],
    ) -> None:
        self.actions, self.questions, self.standing, self.boats = actions, questions, standing, boats
        self._spellings: dict[tuple[str, ...], str] = {}
        for verb, others in (_SYNONYMS | {verb: action.synonyms for verb, action in actions.items()}).items():
            for first, *rest in (re.split("[ -]", spelling) for spelling in (verb, *others)):
                forms = [first, f"{first}s", f"{first}es", f"{first[:-1]}ies", f"{first.removesuffix('e')}ing"]
                self._spellings |= {(form, *rest): verb for form in [*forms, f"{first}{first[-1]}ing"]}
                self._spellings[first, *rest[:-1], *(f"{last}s" for last in rest[-1:])] = verb

    def verb_of(self, words: Words) -> tuple[str, Words] | None:
        """The verb that `words` begin with, after any padding, and the words that follow it."""
        start = next((place for place, word in enumerate(words) if word not in PADDING), len(words))
        for begins in (start, start - 1) if words[start - 1 : start] == ["going"] else (start,):
            for length in (2, 1):
                if verb := self._spellings.get(tuple(words[begins : begins + length])):
                    return verb, words[begins + length :]
        return None

    def split(self, clause: Words, allowed: Words) -> tuple[str, Words]:
        """A clause's verb, and the words after it."""
        found, word = self.verb_of(clause), next(dropwhile(PADDING.__contains__, clause), "")
        if found is None:
            raise UnreadableError(f"{quoted(word)} is not an order{nearest(word, allowed)}")
        if found[0] not in allowed:
            raise UnreadableError(f"{quoted(word)} cannot be ordered here: use {', '.join(allowed)}")
        return found

    def clauses(self, text: str) -> list[Words]:
        """Punctuation parts clauses; so do `and` and `then`, before a verb."""
        found: list[list[str]] = []
        for part in re.split(f"[{re.escape(STOPS.replace('-', ''))}]| - ", text):
            words = words_of(part)
            found.append([])
            for place, word in enumerate(words):
                if word in ("and", "then") and self.verb_of(words[place : place + 8]):
                    found.append([])
                found[-1].append(word)
        return [_TAIL.sub("", " ".join(clause)).split() for clause in found if not PADDING.issuperset(clause)]
