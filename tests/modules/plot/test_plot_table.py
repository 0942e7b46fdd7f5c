import io
from dataclasses import replace
from pathlib import Path

import pytest

from game.chance import Dice, Stream
from game.tabletop.plot.duel import Closed, Duel, DuelSettings, Idled, Struck
from game.tabletop.plot.sheet import Sheet, random_sheet
from game.tabletop.plot.shticks import Grade, Item
from game.tabletop.plot.skills import Stat
from znutar.terminal import options

TEXT = """system = "plot"
name = "Wub"  # after an aunt
plot_points = 20  # so far
stats = { STR = 2, dex = 1, bra = 1, spe = 3, con = 2, exp = 1 }
[skills]
"Hit with Club" = 3
"""
STATS = dict(zip(Stat, (2, 1, 1, 3, 2, 1), strict=True))
WUB = Sheet(name="Wub", stats=STATS, skills={"hit (club)": 3}, equipment={"club": Item(skill="hit (club)")})


def test_an_ability_is_the_lowest_stat_plus_the_skill():
    sheet = replace(WUB, invented_skills={"ooze": (Stat.SPE, Stat.CON)})
    skills = ("Hit with Club", "hit (fist)", "stab (fork)", "spe", "ooze")
    assert [sheet.ability(skill) for skill in skills] == [5, 2, 1, 3, 2]


def test_random_sheets_are_legal():
    assert [random_sheet(Dice.seeded(seed)).faults() for seed in range(50)] == [[]] * 50


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"stats": STATS | {Stat.STR: 3}}, "only 10 stat points"),
        ({"stats": dict.fromkeys(Stat, 0) | {Stat.STR: 6, Stat.DEX: 1}}, "limit of 5"),
        ({"stats": STATS | {Stat.DEX: 0}}, "cannot handle"),
        ({"skills": {"run": 11}}, "only 10 skill points"),
        ({"skills": {"clumb": 1}}, "did you mean 'climb'"),
        ({"skills": {"hit": 1}}, "what it is for"),
        ({"shticks": ("flying", "omnivore")}, "bad_shticks"),
        ({"shticks": ("glowing",)}, "no shtick"),
        ({"equipment": {"anvil": Item(cards=7)}}, "carries only 6"),
        ({"equipment": {"shell": Item(armour=2)}}, "useful item"),
        ({"personality": {"brave": 7}}, "1 to 6"),
        ({"starting_points": 31}, "20 to 30"),
        ({"job": "Navigator"}, "accredits no"),
    ],
)
def test_each_broken_rule_is_named(change, fault):
    (found,) = replace(WUB, **change).faults()
    assert fault in found


def test_shticks_buy_stats_and_skills_and_cost_bad_ones():
    more = {"stats": STATS | {Stat.STR: 3}, "skills": {"run": 12}, "shticks": ("+1 stat", "+2 skill levels")}
    assert replace(WUB, **more, bad_shticks={"hiccups": Grade.MINOR}).faults() == []


def steps(setting, other=WUB, seed=0):
    duel = Duel(WUB, other, setting, Dice.seeded(seed))
    return duel, list(duel.play())


def test_an_unarmed_duel_ends_in_a_knock_out_and_costs_no_points():
    duel, _ = steps(DuelSettings(unarmed=True, spend=False), replace(WUB, plot_points=2))
    assert [(fighter.fate, fighter.points) for fighter in duel.fighters] == [(None, 20), ("knocked out", 2)]


def test_clubs_must_close_the_range_and_are_then_parried():
    _, told = steps(DuelSettings(gap="medium"))
    acts = [step for step in told if isinstance(step, Closed | Idled | Struck)]
    assert ([step.gap for step in acts[:2]], acts[2].exchange.terms.defence) == (["short", None], 5)


def test_a_surprise_is_not_dodged_and_a_runner_escapes():
    duel, told = steps(DuelSettings(surprise=True, flee_at=10, spend=False), replace(WUB, plot_points=15))
    assert (told[0].exchange.terms.defence, told[-1].parting) == (0, True)
    assert "fled" in [fighter.fate for fighter in duel.fighters]


def test_the_invulnerable_take_nothing_from_a_club():
    _, told = steps(DuelSettings(), replace(WUB, shticks=("invulnerable to impact",)))
    assert {step.weapon.name for step in told if isinstance(step, Struck) and step.attacker.sheet is WUB} == {
        "bare hands"
    }


@pytest.fixture
def wub(znutar):
    Path("wub.toml").write_text(TEXT)
    return Path("wub.toml")


def test_odds_and_rates(znutar):
    words = "plot", "--ability", 2, "--range", "short", "--modifier", 1, "--json"
    assert znutar("odds", *words).json == pytest.approx({"success": 5 / 9, "fumble": 1 / 36})
    assert znutar("roll", *words, "--times", 3000, "--seed", 1).json["success"] == pytest.approx(5 / 9, abs=0.03)


@pytest.mark.parametrize(
    ("typed", "flags", "left"), [("what\ny\n2\n", (), 17), ("", (), 20), ("y\n", ("--spend", 9), 18)]
)
def test_a_roll_spends_what_is_asked_and_keeps_the_comments(znutar, wub, monkeypatch, typed, flags, left):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    monkeypatch.setattr(options, "dice", lambda seed: Dice(Stream(0, (2, 2, 2, 3, 5, 1))))
    run = znutar("roll", "--sheet", wub, "--skill", "spe", "--difficulty", 4, "--json", *flags)
    assert (run.json["plot_points"], run.json["success"]) == (left, left < 20)
    assert ("2 2 2" in run.err) == (not flags)
    assert wub.read_text() == TEXT.replace("= 20", f"= {left}")


def test_awards_stats_stun_and_rest(znutar, wub):
    after = znutar("award", wub, "--points", 3, "--buy", "str", "--stun", 14, "--json").json
    assert (after["plot_points"], after["stats"]["str"], after["knocked_out"]) == (13, 3, True)
    assert znutar("roll", "--sheet", wub, "--skill", "run").code == 2
    assert znutar("rest", wub, "--json").json["stun"] == 0
    assert (znutar("check", wub).code, "# after an aunt" in wub.read_text()) == (0, True)


def test_duels_and_reactions(znutar, wub):
    assert znutar("character", "plot", "--seed", 1, "-o", "foe.toml").code == 0
    assert "Round 1. Initiative" in znutar("duel", wub, "foe.toml", "--seed", 1).out
    rates = znutar("duel", wub, wub, "--times", 60, "--edge", 2, "--seed", 1, "--json").json
    assert rates["wins"][0] > 0.7
    assert znutar("reaction", "--times", 2000, "--seed", 1, "--json").json["none"] == pytest.approx(2 / 3, abs=0.04)


@pytest.mark.parametrize(
    "words",
    [
        "odds plot --ability 100 --difficulty 3",
        "odds plot --ability 3 --difficulty 11",
        "roll plot --ability 3",
        "roll plot --ability 3 --difficulty 3 --range long",
        "roll --sheet wub.toml --skill juggle",
        "award wub.toml",
        "award wub.toml --damage 10 --buy con",
        "duel wub.toml nobody.toml",
    ],
)
def test_bad_input_changes_nothing(znutar, wub, words):
    assert (znutar(*words.split()).code, wub.read_text()) == (2, TEXT)
