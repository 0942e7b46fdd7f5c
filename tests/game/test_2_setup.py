from collections import Counter

import pytest

from game import drafts, machine
from game.chance import Dice
from game.decisions import Attacks, Deployment, Growth, Moves, Orders, Outbreak
from game.model.effects import Effect
from game.rules.deal import deal_effects
from tests.support.scripted import Game, blueprint, position

ZNUTAR = blueprint()
LEVEL = ZNUTAR.level
SHRINK, KILL4, KILL9 = map(Effect.parse, ("shrink", "kill4", "kill9"))


def deal(seed, level=LEVEL, **fixed):
    return deal_effects(level, fixed, Dice.seeded(seed))


@pytest.mark.parametrize("players", [0, 8])
def test_a_game_has_one_to_seven_players(players):
    with pytest.raises(ValueError, match="1 to 7 players"):
        machine.start(LEVEL, 0, players)


def test_weapons_go_to_their_start_areas():
    game = Game(ZNUTAR)
    assert game.floor("galley") == ["zgwortz", "knife", "knife", "knife"]
    assert all(piece.home == area for area, lying in game.view.floor.items() for piece in lying)


def test_the_third_can_of_fuel_starts_in_either_pod():
    games = [Game(ZNUTAR, seed) for seed in range(12)]
    assert {(len(game.floor("fuel1")), len(game.floor("fuel2"))) for game in games} == {(1, 2), (2, 1)}


def test_each_kind_of_weapon_secretly_draws_one_chit_without_replacement():
    for seed in range(20):
        game = Game(ZNUTAR, seed)
        assert list(game.state.secrets.effects) == list(LEVEL.weapons)
        assert Counter(game.state.secrets.effects.values()) <= Counter(LEVEL.cup)
        assert game.known == {}


def test_a_fixed_effect_takes_its_chit_from_the_cup():
    for seed in range(50):
        dealt = deal(seed, knife=SHRINK, acid=KILL4, fence=KILL4)
        assert (dealt["knife"], dealt["acid"], dealt["fence"]) == (SHRINK, KILL4, KILL4)
        assert Counter(dealt.values()) <= Counter(LEVEL.cup)


def test_a_fixed_effect_changes_at_most_one_other_weapon():
    for seed in range(50):
        free, fixed = deal(seed), deal(seed, knife=KILL4)
        changed = {kind for kind in free if free[kind] != fixed[kind]} - {"knife"}
        assert len(changed) <= (free["knife"] != KILL4)


def test_a_fixed_effect_that_is_not_in_the_cup_changes_no_other_weapon():
    for seed in range(20):
        assert deal(seed, knife=KILL9) == deal(seed) | {"knife": KILL9}


@pytest.mark.parametrize("fixed", [{}, {"knife": KILL4}, {"knife": SHRINK, "gas": KILL4, "torch": KILL9}])
def test_the_rest_of_the_deal_is_fair(fixed):
    deals = [deal(seed, **fixed) for seed in range(2000)]
    left = Counter(LEVEL.cup) - Counter(fixed.values())
    for kind in ("acid", "pistol", "fence"):
        drawn = Counter(dealt[kind] for dealt in deals)
        assert drawn.keys() == left.keys()
        for chit, count in left.items():
            assert drawn[chit] / len(deals) == pytest.approx(count / left.total(), abs=0.035)


def test_a_cup_with_just_enough_chits_deals_them_all():
    fixed = {"acid": "kill9", "fence": "shrink"}
    level = blueprint(["effects.fragments=1"], position={"effects": fixed}).level
    for seed in range(50):
        assert Counter(deal(seed, level, acid=KILL9, fence=SHRINK).values()) == Counter([*level.cup, KILL9])


def test_games_that_differ_in_one_rule_share_their_deals():
    one, other = Game(ZNUTAR, 3, 4), Game(blueprint(["monsters.adult.con=14"]), 3, 4)
    assert (one.view.snapshot(), one.state.secrets) == (other.view.snapshot(), other.state.secrets)


def test_the_crew_start_where_they_choose_or_else_in_their_first_area():
    game = Game(ZNUTAR).play(Outbreak(), Deployment({"tech": "sensor2"}))
    assert (game.area("tech"), game.area("cook")) == ("sensor2", "galley")


def test_a_crew_member_starts_only_in_an_area_on_his_list():
    game = Game(ZNUTAR).play(Outbreak())
    assert game.refusal(Deployment({"tech": "lab"})) == "Tech must start in Fore Sensor or Aft Sensor"
    assert "not aboard" in game.refusal(Deployment({"stowaway": "lab"}))


def test_the_outbreak_comes_before_the_deployment_and_the_monsters_move_first():
    game, asked = Game(ZNUTAR), []
    for _ in range(7):
        asked.append((game.view.turn, *drafts.waiting(game.view)))
        game.play(drafts.empty_draft(game.view), dice=None)
    assert asked == [
        (0, "monsters", Outbreak),
        (0, "crew", Deployment),
        (1, "monsters", Growth),
        (1, "monsters", Moves),
        (1, "monsters", Attacks),
        (1, "crew", Orders),
        (2, "monsters", Growth),
    ]


def test_a_decision_out_of_turn_is_refused():
    assert Game(ZNUTAR).refusal(Orders()) == "the game waits for Outbreak, not Orders"


def test_when_the_crew_go_first_turn_one_has_no_monsters_half():
    game = position({"doc": "c1"}, "egg lab")
    assert (game.view.turn, game.view.phase) == (1, "orders")
    assert (game.orders().view.turn, game.view.phase) == (2, "growth")
