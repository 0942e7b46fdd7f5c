"""Which of an alien's skills is meant. A skill that it has learnt is never passed over for an untrained one."""

import unicodedata
from dataclasses import replace
from difflib import SequenceMatcher

from game.tabletop.plot.sheet import Sheet
from game.tabletop.plot.skills import SPECIFIED, family, plain
from userinput.errors import InputError, quoted

_ALIKE = 0.6


def skill_meant(sheet: Sheet, word: str, place: str) -> str:
    """The one skill that fits, as the sheet spells it. `place` is where `word` was written."""
    wanted = plain(unicodedata.normalize("NFC", word))
    if same := [skill for skill in sheet.skills if plain(skill) == wanted]:
        return same[0]
    if why := sheet.unknown(wanted):
        fits = [skill for skill in sheet.skills if f" {wanted} " in f" {plain(skill)} "]
        items = [(name, it.skill) for name, it in sheet.equipment.items() if it.skill and plain(name) == wanted]
        if items:
            return skill_meant(sheet, items[0][1], f"equipment.{items[0][0]}.skill")
        if not fits:
            raise InputError(f"{place}: {why}")
    else:
        kin = [skill for skill, levels in sheet.skills.items() if levels and family(skill) == family(wanted)]
        fits = kin if wanted in SPECIFIED else []
        near = [skill for skill in kin if _alike(_thing(skill), _thing(wanted))]
        if near and not fits and family(wanted) in SPECIFIED:
            raise InputError(
                f"{place}: {sheet.name} has no {quoted(word)}. Do you mean {_either(near)}? "
                "If it is another skill, give it a level of 0 on the sheet."
            )
    if len(fits) > 1:
        raise InputError(f"{place}: which does {quoted(word)} mean: {_either(fits)}?")
    return fits[0] if fits else " ".join(word.split())


def with_weapon_skills_named(sheet: Sheet, source: object) -> Sheet:
    """The sheet with each weapon's skill in full: a cutlass that says `slash` uses `slash (cutlass)`."""
    equipment = dict(sheet.equipment)
    for name, item in sheet.equipment.items():
        if item.skill:
            own = [skill for skill in sheet.skills if plain(skill) == plain(f"{item.skill} {name}")]
            skill = own[0] if own else skill_meant(sheet, item.skill, f"{source}: equipment.{name}.skill")
            equipment[name] = replace(item, skill=skill)
    return replace(sheet, equipment=equipment)


def _thing(skill: str) -> str:
    return plain(skill).removeprefix(family(skill)).strip()


def _alike(one: str, other: str) -> bool:
    return one in other or other in one or SequenceMatcher(None, one, other).ratio() >= _ALIKE


def _either(skills: list[str]) -> str:
    return " or ".join(map(quoted, skills))
