"""Any legal number plays. The suite's guard against a hang is what catches one that does not."""

import pytest

import levels
from ai.odds import ChanceByDice
from game.chance import chance_to_reach
from game.decisions import Order, Orders, Use
from game.forecast.odds import odds
from game.pieces import STAGES
from levels import Blueprint
from levels.layers import Layer, flatten
from znutar.session import Session
from znutar.session.forecaster import advised_answer
from znutar.storage.seats import Seats

SYSTEMS = ["standard", "stress", "plot", "rogue"]
CREW = list(levels.load().level.crew)
TOUGH = [f"monsters.{stage}.con=1000000" for stage in STAGES]
TOUGH += [f"crew.{crew}.con={1_000_000 - 7919 * place}" for place, crew in enumerate(CREW)]
FIERCE = [f"monsters.{stage}.{key}" for stage in STAGES for key in ("dice=99", "move=500", "con=4000")]
FIERCE += [f"crew.{crew}.{key}" for crew in CREW for key in ("dice=99", "move=500", "con=4000")]


def played(level, settings, bot):
    session = Session.new(levels.load(level, settings), Seats.of(crew=bot, monsters=bot, think=0.01), 1)
    session.advance()
    return session.view


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("numbers", "bot"), [(TOUGH, "heuristic"), (FIERCE, "search")], ids=["tough", "fierce"])
def test_the_bots_play_with_the_biggest_numbers(system, numbers, bot):
    assert played("znutar", [f"system={system}", "rules.max_turns=3", "effects.kill99=9", *numbers], bot).ending


def test_easy_crew_who_crowd_a_boat_do_not_grab_what_nobody_drops():
    assert played("classic", TOUGH, "easy").ending


@pytest.mark.parametrize("need", [199, 200, 401, 4000])
def test_the_best_number_of_dice_for_a_tough_victim_is_the_best_of_all(need):
    best = max(chance_to_reach(dice, need) / dice for dice in range(1, need))
    assert ChanceByDice(need).best_chance_per_die == pytest.approx(best, rel=1e-3)


def crowded_outlook(system, crowd, known):
    """So many crew, with ten kinds of weapon, all attack one Adult."""
    effects = ["kill9", "kill3", "kill1", "stun2", "stun5", "grow", "none", "fragments", "kill2", "stun1"]
    crew = {f"c{place}": f"w{place % 10}" for place in range(crowd)}
    weapon = {"reach": "own", "hits": "one", "after": "keep", "start": ["a"] * 20}
    table = {
        "name": "Crowd",
        "system": system,
        "areas": {"a": {}},
        "monsters": {"adult": {"con": 6 * crowd}},
        "crew": {who: {"move": 1, "dice": 2, "con": 9, "start": ["a"]} for who in crew},
        "weapons": dict.fromkeys(crew.values(), weapon),
        "position": {
            "first": "crew",
            "monsters": [{"stage": "adult", "area": "a"}],
            "crew": dict.fromkeys(crew, "a"),
            "holding": crew,
            "effects": {f"w{place}": effect for place, effect in enumerate(effects) if known},
            "known": "all" if known else [],
        },
    }
    if system == "rogue":
        table["systems"] = {"rogue": {"monsters": {"adult": {"hit_points": 3 * crowd // 2}}}}
    session = Session.new(Blueprint.of(flatten([Layer("crowd", table)])), Seats.of(), 1)
    session.advance()
    return odds(session.view, Orders(dict.fromkeys(crew, Order(action=Use(1)))), advised_answer, 0.25).monsters[1]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("known", [True, False])
def test_a_crowd_on_one_monster_has_odds(system, known):
    survivor = crowded_outlook(system, 50, known)
    assert 0 < survivor.kill + survivor.backfire <= 1 + 1e-9
