"""The example bot and the examples in docs/designers/own-bots.md work as they are written."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BRAWLER = "examples.brawler:Brawler"


@pytest.fixture
def simulate(znutar, monkeypatch):
    monkeypatch.chdir(ROOT)
    return lambda *words: znutar("simulate", "--games", 3, "--seed", 1, "--jobs", 1, "--json", *words).json


def test_the_example_bot_plays_the_crew_and_kills_monsters(simulate):
    run = simulate("--crew", BRAWLER)
    assert (run["failed"], sum(run["results"].values())) == (0, 3)
    assert run["events"]["MonsterDied"] > 0


def test_the_example_bot_plays_the_monsters(simulate):
    run = simulate("--crew", "idle", "--monsters", BRAWLER)
    assert (run["failed"], run["results"]["monsters"]) == (0, 3)


def test_the_environment_example_plays_a_game(capsys):
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/designers/own-bots.md").read_text(encoding="utf-8"), re.DOTALL
    )
    (code,) = (block for block in blocks if "agent_iter" in block)
    exec(code, {})
    assert re.fullmatch(r"((crew|monsters) -?[01] \w+\n){2}", capsys.readouterr().out)


def test_the_copying_example_tries_each_first_pick(capsys):
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/designers/own-bots.md").read_text(encoding="utf-8"), re.DOTALL
    )
    (code,) = (block for block in blocks if "deepcopy" in block)
    exec(code, {})
    assert re.findall(r"area:(\w+)", capsys.readouterr().out) == ["bridge", "cabin"]
