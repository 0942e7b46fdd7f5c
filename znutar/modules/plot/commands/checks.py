"""Odds and rolls that need no sheet, and what any roll is up against."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Option

from game.chance import Dice
from game.tabletop.plot import odds as exact
from game.tabletop.plot.combat import Exchange, Range, Terms
from game.tabletop.plot.reactions import POSITIVE, Feeling, react
from game.tabletop.plot.rolls import EASIEST, HARDEST, BestDieRoll, check
from userinput.errors import InputError
from znutar.modules.plot.sentences import rolled, sum_of_damage
from znutar.terminal import options
from znutar.terminal.output import emit

RangeOption = Annotated[Range | None, Option("--range", case_sensitive=False, help="How far a missile must go.")]
Ability = Annotated[int, Option("--ability", metavar="N", min=0, max=99, help="Stat plus skill: how many dice.")]
Rerolls = Annotated[
    int,
    Option("--rerolls", "--spend", metavar="N", min=0, max=99, help="Buy up to N dice, one at a time, while it fails."),
]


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


def _rates_text(rates: dict[str, float]) -> str:
    damage = f"\nMean damage: {rates['damage']:.2f}" if "damage" in rates else ""
    return f"Success: {rates['success']:.2%}\nFumble: {rates['fumble']:.2%}{damage}"


@options.sharing(Task)
def odds(task: Task, ability: Ability, rerolls: Rerolls = 0, as_json: options.Json = False) -> None:
    """The exact chances that the best die beats the difficulty, and that every die is a one."""
    terms = task.terms(ability)
    chances = exact.check(ability, terms.difficulty, rerolls, terms.defence)._asdict()
    if task.is_attack:
        chances["damage"] = exact.mean(exact.damage(terms, rerolls))
    emit(as_json, chances, _rates_text(chances))


def _attempt(dice: Dice, terms: Terms, rerolls: int) -> Exchange:
    defence = BestDieRoll.of(dice, terms.defence)
    return Exchange(terms, check(dice, terms.ability, max(terms.difficulty, defence.score), rerolls), defence)


@options.sharing(Task)
def roll(
    task: Task,
    ability: Ability,
    rerolls: Rerolls = 0,
    times: options.Times = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Roll the dice. A face above six is a six that rolled up."""
    dice, terms = options.dice(seed), task.terms(ability)
    if not times:
        exchange = _attempt(dice, terms, rerolls)
        emit(as_json, task.json(exchange), task.text(exchange))
        return
    successes = fumbles = damage = 0
    for _ in range(times):
        exchange = _attempt(dice, terms, rerolls)
        successes += exchange.hit
        fumbles += exchange.attack.fumbled
        damage += exchange.damage
    rates = {"success": successes / times, "fumble": fumbles / times}
    rates |= {"damage": damage / times} if task.is_attack else {}
    emit(as_json, {"times": times, **rates}, f"In {times:,} rolls:\n{_rates_text(rates)}")


def _attitude(feeling: Feeling | None) -> str:
    return "none" if feeling is None else "positive" if feeling in POSITIVE else "negative"


_GLOSSES = {
    Feeling.TASTY: "good to eat",
    Feeling.TOXIC: "foul, or poisonous",
    Feeling.SOOTHING: "it changes the alien's behaviour for the better",
    Feeling.MADDENING: "it changes the alien's behaviour for the worse",
    Feeling.INVIGORATING: "it raises a stat or a skill",
    Feeling.ENFEEBLING: "it lowers a stat or a skill",
}


def reaction(times: options.Times = None, seed: options.Seed = None, as_json: options.Json = False) -> None:
    """Roll an alien's reaction to something strange."""
    dice = options.dice(seed)
    if times:
        counts = Counter(_attitude(react(dice).feeling) for _ in range(times))
        rates = {attitude: counts[attitude] / times for attitude in ("negative", "none", "positive")}
        emit(as_json, {"times": times, **rates}, "\n".join(f"{it.title()}: {rate:.2%}" for it, rate in rates.items()))
        return
    result = react(dice)
    feeling, attitude = result.feeling, _attitude(result.feeling)
    gloss = f" ({_GLOSSES[feeling]})" if feeling in _GLOSSES else ""
    verdict = f"a {attitude} reaction, {feeling}{gloss}, at strength {result.strength}" if feeling else "no reaction"
    data = {"dice": result.faces, "reaction": attitude, "strength": result.strength, "feeling": feeling}
    emit(as_json, data, f"Rolled {' '.join(map(str, result.faces))}: {verdict}.")
