"""The chance that a row quotes for a module's own action is held to what the rules do."""

import re

import pytest
from msgspec.structs import replace

from game import machine
from game.chance import Dice
from game.decisions import Order, Orders, Stand
from game.modules.rogue import events as rogue
from game.modules.rogue.actions import RogueBlast, RogueFetch, RogueHeal, RogueSense, RogueSuggest
from game.modules.rogue.state import set_condition
from game.modules.stress import events as stress
from game.modules.stress.actions import StressCommand, StressHelp, StressSneak, StressTreat
from game.modules.stress.state import set_panic
from game.tabletop.stress.panic import Panic
from tests.support.scripted import position
from znutar.modules import presenter_of

GAMES = 500
CREW = dict.fromkeys(("comm_officer", "yeoman", "tech", "supply_officer", "medic", "doc", "cook"), "c4")
HELP = {"yeoman": Order(action=StressHelp("medic")), "tech": Order(action=StressHelp("medic"))}
CASES = [
    ("stress", {"medic": Order(action=StressTreat("cook")), **HELP}, stress.StressTreated),
    ("stress", {"medic": Order(action=StressCommand("doc"))}, stress.StressCommanded),
    ("stress", {"medic": Order(move="c5", action=StressSneak("c6"))}, stress.StressSneaked),
    ("rogue", {"medic": Order(action=RogueHeal("doc"))}, rogue.RogueHealed),
    ("rogue", {"comm_officer": Order(action=RogueBlast(1))}, rogue.RogueBlasted),
    ("rogue", {"yeoman": Order(action=RogueSuggest(1))}, rogue.RogueTurnedAside),
    ("rogue", {"tech": Order(action=RogueSense())}, rogue.RogueSensed),
    ("rogue", {"supply_officer": Order(action=RogueFetch("knife", "c3"))}, rogue.RogueFetched),
]


def scene(system, answer, *settings):
    view = position(
        CREW, "adult c5", holding={"tech": "pistol", "cook": "knife"}, settings=[f"system={system}", *settings]
    ).view
    game = machine.suppose(view, Dice.seeded(0))
    game.lay_down(game.crew["cook"].weapon, "c3")
    game.crew["cook"] = replace(game.crew["cook"], stun=2, weapon=None)
    set_panic(game, "doc", Panic.TREMBLE) if system == "stress" else set_condition(game, "doc", wounds=1)
    machine.play(game, Stand("push" if system == "stress" else "luck", 1, answer))
    return game.copy()


def quoted(view, orders):
    text = presenter_of(view.level).about(view, Orders(orders), next(iter(orders)))
    return [int(figure) / 100 for figure in re.findall(r"(\d+)%", text)]


def played(view, orders, success):
    wins = 0
    for seed in range(GAMES):
        machine.play(game := machine.suppose(view, Dice.seeded(seed)), Orders(orders))
        wins += any(isinstance(event, success) for event in game.events)
    return wins / GAMES


@pytest.mark.parametrize(("system", "orders", "success"), CASES, ids=lambda it: getattr(it, "__name__", ""))
def test_a_row_follows_the_standing_answer(system, orders, success):
    figures = []
    for answer in ("no", "yes"):
        view = scene(system, answer)
        figures += quoted(view, orders)
        assert figures[-1] == pytest.approx(played(view, orders, success), abs=0.06)
    assert quoted(scene(system, None), orders) == sorted(set(figures))


def test_bad_luck_leaves_no_chance():
    view, (_, orders, success) = scene("rogue", "yes", "systems.rogue.sheets.medic.luck=-1"), CASES[3]
    assert quoted(view, orders) == [played(view, orders, success)] == [0]
