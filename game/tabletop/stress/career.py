"""What changes a sheet at the table: rolls, rest and experience."""

from collections.abc import Sequence
from dataclasses import replace

from game.tabletop.stress.panic import LASTING, STRESS_CHANGES, Panic, PanicRoll, stressed
from game.tabletop.stress.rolls import Check, Outcome
from game.tabletop.stress.sheet import Sheet, Talent
from game.tabletop.stress.skills import COMBAT, Skill

ADVANCE_COST = 5


def _folded(goal: str) -> str:
    return " ".join(goal.casefold().split())


def refusal(sheet: Sheet, skill: Skill, gear: str | None, goal: str | None) -> str | None:
    """Why he cannot make this roll, if he cannot."""
    if sheet.panic is Panic.CATATONIC:
        return f"{sheet.name} is catatonic, and can do nothing until calmed"
    if goal and skill not in COMBAT and _folded(goal) in map(_folded, sheet.failed):
        return f"{sheet.name} has had one chance at {goal!r}: things must change before another"
    if gear is None:
        return None
    if gear not in sheet.gear:
        return f"{sheet.name} has no {gear!r}; the sheet lists {', '.join(sheet.gear) or 'no gear'}"
    if sheet.gear[gear].skill is not skill:
        return f"the {gear} is for {sheet.gear[gear].skill.label}, not {skill.label}"
    return f"the {gear} is empty, and must be reloaded" if sheet.gear[gear].empty else None


def equipped(sheet: Sheet, skill: Skill, gear: str | None) -> Check:
    check = sheet.check(skill)
    return check._replace(modifier=check.modifier + sheet.gear[gear].bonus) if gear else check


def best_suited(checks: Sequence[Check]) -> int:
    """Who rolls for a group: the one with the most dice, and among those the calmest."""
    return max(range(len(checks)), key=lambda place: (sum(checks[place].pool), -checks[place].stress))


def shaken(sheet: Sheet, stress: int) -> Sheet:
    return sheet if sheet.android else replace(sheet, stress=stressed(sheet.stress, stress))


def after_panic(sheet: Sheet, roll: PanicRoll) -> Sheet:
    lasts = roll.panic in LASTING and sheet.panic is not Panic.CATATONIC
    return replace(shaken(sheet, STRESS_CHANGES[roll.panic].own), panic=roll.panic if lasts else sheet.panic)


def after_roll(sheet: Sheet, outcome: Outcome, gear: str | None) -> Sheet:
    sheet = replace(sheet, stress=outcome.roll.stress)
    if gear and sheet.gear[gear].magazine and outcome.roll.panic_due:
        sheet = replace(sheet, gear=sheet.gear | {gear: replace(sheet.gear[gear], empty=True)})
    return after_panic(sheet, outcome.panic_roll) if outcome.panic_roll else sheet


def after_failing(sheet: Sheet, skill: Skill, goal: str) -> Sheet:
    """In a fight he may try as often as he likes."""
    return sheet if skill in COMBAT else replace(sheet, failed=(*sheet.failed, goal))


def given_another_chance(sheet: Sheet, goal: str) -> Sheet:
    return replace(sheet, failed=tuple(failed for failed in sheet.failed if _folded(failed) != _folded(goal)))


def reloaded(sheet: Sheet) -> Sheet:
    return replace(sheet, gear={name: replace(gear, empty=False) for name, gear in sheet.gear.items()})


def calmed(sheet: Sheet) -> Sheet:
    return replace(sheet, panic=None)


def rested(sheet: Sheet, turns: int) -> Sheet:
    """Each quiet turn takes off a point of stress. Any rest ends a panic, reloads, and reopens failed goals."""
    return replace(calmed(reloaded(shaken(sheet, -turns))), failed=())


def _advanced(sheet: Sheet) -> Sheet:
    return replace(sheet, experience=sheet.experience - ADVANCE_COST, advances=sheet.advances + 1)


def with_skill_level(sheet: Sheet, skill: Skill) -> Sheet:
    return replace(_advanced(sheet), skills=sheet.skills | {skill: sheet.skills.get(skill, 0) + 1})


def with_talent(sheet: Sheet, name: str, talent: Talent) -> Sheet:
    """His first talent is free."""
    return replace(_advanced(sheet) if sheet.talents else sheet, talents=sheet.talents | {name: talent})
