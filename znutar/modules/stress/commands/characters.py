"""`roll --sheet`, `rest` and `award`: a character's evening, written back to his sheet."""

import unicodedata
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from game.chance import Dice
from game.modules.stress import Stress
from game.tabletop.stress import career
from game.tabletop.stress.panic import MAX_STRESS, roll_panic
from game.tabletop.stress.rolls import PoolRoll, attempt
from game.tabletop.stress.sheet import MOST_BONUS, MOST_EXPERIENCE, Sheet, Talent
from game.tabletop.stress.skills import ATTRIBUTE_OF, COMBAT, Skill
from levels.layers import fold
from userinput.errors import InputError, quoted
from userinput.paths import typed_path
from znutar.modules.stress import sentences
from znutar.modules.stress.commands.pools import Circumstances, ending_lines, panic_json, roll_json, throw_line
from znutar.storage.sheets import SheetFile, as_table
from znutar.terminal import options
from znutar.terminal.dialogue import Dialogue
from znutar.terminal.output import emit, printable
from znutar.terminal.sheets import SheetPath, one_of


def _skill(word: str) -> Skill:
    return Skill(one_of("--skill", word, list(Skill)))


def _composed(text: str | None) -> str | None:
    """Accents as they will be read back from the sheet."""
    return text and unicodedata.normalize("NFC", text)


def _gear(sheet: Sheet, word: str) -> str:
    if not sheet.gear:
        raise InputError(f"--gear: {sheet.name} has no {quoted(word)}; the sheet lists no gear")
    return one_of("--gear", word, sheet.gear)


def _heading(sheet: Sheet, skill: Skill, gear: str | None) -> str:
    attribute, tool = ATTRIBUTE_OF[skill], f" Gear: {gear}, {sheet.gear[gear].bonus:+}." if gear else ""
    parts = f"{attribute.label} {sheet.attributes[attribute]} and skill {sheet.skills.get(skill, 0)}"
    return f"{sheet.name} rolls {skill.label}. Ability {sheet.check(skill).base}, from {parts}.{tool}"


def _state(sheet: Sheet) -> str:
    empty = "".join(f", {name} empty" for name, gear in sheet.gear.items() if gear.empty)
    return f"{sheet.name}: stress {sheet.stress}{f', {sheet.panic}' if sheet.panic else ''}{empty}."


def _leader(files: list[SheetFile[Sheet]], skill: Skill) -> SheetFile[Sheet]:
    if len(files) > 1 and skill in COMBAT:
        raise InputError("--with: there are no group rolls in a fight; each rolls for himself, or gives --helpers")
    if len({file.path.resolve() for file in files}) < len(files):
        raise InputError("--with: a sheet is given twice")
    for file in files:
        if why := career.refusal(file.sheet, skill, None, None):
            raise InputError(why)
    return files[career.best_suited([file.sheet.check(skill) for file in files])]


def _panic_roll(file: SheetFile[Sheet], dice: Dice, as_json: bool) -> None:
    name = file.sheet.name
    if file.sheet.android:
        raise InputError(f"{name} is an android, and never panics")
    rolled = roll_panic(file.sheet.stress, dice)
    file.update(career.after_panic(file.sheet, rolled))
    data = {"name": name, "panic_roll": panic_json(rolled), "stress": file.sheet.stress}
    emit(as_json, data, f"{sentences.panic(name, rolled)}\n{_state(file.sheet)}")


@options.sharing(Circumstances)
def roll_sheet(
    circumstances: Circumstances,
    sheet: Annotated[Path, Option("--sheet", metavar="FILE", parser=typed_path, help="The character's sheet.")],
    skill_name: Annotated[str | None, Option("--skill", metavar="NAME", help="One of the twelve skills.")] = None,
    gear: Annotated[str | None, Option("--gear", metavar="NAME", help="The gear on the sheet that is used.")] = None,
    push: Annotated[bool | None, Option("--push/--no-push", help="Answer now.  [default: ask]")] = None,
    group: Annotated[
        list[Path] | None,
        Option("--with", metavar="FILE", parser=typed_path, help="A group roll: the best rolls, and the rest help."),
    ] = None,
    goal: Annotated[
        str | None, Option("--goal", metavar="TEXT", help="What the roll is for. Each goal gets one chance.")
    ] = None,
    changed: Annotated[bool, Option("--changed", help="Things have changed, so the goal is open again.")] = False,
    panic: Annotated[bool, Option("--panic", help="Make a panic roll instead of a skill roll.")] = False,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Roll for a character, ask whether to push, and write his stress back."""
    files, dice = [SheetFile(path, Sheet, Stress.name) for path in (sheet, *(group or ()))], options.dice(seed)
    if panic == (skill_name is not None):
        raise InputError("give either --skill NAME or --panic")
    if skill_name is None:
        _panic_roll(files[0], dice, as_json)
        return
    skill, gear, goal = _skill(skill_name), _composed(gear), _composed(goal)
    leader = _leader(files, skill)
    gear = gear and _gear(leader.sheet, gear)
    sheets = {file: career.given_another_chance(file.sheet, goal) if goal and changed else file.sheet for file in files}
    for file, one in sheets.items():
        if why := career.refusal(one, skill, gear if file is leader else None, goal):
            raise InputError(why)
    check = circumstances.applied_to(career.equipped(sheets[leader], skill, gear)._replace(helpers=len(files) - 1))
    talk, name = Dialogue(as_json), leader.sheet.name
    heading, seen = _heading(leader.sheet, skill, gear), list[str]()

    def wants_push(roll: PoolRoll) -> bool:
        seen.append(throw_line(len(seen), roll))
        return talk.agrees(push, [heading, *seen], f"Push, and go to stress {roll.stress + 1}?")

    throws, outcome = attempt(check, dice, wants_push)
    sheets[leader] = career.after_roll(sheets[leader], outcome, gear)
    # The question may have waited long. If one of the sheets has changed meanwhile, none is written.
    for file in files:
        file.check_unchanged()
    for file, one in sheets.items():
        file.update(career.after_failing(one, skill, printable(goal)) if goal and not outcome.success else one)
    lines = [heading, *(throw_line(*throw) for throw in enumerate(throws)), *ending_lines(name, outcome)]
    if outcome.stunts and skill in COMBAT:
        lines.append("Each stunt buys more damage, a knock-down or a push back.")
    data: dict[str, object] = {"name": name, "skill": skill, "ability": leader.sheet.check(skill).base}
    data |= {**roll_json(throws, outcome), "stress": leader.sheet.stress}
    talk.finish(data, [*lines, _state(leader.sheet)])


def rest(
    sheet: SheetPath,
    turns: Annotated[
        int | None, Option("--turns", metavar="N", min=1, help="Each takes off a point of stress.  [default: all]")
    ] = None,
    reload: Annotated[bool, Option("--reload", help="Do not rest: only fill the magazines.")] = False,
    calm: Annotated[bool, Option("--calm", help="Do not rest: only end the panic, as a Command roll does.")] = False,
    as_json: options.Json = False,
) -> None:
    """Take off stress, end a panic, reload, and open failed goals again."""
    if turns and (reload or calm):
        raise InputError("--turns: a rest already reloads and calms, so leave out --reload and --calm")
    file = SheetFile(sheet, Sheet, Stress.name)
    after = file.sheet if reload or calm else career.rested(file.sheet, turns or MAX_STRESS)
    after = career.reloaded(after) if reload else after
    file.update(career.calmed(after) if calm else after)
    emit(as_json, as_table(file.system, file.sheet), _state(file.sheet))


def award(
    sheet: SheetPath,
    xp: Annotated[int, Option("--xp", metavar="N", min=0, max=MOST_EXPERIENCE, help="Experience earned.")] = 0,
    stress: Annotated[
        int, Option("--stress", metavar="N", min=-MAX_STRESS, max=MAX_STRESS, help="Stress from an event.")
    ] = 0,
    skill: Annotated[
        str | None, Option("--skill", metavar="NAME", help=f"Buy a level, for {career.ADVANCE_COST} experience.")
    ] = None,
    talent: Annotated[str | None, Option("--talent", metavar="NAME", help="Buy a talent in --skill instead.")] = None,
    bonus: Annotated[
        int, Option("--bonus", metavar="N", min=0, max=MOST_BONUS, help="The talent's dice.  [default: a second push]")
    ] = 0,
    as_json: options.Json = False,
) -> None:
    """Give experience or stress, and spend experience on a skill level or a talent."""
    if (talent and not skill) or (bonus and not talent) or not (xp or stress or skill):
        raise InputError("give --xp N, --stress N, --skill NAME, or --talent NAME --skill NAME [--bonus N]")
    file = SheetFile(sheet, Sheet, Stress.name)
    after = career.shaken(replace(file.sheet, experience=file.sheet.experience + xp), stress)
    earned, talent = after.experience, _composed(talent)
    if skill and talent:
        if fold(talent) in after.talents:
            raise InputError(f"--talent: {after.name} already has {quoted(talent)}")
        after = career.with_talent(after, fold(talent), Talent(_skill(skill), bonus, second_push=not bonus))
    elif skill:
        after = career.with_skill_level(after, _skill(skill))
    if after.experience < 0:
        raise InputError(f"an advance costs {career.ADVANCE_COST} experience, and {after.name} has {earned}")
    file.update(after)
    emit(as_json, as_table(file.system, after), f"{_state(after)} Experience: {after.experience}.")
