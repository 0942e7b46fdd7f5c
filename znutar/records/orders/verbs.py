"""The verbs of written orders, and how a line splits into clauses."""

import re
from functools import lru_cache

from levels.problems import nearest, quoted
from znutar.records.orders.names import UnreadableError, Words, words_of

SYNONYMS = {
    "move": ("go", "walk", "run"),
    "grab": ("take", "pick up", "get"),
    "drop": (),
    "fire": ("throw", "use", "shoot"),
    "punch": (),
    "attack": (),
    "activate": (),
    "self-destruct": ("selfdestruct", "destruct"),
    "stay": ("stand still", "wait", "pass", "nothing"),
    "start": ("deploy",),
    "eat": (),
    "grow": (),
    "place": (),
}
"""Each verb, with its other spellings. A rule module's orders add their own."""
_HEADS = (["player"], ["turn"], ["grow"], ["course"])


@lru_cache(maxsize=1)
def _spellings(verbs: int) -> dict[tuple[str, ...], str]:
    """Worked out afresh when a rule module has added to the number of `verbs`."""
    return {tuple(re.split("[ -]", word)): verb for verb, others in SYNONYMS.items() for word in (verb, *others)}


def verb_of(clause: Words) -> tuple[str, Words] | None:
    spellings = _spellings(len(SYNONYMS))
    for length in (2, 1):
        if verb := spellings.get(tuple(clause[:length])):
            return verb, clause[length:]
    return None


def split(clause: Words, allowed: Words) -> tuple[str, Words]:
    """A clause's verb, and the words after it."""
    found = verb_of(clause)
    if found is None:
        raise UnreadableError(f"{quoted(clause[0])} is not an order{nearest(clause[0], allowed)}")
    if found[0] not in allowed:
        raise UnreadableError(f"{quoted(clause[0])} cannot be ordered here: use {', '.join(allowed)}")
    return found


def clauses(text: str) -> list[Words]:
    """Commas and semicolons part clauses; so do `and` and `then`, before a verb."""
    found: list[Words] = []
    for part in re.split("[,;，；]", text):
        clause: list[str] = []
        words = words_of(part)
        for place, word in enumerate(words):
            rest = words[place + 1 : place + 3]
            if word in ("and", "then") and (verb_of(rest) or rest[:1] == ["then"]):
                found.append(clause)
                clause = []
            else:
                clause.append(word)
        found.append(clause)
    return [clause for clause in found if clause]


def looks_like_an_order(text: str) -> bool:
    """Whether a line has an order's or a header's shape, and so must never be passed over as a courtesy."""
    head, colon, body = text.partition(":")
    if not colon:
        return words_of(head)[:1] in (["grow"], ["place"])
    if words_of(head) in _HEADS or words_of(body) in (["always"], ["never"], ["ask"]):
        return True
    return words_of(head) != ["subject"] and any(map(verb_of, clauses(body)))
