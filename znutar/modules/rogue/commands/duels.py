"""A duel, blow by blow or as win rates."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated, Any

from typer import Option

from game.chance import Dice
from game.modules.rogue import Rogue
from game.tabletop.rogue.combat import Range
from game.tabletop.rogue.duel import Duel, DuelSettings, DuelStep, Move
from game.tabletop.rogue.sheet import Sheet
from userinput.errors import InputError
from znutar.modules.rogue.commands.terms import Aiming, Cover, Dark, Distance, rolls_json, rolls_text
from znutar.terminal import options
from znutar.terminal.output import emit
from znutar.terminal.sheets import SheetPath, duellists


def duel(
    first: SheetPath,
    second: SheetPath,
    distance: Distance = Range.CLOSE,
    cover: Cover = 0,
    dark: Dark = False,
    aiming: Aiming = 0,
    dodging: Annotated[bool, Option("--dodge/--no-dodge", help="Whether defenders add their Fighting.")] = True,
    luck: Annotated[bool, Option("--luck/--no-luck", help="Whether luck, good and bad, plays a part.")] = True,
    non_lethal: Annotated[bool, Option("--non-lethal", help="No blow can kill.")] = False,
    to_the_death: Annotated[bool, Option("--to-the-death", help="The winner finishes the loser off.")] = False,
    ambush: Annotated[bool, Option("--ambush", help="The first sheet strikes first in round one.")] = False,
    times: options.Times = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Fight two characters until one falls. Neither sheet is changed."""
    sheets = duellists(first, second, Sheet, Rogue.name)
    if fallen := [f"{sheet.name} has no hit points to fight with" for sheet in sheets if sheet.health <= 0]:
        raise InputError(*fallen)
    ground = DuelSettings(
        distance, cover, dark, aiming, dodging, luck, not non_lethal, to_the_death, 0 if ambush else None
    )
    dice = options.dice(seed)
    emit(as_json, *(_rates(sheets, ground, dice, times) if times else _one(Duel(sheets, ground, dice))))


def _rates(sheets: Sequence[Sheet], ground: DuelSettings, dice: Dice, times: int) -> tuple[dict[str, Any], str]:
    won = Counter(Duel(list(sheets), ground, dice).fight() for _ in range(times))
    names, wins, draws = [sheet.name for sheet in sheets], [won[0] / times, won[1] / times], won[None] / times
    lines = [f"{name} wins {rate:.1%}" for name, rate in zip(names, wins, strict=True)]
    text = "\n".join([*lines, f"Undecided: {draws:.1%} of {times:,} duels"])
    return {"times": times, "names": names, "wins": wins, "draws": draws}, text


def _one(fight: Duel) -> tuple[dict[str, Any], str]:
    winner, names = fight.fight(), [sheet.name for sheet in fight.fighters]
    data = {
        "names": names,
        "winner": None if winner is None else names[winner],
        "rounds": len(fight.initiatives),
        "health": [sheet.health for sheet in fight.fighters],
        "blows": [beat._asdict() | {"rolls": rolls_json(beat.rolls) if beat.rolls else None} for beat in fight.beats],
    }
    ending = "Neither can beat the other." if winner is None else f"{names[winner]} wins."
    return data, "\n".join([*_story(fight, names), ending])


def _story(fight: Duel, names: Sequence[str]) -> Iterator[str]:
    for number, beats in groupby(fight.beats, key=lambda beat: beat.round):
        one, other = fight.initiatives[number - 1]
        yield f"Round {number}. Initiative: {names[0]} {one}, {names[1]} {other}."
        yield from (f"  {_sentence(beat, fight.fighters)}" for beat in beats)


def _sentence(beat: DuelStep, fighters: Sequence[Sheet]) -> str:
    own, foe = fighters[beat.fighter], fighters[1 - beat.fighter]
    deed = {
        Move.CLOSE_IN: f"closes to {beat.feet} feet.",
        Move.AIM: "takes aim.",
        Move.ATTACK: f"attacks with the {own.weapon}: ",
        Move.BLAST: f"{'pushes' if beat.pushed else 'tries'} a psychic blast: ",
        Move.SHIELD: "raises a psychic shield: ",
    }[beat.move]
    state = f"has {beat.health} HP" if beat.health > 0 else "is dead" if beat.health else "is unconscious"
    harm = f" {beat.damage} damage: {foe.name} {state}." if beat.damage else ""
    return f"{own.name} {deed}{rolls_text(beat.rolls)}{' Bad luck spoils it.' * beat.jinxed}{harm}"
