"""The voyage home, against figures that are worked out exactly."""

from fractions import Fraction
from math import sqrt

import pytest

import levels
from game import machine
from game.decisions import Answer, Orders
from game.modules.classic.ending import MONSTERS_ON_POINTS
from game.modules.classic.events import VoyageEnded, VoyagerDied, VoyageStep
from game.modules.classic.settings import Fate, settings_of
from game.modules.classic.state import state_of
from tests.support.boxed import board, boxed, boxed_start, launch

PLANS = [
    ({1: "home", 4: "fight", 14: "home"}, Fraction(17, 35)),
    ({1: "home", 4: "fight", 14: "planet"}, Fraction(5, 7)),
]


def chance_of_home(chart, plan) -> Fraction:
    """If nobody dies on the way. Each step's equation is substituted into all the others."""
    leads = {}
    for number, step in chart.items():
        onward = step.roll or [step.end or (step.battle.won if step.battle else step.choose[plan[number]])]
        leads[number] = {there: Fraction(onward.count(there), len(onward)) for there in onward}
    for number, lead in leads.items():
        leaving = 1 - lead.pop(number, 0)
        lead.update({there: chance / leaving for there, chance in lead.items()})
        for other in leads.values():
            through = other.pop(number, 0)
            other.update({there: other.get(there, 0) + through * chance for there, chance in lead.items() if through})
    return leads[1][Fate.HOME]


@pytest.mark.parametrize(("plan", "chance"), PLANS)
def test_the_table_gives_the_known_odds(plan, chance):
    assert chance_of_home(settings_of(levels.load("classic").level).voyage, plan) == chance


@pytest.mark.parametrize(("plan", "chance"), PLANS)
def test_boats_get_home_as_often_as_the_table_says(plan, chance):
    hero = ["crew.captain.dice=37"]  # He beats six natives, and four dice of disease cannot reach his Con.
    level, games, home = boxed_start({"captain": "scout"}, settings=hero).level, 1500, 0
    for seed in range(games):
        state, _ = machine.step(machine.start(level, seed)[0], Orders({"captain": launch("scout")}))
        while state.view.question:
            state, _ = machine.step(state, Answer(plan[state_of(state.view).flights["scout"].step]))
        home += bool(state.view.survivors())
    assert abs(home / games - chance) < 3.5 * sqrt(chance * (1 - chance) / games)


def at_sea(*others):
    game = boxed(dict.fromkeys(["doc", *others], "saucer"))
    return game.orders(doc=launch("saucer"), **dict.fromkeys(others, board("saucer")))


def steps(game):
    return [(event.step, event.die) for event in game.told(VoyageStep)]


def test_each_step_is_told_with_its_die():
    game = at_sea()
    assert (game.view.question.crew, game.view.question.choices) == ("doc", ("home", "planet"))
    game.play(Answer("home"), dice=[1, 3, 5])
    assert steps(game) == [(7, 1), (13, 3), (6, 5), (12, None)]
    assert game.told(VoyageEnded) == [VoyageEnded("saucer", Fate.HOME, ("doc",))]
    assert (game.view.survivors(), game.view.ending) == (["doc"], MONSTERS_ON_POINTS)


def test_a_black_hole_takes_everyone():
    game = at_sea("cook").play(Answer("planet"), Answer("run"), dice=[1, 1, 4])
    assert (steps(game)[-1], game.view.survivors()) == ((11, None), [])


def test_a_tied_battle_costs_a_life_and_a_won_one_resupplies():
    game = at_sea("cook").play(Answer("planet"), Answer("fight"), dice=[1, 1, 2, 3, 5])
    assert (steps(game)[-2:], len(game.view.survivors())) == ([(5, 1), (4, None)], 1)
    assert game.view.question.crew in game.view.survivors()
    assert steps(game.play(Answer("fight"), dice=[2, 3, 1, 1, 6])) == [(5, 2), (6, 6), (12, None)]


def test_disease_is_rolled_against_each_con():
    game = at_sea("cook").play(Answer("home"), dice=[1, 4, 1, *[3, 3, 3, 2], *[5, 5, 5, 5], 6])
    assert (game.told(VoyagerDied), game.view.survivors()) == ([VoyagerDied("saucer", "doc")], ["cook"])


def test_a_boat_without_a_pilot_is_lost():
    game = at_sea("robot").play(Answer("home"), dice=[1, 4, 1, *[6] * 8])
    assert game.told(VoyageEnded) == [VoyageEnded("saucer", Fate.LOST, ("robot",))]


def test_boats_wait_for_the_fight_to_end_and_then_sail_in_turn():
    game = boxed({"doc": "saucer", "cook": "scout"}).orders(doc=launch("saucer"))
    assert not game.view.question
    game.monsters_turn().orders(cook=launch("scout")).play(Answer("planet"), dice=[5, 5])
    assert (game.view.question.crew, game.view.ending) == ("cook", None)
