"""The verbs of written orders, and how an order splits into clauses."""

import re
from functools import lru_cache
from itertools import dropwhile

from userinput.errors import nearest, quoted
from znutar.records.orders.names import STOPS, UnreadableError, Words, words_of

SYNONYMS = {
    "move": ("go", "walk", "run", "head", "flee", "retreat", "fall back", "advance", "rush", "dash", "hurry", "enter"),
    "grab": ("take", "pick", "get", "collect", "snatch", "seize", "equip"),
    "drop": ("put down", "discard"),
    "fire": ("throw", "use", "shoot", "toss", "hurl", "lob", "chuck", "zap", "spray", "stab", "inject", "open fire"),
    "punch": ("kick", "stomp"),
    "attack": ("hit", "fight", "strike", "kill", "smash", "bash", "whack", "bite", "maul"),
    "activate": ("switch on", "turn on", "set up"),
    "self-destruct": ("selfdestruct", "destruct", "blow up"),
    "stay": ("stand", "wait", "remain", "hold", "pass", "nothing", "no orders", "dont move", "not move", "doesnt move"),
    "start": ("deploy", "begin"),
    "eat": ("devour",),
    "grow": (),
    "place": ("put",),
}
"""Each verb, with its other spellings. A rule module's orders add their own."""

_PEOPLE = "i id ill im we well he she it they lets let have tell want wants like"
_HELPERS = "will shall should must is are do does going gonna try tries"
_LINKS = "and then both each also first finally now just"
_ASIDES = "please ok okay so oh ps pps hi hello hey thanks thank you cheers lol"
PADDING = frozenset(f"{_PEOPLE} {_HELPERS} {_LINKS} {_ASIDES}".split())
"""Words that may come before a name or a verb, and change nothing."""
_TAIL = re.compile(r"( (please|thanks|too|also|again|now|first|up|as well|this turn|and|then))+$")


@lru_cache(maxsize=1)
def _spellings(verbs: int) -> dict[tuple[str, ...], str]:
    """Worked out afresh when a rule module has added to the number of `verbs`."""
    found: dict[tuple[str, ...], str] = {}
    for verb, others in SYNONYMS.items():
        for first, *rest in (re.split("[ -]", spelling) for spelling in (verb, *others)):
            forms = [first, f"{first}s", f"{first}es", f"{first[:-1]}ies", f"{first.removesuffix('e')}ing"]
            found |= {(form, *rest): verb for form in [*forms, f"{first}{first[-1]}ing"]}
            found[first, *rest[:-1], *(f"{last}s" for last in rest[-1:])] = verb
    return found


def verb_of(words: Words) -> tuple[str, Words] | None:
    """The verb that `words` begin with, after any padding, and the words that follow it."""
    spellings = _spellings(len(SYNONYMS))
    start = next((place for place, word in enumerate(words) if word not in PADDING), len(words))
    for begins in (start, start - 1) if words[start - 1 : start] == ["going"] else (start,):
        for length in (2, 1):
            if verb := spellings.get(tuple(words[begins : begins + length])):
                return verb, words[begins + length :]
    return None


def split(clause: Words, allowed: Words) -> tuple[str, Words]:
    """A clause's verb, and the words after it."""
    found, word = verb_of(clause), next(dropwhile(PADDING.__contains__, clause), "")
    if found is None:
        raise UnreadableError(f"{quoted(word)} is not an order{nearest(word, allowed)}")
    if found[0] not in allowed:
        raise UnreadableError(f"{quoted(word)} cannot be ordered here: use {', '.join(allowed)}")
    return found


def clauses(text: str) -> list[Words]:
    """Punctuation parts clauses; so do `and` and `then`, before a verb."""
    found: list[list[str]] = []
    for part in re.split(f"[{re.escape(STOPS.replace('-', ''))}]| - ", text):
        words = words_of(part)
        found.append([])
        for place, word in enumerate(words):
            if word in ("and", "then") and verb_of(words[place : place + 8]):
                found.append([])
            found[-1].append(word)
    return [_TAIL.sub("", " ".join(clause)).split() for clause in found if not PADDING.issuperset(clause)]
