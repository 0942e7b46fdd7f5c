"""Each mechanic aboard, with scripted dice. A contest rolls the crew member's two dice, and then the monster's."""

import pytest

from game import machine
from game.decisions import Answer, Attacks, Order, Orders, Stand
from game.modules.rogue import events, state
from game.modules.rogue.actions import RogueBlast, RogueFetch, RogueHeal, RogueSense, RogueSuggest
from game.modules.rogue.settings import sheets_of
from game.tabletop.rogue.rolls import Form, Trial, chance
from tests.support.scripted import blueprint, position, punch, use
from userinput.errors import InputError
from znutar.session.forecaster import plan_odds

WIN, LOSE, HOPELESS = (6, 6, 1, 1), (1, 1, 3, 4), (1, 1, 6, 6)
FIGURES = (
    "system=rogue",
    'systems.rogue.monsters.adult={hit_points=8, fighting=2, empathy=0, bite="V", protection=0}',
    'systems.rogue.monsters.baby={hit_points=4, fighting=1, empathy=0, bite="M", protection=1}',
)


def aboard(crew, monsters, *settings, **more):
    return position(crew, f"{monsters}, egg fuel2", settings=[*FIGURES, *settings], **more)


def armed(effect, monsters="adult c1", **more):
    return aboard({"sarge": "c1"}, monsters, holding={"sarge": "pistol"}, effects={"pistol": effect}, **more)


def health(game, piece):
    view = game.view
    return state.health(view, piece) if isinstance(piece, str) else state.monster_health(view, view.monsters[piece])


def test_range_aim_and_a_hatch_change_the_contest():
    for monster, order, trial in [
        ("adult c1", use(1), Trial(3 + 1, 2, Form.CONTEST)),
        ("adult c3", use(1), Trial(3 - 1 + 1, 2, Form.CONTEST)),
        ("adult c3", use(1, move="c2"), Trial(3, 2, Form.CONTEST)),
        ("adult q_fore", use(1), Trial(3 + 1, 2 + 1, Form.CONTEST)),
    ]:
        assert armed("kill3", monster).orders(WIN, sarge=order).told(events.RogueRolled)[0].roll.trial == trial


def test_a_miss_reveals_nothing():
    assert armed("kill3").play(Orders({"sarge": use(1)}), Answer("no"), dice=LOSE).known == {}


@pytest.mark.parametrize(
    ("effect", "stage", "left"), [("kill3", "adult", 5), ("kill4", "adult", 4), ("kill3", "baby", 2)]
)
def test_a_kill_chit_is_a_damage_class(effect, stage, left):
    assert health(armed(effect, f"{stage} c1").orders(WIN, sarge=use(1)), 1) == left


def test_wounds_add_up_to_a_kill():
    game = armed("kill4").orders(WIN, sarge=use(1)).skip_to("orders").orders(WIN, sarge=use(1))
    assert 1 not in game.stages


def test_a_stun_chit_knocks_out_and_never_kills():
    game = armed("stun5").orders(WIN, sarge=use(1)).skip_to("orders").orders((6, 6), sarge=use(1))
    assert (game.stunned, health(game, 1)) == ({1}, 0)
    assert health(game.monsters_turn(), 1) == 1


def test_luck_rerolls_his_own_dice_once_a_game():
    game = armed("kill3").orders(LOSE, sarge=use(1))
    assert [handful.faces for handful in game.view.question.dice] == [(1, 1), (3, 4)]
    assert health(game.play(Answer("yes"), dice=(6, 6)), 1) == 5
    assert game.skip_to("orders").orders(LOSE, sarge=use(1)).view.question is None


def test_luck_is_not_offered_when_it_cannot_help():
    assert aboard({"doc": "c1"}, "adult c1").orders(HOPELESS, doc=punch(1)).view.question is None
    assert armed("grow", known=["pistol"]).orders(LOSE, sarge=use(1)).view.question is None


def test_bad_luck_spoils_the_first_success():
    game = aboard({"sarge": "c1"}, "adult c1", "systems.rogue.sheets.sarge.luck=-1").orders(WIN, sarge=punch(1))
    assert health(game, 1) == 8
    assert health(game.skip_to("orders").orders(WIN, sarge=punch(1)), 1) == 5


def test_a_bite_goes_through_armour_and_slows():
    game = aboard({"cook": "c1"}, "adult c1").monsters_turn(HOPELESS)
    assert (health(game, "cook"), game.view.allowance("cook")) == (5, 2)


def fallen_doc():
    return aboard({"doc": "c1", "medic": "c3"}, "adult c1").monsters_turn(HOPELESS)


def test_the_fallen_stay_down_until_they_are_finished_off():
    game = fallen_doc().orders().skip_to("orders").orders()
    assert (health(game, "doc"), game.stunned) == (0, {"doc"})
    assert "doc" not in game.monsters_turn().view.crew


def test_a_med_kit_brings_the_fallen_round():
    game = fallen_doc().orders((6, 6), medic=Order(move="c1", action=RogueHeal("doc")))
    assert (health(game, "doc"), game.stunned, state.kits(game.view, "medic")) == (1, set(), 3)


def test_the_sick_bay_heals_and_hands_out_kits():
    game = aboard({"cook": "c4"}, "adult c4").monsters_turn(HOPELESS)
    assert "no med kit" in game.refusal(cook=Order(action=RogueHeal("cook")))
    game.orders(cook=Order(move="sick"))
    assert (health(game, "cook"), state.kits(game.view, "cook")) == (6, 1)


def without_luck(game):
    return machine.step(game.state, Stand("luck", 1, "no"))[0].view


def test_fuel_lays_out_those_who_fail_to_dodge():
    game = aboard({"doc": "c1"}, "egg lab", holding={"doc": "fuel"})
    draft = Orders({"doc": use("c1")})
    assert plan_odds(without_luck(game), draft).crew == {"doc": pytest.approx((0, 26 / 36, 0))}
    assert health(game.play(draft, Answer("no"), dice=(1, 1)), "doc") == 0


def test_a_blast_ignores_hide_and_is_pushed_after_a_failure():
    game, blast = aboard({"comm_officer": "c1"}, "baby c3"), Order(action=RogueBlast(1))
    game.play(Orders({"comm_officer": blast}), Answer("no"), dice=LOSE)
    game.skip_to("orders").orders(WIN, comm_officer=blast)
    assert (health(game, 1), health(game, "comm_officer")) == (1, 5)


@pytest.mark.parametrize(("effect", "omen"), [("stun5", "helps"), ("grow", "harms"), ("none", "neither")])
def test_psychometry_hints_without_revealing(effect, omen):
    game = aboard({"tech": "c1"}, "adult c3", holding={"tech": "pistol"}, effects={"pistol": effect})
    game.orders((6, 6), tech=Order(action=RogueSense()))
    assert (state.state_of(game.view).weapons, game.known) == ({"pistol": omen}, {})
    assert (plan_odds(game.skip_to("orders").view, Orders({"tech": use(1)})).monsters[1].backfire > 0) == (
        omen == "harms"
    )


def test_telekinesis_fetches_a_weapon_within_reach():
    game = aboard({"supply_officer": "c5", "doc": "c5"}, "egg c1")
    assert "areas away" in game.refusal(supply_officer=Order(action=RogueFetch("beamer", "sensor1")))
    assert "does not have the power" in game.refusal(doc=Order(action=RogueFetch("acid", "lab")))
    assert game.orders((6, 6), supply_officer=Order(action=RogueFetch("acid", "lab"))).holds("supply_officer") == "acid"


def test_suggestion_sends_a_monster_away():
    game = aboard({"yeoman": "c1"}, "adult c1").orders(WIN, yeoman=Order(action=RogueSuggest(1)))
    assert game.view.level.ship.distance["c1"][game.area(1)] == 3


def test_the_forecast_uses_these_rules():
    game = aboard({"sarge": "c1", "cook": "c1"}, "baby c1, adult c1", "systems.rogue.monsters.baby.hit_points=3")
    both = chance(Trial(4, 1, Form.CONTEST)) * chance(Trial(2, 1, Form.CONTEST))
    shown = plan_odds(without_luck(game), Orders({"sarge": punch(1), "cook": punch(1)}))
    assert shown.monsters[1].kill == pytest.approx(both, abs=0.02)
    shown = plan_odds(without_luck(aboard({"doc": "c1"}, "adult c1, adult c1").skip_to("attacks")), Attacks())
    assert shown.crew["doc"].kill == pytest.approx(chance(Trial(3, 0, Form.CONTEST)), abs=0.02)


def test_crew_without_a_sheet_get_a_legal_one_and_an_illegal_one_is_refused():
    extra = 'crew.guest={name="Guest", move=3, dice=5, con=20, band=1, start=["mess"]}'
    sheet = sheets_of(blueprint(["system=rogue", extra]).level)["guest"]
    assert (sheet.faults(), sheet.attributes.fighting) == ([], 3)
    with pytest.raises(InputError, match="hit_points"):
        blueprint(["system=rogue", "systems.rogue.sheets.doc.hit_points=40"])
