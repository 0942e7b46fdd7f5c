"""The library: the rules of a roll, and its exact odds."""

import icepool
import pytest

from game.chance import Dice, Stream
from game.tabletop.stress import rolls
from game.tabletop.stress.odds import chances
from game.tabletop.stress.panic import PanicRoll
from game.tabletop.stress.rolls import Check
from game.tabletop.stress.skills import ATTRIBUTE_OF, Difficulty

CHECKS = [
    Check(3, 0),
    Check(2, 3),
    Check(2, 6, pushes=0),
    Check(3, 2, pushes=2, against=3),
    Check(1, 5, modifier=-3, against=1),
    Check(0, 0, helpers=5, pushes=2),
]


def loaded(*faces):
    return Dice(Stream(0, faces))


def by_icepool(check):
    """Play every throw out, with each die as (sixes, ones)."""
    base_die = icepool.d6.map(lambda face: icepool.Vector((int(face == 6), 0, 0)))
    stress_die = icepool.d6.map(lambda face: icepool.Vector((0, int(face == 6), int(face == 1))))

    def play(base, stress, level, need, pushes):
        def after(thrown):
            sixes, ones = thrown[0] + thrown[1], thrown[2]
            if sixes < need and not ones and pushes:
                return play(base - thrown[0], stress - thrown[1] + 1, level + 1, need - sixes, pushes - 1)
            won = sixes >= need
            return icepool.d6.map(lambda face: (won, ones > 0, won and not (ones and face + level >= 10)))

        nothing = icepool.Die([icepool.Vector((0, 0, 0))])
        return sum([base_die] * base + [stress_die] * stress, nothing).map(after, star=False)

    theirs = check.against @ icepool.d6.map(lambda face: int(face == 6))
    ends = theirs.map(lambda sixes: play(*check.pool, check.stress, sixes + 1, check.pushes))
    return [float(ends.marginals[part].probability(True)) for part in range(3)]


@pytest.mark.parametrize("check", CHECKS)
def test_the_odds_agree_with_icepool(check):
    assert chances(check) == pytest.approx(by_icepool(check), abs=1e-12)


@pytest.mark.parametrize("check", CHECKS)
def test_the_odds_agree_with_the_roller(check):
    dice = Dice.seeded(1)
    ends = [rolls.attempt(check, dice, lambda roll: not roll.sixes)[1] for _ in range(4000)]
    seen = [
        sum(part) / 4000 for part in zip(*((e.roll.sixes > 0, e.roll.panic_due, e.success) for e in ends), strict=True)
    ]
    assert seen == pytest.approx(chances(check), abs=0.025)


def test_the_published_figures():
    unpushed = [round(100 * chances(Check(dice, pushes=0)).success) for dice in range(1, 11)]
    assert unpushed == [17, 31, 42, 52, 60, 67, 72, 77, 81, 84]
    assert [round(100 * chances(Check(dice)).success, 1) for dice in range(1, 5)] == [42.1, 59.8, 72.1, 80.6]


def test_a_penalty_takes_base_dice_and_then_stress_dice():
    assert [Check(2, 2, modifier).pool for modifier in (1, -2, -3, -9)] == [(3, 2), (0, 2), (0, 1), (0, 0)]


def test_no_dice_have_no_chance_and_no_push():
    assert chances(Check(1, 1, -2)) == (0, 0, 0)
    assert not rolls.throw(Check(1, 1, -2), loaded()).may_push


def test_help_stops_at_three():
    assert Check(1, helpers=7).pool == (4, 0)


def test_a_push_keeps_the_sixes_and_adds_a_stress_die():
    dice = loaded(6, 2, 6, 3, 4, 5, 6)
    pushed = rolls.push(rolls.throw(Check(2, 2), dice), dice)
    assert (pushed.base, pushed.stress_dice, pushed.stress, pushed.may_push) == ((6, 4), (6, 5, 6), 3, False)


def test_only_a_one_on_a_stress_die_forbids_a_push():
    assert rolls.throw(Check(1, 1), loaded(1, 2)).may_push
    assert not rolls.throw(Check(1, 1), loaded(2, 1)).may_push


def test_each_of_the_adversarys_sixes_cancels_one_and_his_dice_stand():
    throws, outcome = rolls.attempt(Check(2, against=2), loaded(6, 2, 6, 1, 6, 6), lambda roll: True)
    assert ([roll.sixes for roll in throws], outcome.roll.against, outcome.stunts) == ([0, 2], (6, 1), 1)


def test_the_panic_table():
    table = [PanicRoll(1, total - 1) for total in range(5, 17)]
    words = "hold hold twitch tremble drop freeze cover scream flee berserk catatonic catatonic"
    assert [roll.panic for roll in table] == words.split()
    assert [roll.total for roll in table if roll.cancels] == list(range(10, 17))


def test_skills_and_difficulties():
    assert [ATTRIBUTE_OF[skill] for skill in ("stamina", "piloting", "comtech", "command")] == [
        "strength",
        "agility",
        "wits",
        "empathy",
    ]
    assert [level.modifier for level in Difficulty] == [3, 2, 1, 0, -1, -2, -3]
