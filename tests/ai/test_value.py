"""The value of a position, and the field that it is learnt against."""

import json
from importlib.resources import files
from math import exp as true_exp

import numpy as np
import pytest

import ai
from ai import value
from ai.field import HELD_OUT, SPARRING, STYLES
from ai.playout import played_out
from ai.value.network import BITS, DATA, LARGEST_INPUT, Network, network, with_roots
from game import machine
from game.arithmetic import exp
from game.chance import Dice
from game.decisions import Concede, Orders
from game.pieces import Side
from tests.ai.test_self_play import decisions, final
from tests.support.scripted import blueprint, position, punch
from tools import self_play, train_value


def test_the_ends_are_certain_and_a_rout_is_nearly_so():
    winning = position({"robot": "c1", "captain": "c1", "sarge": "c1"}, "egg c1")
    losing = position({"doc": "c1"}, ", ".join(["adult c2", "baby c3", "egg lab"] * 6))
    assert value.chances(winning.view).crew > 0.95 and value.chances(losing.view).crew < 0.05
    assert value.chances(winning.play(Concede(Side.CREW)).view) == (0, 1)


def test_a_known_good_weapon_and_a_sound_plan_each_raise_the_chance():
    def chance(effect):
        known = {"holding": {"doc": "extinguisher"}, "effects": {"extinguisher": effect}, "known": ["extinguisher"]}
        crew = dict.fromkeys(("doc", "cook", "sarge", "marine1"), "c1")
        return value.chances(position(crew, "baby c3, baby c3, baby c3, adult c5, egg lab", **known).view).crew

    assert chance("kill5") > chance("none") + 0.15
    view = position({"robot": "c1", "sarge": "c1"}, "adult c1, egg lab").view
    attack, idle = Orders({"robot": punch(1), "sarge": punch(1)}), Orders()
    assert value.chances_after(view, [attack], 40).crew > value.chances_after(view, [idle], 40).crew


@pytest.mark.parametrize("settings", [[], ["system=stress"], ["system=plot"], ["system=rogue"]])
def test_it_foretells_games_far_better_than_a_constant(settings):
    level, said, won = blueprint(settings).level, [], []
    for seed in range(40):
        views = [view for view, *_ in decisions(level, seed)]
        seen = [value.chances(view).crew for view in views if view.phase == "growth" and not view.ending][:6]
        said, won = said + seen, won + [views[-1].result == "crew"] * len(seen)
    said, won = np.array(said), np.array(won, float)
    assert np.mean((said - won) ** 2) < 0.8 * won.var()


def test_whole_numbers_give_what_the_trained_network_does():
    data = json.loads(files("ai.value").joinpath(DATA).read_bytes())
    layers = [(np.array(it["weights"]).T / 2**BITS, np.array(it["bias"]) / 2**BITS) for it in data["layers"]]
    view = position({"doc": "c1", "sarge": "c1", "robot": "lab"}, "adult c3, baby c2").view
    facts = value.features(view, Orders())
    inputs = (with_roots(np.array([[facts.get(name, 0.0) for name in data["features"]]])) - data["mean"]) * data[
        "scale"
    ]
    expected = train_value.forward(layers, inputs.clip(-LARGEST_INPUT, LARGEST_INPUT))[-1][0]
    assert network().chances(facts) == pytest.approx(expected[:2], abs=0.002)
    assert all(part.dtype == np.int64 for layer in network()._layers for part in layer)


def test_exp_needs_no_c_library():
    assert [exp(x) for x in (0, -0.5, -9, -1e9)] == pytest.approx([1, true_exp(-0.5), true_exp(-9), 0], abs=1e-9)


def test_training_knows_every_feature_that_the_shipped_network_does_and_learns(monkeypatch, tmp_path):
    monkeypatch.setattr(self_play, "BATCH", 60)
    monkeypatch.setattr(train_value, "BATCH", 32)
    train_value.save(tmp_path / "games.npz", [played := self_play.batch((1, 0))])
    train_value.train([tmp_path / "games.npz"], (8,), tmp_path / DATA)
    assert set(played.names) <= set(network()._names), "a feature is new: train the network again"
    learnt = Network(json.loads((tmp_path / DATA).read_bytes()))
    said = np.array(
        [learnt.chances(dict(zip(played.names, row.tolist(), strict=True))).crew for row in played.features]
    )
    assert said[played.results == 0].mean() > said[played.results == 1].mean() + 0.3


@pytest.mark.parametrize(("side", "name"), [(side, name) for side in Side for name in STYLES[side]])
def test_each_style_plays_legally_and_in_its_own_way(side, name):
    level, bots = blueprint().level, {Side.CREW: "heuristic", Side.MONSTERS: "heuristic"} | {side: name}
    assert all(final(level, seed, *bots.values()).ending for seed in range(3))

    def games(bot):
        return [
            repr(list(decisions(level, seed, *(bots | {side: bot}).values()))[-1][0].snapshot()) for seed in range(4)
        ]

    assert games(name) != games("heuristic")


@pytest.mark.parametrize("side", Side)
def test_the_held_out_styles_are_kept_out_of_the_sparring(side):
    assert len(STYLES[side]) >= 6 and len(SPARRING[side]) == 1 + len(STYLES[side]) - len(HELD_OUT[side])
    assert not any(ai.make(name, side) in SPARRING[side] for name in HELD_OUT[side])


def test_the_gm_stops_laying_eggs_for_a_lone_captain_to_shoot():
    known = {"holding": {"captain": "beamer"}, "effects": {"beamer": "kill3"}, "known": ["beamer"]}
    view = position(
        {"captain": "s1"}, ", ".join(["adult damage"] * 4 + ["baby damage"]), first="monsters", **known
    ).view
    games = [played_out(machine.suppose(view, dice := Dice.seeded(n)), value.HEURISTICS, dice) for n in range(50)]
    assert max(game.turn for game in games) < 50


def test_the_robot_gives_up_shrinking_babies_that_hatch_again():
    known = {"holding": {"robot": "beamer"}, "effects": {"beamer": "shrink"}, "known": ["beamer"]}
    view = position({"robot": "sensor2"}, "baby q_scout, baby q_scout", **known).view
    games = [played_out(machine.suppose(view, dice := Dice.seeded(n)), value.HEURISTICS, dice) for n in range(10)]
    assert "unfinished" not in [game.result for game in games]
