import pytest
from icepool import d6

from game.decisions import Attacks, Order, Orders, SelfDestruct
from game.forecast.cautions import Risk, cautions
from game.forecast.threats import threats
from game.model.words import percent
from tests.support.scripted import position, punch, use
from znutar.session.odds import plan_odds


def reaches(dice, need):
    return (dice @ d6).probability(">=", need)


def kill_chance(game, number=1, **orders):
    return plan_odds(game.view, Orders(orders)).monsters[number].kill


def test_all_the_dice_on_a_target_add_up():
    known = {"holding": {"doc": "pistol"}, "effects": {"pistol": "kill4"}, "known": ["pistol"]}
    game = position({"captain": "c2", "doc": "c1"}, "adult c2", **known)
    assert kill_chance(game, captain=punch(1), doc=use(1)) == pytest.approx(reaches(7, 16))


def test_an_untried_weapon_holds_any_unseen_chit():
    effects = {"knife": "kill5", "acid": "shrink"}
    game = position({"doc": "c1"}, "baby c2", holding={"doc": "pistol"}, effects=effects, known=list(effects))
    outlook = plan_odds(game.view, Orders({"doc": use(1)})).monsters[1]
    assert outlook == pytest.approx(((2 * reaches(4, 12) + reaches(3, 12)) / 12, 2 * reaches(5, 12) / 12, 5 / 12))


def test_mixed_weapons_draw_one_chit_from_a_full_cup():
    game = position({"captain": "c1", "doc": "c1"}, "baby c2", holding={"doc": "pistol", "captain": "knife"})
    expected = (reaches(10, 12) + 2 * reaches(8, 12) + reaches(6, 12) + 1) / 14  # Two shrinks kill a Baby.
    assert kill_chance(game, captain=use(1), doc=use(1)) == pytest.approx(expected)


def test_growth_comes_before_the_kill_dice():
    known = {"holding": {"doc": "pistol"}, "effects": {"pistol": "grow"}, "known": ["pistol"]}
    game = position({"captain": "c2", "doc": "c1"}, "baby c2", **known)
    assert kill_chance(game, captain=punch(1), doc=use(1)) == pytest.approx(reaches(3, 16))


def test_a_tied_grab_is_won_half_the_time():
    game = position(
        {"captain": "bridge1", "sarge": "bridge1"}, "adult n1", effects={"pistol": "kill20"}, known=["pistol"]
    )
    assert kill_chance(game, captain=use(1, grab="pistol"), sarge=Order(grab="pistol")) == pytest.approx(0.5, abs=0.02)


def test_a_maul_must_exceed_con():
    game = position({"doc": "c1"}, "baby c1, fragment c1").skip_to("attacks")
    assert {prey: its.kill for prey, its in plan_odds(game.view, Attacks()).crew.items()} == {
        "doc": pytest.approx(reaches(3, 12))
    }


def test_threats_allow_for_growth_and_leave_out_sleepers():
    dice = threats(position({"doc": "engine"}, "baby c1, egg c2, adult c3 stunned").view)
    assert (dice["c1"], dice["c2"], dice["c3"], dice["c4"]) == (4, 4, 4, 0)


@pytest.mark.parametrize(
    ("orders", "risk", "words"),
    [
        ({"captain": Order(action=SelfDestruct())}, Risk.SELF_DESTRUCT, "Captain sets off"),
        ({"doc": use("c2")}, Risk.FRIENDLY_FIRE, "may kill Doc (97%)"),
        ({"tech": use("c2")}, Risk.HARMFUL_WEAPON, "Comm Beamer"),
        ({"doc": use("c2"), "cook": use(1)}, Risk.MIXED_WEAPONS, "Rocket Fuel and Knife"),
        ({"captain": Order("pistol"), "sarge": Order("pistol")}, Risk.CONTESTED_GRAB, "a die decides"),
    ],
)
def test_a_risky_draft_draws_its_caution(orders, risk, words):
    crew = {"captain": "bridge1", "sarge": "bridge1", "doc": "c1", "tech": "sensor1", "cook": "sensor1"}
    holding = {"doc": "fuel", "tech": "beamer", "cook": "knife"}
    view = position(crew, "adult c2", holding=holding, effects={"beamer": "grow"}, known=["beamer"]).view
    assert (
        words
        in {caution.risk: caution.text for caution in cautions(view, Orders(orders), plan_odds(view, Orders(orders)))}[
            risk
        ]
    )
    assert [(caution.risk, caution.crew) for caution in cautions(view, Orders())] == [(Risk.IDLE, ("cook", "doc"))]


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
