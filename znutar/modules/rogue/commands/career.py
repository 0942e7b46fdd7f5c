"""Between the rolls: rest, wounds, advancement and the next adventure."""

from pathlib import Path
from typing import Annotated

from typer import Option

from game.modules.rogue import Rogue
from game.tabletop.rogue import career, combat
from game.tabletop.rogue.adventure import idea
from game.tabletop.rogue.career import Care
from game.tabletop.rogue.combat import Rating
from game.tabletop.rogue.gear import ARMOUR, WEAPONS, Weapon
from game.tabletop.rogue.sheet import HIT_POINTS, MOST_ADVENTURES, Attribute, Sheet
from userinput.errors import InputError
from znutar.modules.rogue.commands.terms import state_json, state_text
from znutar.storage.sheets import SheetFile
from znutar.terminal import options
from znutar.terminal.output import emit
from znutar.terminal.sheets import SheetPath, one_of
from znutar.text import wording


def _living(path: Path) -> SheetFile[Sheet]:
    file = SheetFile(path, Sheet, Rogue.name)
    if file.sheet.health < 0:
        raise InputError(f"{path}: {file.sheet.name} is dead")
    return file


def rest(
    path: SheetPath,
    days: Annotated[
        int | None, Option("--days", metavar="N", min=0, max=9999, help="How long.  [default: 1, or 0 with --med-kit]")
    ] = None,
    care: Annotated[Care, Option("--care", case_sensitive=False, help="A point takes 7, 3 or 2 days.")] = Care.REST,
    med_kit: Annotated[bool, Option("--med-kit", help="Somebody has used one properly: +1 HP.")] = False,
    session: Annotated[bool, Option("--new-session", help="Luck comes back too.")] = False,
    as_json: options.Json = False,
) -> None:
    """Heal wounds. One night brings back a failed power."""
    file = _living(path)
    sheet = career.rested(file.sheet, int(not med_kit) if days is None else days, care)
    sheet = career.healed(sheet, career.MED_KIT * med_kit)
    file.update(sheet := career.new_session(sheet) if session else sheet)
    days_left = career.days_to_next_hit_point(sheet, care) if sheet.wounds else None
    outlook = f" The next hit point takes {wording.counted(days_left, 'more day')} of such care." if days_left else ""
    emit(as_json, state_json(sheet) | {"days_to_next_hit_point": days_left}, state_text(sheet) + outlook)


def _weapon(word: str) -> Weapon:
    if word.upper() in list(Rating):
        return Weapon(Rating(word.upper()), modern=True)
    return WEAPONS[one_of("--hit", word, WEAPONS)]


def award(
    path: SheetPath,
    adventures: Annotated[
        int | None,
        Option("--adventures", metavar="N", min=0, max=99, help="Adventures survived.  [default: 1, if nothing else]"),
    ] = None,
    advances: Annotated[
        list[str] | None, Option("--raise", metavar="WHAT", help="Spend a level's point on an attribute or hit-points.")
    ] = None,
    hit: Annotated[
        str | None, Option("--hit", metavar="WEAPON", help="He is hit by a listed weapon, or a modern L, M, V or X.")
    ] = None,
    non_lethal: Annotated[bool, Option("--non-lethal", help="That hit cannot kill.")] = False,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Give a character what he has earned: an adventure, an advance or a wound. Three adventures make a level."""
    file = _living(path)
    survived = int(not advances and hit is None) if adventures is None else adventures
    sheet = career.survived(file.sheet, survived)
    if sheet.adventures > MOST_ADVENTURES:
        raise InputError(f"{path}: a sheet counts no more than {MOST_ADVENTURES} adventures")
    sheet = career.new_session(sheet) if survived else sheet
    for advance in advances or ():
        sheet = career.advanced(sheet, one_of("--raise", advance, [*Attribute, HIT_POINTS]))
    if hit is not None:
        weapon = _weapon(hit)
        damage = combat.through_armour(
            weapon.damage(options.dice(seed)), ARMOUR[sheet.armour].protection(weapon.modern)
        )
        sheet = career.hurt(sheet, damage, weapon.lethal and not non_lethal)
    file.update(sheet)
    emit(as_json, state_json(sheet), state_text(sheet))


def adventure(seed: options.Seed = None, as_json: options.Json = False) -> None:
    """Roll a thing and a person to build an adventure on."""
    found = idea(options.dice(seed))
    text = (
        f"Thing: {found.thing} ({wording.dice(found.thing_dice)})\n"
        f"Person: {found.person} ({wording.dice(found.person_dice)})"
    )
    emit(as_json, found._asdict(), text)
