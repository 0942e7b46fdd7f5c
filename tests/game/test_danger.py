"""Each piece's danger, against what then happens in play."""

from collections import Counter

import pytest
from icepool import d6

import ai
from game import drafts, machine
from game.chance import Dice
from game.decisions import Attacks, Orders
from game.engine import events
from game.forecast.danger import danger
from game.pieces import Side
from tests.support.scripted import Game, blueprint, position, use
from tests.support.table import posted, table
from znutar.session.odds import SharedDraft, advised, advised_for, plan_danger, plan_odds

NOTHING_GROWS = [f"monsters.{stage}.supply=1" for stage in ("adult", "egg")]


def danger_of(game, draft):
    return plan_danger(game.view, SharedDraft(draft))


def test_he_is_eaten_only_by_a_monster_that_outlives_the_plan():
    known = {"holding": {"doc": "pistol"}, "effects": {"pistol": "kill5"}, "known": ["pistol"]}
    game = position({"doc": "c1"}, "adult c1, egg probe_launch stunned", settings=NOTHING_GROWS, **known)
    kills, bites = float((5 @ d6).probability(">=", 16)), float((4 @ d6).probability(">", 11))
    found = danger_of(game, Orders({"doc": use(1)}))
    assert found.dies == {"doc": pytest.approx((1 - kills) * bites, abs=0.035)}
    assert found.monsters_killed == pytest.approx(kills, abs=0.035)


def test_growth_counts_and_the_likely_move_is_told():
    found = danger_of(position({"doc": "c1"}, "baby c3"), Orders())
    assert found.dies["doc"] == pytest.approx(float((4 @ d6).probability(">", 11)), abs=0.035)
    assert (found.moves, found.crew_lost) == ({("c3", "c1"): 1}, found.dies["doc"])


def test_the_crews_own_fuel_is_a_loss_and_is_not_being_eaten():
    game = position({"doc": "c1", "cook": "engine"}, "egg c2", holding={"doc": "fuel"})
    found = danger_of(game, draft := Orders({"doc": use("c2")}))
    assert found.dies.get("doc", 0) < 0.03
    assert found.crew_lost == pytest.approx(plan_odds(game.view, draft).crew["doc"].kill, abs=0.04)


def test_the_gm_is_told_what_the_crew_will_kill():
    game = position({"sarge": "c2"}, "egg c1, egg engine", first="monsters").skip_to("attacks")
    kills = float((3 @ d6).probability(">=", game.view.level.stages["egg"].con))
    assert danger_of(game, Attacks()).dies == {1: pytest.approx(kills, abs=0.035)}


def test_crew_whom_bots_command_are_taken_to_act():
    view = position({"sarge": "c1", "doc": "c1"}, "egg c1, egg engine").view
    idle, helped = (plan_danger(view, SharedDraft(Orders(), bots)) for bots in ((), ("sarge",)))
    assert (idle.monsters_killed, helped.monsters_killed > 0.7) == (0, True)


@pytest.mark.parametrize("system", ["standard", "stress", "plot", "rogue"])
def test_danger_is_what_whole_steps_against_the_heuristic_give(system):
    game, eaten, games = Game(blueprint([f"system={system}"]), seed=4), Counter(), 300
    while game.view.question or drafts.waiting(game.view).kind is not Orders:
        game.play(advised(game.view), dice=None)
    view = game.view
    draft = advised_for(view, Orders(), view.awake_crew()[::2])
    for seed in range(games):
        state, happened = machine.step(machine.imagine(view, Dice.seeded(seed)), draft)
        while (waiting := drafts.waiting(state.view)) and waiting.kind is not Orders:
            decision = ai.make("heuristic", waiting.side).complete(state.view, waiting.kind(), (), Dice.seeded(seed))
            state, more = machine.step(state, decision)
            happened += more
        turn = happened.index(events.HalfBegan(view.turn + 1, Side.MONSTERS))
        eaten.update(event.crew for event in happened[turn:] if isinstance(event, events.CrewDied))
    shown = danger(view, draft, advised, 0.07).dies
    assert max(shown.values()) > 0.2
    assert [shown.get(it, 0) for it in view.crew] == pytest.approx([eaten[it] / games for it in view.crew], abs=0.11)


def test_a_dry_run_gives_the_danger_and_the_size_of_a_burst():
    known = {"holding": {"doc": "extinguisher"}, "effects": {"extinguisher": "fragments"}, "known": ["extinguisher"]}
    game = table({"doc": "c1", "cook": "engine"}, "adult c2, adult c2", **known)
    forecast = posted(game, "doc: fire at Spine 2").forecast()
    assert forecast.odds.fragments([1, 2]) == 7
    eaten = plan_danger(game.view, SharedDraft(Orders({"doc": use("c2")}))).dies["doc"]
    assert forecast.json()["odds"]["crew"] == {"doc": {"kill": 0, "stun": 0, "eaten": eaten}} and eaten > 0.5
    assert any(line.startswith("Doc: ") and "eaten" in line for line in forecast.lines(game.view))
