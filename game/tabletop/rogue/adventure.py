"""The two tables of ideas for an adventure."""

from typing import NamedTuple

from game.chance import Dice

THINGS = {
    2: "a military secret",
    3: "a science experiment",
    4: "a genetic experiment",
    5: "illicit cargo",
    6: "a vehicle",
    7: "cargo",
    8: "a computer or A.I.",
    9: "military weapons",
    10: "black ops tech",
    11: "an artifact",
    12: "ancient tech",
}
PEOPLE = {
    2: "a planet's governor",
    3: "a military leader",
    4: "a famous star",
    5: "a CEO",
    6: "a faction's leader",
    7: "a missing person",
    8: "a religious leader",
    9: "an alien life form",
    10: "a mutant",
    11: "a genetic experiment",
    12: "an ancient alien",
}


class Idea(NamedTuple):
    thing: str
    person: str
    thing_dice: tuple[int, ...]
    person_dice: tuple[int, ...]


def idea(dice: Dice) -> Idea:
    thing, person = dice.roll(2), dice.roll(2)
    return Idea(THINGS[sum(thing)], PEOPLE[sum(person)], thing, person)
