"""The docs' examples run, and their links lead somewhere."""

import re
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from ai.tactics import Tactics
from game.chance import Dice

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_its_file_and_heading(page):
    for file, anchor in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / (file or page.name)
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"


@pytest.mark.parametrize("page", sorted((ROOT / "docs/players").rglob("*.md")), ids=lambda page: page.name)
def test_a_players_page_names_no_source_file(page):
    assert (
        re.findall(r"(?<!python )\b\w+\.py\b|python -m|\b(?:ai|game|levels|tools)/\w", page.read_text(encoding="utf-8"))
        == []
    )


@pytest.mark.parametrize("level", blocks("docs/designers/levels.md", "toml"), ids=lambda level: level.splitlines()[0])
def test_every_example_level_plays(znutar, level):
    Path("level.toml").write_text(level, encoding="utf-8")
    assert znutar("simulate", "--level", "level.toml", "--games", 2, "--jobs", 1, "--json").json["games"] == 2


def test_the_api_example_plays_a_game(capsys):
    exec(*blocks("docs/contributors/architecture.md", "python"), {})
    assert re.fullmatch(r"\w+ after \d+ turns\n", capsys.readouterr().out)


def test_every_method_of_tactics_is_described():
    page = (ROOT / "docs/contributors/ai.md").read_text(encoding="utf-8")
    assert [name for name in vars(Tactics) if not name.startswith("_") and f"| `{name}` |" not in page] == []


def test_ci_runs_the_readmes_test_command():
    assert next(block for block in blocks("README.md", "sh") if "pytest" in block) in (ROOT / ".ci/run").read_text()


def test_ci_tries_the_oldest_and_the_newest_python_that_the_package_claims():
    claimed = re.findall(r"Python :: (3\.\d+)", (ROOT / "pyproject.toml").read_text())
    assert f"OLDEST={claimed[0]}\nNEWEST={claimed[-1]}\n" in (ROOT / ".ci/versions").read_text()


def test_the_lock_pins_every_library_within_its_bounds():
    locked = [Requirement(line) for line in (ROOT / "requirements.lock").read_text().splitlines() if line[0] != "#"]
    for wanted in map(Requirement, (ROOT / "requirements.txt").read_text().split()):
        versions = [pin.version for it in locked if it.name == wanted.name for pin in it.specifier]
        assert versions and all(version in wanted.specifier for version in versions), wanted


def test_a_bots_dice_have_every_method_that_the_docs_show():
    row = re.search(
        r"\| `game.chance` \| `Dice`, with (.*)",
        (ROOT / "docs/contributors/architecture.md").read_text(encoding="utf-8"),
    )
    assert {name: hasattr(Dice, name) for name in re.findall(r"`(\w+)`", row[1])} == dict.fromkeys(
        ("seeded", "pick", "shuffled", "below", "fraction"), True
    )
