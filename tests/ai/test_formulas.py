"""The bots' fast formulas agree with the odds that come from playing the rules."""

import pytest
from msgspec.structs import replace

from ai.effects import possible_chits
from ai.modules import odds_of
from ai.value.volley import Volleys
from game.chance import Dice
from game.decisions import Answer, Attacks, Orders
from game.forecast.odds import every_way, fought_out, odds
from game.model.effects import ABOUT, GROW, SHRINK, Effect
from game.modules.rogue.state import Omen, RogueState
from game.pieces import STAGES
from game.rules.strikes import strikes
from tests.support.scripted import position, punch, use

EVERY_EFFECT = [Effect(kind, 0 if about.meaning else 3) for kind, about in ABOUT.items()]
HANDS = {"doc": "extinguisher", "cook": "knife"}


def no(view):
    return Answer()


def lab(monsters, known=None, **more):
    view = position(dict.fromkeys(("doc", "cook", "sarge"), "lab"), monsters, holding=HANDS, **more).view
    return replace(view, known=known or {})


def assert_the_mean_is_true(view, orders):
    """For each stage in the lab: how many are left, and how many of them are awake."""
    expected, _ = Volleys(view).outcome(strikes(view, orders))
    true = {stage: [0.0, 0.0] for stage in STAGES}
    for game, chance in every_way(lambda dice: fought_out(view, Orders(orders), no, dice), 50_000):
        for monster in game.monsters_in(["lab"]):
            true[monster.stage][0] += chance
            true[monster.stage][1] += chance * (not monster.stun)
    for stage in STAGES:
        assert expected.get(("lab", stage), (0, 0)) == pytest.approx(true[stage], abs=1e-6), stage


@pytest.mark.parametrize("first", EVERY_EFFECT, ids=str)
@pytest.mark.parametrize("second", EVERY_EFFECT, ids=str)
def test_every_pair_of_effects_leaves_what_the_rules_leave(first, second):
    dice = Dice.seeded(str(first), str(second))
    for stage in STAGES:
        supplies = [f"monsters.{other}.supply={(other is stage) + dice.pick([1, 2])}" for other in STAGES]
        full = f"{dice.pick(STAGES)} bridge1"
        view = lab(
            f"{stage} lab{dice.pick(['', ' stunned'])}, {full}",
            {"extinguisher": first, "knife": second},
            settings=supplies,
        )
        assert_the_mean_is_true(view, {"doc": use("lab"), "cook": use(1)})


@pytest.mark.parametrize(("babies", "deaths"), [(16, 0), (17, 1), (18, 2)])
def test_a_shrunk_adult_dies_when_no_baby_counter_is_left(babies, deaths):
    view = lab(", ".join(["adult lab"] * 2 + ["baby bridge1"] * babies), {"extinguisher": Effect(SHRINK)})
    orders = {"doc": use("lab")}
    assert sum(it.kill for it in odds(view, Orders(orders), no).monsters.values()) == deaths
    assert_the_mean_is_true(view, orders)


@pytest.mark.parametrize("orders", [{"doc": use("lab")}, {"doc": use("lab"), "cook": use(1)}], ids=["alone", "mixed"])
def test_untried_weapons_are_the_mean_of_their_chits(orders):
    view = lab("adult lab", {"fuel": Effect(GROW)}, settings=["monsters.fragment.supply=2"])
    assert_the_mean_is_true(view, orders)


def test_an_omen_narrows_the_chits():
    view = lab("adult lab", settings=["system=rogue"])
    hinted = replace(view, sections={"rogue": RogueState(weapons={"knife": Omen.HARMS})})
    assert {chit.harmful for chit in possible_chits(view, "knife")} == {False, True}
    assert {chit.harmful for chit in possible_chits(hinted, "knife")} == {True}


@pytest.mark.parametrize("stage", STAGES)
def test_the_chance_to_kill_is_the_rules(stage):
    view = lab(f"{stage} lab")
    dice = view.level.crew["sarge"].dice + view.level.crew["doc"].dice
    true = odds(view, Orders({"sarge": punch(1), "doc": punch(1)}), no).monsters[1].kill
    assert odds_of(view.level).to_kill[stage][dice] == pytest.approx(true)


@pytest.mark.parametrize("crew", ["doc", "sarge", "robot"])
def test_the_chance_to_be_eaten_is_the_rules(crew):
    view = position({crew: "lab"}, "adult lab, adult lab", first="monsters").view
    true = odds(replace(view, phase="attacks"), Attacks(), no).crew[crew].kill
    assert odds_of(view.level).to_eat(view, crew)[2 * view.level.stages["adult"].dice] == pytest.approx(true)
