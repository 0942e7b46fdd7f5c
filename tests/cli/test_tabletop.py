"""What the three systems' commands have in common."""

import io
import sys

import pytest

HOPELESS = {
    "stress": "--skill comtech --against 30",
    "plot": "--skill spe --difficulty 10 --against 30",
    "rogue": "--skill fighting --target 14",
}


@pytest.fixture(params=HOPELESS)
def roll(request, znutar):
    """A roll that ends in a question."""
    znutar("character", request.param, "--seed", 1, "-o", "sheet.toml")
    return lambda: znutar("roll", "--sheet", "sheet.toml", "--seed", 1, *HOPELESS[request.param].split())


@pytest.mark.parametrize("typed", ["n\n", "what\ny\nn\n", None])
def test_each_throw_is_printed_once(roll, monkeypatch, typed):
    monkeypatch.setattr("sys.stdin", typed and io.StringIO(typed))
    run = roll()
    lines = run.out.splitlines()
    assert (run.code, len(set(lines))) == (0, len(lines))
    assert {line.endswith("] ") for line in run.err.splitlines()} == {True}


def test_the_player_sees_the_dice_when_the_result_goes_to_a_file(roll, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run = roll()
    assert run.err.splitlines()[0] == run.out.splitlines()[0]


@pytest.mark.parametrize("system", ["plot", "rogue"])
def test_a_duel_tells_namesakes_apart(znutar, system):
    name = znutar("character", system, "--seed", 1, "-o", "sheet.toml", "--json").json["name"]
    duel = znutar("duel", "sheet.toml", "sheet.toml", "--seed", 1, "--json").json
    assert duel["names"] == [f"{name} (1)", f"{name} (2)"]
    assert f"{duel['winner']} wins." in znutar("duel", "sheet.toml", "sheet.toml", "--seed", 1).out


@pytest.mark.parametrize("words", ["odds standard", "roll plot", "reaction"])
def test_the_short_help_flag_reaches_a_systems_command(znutar, words):
    assert "Options:" in znutar(*words.split(), "-h").out


def test_a_duel_across_systems_names_both(znutar):
    for system in ("plot", "rogue"):
        znutar("character", system, "-o", f"{system}.toml")
    assert "a rogue sheet, and a plot sheet is wanted" in znutar("duel", "plot.toml", "rogue.toml").err
