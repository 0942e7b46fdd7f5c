import icepool
import pytest

from game.chance import Dice, Stream
from game.tabletop.plot import odds
from game.tabletop.plot.combat import Exchange, Range, Terms, daze, initiative
from game.tabletop.plot.reactions import react
from game.tabletop.plot.rolls import BestDieRoll, check

DIE = icepool.d6.map(lambda face: icepool.d6 + 5 if face == 6 else face)


def best(ability):
    return DIE.highest(ability, 1) if ability else icepool.Die([0])


def loaded(*faces):
    return Dice(Stream(0, faces))


@pytest.mark.parametrize("ability", [0, 1, 2, 5, 9])
def test_checks_agree_with_icepool(ability):
    for difficulty in range(1, 11):
        expected = float((best(ability) > difficulty).probability(True)), float(best(ability).probability(1))
        assert odds.check(ability, difficulty) == pytest.approx(expected)


def test_opposed_rolls_and_damage_agree_with_icepool():
    def harm(attack, dodge):
        return max(0, attack - 1 - dodge - 2) if attack > max(dodge, 5) else 0

    expected = icepool.map(harm, best(4), best(2))
    assert odds.damage(Terms(4, 2, 5, -1, 2)) == pytest.approx({it: float(expected.probability(it)) for it in expected})
    assert odds.check(4, against=2).success == pytest.approx(float((best(4) > best(2)).probability(True)))


@pytest.mark.parametrize(("ability", "difficulty", "rerolls"), [(1, 3, 0), (3, 7, 0), (2, 5, 9), (0, 4, 3)])
def test_the_roller_meets_the_odds(ability, difficulty, rerolls):
    dice = Dice.seeded(1)
    rolls = [check(dice, ability, difficulty, rerolls) for _ in range(5000)]
    seen = sum(roll.beats(difficulty) for roll in rolls) / 5000, sum(roll.fumbled for roll in rolls) / 5000
    assert seen == pytest.approx(odds.check(ability, difficulty, rerolls), abs=0.02)


def test_last_gasps_meet_their_odds():
    dice, terms = Dice.seeded(2), Terms(4, 2, 0, 4, 1)
    blows = [Exchange.of(dice, terms).last_gasp(dice, 4) for _ in range(5000)]
    deaths = sum(blow.damage + blow.defence.spent >= 4 for blow in blows) / 5000
    assert deaths == pytest.approx(odds.points_left(terms, 4, True)[0], abs=0.02)
    assert deaths < odds.points_left(terms, 4)[0] - 0.05


def test_a_six_rolls_up_once_so_the_widest_gap_is_ten():
    assert BestDieRoll.of(loaded(6, 2, 6, 6, 1), 3).faces == (11, 2, 6)
    assert max(odds.damage(Terms(1, 1))) == 10


def test_a_tie_fails_and_all_ones_fumble():
    assert [BestDieRoll((2, 4)).beats(difficulty) for difficulty in (3, 4)] == [True, False]
    assert (
        BestDieRoll((1, 1)).fumbled,
        BestDieRoll((1, 1)).beats(0),
        BestDieRoll((1, 2)).fumbled,
        BestDieRoll().fumbled,
    ) == (1, 0, 0, 0)


def test_rerolls_are_limited_by_the_ability_and_the_points():
    assert [BestDieRoll((2, 2, 2)).affordable(points) for points in (20, 3, 1)] == [3, 2, 0]
    assert (BestDieRoll().affordable(20), BestDieRoll().again(loaded(2)).affordable(20)) == (1, 0)


def test_a_worse_reroll_stands():
    assert Exchange(Terms(2, 1), BestDieRoll((5, 3)), BestDieRoll((1,))).attack_again(loaded(2)).damage == 1


def test_the_dodge_comes_off_the_damage_but_the_range_does_not():
    assert [shot.difficulty for shot in Range] == [3, 5, 7]
    terms = Terms(3, 2, difficulty=7, modifier=-1, soak=2)
    assert (terms.damage(9, 2), terms.damage(7, 2), terms.damage(9, 9)) == (4, 0, 0)


def test_stun_dazes_by_the_margin_and_knocks_out_past_the_points():
    assert [daze(loaded(face), 4, 0, 20, con=1).rounds for face in (5, 4, 2)] == [0, 1, 3]
    assert [daze(loaded(5), 4, before, 20, con=1).knocked_out for before in (16, 17)] == [False, True]


def test_the_highest_initiative_goes_first():
    assert [place for place, _ in initiative(loaded(5, 6, 2, 3, 4), [1, 2, 1])] == [1, 0, 2]


@pytest.mark.parametrize(
    ("faces", "feeling", "strength"), [((3,), None, 0), ((6, 4, 3), "alluring", 4), ((1, 2, 1), "toxic", 2)]
)
def test_reactions(faces, feeling, strength):
    reaction = react(loaded(*faces))
    assert (reaction.faces, reaction.feeling, reaction.strength) == (faces, feeling, strength)


@pytest.mark.parametrize(("rerolls", "damage"), [(0, 4.076582), (2, 5.756430)])
def test_the_odds_of_an_attack_give_its_mean_damage(znutar, rerolls, damage):
    run = znutar("odds", "plot", "--ability", 3, "--difficulty", 5, "--weapon", 1, "--rerolls", rerolls, "--json")
    assert run.json["damage"] == pytest.approx(damage)
