"""The search bots, and the difficulty settings. test_self_play.py checks that they are legal and keep a draft."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from statistics import mean

import pytest

import ai
from ai.modules import TACTICS
from ai.playout import played_out
from ai.search import climb, crew, race
from ai.search.gm_variations import other_attacks, other_moves, other_outbreaks
from ai.tactics import Tactics
from ai.value import HEURISTICS
from ai.value.volley import Volleys
from game import drafts, machine
from game.chance import Dice
from game.decisions import Answer, Attacks, Moves, Orders, Outbreak
from game.engine.phases import Automatic
from game.engine.state import Secrets, State
from game.pieces import STAGES
from game.rules.strikes import strikes
from game.view import Question
from tests.ai.test_self_play import CREW, MONSTERS, decisions, final
from tests.support.scripted import blueprint, position, punch, use


def decide(view, name="search", think=0.05, seed=0):
    side, kind = drafts.waiting(view)
    pieces = view.awake_crew() if side is CREW else ()
    return ai.make(name, side, think).complete(view, kind(), pieces, Dice.seeded(seed))


def test_a_seed_fixes_the_game_and_leaves_the_views_alone():
    level = blueprint(["rules.max_turns=3"]).level
    first, second = (list(decisions(level, 5, "search", "search")) for _ in range(2))
    assert first == second
    state, _ = machine.start(level, 5)
    for view, _, decision in first[:-1]:
        assert view == state.view
        state, _ = machine.step(state, decision)


def test_unrevealed_effects_change_no_choice():
    state, _ = machine.start(blueprint().level, 2)
    dealt = state.secrets.effects
    other = State(state.view, Secrets(dict(zip(dealt, reversed(dealt.values()), strict=True)), state.secrets.dice))
    assert other.secrets.effects != dealt
    while not state.view.known:
        decision = decide(state.view)
        assert decide(other.view) == decision
        state, other = machine.step(state, decision)[0], machine.step(other, decision)[0]
    assert state.view.decisions > 5


def test_imagined_effects_fit_the_view():
    view = final(blueprint(["rules.max_turns=2"]).level, 1)
    assert 0 < len(view.known) < len(view.level.weapons)
    worlds = [machine.imagine(view, Dice.seeded(seed)).secrets.effects for seed in range(20)]
    for effects in worlds:
        assert view.known.items() <= effects.items() and Counter(effects.values()) <= Counter(view.level.cup)
    assert worlds[0] != worlds[1]


@pytest.mark.parametrize("think", [0.001, 0.03, 0.1])
def test_each_side_keeps_to_its_budget_for_a_turn(monkeypatch, think):
    views = [view for view, bot, _ in decisions(blueprint(["rules.max_turns=2"]).level, 1) if bot]
    spent = Counter()

    def metered(work, cost):
        def run(*arguments):
            spent[view.turn, drafts.waiting(view).side] += cost(*arguments)
            return work(*arguments)

        return run

    roll_out = metered(race.roll_out, lambda world, decision, _: race.rollout_cost(world.state.view, decision))
    monkeypatch.setattr(race, "roll_out", roll_out)
    monkeypatch.setattr(climb, "roll_out", roll_out)
    monkeypatch.setattr(crew, "appraise", metered(crew.appraise, lambda _: race.APPRAISAL))
    for view in views:
        decide(view, think=think)
    assert all(turns <= race.TURNS[side] * think + 1e-6 for (_, side), turns in spent.items())
    assert think < 0.03 or max(spent.values()) > race.TURNS[CREW] * think / 2


def test_the_expected_volley_is_the_mean_of_real_ones():
    game = position(
        {"captain": "lab", "sarge": "lab", "doc": "lab"},
        "adult lab, baby lab, egg lab",
        holding={"doc": "extinguisher"},
    )
    view, orders = game.view, Orders({"captain": punch(2), "sarge": punch(2), "doc": use("lab")})
    monsters, revealed = Volleys(view).outcome(strikes(view, orders.orders))
    worlds = [machine.imagine(view, Dice.seeded(seed)) for seed in range(1500)]
    left = [machine.step(world, orders)[0].view.census() for world in worlds]
    assert revealed == ["extinguisher"]
    for stage in STAGES:
        expected = monsters.get(("lab", stage), (0, 0))[0]
        assert mean(census[stage] for census in left) == pytest.approx(expected, rel=0.12, abs=0.05)


def test_a_climb_keeps_only_changes_that_gain(monkeypatch):
    view = position({"cook": "galley"}, "adult c2", first="monsters").view
    worths = {"galley": 0.5, "lab": 0.4, "mess": 0.6, "sick": 0.55, "cargo": 0.7}
    onward = {"galley": ["lab", "mess", "sick"], "mess": ["galley", "sick", "cargo"], "cargo": ["mess"]}
    monkeypatch.setattr(climb, "roll_out", lambda world, moves, side: worths[moves.areas[1]])

    def climbed(turns):
        def changes(best):
            return (Moves({1: area}) for area in onward[best.areas[1]])

        return climb.climb(view, Moves({1: "galley"}), changes, 4, 1.0, race.Budget(turns), Dice.seeded(1)).areas[1]

    assert [climbed(turns) for turns in (1, 15, 100)] == ["galley", "mess", "cargo"]


@pytest.mark.parametrize(
    ("kind", "others"), [(Outbreak, other_outbreaks), (Moves, other_moves), (Attacks, other_attacks)]
)
def test_every_change_to_a_gms_plan_is_legal(kind, others):
    made = [(view, plan) for seed in range(3) for view, _, plan in decisions(blueprint().level, seed)]
    changes = [
        (view, plan, changed)
        for view, plan in made
        if isinstance(plan, kind)
        for changed in islice(others(view, kind(), Dice.seeded(1), plan), 30)
    ]
    assert sum(changed != plan for _, plan, changed in changes) > 20
    assert [fault for view, _, changed in changes for fault in drafts.faults(view, changed)] == []


def test_looking_ahead_beats_the_heuristic():
    """The heuristic's plan, and the search's, are each played out in the same imagined games."""
    level, gained = blueprint().level, 0
    for seed in range(8):
        view = next(view for view, _, decision in decisions(level, seed) if isinstance(decision, Orders))
        for plan, sign in ((decide(view, think=0.1), 1), (decide(view, "heuristic"), -1)):
            for world in range(30):
                machine.play(game := machine.suppose(view, dice := Dice.seeded(world)), plan)
                gained += sign * (played_out(game, HEURISTICS, dice).result == "crew")
    assert gained > 0


class Nagging:
    """A rule module that asks each side something in every turn."""

    name = "nagging"

    def amend(self, rulebook):
        for side, after in ((CREW, "volley"), (MONSTERS, "moves")):

            def ask(turn, side=side):
                turn.question = Question("sure", side, "Sure?", ("yes", "no"))

            rulebook.replace(
                after, rulebook.find(after), Automatic(name=f"ask {side}", run=ask, resume=lambda *_: None)
            )


def test_looking_ahead_steps_through_a_rule_modules_questions(monkeypatch):
    level = replace(blueprint(["rules.max_turns=3"]).level, modules=(Nagging(),))
    with pytest.raises(LookupError, match="no tactics for the rule module 'nagging'"):
        list(decisions(level, 1))
    monkeypatch.setitem(TACTICS, "nagging", Tactics())
    played = [decision for _, _, decision in decisions(level, 1, "search", "search")]
    assert Answer() in played


@pytest.mark.parametrize("side", [CREW, MONSTERS])
def test_normal_is_the_heuristic_and_hard_is_the_search(side):
    assert ai.make("normal", side) == ai.make("heuristic", side)
    assert ai.make("hard", side) == ai.make("search", side)


def test_easy_is_weaker_than_normal():
    level = blueprint().level

    def crew_wins(*bots):
        return sum(final(level, seed, *bots).result == "crew" for seed in range(40))

    assert crew_wins("easy", "normal") < crew_wins("normal", "normal") < crew_wins("normal", "easy")
