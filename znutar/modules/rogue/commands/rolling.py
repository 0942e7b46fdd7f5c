"""`odds` and `roll`, with no sheet or with one that spent luck and powers are written back to."""

from pathlib import Path
from typing import Annotated

from typer import Option

from game.model.words import percent
from game.modules.rogue import Rogue
from game.tabletop.rogue import career, combat, psionics, rolls
from game.tabletop.rogue.psionics import Power
from game.tabletop.rogue.rolls import Form
from game.tabletop.rogue.sheet import Attribute, Sheet
from userinput.errors import InputError
from userinput.paths import typed_path
from znutar.modules.rogue.commands.terms import Terms, roll_text, rolls_json, rolls_text, state_json, state_text
from znutar.storage.sheets import SheetFile
from znutar.terminal import options
from znutar.terminal.dialogue import Dialogue
from znutar.terminal.output import emit
from znutar.terminal.sheets import one_of

Luck = Annotated[int, Option("--luck", metavar="N", min=0, max=99, help="Re-roll a failure up to N times.")]


@options.sharing(Terms)
def odds(terms: Terms, luck: Luck = 0) -> None:
    """The exact chance of a target test or a competitive test."""
    trial = terms.trial()
    chances = {"success": rolls.chance(trial, luck)}
    if trial.form is Form.CONTEST:
        chances["tie"] = rolls.chance_of_tie(trial, luck)
        chances["loss"] = max(0.0, 1 - sum(chances.values()))
    emit(terms.as_json, chances, "\n".join(f"{name.title()}: {chance:.2%}" for name, chance in chances.items()))


@options.sharing(Terms)
def roll(terms: Terms, luck: Luck = 0, times: options.Times = None, seed: options.Seed = None) -> None:
    """Roll a target test or a competitive test."""
    trial, dice = terms.trial(), options.dice(seed)
    if times:
        rate = sum(rolls.roll_with_luck(dice, trial, luck)[-1].success for _ in range(times)) / times
        emit(terms.as_json, {"times": times, "success": rate}, f"Success: {rate:.2%} of {times:,} rolls")
        return
    thrown = rolls.roll_with_luck(dice, trial, luck)
    emit(terms.as_json, rolls_json(thrown), rolls_text(thrown))


def _check_power(talk: Dialogue, sheet: Sheet, power: Power, push: bool | None) -> None:
    """A psychic vampire may try any power: the referee knows which was just used on him."""
    if sheet.power not in (power, Power.VAMPIRE):
        raise InputError(f"--skill: {sheet.name} does not have the power of {power}")
    if sheet.power_failed and not talk.agrees(push, (), f"{sheet.name}'s power has failed. Push it, for a wound?"):
        raise InputError(f"{sheet.name}'s power needs a night's rest; --push tries it now, for a wound")


@options.sharing(Terms)
def roll_sheet(
    terms: Terms,
    path: Annotated[Path, Option("--sheet", metavar="FILE", parser=typed_path, help="The character.")],
    skill: Annotated[str, Option("--skill", metavar="NAME", help="An attribute, a power, or initiative.")],
    luck: Annotated[bool | None, Option("--luck/--no-luck", help="Re-roll a failure?  [default: ask]")] = None,
    push: Annotated[bool | None, Option("--push/--no-push", help="Push a failed power?  [default: ask]")] = None,
    jinx: Annotated[
        bool | None, Option("--bad-luck/--no-bad-luck", help="Does bad luck spoil a success?  [default: ask]")
    ] = None,
    seed: options.Seed = None,
) -> None:
    """Roll for a character, and write spent luck, a failed power and wounds back to the sheet."""
    file, dice = SheetFile(path, Sheet, Rogue.name), options.dice(seed)
    sheet, name = file.sheet, one_of("--skill", skill, [*Attribute, *Power, "initiative"])
    if sheet.health <= 0:
        raise InputError(f"{path}: {sheet.name} is {'dead' if sheet.health else 'unconscious'}, and cannot act")
    if name == "initiative":
        total = combat.initiative(dice, sheet.health)
        data: dict[str, object] = {"initiative": total, "skill": name, "ability": sheet.health}
        emit(terms.as_json, data, f"{sheet.name}'s initiative is {total}: 2d6 and {sheet.health} HP.")
        return
    power = Power(name) if name in list(Power) else None
    attribute = Attribute.EMPATHY if power else Attribute(name)
    ability = sheet.attributes[attribute]
    trial = terms.trial(ability)
    talk = Dialogue(terms.as_json)
    if power:
        _check_power(talk, sheet, power, push)

    thrown = [rolls.roll(dice, trial)]
    heading = f"{sheet.name} rolls {f'{name.title()}, on ' if power else ''}{attribute.title()}: ability {ability:+}."
    story = [heading, f"{name.title()}: {roll_text(thrown[0])}"]
    while (last := thrown[-1]).luck_could_help and sheet.luck_left:
        if not talk.agrees(luck, story, f"Use luck ({sheet.luck_left} left), at {percent(last.second_chance)}?"):
            break
        sheet = career.spend_luck(sheet)
        thrown.append(rolls.reroll(dice, last))
        story.append(f"Luck! {roll_text(thrown[-1])}")
    jinxed = last.success and sheet.bad_luck_due and talk.agrees(jinx, story, "Referee: does bad luck strike?")
    success = last.success and not jinxed
    sheet = career.spend_luck(sheet, jinxed)
    sheet = career.after_power(sheet, success) if power else sheet
    file.update(sheet)

    lines = [*story, *["Bad luck turns it into a failure."] * jinxed]
    data = rolls_json(thrown) | state_json(sheet) | {"success": success, "bad_luck": jinxed}
    data |= {"skill": name, "ability": ability}
    if power and success:
        lines.append(psionics.OUTCOMES[power])
    if power is Power.BLAST:
        data["damage"] = psionics.blast_damage(sheet.attributes.empathy) * success
    talk.finish(data, [*lines, state_text(sheet)])
