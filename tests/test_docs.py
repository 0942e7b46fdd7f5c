"""The docs' examples run, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

from ai.tactics import Tactics
from game.chance import Dice

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("level", blocks("docs/designers/levels.md", "toml"), ids=lambda level: level.splitlines()[0])
def test_every_example_level_plays(znutar, level):
    Path("level.toml").write_text(level, encoding="utf-8")
    assert znutar("simulate", "--level", "level.toml", "--games", 2, "--jobs", 1, "--json").json["games"] == 2


def test_the_api_example_plays_a_game(capsys):
    exec(*blocks("docs/contributors/architecture.md", "python"), {})
    assert re.fullmatch(r"\w+ after \d+ turns\n", capsys.readouterr().out)


def test_every_method_of_tactics_is_described():
    page = (ROOT / "docs/designers/bots.md").read_text(encoding="utf-8")
    assert [name for name in vars(Tactics) if not name.startswith("_") and f"| `{name}` |" not in page] == []


def test_ci_runs_the_readmes_test_command():
    assert next(block for block in blocks("README.md", "sh") if "pytest" in block) in (ROOT / ".ci/run").read_text()


def test_a_bots_dice_have_every_method_that_the_docs_show():
    row = re.search(
        r"\| `game.chance` \| `Dice`, with (.*)",
        (ROOT / "docs/contributors/architecture.md").read_text(encoding="utf-8"),
    )
    assert {name: hasattr(Dice, name) for name in re.findall(r"`(\w+)`", row[1])} == dict.fromkeys(
        ("seeded", "pick", "shuffled", "below", "fraction"), True
    )
