import pickle

import pytest

from game.decisions import Deployment, Outbreak
from game.model.effects import Effect
from tests.support.scripted import Game, blueprint, position


def test_only_the_named_crew_are_aboard_and_monsters_are_numbered_from_one():
    game = position({"doc": "c1", "Captain": "LAB"}, "egg c3, adult c2 stunned")
    assert {crew: game.area(crew) for crew in game.view.owners} == {"captain": "lab", "doc": "c1"}
    assert (game.stages, game.stunned) == ({1: "egg", 2: "adult"}, {2})


def test_held_weapons_and_live_fences_take_the_first_free_pieces():
    game = position({"doc": "c1"}, "egg lab", holding={"doc": "beamer"}, fences=["c3"])
    assert (game.holds("doc"), game.floor("sensor1"), game.floor("sensor2")) == ("beamer", [], ["beamer"])
    assert (game.view.fenced(), game.floor("cargo")) == ({"c3"}, ["fence"])


def test_a_fixed_effect_is_secret_unless_it_is_known():
    game = position({"doc": "c1"}, "egg lab", effects={"knife": "stun77", "gas": "grow"}, known=["gas", "acid"])
    assert game.state.secrets.effects["knife"] == Effect.parse("stun77")
    assert game.known == {"gas": "grow", "acid": str(game.state.secrets.effects["acid"])}


def test_every_effect_can_be_known_from_the_start():
    game = position({"doc": "c1"}, "egg lab", known="all")
    assert len(game.known) == 12
    assert game.known == {weapon: str(effect) for weapon, effect in game.state.secrets.effects.items()}


def test_the_level_that_bots_see_holds_no_fixed_effect():
    one, other = (blueprint(position={"effects": {"knife": effect}}).level for effect in ("stun77", "kill3"))
    assert pickle.dumps(one) == pickle.dumps(other)


@pytest.mark.parametrize(
    ("fixed", "phase"),
    [
        ({"first": "crew"}, "outbreak"),
        ({"crew": {"doc": "c1"}}, "outbreak"),
        ({"monsters": [{"stage": "egg", "area": "sick"}]}, "deployment"),
        ({"crew": {"doc": "c1"}, "monsters": [{"stage": "egg", "area": "c1"}]}, "growth"),
    ],
)
def test_each_key_replaces_only_its_own_set_up_step(fixed, phase):
    assert Game(blueprint(position=fixed)).view.phase == phase


def test_a_weapon_can_be_held_before_the_crew_deploy():
    game = Game(blueprint(position={"holding": {"doc": "gas"}})).play(Outbreak(), Deployment())
    assert (game.area("doc"), game.holds("doc")) == ("sick", "gas")
