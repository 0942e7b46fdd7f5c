"""One level, as people's editors save it."""

import contextlib
import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import levels
from tests.support.mangling import ENCODINGS, mangled, mangled_text
from tests.support.scripted import blueprint
from znutar.session import Session
from znutar.storage.seats import Seats

LEVEL = """name = "Zoë's Café"
extends = "znutar"
[crew.doc]
name = "Dr Müller"
start = ["sick", "lab"]  # a note
[areas]
lab = { at = [-4, 38] }
[position]
holding = { captain = "pistol" }
effects = { pistol = "kill4" }
"""
FORMS = {
    "curly double quotes": lambda text: (
        text.replace('= "', "= “").replace('["', "[“").replace(', "', ", “").replace('"', "”")
    ),
    "curly single quotes": lambda text: text.replace('"znutar"', "‘znutar’").replace('"lab"', "‘lab’"),
    "a long dash": lambda text: text.replace("-4", "–4"),
    "hard spaces": lambda text: text.replace(" = ", "\u00a0=\u00a0"),
    "stray spaces": lambda text: text.replace("\n", " \t\n\n  ").replace('"sick"', '" sick "'),
    "letter case": lambda text: (
        text.replace("crew.doc", "Crew.DOC").replace("pistol", "Pistol").replace("kill", "KILL")
    ),
    "loose accents": lambda text: text.replace("ë", "e\u0308"),
    "a code fence": lambda text: f"```toml\n{text}```\n",
}


def loaded(folder, data: bytes):
    path = folder / "my level (2).toml"
    path.write_bytes(data)
    found = levels.load(path)
    return found.level.name, found.level.crew, found.level.position, found.effects


@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
def test_any_encoding_gives_the_same_level(tmp_path, encode):
    assert loaded(tmp_path, encode(LEVEL)) == loaded(tmp_path, LEVEL.encode())


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_any_spelling_gives_the_same_level(tmp_path, form):
    assert form(LEVEL) != LEVEL
    assert loaded(tmp_path, form(LEVEL).encode()) == loaded(tmp_path, LEVEL.encode())


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(text=mangled_text(LEVEL))
def test_mangled_text_gives_a_level_or_a_clear_error(tmp_path_factory, text):
    with contextlib.suppress(levels.InputError):
        assert loaded(tmp_path_factory.getbasetemp(), text.encode(errors="replace"))[0]


TABLE = copy.deepcopy(blueprint(["rules.max_turns=2", "position.holding.doc=fence", "position.fences=c1"]).table)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(table=mangled(TABLE), players=st.integers(1, 7))
def test_a_mangled_table_is_refused_or_plays_to_the_end(table, players):
    try:
        found = levels.Blueprint.of(table)
    except levels.InputError as error:
        assert error.problems
        return
    session = Session.new(found, Seats.of(players, crew="heuristic"), 1)
    session.advance()
    assert session.view.result
