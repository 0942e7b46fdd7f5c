import json
import os
from pathlib import Path

import pytest

from game.decisions import Order, Orders
from znutar.session import Session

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
        return znutar("mail", "turn", "game.json", "orders.txt", "--no-map", *more)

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


@pytest.fixture
def two_players(znutar):
    """Ada's and Bo's crew, at turn 1, and a file from Ada."""
    Path("empty.txt").touch()
    znutar("mail", "new", "my game.json", "--names", "Ada,Bo", "--seed", 1, "--no-map")
    crew = znutar("mail", "turn", "my game.json", "empty.txt", "--no-map", "--json").json["crew"]
    Path("ada.txt").write_text("player: ada\nturn: 1\n")
    return [{name: member for name, member in crew.items() if member["player"] == player} for player in (1, 2)]


def test_a_file_orders_only_its_players_crew_and_only_in_its_turn(two_players, znutar):
    Path("sly.txt").write_text(f"player: Ada\n{next(iter(two_players[1]))}: stay")
    assert "belongs to Bo, and this file is Ada's" in znutar("mail", "turn", "my game.json", "sly.txt").err
    assert znutar("mail", "turn", "my game.json", "ada.txt").code == 0
    assert Path("my game-map.png").read_bytes().startswith(b"\x89PNG")
    assert "for turn 1, and the game is at turn 2" in znutar("mail", "turn", "my game.json", "ada.txt").err


def test_status_says_who_still_owes_orders(two_players, znutar):
    Path("bo.txt").write_text(f"{next(iter(two_players[1]))}: stay")
    sent = [[], ["ada.txt"], ["ada.txt", "bo.txt"]]
    owing = [znutar("mail", "status", "my game.json", *files, "--json").json["owing"] for files in sent]
    assert owing == [["Ada", "Bo"], ["Bo"], []]


@pytest.mark.parametrize("more", [[], ["--missing", "heuristic"]])
def test_a_missing_players_crew_stand_still_unless_a_bot_is_asked(two_players, znutar, more):
    crew = znutar("mail", "turn", "my game.json", "ada.txt", "--no-map", "--json", *more).json["crew"]
    moved = [any(crew[name] != member for name, member in squad.items() if name in crew) for squad in two_players]
    assert moved == [False, bool(more)]


def test_undo_takes_a_turn_back_and_the_same_dice_fall_again(two_players, znutar):
    def mail(*words):
        return znutar("mail", words[0], "my game.json", *words[1:], "--no-map", "--json")

    def saved():
        return json.loads(Path("my game.json").read_bytes()) | {"revision": None}

    before = saved()
    played = mail("turn", "--missing", "heuristic").json
    assert (mail("undo").json["turn"], saved()) == (1, before)
    assert mail("turn", "--missing", "heuristic").json == played
    assert [mail("undo").json["turn"] for _ in range(2)] == [1, 0]
    assert "no turn to take back" in mail("undo").err


def test_orders_drafted_in_the_window_stand_unless_a_line_replaces_them(game):
    session = Session.open(Path("game.json"))
    session.set_draft(session.everyone(), Orders({"captain": Order(move="sensor1"), "doc": Order(move="c4")}))
    session.save(Path("game.json"))
    crew = game("Doc: move hospital", "--json").json["crew"]
    assert (crew["captain"]["area"], crew["doc"]["area"]) == ("sensor1", "hospital")


def test_a_save_never_runs_the_bot_that_it_names(game, znutar):
    Path("trap.py").write_text("import ai\nopen('ran', 'w').close()\ndef bot(): return ai.make('random', 'monsters')")
    session = Session.open(Path("game.json"))
    session.reseat(None, "trap:bot")
    session.save(Path("game.json"))
    assert [znutar(command, "game.json").code for command in ("show", "check", "play")] == [0, 0, 2]
    assert "name it again" in game("").err
    assert not Path("ran").exists()
    assert game("", "--monsters", "trap:bot", "--json").json["turn"] == 2


def test_a_name_cannot_send_escapes_to_the_terminal(znutar):
    run = znutar("mail", "new", "game.json", "--names", "\x1b[31mAda")
    assert (run.code, "\x1b" in run.err) == (2, False)
    assert "[bold]Ada[/]: " in znutar("mail", "new", "game.json", "--names", "[bold]Ada[/]", "--no-map").out


def test_an_untouched_file_is_played_once(znutar):
    def play(name="orders.txt", *more):
        return znutar("mail", "turn", "game.json", name, "--no-map", *more)

    Path("level.toml").write_text(CORNERED)
    Path("orders.txt").write_text("Doc: stay")
    Path("empty.txt").touch()
    znutar("mail", "new", "game.json", "--level", "level.toml", "--seed", SEED, "--no-map")
    assert play().code == 0
    assert "was played in turn 1" in play(Path("orders.txt").resolve()).err
    znutar("mail", "undo", "game.json", "--no-map")
    assert [play().code, play().code, play("orders.txt", "--dry-run").code] == [0, 2, 2]
    os.utime("orders.txt", (1e9, 1e9))
    assert [play().code, play("empty.txt").code, play("empty.txt").code] == [0, 0, 0]


def test_a_turn_names_the_absent_and_sums_up_what_was_passed_over(two_players, znutar):
    Path("ada.txt").write_text("Between us, I am lost.\nplayer: Ada")
    run = znutar("mail", "turn", "my game.json", "ada.txt", "--no-map", "--json")
    assert (run.json["absent"], "No orders came from Bo." in run.json["report"]) == (["Bo"], True)
    assert run.json["passed_over"] == run.err.splitlines() == ["ada.txt: passed over 1 line: 'Between us, I am lost.'"]
    assert "Between us" not in run.json["report"]


def test_a_broken_map_does_not_cost_the_report(znutar, monkeypatch):
    monkeypatch.setattr("znutar.cli.mail_outputs.draw_map", lambda *_: 1 / 0)
    run = znutar("mail", "new", "game.json")
    assert (run.code, "ORDERS WANTED" in run.out, "map was not drawn" in run.err) == (0, True, True)


def test_neither_the_save_nor_the_map_replaces_an_input(game, znutar):
    Path("game-map.png").write_text("Doc: stay")
    assert znutar("mail", "turn", "game.json", "game-map.png").code == 2
    assert znutar("mail", "new", "level.toml", "--force").code == 2
    assert (Path("game-map.png").read_text(), Path("level.toml").read_text()) == ("Doc: stay", CORNERED)
