from pathlib import Path

import pytest

CORNERED = """
extends = "znutar"
[position]
first = "crew"
crew = { captain = "c1", doc = "sick" }
holding = { captain = "pistol" }
monsters = [{ stage = "adult", area = "c2" }, { stage = "egg", area = "fuel2" }]
effects = { pistol = "kill20", acid = "stun77" }
"""
SEED = 918273645


@pytest.fixture
def game(znutar):
    Path("level.toml").write_text(CORNERED)
    assert znutar("mail", "new", "game.json", "--level", "level.toml", "--seed", SEED, "--monsters", "human").code == 0

    def turn(text, *more):
        Path("orders.txt").write_text(text)
        return znutar("mail", "turn", "game.json", "orders.txt", *more)

    return turn


def test_a_new_game_waits_for_the_crew_to_deploy(znutar):
    position = znutar("mail", "new", "game.json", "--names", "Ada,Bo", "--json").json
    assert (position["turn"], position["next"], position["result"]) == (0, "crew", None)
    assert {member["area"] for member in position["crew"].values()} == {None}
    assert (len(position["crew"]), sum(map(len, position["floor"].values()))) == (22, 29)
    assert position["players"] == {"1": "Ada", "2": "Bo"}
    assert position["monsters"]


def test_a_turn_runs_on_to_the_next_human_side(game, znutar):
    position = game("Captain: fire at Adult 1", "--json").json
    assert (position["turn"], position["next"], position["known"]) == (2, "monsters", {"pistol": "kill20"})
    assert position["crew"]["captain"] == {"area": "c1", "weapon": "pistol", "stunned": False, "player": 1}
    assert position["monsters"] == [{"number": 2, "stage": "egg", "area": "fuel2", "stunned": False}]
    assert position["scores"] == {"1": 10 + 27 + 10 + 11 + 16}
    assert znutar("show", "game.json", "--json").json.items() <= position.items()


def test_nothing_printed_holds_a_secret_until_asked(game, znutar):
    runs = [game("", "--dry-run", "--json"), game(""), game("", "--json"), znutar("show", "game.json")]
    assert not any(secret in run.out for run in runs for secret in (str(SEED), "stun77", "77 dice", "kill20"))
    secrets = znutar("show", "game.json", "--secrets", "--json").json
    assert (secrets["seed"], secrets["effects"]["acid"], len(secrets["effects"])) == (SEED, "stun77", 12)


@pytest.mark.parametrize("more", [["--dry-run"], []])
def test_a_refused_or_dry_turn_leaves_the_save_as_it_was(game, more):
    before = Path("game.json").read_bytes()
    run = game("Captain: fire at Adult 1\n" + ("" if more else "Doc: move engine"), *more)
    assert (run.code, Path("game.json").read_bytes()) == (0 if more else 2, before)
    assert "orders.txt, line" in (run.out if more else run.err)


def test_a_new_game_does_not_overwrite_without_force(game, znutar):
    before = Path("game.json").read_bytes()
    assert "--force" in znutar("mail", "new", "game.json").err
    assert Path("game.json").read_bytes() == before
    assert znutar("mail", "new", "game.json", "--force", "--json").json["turn"] == 0


def test_a_finished_game_takes_no_orders_and_shows_its_secrets(znutar):
    position = znutar("mail", "new", "game.json", "--crew", "heuristic", "--seed", 4, "--json").json
    assert (position["next"], position["seed"], len(position["effects"])) == (None, 4, 12)
    Path("orders.txt").touch()
    assert "the game is over" in znutar("mail", "turn", "game.json", "orders.txt").err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--players", 8], "1 to 7 players"),
        (["--players", 1, "--names", "A,B"], "too many"),
        (["--names", "Ada,ada"], "two players are called"),
        (["--monsters", "idle"], "cannot play the monsters"),
        (["--monsters", "heurstic"], "the nearest is 'heuristic'"),
        (["--level", "znutr"], "the nearest is 'znutar'"),
        (["--set", "monsters.adult.cone=3"], "the nearest is 'con'"),
        (["--system", "standrd"], "the nearest is 'standard'"),
    ],
)
def test_bad_options_name_their_cause_and_write_nothing(znutar, words, cause):
    run = znutar("mail", "new", "game.json", "--json", *words)
    assert (run.code, run.out, list(Path().iterdir())) == (2, "", [])
    assert cause in run.err
