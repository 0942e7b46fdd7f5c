"""Each limit lets its own number through, and refuses one more by name."""

import pytest

import levels
from tests.support.scripted import blueprint
from userinput.errors import InputError

HATCHES = blueprint().table["map"]["hatches"]


def areas(count):
    more = [f"a{number}" for number in range(count - 45)]
    return {"areas": {area: {} for area in more}, "map": {"hatches": [*HATCHES, *(["c1", area] for area in more)]}}


def crew(count):
    return {"crew": {f"c{number}": {"move": 1, "dice": 1, "con": 9, "start": "sick"} for number in range(count - 22)}}


LIMITS = {
    "areas": (500, areas),
    "crew": (200, crew),
    "weapon pieces": (500, lambda count: {"weapons": {"knife": {"start": ["galley"] * (count - 26)}}}),
    "supply": (500, lambda count: {"monsters": {"egg": {"supply": count}}}),
    "monster dice": (99, lambda count: {"monsters": {"adult": {"dice": count}}}),
    "crew dice": (99, lambda count: {"crew": {"doc": {"dice": count}}}),
    "effect dice": (99, lambda count: {"effects": {f"kill{count}": 1}}),
    "dice on crew": (99, lambda count: {"weapons": {"gas": {"on_crew": f"stun{count}"}}}),
    "turns": (1000, lambda count: {"rules": {"max_turns": count}}),
    "level name": (80, lambda count: {"name": "n" * count}),
    "crew name": (80, lambda count: {"crew": {"doc": {"name": "n" * count}}}),
}


@pytest.mark.parametrize(("limit", "tables"), LIMITS.values(), ids=LIMITS)
def test_a_number_in_a_level(limit, tables):
    blueprint(**tables(limit))
    with pytest.raises(InputError, match=rf"past the limit.* {limit:,}\b"):
        blueprint(**tables(limit + 1))


def test_a_file_of_one_megabyte(tmp_path):
    path = tmp_path / "big.toml"
    text = b'extends = "znutar"\n#'.ljust(1_000_000, b"x")
    path.write_bytes(text)
    levels.load(path)
    path.write_bytes(text + b"x")
    with pytest.raises(InputError, match="limit of 1 MB"):
        levels.load(path)


def test_extends_eight_deep(tmp_path):
    for depth in range(1, 10):
        parent = f"{depth - 1}.toml" if depth > 1 else "znutar"
        (tmp_path / f"{depth}.toml").write_text(f'extends = "{parent}"', encoding="utf-8")
    levels.load(tmp_path / "8.toml")
    with pytest.raises(InputError, match="limit of 8 deep"):
        levels.load(tmp_path / "9.toml")


@pytest.mark.parametrize("depth", [40, 5_000])
def test_deep_nesting_is_refused_without_a_crash(tmp_path, depth):
    path = tmp_path / "deep.toml"
    path.write_text(f"name = {'[' * depth}{']' * depth}", encoding="utf-8")
    with pytest.raises(InputError, match="nested past the limit"):
        levels.load(path)
