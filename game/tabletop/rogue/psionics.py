"""The ten powers."""

from enum import StrEnum

LEAST_EMPATHY = 1
PUSH_WOUNDS = 1
"""The price of each try at a power that has failed since the last night's rest."""


class Power(StrEnum):
    ASTRAL_PROJECTION = "astral projection"
    CLAIRVOYANCE = "clairvoyance"
    BLAST = "psychic blast"
    SHIELD = "psychic shield"
    VAMPIRE = "psychic vampire"
    PSYCHOMETRY = "psychometry"
    PYROKINESIS = "pyrokinesis"
    SUGGESTION = "suggestion"
    TELEKINESIS = "telekinesis"
    TELEPATHY = "telepathy"


OUTCOMES = {
    Power.ASTRAL_PROJECTION: "The spirit roams unseen and can only watch. If the body is killed, it never returns.",
    Power.CLAIRVOYANCE: "The referee tells something true of a person, thing, place or event.",
    Power.BLAST: "The target takes as many wounds as the psychic has Empathy.",
    Power.SHIELD: "The power that was aimed at the psychic's mind does nothing.",
    Power.VAMPIRE: "The power that was just aimed at the psychic is borrowed, for this one use.",
    Power.PSYCHOMETRY: "The thing in the psychic's hand gives up its past.",
    Power.PYROKINESIS: "A fire breaks out.",
    Power.SUGGESTION: "The target feels an urge to act, or to hold back.",
    Power.TELEKINESIS: "The thing moves, untouched.",
    Power.TELEPATHY: "A thought is read, or sent.",
}
"""What a success means."""


def blast_damage(empathy: int) -> int:
    """Armour is no help against it."""
    return max(0, empathy)
