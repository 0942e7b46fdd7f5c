"""`league`, on a level of one punch at one Egg."""

import json
import re
from pathlib import Path

import pytest

from ai.field import HELD_OUT, STYLES
from game.pieces import Side
from tests.support.lab import ONE_PUNCH, rows

BOTS = """
import signal

class Bot:
    def __init__(self, act): self.act, self.calls = act, 0
    def complete(self, view, draft, crew, dice):
        self.calls += 1
        self.act(self, dice)
        return draft

def raising(): return Bot(lambda bot, dice: 1 / dice.below(2))
def broken(): return Bot(lambda bot, dice: 1 / 0)
def interrupting(): return Bot(lambda bot, dice: bot.calls == 8 and signal.raise_signal(signal.SIGINT))
def __getattr__(name):
    if name.startswith("__"): raise AttributeError(name)
    return lambda: Bot(lambda bot, dice: None)
"""


@pytest.fixture
def lab(znutar, monkeypatch, tmp_path):
    Path("level.toml").write_text(ONE_PUNCH)
    Path("entrants.py").write_text(BOTS)
    monkeypatch.syspath_prepend(tmp_path)
    return lambda *words, command="league": znutar(command, "--level", "level.toml", "--seed", 1, "--jobs", 1, *words)


def test_each_pairing_is_what_simulate_plays(lab):
    found = lab("--crew", "idle, Heuristic", "--monsters", "easy", "--monsters", "timid", "--games", 12, "--json").json
    assert [(pair["crew"], pair["monsters"]) for pair in found["pairs"]] == [
        (crew, gm) for crew in ("idle", "heuristic") for gm in ("easy", "timid")
    ]
    for pair in found["pairs"]:
        alone = lab("--crew", pair["crew"], "--monsters", pair["monsters"], "--games", 12, "--json", command="simulate")
        assert all(pair[key] == alone.json[key] for key in ("results", "crew_win_rate", "interval"))
    assert [rated["bot"] for rated in found["ratings"][:2]] == ["heuristic", "idle"]


def test_the_whole_field_plays_and_each_bot_has_its_own_wins(lab):
    found = lab("--games", 2, "--json").json
    for side, other in ((Side.CREW, Side.MONSTERS), (Side.MONSTERS, Side.CREW)):
        ratings = [rated for rated in found["ratings"] if rated["side"] == side]
        assert {rated["bot"] for rated in ratings} == {"heuristic", "easy", *STYLES[side]}
        assert {rated["bot"] for rated in ratings if rated["held_out"]} == set(HELD_OUT[side])
        for rated in ratings:
            own = [pair for pair in found["pairs"] if pair[side] == rated["bot"]]
            unseen = [pair for pair in own if pair[other] in HELD_OUT[other]]
            for wins, pairs in ((rated["wins"], own), (rated["wins_against_held_out"], unseen)):
                assert wins["games"] == 2 * len(pairs)
                assert wins["rate"] == sum(pair["results"][side] for pair in pairs) / wins["games"]


def test_the_files_name_each_pairing_and_share_the_seeds(lab):
    files = ["--csv", "rows.csv", "--keep", "kept", "--report", "league.html"]
    assert lab("--crew", "heuristic,entrants:still", "--monsters", "easy", "--games", 2, *files).code == 0
    played = rows("rows.csv")
    assert [row["setup"] for row in played] == ["heuristic,easy", "entrants:still,easy"] * 2
    assert played[0]["seed"] == played[1]["seed"] != played[2]["seed"]
    assert len(list(Path("kept").iterdir())) == 4
    assert re.findall('<img alt="(.*?)"', Path("league.html").read_text()) == [
        "Crew wins in each pairing",
        "Crew ratings",
    ]


def test_many_long_names_fit_a_terminal(lab):
    gms = [f"entrants:number_{number}" for number in range(12)]
    out = lab("--crew", "heuristic,timid", "--monsters", ",".join(gms), "--games", 1).out
    assert max(map(len, out.partition("Set-up:")[0].splitlines())) <= 100
    assert "part 3 of 3" in out and all(len(re.findall(rf"{gm}\b", out)) >= 2 for gm in gms)


@pytest.mark.parametrize(("bot", "code"), [("interrupting", 130), ("raising", 1)])
def test_a_league_that_loses_games_stays_level(lab, bot, code):
    run = lab("--crew", f"heuristic,entrants:{bot}", "--monsters", "easy", "--games", 20, "--json")
    found = json.loads(run.out)
    assert run.code == code and 0 < found["games"] < 20 and len(found["ratings"]) == 3
    assert {pair["games"] for pair in found["pairs"]} == {found["games"]}


def test_no_games_give_no_ratings(lab):
    words = ["--crew", "entrants:broken", "--monsters", "easy", "--games", 2]
    assert "no ratings" in lab(*words, "--report", "league.html").out
    assert json.loads(lab(*words, "--json").out)["ratings"] == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--crew", ""], "--crew: a name is missing"),
        (["--monsters", "easy,,bold"], "--monsters: a name is missing"),
        (["--crew", "easy,Easy"], "'easy' is listed twice"),
        (["--crew", "easy,blod"], "the nearest is 'bold'"),
        (["--monsters", "idle"], "cannot play the monsters"),
        (["--crew", "human"], "cannot play the crew"),
        (["--crew", "easy,nowhere:bot"], "cannot be loaded"),
        (["--crew", ",".join(f"entrants:bot{number}" for number in range(99))], "limit of 400 pairings"),
    ],
)
def test_bad_lists_are_refused_before_any_work(lab, words, cause):
    run = lab(*words, "--keep", "kept")
    assert (run.code, cause in run.err, Path("kept").exists()) == (2, True, False)
