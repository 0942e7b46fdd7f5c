"""The options that describe a test, and a roll in words and in JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Option

from game.tabletop.rogue import combat
from game.tabletop.rogue.combat import Range
from game.tabletop.rogue.rolls import DIFFICULTIES, Form, Trial, TrialRoll
from game.tabletop.rogue.sheet import Sheet
from userinput.errors import InputError
from znutar.modules.rogue.sentences import dice
from znutar.terminal import options
from znutar.terminal.sheets import one_of

Bonus = Annotated[int, Option("--bonus", metavar="B", min=-99, max=99, help="Added to the two dice.")]
Distance = Annotated[Range, Option("--range", case_sensitive=False, help="The range of an attack.")]
Aiming = Annotated[int, Option("--aim", metavar="TURNS", min=0, max=99, help="Turns spent aiming, at +1 each.")]
Cover = Annotated[int, Option("--cover", metavar="PERCENT", min=0, max=100, help="The defender's: 50 is +1, 75 is +2.")]
Dark = Annotated[bool, Option("--dark", help="Darkness, which gives the defender +2.")]


@dataclass
class Terms:
    bonus: Bonus = 0
    target: Annotated[
        str | None,
        Option("--target", metavar="T", help="A number, or easy, average, hard, heroic or legendary.  [default: 7]"),
    ] = None
    against: Annotated[
        int | None, Option("--against", metavar="B", min=-99, max=99, help="A competitive test: the opponent's bonus.")
    ] = None
    distance: Distance = Range.CLOSE
    aiming: Aiming = 0
    cover: Cover = 0
    dark: Dark = False
    dodge: Annotated[
        int | None, Option("--dodge", metavar="FIGHTING", min=-99, max=99, help="The defender dodges, and adds this.")
    ] = None
    as_json: options.Json = False

    def trial(self, attribute: int = 0) -> Trial:
        """Anything that helps a defender makes it a contest, unless there is a target number to add it to."""
        bonus = combat.attack_bonus(self.bonus + attribute, self.distance, self.aiming)
        defence = combat.defence_bonus(self.dodge or 0, self.cover, self.dark)
        resisted = self.against is not None or self.dodge is not None
        if resisted and self.target is not None:
            raise InputError("--target is for what does not resist, so it cannot go with --against or --dodge")
        if resisted or (self.target is None and (self.cover or self.dark)):
            return combat.attack(bonus, (self.against or 0) + defence)
        return Trial(bonus, _target_number("average" if self.target is None else self.target) + defence, Form.TARGET)


def _target_number(word: str) -> int:
    digits = word.strip().lstrip("+-")
    if digits.isascii() and digits.isdigit() and len(digits) < 7 and len(word.strip()) - len(digits) < 2:
        return int(word)
    return DIFFICULTIES[one_of("--target", word, DIFFICULTIES)]


def roll_text(roll: TrialRoll) -> str:
    return f"{dice(roll)}: {'success' if roll.success else 'a tie' if roll.tied else 'failure'}."


def rolls_text(rolls: Sequence[TrialRoll]) -> str:
    return " Luck! ".join(map(roll_text, rolls))


def rolls_json(rolls: Sequence[TrialRoll]) -> dict[str, Any]:
    last = rolls[-1]
    return {
        "dice": last.faces,
        "total": last.total,
        "need": last.need,
        "opponent": {"dice": last.their_faces, "total": last.their_total} if last.their_faces else None,
        "rerolled": [roll.faces for roll in rolls[:-1]],
        "tie": last.tied,
        "success": last.success,
    }


def state_json(sheet: Sheet) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "level": sheet.level,
        "hit_points": sheet.hit_points,
        "wounds": sheet.wounds,
        "health": sheet.health,
        "movement": combat.movement(sheet.health),
        "luck_left": sheet.luck_left,
        "power_failed": sheet.power_failed,
        "points_to_spend": sheet.points_to_spend,
    }


def state_text(sheet: Sheet) -> str:
    if sheet.health < 0:
        return f"{sheet.name} is dead."
    pace = f"moves {combat.movement(sheet.health)} feet" if sheet.health else "unconscious"
    power = f", {sheet.power} failed" * sheet.power_failed
    points = f", {sheet.points_to_spend} to spend" * bool(sheet.points_to_spend)
    return (
        f"{sheet.name}: level {sheet.level}{points}, {sheet.health} of {sheet.hit_points} HP, {pace}, "
        f"luck {sheet.luck_left}{power}."
    )
