"""What a roll is up against: the options that `odds`, `roll` and `roll --sheet` share."""

from dataclasses import dataclass
from typing import Annotated, Any

from typer import Option

from game.tabletop.plot.combat import Exchange, Range, Terms
from game.tabletop.plot.rolls import EASIEST, HARDEST, BestDieRoll
from userinput.errors import InputError
from znutar.modules.plot.sentences import rolled, sum_of_damage

RangeOption = Annotated[Range | None, Option("--range", case_sensitive=False, help="How far a missile must go.")]


@dataclass
class Task:
    difficulty: Annotated[
        int | None, Option("--difficulty", metavar="D", min=EASIEST, max=HARDEST, help="The number to beat.")
    ] = None
    shot_range: RangeOption = None
    modifier: Annotated[
        int, Option("--modifier", metavar="N", min=-HARDEST, max=HARDEST, help="Added to the difficulty.")
    ] = 0
    against: Annotated[
        int | None,
        Option("--against", "--dodge", metavar="N", min=0, max=99, help="The dice that oppose, dodge or parry it."),
    ] = None
    weapon: Annotated[
        int | None, Option("--weapon", metavar="N", min=-20, max=20, help="A weapon's modifier: work out the damage.")
    ] = None
    con: Annotated[int, Option("--con", metavar="N", min=0, max=99, help="The victim's CON.")] = 0
    armour: Annotated[int, Option("--armour", metavar="N", min=0, max=99, help="The victim's armour.")] = 0

    @property
    def is_attack(self) -> bool:
        return self.weapon is not None or bool(self.con or self.armour)

    def terms(self, ability: int) -> Terms:
        if self.difficulty and self.shot_range:
            raise InputError("--range sets the difficulty, so give only one of them; --modifier adjusts either")
        base = self.shot_range.difficulty if self.shot_range else self.difficulty
        if base is None and self.against is None:
            raise InputError("say what the roll must beat: --difficulty, --range or --against")
        if base is None and self.modifier:
            raise InputError("--modifier adjusts a difficulty, so it needs --difficulty or --range")
        difficulty = 0 if base is None else max(EASIEST, min(HARDEST, base + self.modifier))
        return Terms(ability, self.against or 0, difficulty, self.weapon or 0, self.con + self.armour)

    def text(self, exchange: Exchange) -> str:
        against = [f"difficulty {exchange.terms.difficulty}"] if exchange.terms.difficulty else []
        against += [] if self.against is None else [f"an opposing {rolled(exchange.defence)}"]
        verdict = "success" if exchange.hit else "all ones, a fumble" if exchange.attack.fumbled else "failure"
        damage = f", {sum_of_damage(exchange)}" if self.is_attack and exchange.hit else ""
        return f"Rolled {rolled(exchange.attack)} against {' and '.join(against)}: {verdict}{damage}."

    def json(self, exchange: Exchange) -> dict[str, Any]:
        data = roll_json(exchange.attack) | {"difficulty": exchange.terms.difficulty, "success": exchange.hit}
        data |= {} if self.against is None else {"against": roll_json(exchange.defence)}
        return data | ({"damage": exchange.damage} if self.is_attack else {})


def roll_json(roll: BestDieRoll) -> dict[str, Any]:
    return {
        "dice": roll.faces,
        "rerolls": roll.rerolls,
        "score": roll.score,
        "fumble": roll.fumbled,
        "spent": roll.spent,
    }
