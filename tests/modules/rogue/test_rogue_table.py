"""The library: odds, combat, sheets and duels."""

from dataclasses import replace

import pytest
from icepool import d6

from game.chance import Dice, Stream
from game.tabletop.rogue import adventure, career, combat, rolls
from game.tabletop.rogue.career import Care
from game.tabletop.rogue.combat import Range
from game.tabletop.rogue.duel import Duel, DuelSettings, Move
from game.tabletop.rogue.gear import ARMOUR, WEAPONS
from game.tabletop.rogue.psionics import Power
from game.tabletop.rogue.rolls import Form, Trial
from game.tabletop.rogue.sheet import Archetype, Attribute, Attributes, Sheet, random_sheet

VERA = Sheet(
    name="Vera",
    archetype=Archetype.WARRIOR,
    speciality=Attribute.FIGHTING,
    hit_points=8,
    weapon="rifle",
    attributes=Attributes(fighting=2, empathy=2),
)
HIT, MISS = (6, 6, 1, 1), (1, 1, 6, 6)
FIRST = (6, 6, 1, 1)


def loaded(*faces):
    return Dice(Stream(0, faces))


@pytest.mark.parametrize("bonus", [-3, 0, 2, 11])
def test_odds_agree_with_icepool(bonus):
    own, other = 2 @ d6 + bonus, 2 @ d6 + 1
    for target in rolls.DIFFICULTIES.values():
        assert rolls.chance(Trial(bonus, target)) == pytest.approx(float((own >= target).mean()))
    contest = Trial(bonus, 1, Form.CONTEST)
    assert rolls.chance(contest) == pytest.approx(float((own > other).mean()))
    assert rolls.chance_of_tie(contest) == pytest.approx(float((own - other).probability(0)))
    assert rolls.chance(combat.defence(bonus, 1)) == pytest.approx(float((other >= own).mean()))
    assert rolls.chance(contest, luck=2) == pytest.approx(float((own.highest(3) > other).mean()))


@pytest.mark.parametrize("trial", [Trial(1, 9), Trial(0, 1, Form.CONTEST), Trial(0, 1, Form.DEFENCE)])
@pytest.mark.parametrize("luck", [0, 2])
def test_the_roller_matches_the_odds(trial, luck):
    dice = Dice.seeded(1)
    ends = [rolls.roll_with_luck(dice, trial, luck)[-1] for _ in range(5000)]
    assert sum(end.success for end in ends) / 5000 == pytest.approx(rolls.chance(trial, luck), abs=0.025)
    assert sum(end.tied for end in ends) / 5000 == pytest.approx(rolls.chance_of_tie(trial, luck), abs=0.02)


def test_the_worked_example_of_a_medium_gun_against_light_armour():
    gun = WEAPONS["submachine gun"]
    assert combat.through_armour(gun.damage(loaded()), ARMOUR["ballistic cloth"].protection(gun.modern)) == 2


def test_the_tables():
    assert [combat.attack_bonus(0, distance) for distance in Range] == [1, 0, -1, -2, -3]
    assert combat.attack_bonus(1, Range.LONG, aiming=3) == 2
    assert [combat.defence_bonus(cover=cover) for cover in (0, 25, 50, 75)] == [0, 0, 1, 2]
    assert combat.defence_bonus(dodging=3, dark=True) == 5
    assert (list(combat.DAMAGE.values()), list(combat.PROTECTION.values())) == ([2, 3, 4, 8], [1, 2, 3, 5])
    assert [ARMOUR["plate mail"].protection(modern) for modern in (False, True)] == [5, 0]
    assert WEAPONS["missile"].damage(loaded(5, 6)) == 11
    assert (combat.movement(6), combat.initiative(loaded(2, 3), 6)) == (30, 11)
    assert adventure.idea(loaded(1, 1, 5, 5))[:2] == ("a military secret", "a mutant")


@pytest.mark.parametrize(
    ("before", "damage", "lethal", "after"), [(3, 8, True, 0), (0, 1, True, -1), (0, 8, False, 0), (0, 0, True, 0)]
)
def test_damage_stops_at_zero_and_only_a_lethal_blow_goes_on(before, damage, lethal, after):
    assert combat.after_damage(before, damage, lethal) == after


@pytest.mark.parametrize(("care", "health"), [(Care.REST, 2), (Care.SICKBAY, 3), (Care.HOSPITAL, 4)])
def test_a_week_of_healing(care, health):
    assert career.rested(VERA.with_health(1), 7, care).health == health


def test_a_failed_power_costs_a_wound_a_try_until_a_nights_rest():
    failed = career.after_power(replace(VERA, power=Power.TELEPATHY), success=False)
    pushed = career.after_power(failed, success=True)
    assert (failed.wounds, pushed.wounds, pushed.power_failed) == (0, 1, True)
    assert not career.rested(pushed, 1).power_failed


def test_random_sheets_are_legal_and_varied():
    sheets = [random_sheet(Dice.seeded(seed)) for seed in range(300)]
    assert [sheet for sheet in sheets if sheet.faults()] == []
    assert {sheet.power for sheet in sheets} == {None, *Power}
    assert len({(sheet.speciality, sheet.method) for sheet in sheets}) == 10


@pytest.mark.parametrize(
    ("changes", "keys"),
    [
        ({"attributes": Attributes(fighting=3)}, []),
        ({"attributes": Attributes(fighting=4, empathy=-2)}, ["attributes.fighting", "attributes.empathy"]),
        ({"method": "pool"}, []),
        ({"method": "pool", "attributes": Attributes(3, 2)}, ["attributes"]),
        ({"method": "pool", "attributes": Attributes(3, 2, 1, -1, -1)}, ["attributes"]),
        ({"speciality": Attribute.EMPATHY, "hit_points": 9}, ["speciality", "hit_points"]),
        ({"advances": ("charm",)}, ["advances", "advances"]),
        ({"weapon": "laser", "armour": "hat"}, ["weapon", "armour"]),
        ({"power": Power.BLAST, "sentient": False, "attributes": Attributes(1)}, ["power", "power"]),
        ({"wounds": 10, "luck_spent": 2, "power_failed": True}, ["wounds", "luck_spent", "power_failed"]),
    ],
)
def test_every_broken_rule_is_named(changes, keys):
    assert [fault.partition(":")[0] for fault in replace(VERA, **changes).faults()] == keys


def duel(one, other, *faces, **ground):
    fight = Duel([replace(VERA, **one), replace(VERA, **other)], DuelSettings(**ground), loaded(*faces))
    return fight.fight(), fight.beats


def test_a_duel_goes_by_initiative_and_luck():
    winner, beats = duel({}, {"wounds": 4}, *FIRST, 1, 1, 3, 3, 6, 6)
    assert (winner, len(beats), len(beats[0].rolls), beats[0].health) == (0, 1, 2, 0)


def test_bad_luck_spoils_one_success():
    _, beats = duel({"luck": -1}, {"luck": 0}, *FIRST, *HIT, *MISS, *FIRST, *HIT)
    assert [(beat.jinxed, beat.damage) for beat in beats[:3]] == [(True, 0), (False, 0), (False, 4)]


def test_a_swordsman_must_close_in_while_a_rifleman_aims():
    _, beats = duel({"weapon": "sword"}, {}, *FIRST, *FIRST, *HIT, distance=Range.MEDIUM, aiming=1)
    assert [(beat.move, beat.feet) for beat in beats[:2]] == [(Move.CLOSE_IN, 20), (Move.AIM, 20)]
    assert beats[3].rolls[0].trial == Trial(2 + 1 + 1, 2, Form.CONTEST)


def test_only_a_lethal_duel_goes_to_the_death():
    for lethal, health in ((True, -1), (False, 0)):
        _, beats = duel({}, {"wounds": 7}, *FIRST, *HIT, *FIRST, *HIT, to_the_death=True, lethal=lethal)
        assert beats[-1].health == health


def test_a_shield_blocks_a_blast_and_a_vampire_returns_it():
    blaster = {"power": Power.BLAST, "weapon": "knife"}
    _, beats = duel(blaster, {"power": Power.SHIELD, "armour": "flak vest"}, *FIRST, *HIT, *HIT)
    assert [(beat.move, beat.damage) for beat in beats[:2]] == [(Move.BLAST, 0), (Move.SHIELD, 0)]
    _, beats = duel(blaster, {"power": Power.VAMPIRE, "armour": "flak vest"}, *FIRST, *HIT, *HIT)
    assert [(beat.fighter, beat.move, beat.damage) for beat in beats[:2]] == [(0, Move.BLAST, 2), (1, Move.BLAST, 2)]


def test_a_duel_that_nobody_can_win_ends():
    tank = {"weapon": "knife", "armour": "heavy combat"}
    assert duel(tank, tank)[0] is None
