"""The stats, the skills that they control, and the Guild's jobs."""

import re
from enum import StrEnum
from functools import lru_cache


class Stat(StrEnum):
    STR = "str"
    DEX = "dex"
    BRA = "bra"
    SPE = "spe"
    CON = "con"
    EXP = "exp"


STR, DEX, BRA, SPE, CON, EXP = Stat

_CONTROLLED = {
    (STR,): "climb, intimidate, jump, lift, rip things open, run, swim",
    (STR, SPE): "grapple, hit*, kick",
    (STR, DEX, SPE): "slash*, stab*",
    (DEX,): "athletics, hide, listen, sing, sneak",
    (DEX, EXP): "eva, make*, play*, pick locks, repair, ride*, sail*, steal",
    (DEX, SPE): "catch, drive vehicle*, fire weapon*, pilot spacecraft, throw",
    (BRA,): "command, tracking",
    (BRA, EXP): (
        "astronomy, bureaucratics, chemistry, communications equipment, computers, culture*, electronics, "
        "field generators, geology, history, gg law, language*, maths, medicine, navigation, physics, politics*, "
        "robotics, space drive, weaponry, xenobiology, xenopsychology"
    ),
    (BRA, SPE): "bluff, bargain, hunting",
    (CON, EXP): "survival",  # Ours: a job lists it, but no stat claims it.
}
_LISTED = {name: stats for stats, names in _CONTROLLED.items() for name in names.split(", ")}
SKILLS = {name.rstrip("*"): stats for name, stats in _LISTED.items()}
SPECIFIED = tuple(name.rstrip("*") for name in _LISTED if name.endswith("*"))
"""These are learnt for one thing at a time, as in `hit (club)`."""

JOBS = {
    job: tuple(skills.split(", "))
    for job, skills in {
        "bureaucrat": "bargain, bureaucratics, computers, culture, gg law, politics",
        "communications officer": "communications equipment, culture, language, listen, xenopsychology",
        "cultural officer": "language, culture, history, make, play, sing, xenopsychology",
        "engineer": (
            "space drive, computers, communications equipment, electronics, eva, field generators, repair, robotics"
        ),
        "explorations officer": "hide, hunting, survival, tracking, xenobiology",
        "medical officer": "computers, medicine, xenobiology, xenopsychology",
        "navigator": "astronomy, computers, maths, navigation, space drive",
        "pilot": "command, drive vehicle, pilot spacecraft, ride, sail",
        "scientific officer": "astronomy, chemistry, computers, geology, maths, physics, xenobiology",
        "trader": "language, xenopsychology, bargain, bluff, intimidate, pick locks, steal",
        "weapons officer": "fire weapon, grapple, hit, intimidate, kick, slash, stab, weaponry",
    }.items()
}

_OTHER_NAMES = {"pilot spaceship": "pilot spacecraft", "extra vehicular activities": "eva", "hit fists": "hit fist"}


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """One spelling for `Hit with Club`, `hit (club)` and `hit_club`."""
    words = " ".join(word for word in re.split(r"[\s_:()\[\]-]+", name.casefold()) if word not in ("", "with"))
    return _OTHER_NAMES.get(words, words)


@lru_cache(maxsize=1024)
def family(name: str) -> str:
    """The skill without the thing that it is learnt for."""
    skill = plain(name)
    return next((general for general in SPECIFIED if skill.startswith(f"{general} ")), skill)
