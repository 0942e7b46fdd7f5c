import pytest

import levels
from ai import value
from ai.playout import next_decision
from game.chance import Dice
from tests.support.scripted import fixed, position
from znutar.session import Session
from znutar.storage.seats import Seats

EVERYTHING = [
    'objective={survive=6,deadline=5,hold={area="c4",turns=3},reach={crew=["doc","sarge"],area="lab"}}',
    'reinforcements=[{turn=1,crew={cook="c1"}},{turn=3,crew={sarge="pool"},monsters=[{stage="adult",area="c5"}]}]',
    "weapons.pistol.uses=1",
]


def played(blueprint, seed=0, bot="heuristic"):
    session = Session.new(blueprint, Seats.of(2, crew=bot, monsters=bot, think=0.02), seed)
    session.advance()
    return session


@pytest.mark.parametrize(
    ("objective", "ending"),
    [('reach={crew=["doc"],area="fuel1"}', "reached"), ('hold={area="fuel1",turns=2}', "held")],
)
def test_the_crew_walk_away_from_the_fight_to_their_goal(objective, ending):
    level = fixed({"doc": "c1"}, "egg sensor1", settings=[f"objective.{objective}", "monsters.baby.supply=0"])
    assert played(level).view.ending == ending


def test_the_monsters_go_for_the_ward_and_not_the_weakest():
    game = position({"doc": "c1", "yeoman": "c1"}, "adult c1", first="monsters", settings=["objective.protect=yeoman"])
    assert next_decision(game.skip_to("attacks").view, value.HEURISTICS, Dice.seeded(0)).victims == {1: "yeoman"}


def test_chances_know_the_objective():
    swarm = ", ".join(["adult lab"] * 9)
    assert value.chances(position({"doc": "c1"}, swarm, settings=["objective.survive=1"]).view).crew == 1
    assert value.chances(position({"captain": "c1"}, "egg fuel2", settings=["objective.deadline=1"]).view).crew == 0


@pytest.mark.parametrize("system", ["standard", "stress", "plot", "rogue"])
@pytest.mark.parametrize("bot", ["heuristic", "random", "search"])
@pytest.mark.parametrize("monsters", ["egg fuel2", "adult c1, adult c1, adult c1, adult c1"])
def test_a_game_with_either_side_gone_for_a_while_is_played_and_saved(system, bot, monsters, tmp_path):
    level = fixed({"doc": "c1"}, monsters, first="monsters", settings=[*EVERYTHING, f"system={system}"])
    session = played(level, bot=bot)
    session.save(tmp_path / "game.json")
    assert Session.open(tmp_path / "game.json").view.ending == (session.view.ending or "an ending")


def test_the_boxed_game_takes_an_objective():
    assert played(levels.load("classic", [*EVERYTHING, "objective.protect=mascot"])).view.turn <= 5
