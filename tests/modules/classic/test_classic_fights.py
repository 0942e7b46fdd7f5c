"""Close quarters, and the Robot."""

import pytest

from game import drafts
from game.decisions import Attacks, Order, Orders, Use
from game.model import endings
from game.modules.classic.events import RobotDigested
from game.rules.monster_attacks import attack_options
from game.rules.orders import Plan
from tests.support.boxed import boxed
from tests.support.scripted import use

EMPTY_CUP = [
    f"effects.{chit}=0" for chit in ("fragments", "grow", "shrink", "stun5", "none", "kill5", "kill4", "kill3")
]


def aims(monsters, start, move, on=True):
    game = boxed({"captain": start}, monsters, rules={"close_quarters": on}, holding={"captain": "pistol"})
    options = drafts.action_options(Plan(game.view, Orders()), "captain", Order(move=move))
    return [action.monster for action in options if isinstance(action, Use)]


def test_who_walks_in_on_a_monster_attacks_only_there():
    assert aims("baby c2, adult c3", "c1", "c2") == [1]
    game = boxed({"captain": "c1"}, "baby c2, adult c3", holding={"captain": "pistol"})
    assert "walks in on Baby 1" in game.refusal(captain=use(2, move="c2"))


def test_close_quarters_binds_nobody_else():
    assert aims("baby c2, adult c3", "c1", "c2", on=False) == [1, 2]
    assert aims("baby c2, adult c3", "c2", None) == [1, 2]
    assert aims("baby c2 stunned, adult c3", "c1", "c2") == [1, 2]
    assert aims("fragment c2, adult c3", "c1", "c2") == [1, 2]


def test_the_robot_draws_every_attack_in_its_area():
    crew, monsters = {"doc": "c2", "robot": "c2", "cook": "c3"}, "adult c2, baby c3"
    game = boxed(crew, monsters, rules={"robot": True}).skip_to("attacks")
    assert attack_options(game.view) == {1: ["robot"], 2: ["cook"]}
    assert game.refusal(Attacks({1: "doc"})) == "Adult 1 can attack only Leadfoot"
    assert attack_options(boxed(crew, monsters, rules={}).view)[1] == ["robot", "doc"]


def meal(victim, chit, dice=(), monsters="baby c2, egg lab"):
    settings = [*EMPTY_CUP, f"effects.{chit}=12", f"crew.{victim}.con=2"]
    game = boxed({victim: "c2", "cook": "engine"}, monsters, rules={"robot": True}, settings=settings)
    return game.skip_to("attacks").play(Attacks(), dice=[6, 6, *dice])


@pytest.mark.parametrize(
    ("chit", "dice", "stages"),
    [
        ("none", [], {1: "baby", 2: "egg"}),
        ("grow", [], {1: "adult", 2: "egg"}),
        ("shrink", [], {1: "egg", 2: "egg"}),
        ("kill3", [4, 4, 4], {2: "egg"}),
        ("kill3", [4, 4, 3], {1: "baby", 2: "egg"}),
        ("fragments", [2], {2: "egg", 3: "fragment", 4: "fragment"}),
    ],
)
def test_its_eater_takes_a_chit_instead_of_growing(chit, dice, stages):
    game = meal("robot", chit, dice)
    assert [str(event.effect) for event in game.told(RobotDigested)] == [chit]
    assert (game.stages, game.known) == (stages, {})


def test_a_stunned_eater_misses_its_next_turn():
    assert meal("robot", "stun5", [6] * 5).stunned == {1}


def test_the_robot_can_choke_the_last_monster():
    assert meal("robot", "kill3", [6, 6, 6], "baby c2").view.ending is endings.MONSTERS_DEAD


def test_anyone_else_is_nourishing():
    assert meal("doc", "shrink").stages[1] == "adult"
