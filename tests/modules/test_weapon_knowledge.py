"""The tokens, the notebook, the report and the orders agree on what is known of a weapon."""

import pytest

from game.decisions import Order, Orders, Punch, Use
from game.forecast.cautions import Risk, cautions
from game.modules.rogue.state import Omen, RogueState
from game.modules.stress.state import StressState
from game.rules.orders import Plan
from tests.support.scripted import fixed, position, use
from tests.support.window import PlayDriver
from znutar.mail.report import report
from znutar.modules import presenter_of
from znutar.planning import aiming, gestures, phrases
from znutar.planning.tokens import tokens_of
from znutar.storage.seats import Seats
from znutar.text.position import position as as_json
from znutar.window.play.tabs import notebook


def told(view, kind):
    """The kind's tokens, the notebook and the report."""
    presenter = presenter_of(view.level)
    tokens = [it for it in tokens_of(presenter, view) if kind in (it.art, it.held)]
    rows = "\n".join(f"{row.text}: {row.detail}" for row in notebook(presenter, view))
    return tokens, rows, report(presenter, view, Seats.of(), [], None)


def with_knife(system, **more):
    game = position({"cook": "galley"}, "adult galley", settings=[f"system={system}"], **more)
    view = game.view.copy()
    knife, *_ = (it for it in view.floor["galley"] if it.kind == "knife")
    return view, knife


@pytest.mark.parametrize(
    ("effect", "knowledge", "words"),
    [("kill4", "good", "4 dice to kill"), ("none", "useless", "no effect"), ("grow", "harmful", "makes it grow")],
)
def test_a_known_weapon(effect, knowledge, words):
    view, _ = with_knife("standard", effects={"knife": effect}, known=["knife"])
    tokens, rows, text = told(view, "knife")
    assert {it.knowledge for it in tokens} == {knowledge}
    assert phrases.fighting_numbers(view, tokens[0]).lower() == words
    assert f"knife: {words}" in rows.lower()
    assert f"Knife: {words}" in text
    assert {it.knowledge for it in told(view, "fence")[0]} == {"untried"}


def test_a_weapon_sensed_to_be_harmful_is_shown_so_and_is_not_picked():
    view, _ = with_knife("rogue")
    view.sections["rogue"] = RogueState(weapons={"knife": Omen.HARMS})
    tokens, rows, text = told(view, "knife")
    assert {(it.knowledge, it.known) for it in tokens} == {("sensed", "sensed: harmful")}
    for page in (rows, text):
        assert "knife: sensed: harmful. psychometry says that it would help the monsters." in page.lower()
    assert "Knife" not in next(line for line in text.splitlines() if "Untried:" in line)
    assert as_json(presenter_of(view.level), view, Seats.of(), None)["knowledge"]["knife"] == "sensed"
    assert aiming.attack_on(Plan(view, Orders()), "cook", Order(grab="knife"), 1).action == Punch(1)
    assert cautions(view, Orders({"cook": use(1, grab="knife")}))[0].risk is Risk.HARMFUL_WEAPON


def test_only_the_piece_that_ran_dry_is_empty():
    view, knife = with_knife("stress", effects={"knife": "kill5"}, known=["knife"])
    grab, draft = Order(grab="knife"), Orders({"cook": use(1, grab="knife")})
    assert aiming.attack_on(Plan(view, Orders()), "cook", grab, 1).action == Use(1)
    view.sections["stress"] = StressState(empty=(knife.number,))
    tokens, rows, text = told(view, "knife")
    assert [it.knowledge for it in tokens] == ["empty", "good", "good"]
    for page in (rows, text):
        assert "Knife, in Galley" in page
        assert "A 1 on a stress die ran it dry. Its holder can reload it" in page
    assert "empty Knife, Knife x2" in text
    assert aiming.attack_on(Plan(view, Orders()), "cook", grab, 1).action == Punch(1)
    assert gestures.finishers(view, Orders(), ["cook"], 1)["cook"].action == Punch(1)
    assert [it.text for it in cautions(view, draft)] == ["Cook's Knife is empty: he will reload it, and hit nothing."]


def test_the_row_of_an_attack_with_an_empty_weapon_says_so():
    game = PlayDriver().start(fixed({"cook": "galley"}, "adult galley", settings=["system=stress"]))
    planner, view = game.scene.planner, game.session.view
    view.sections["stress"] = StressState(empty=tuple(it.number for it in view.floor["galley"]))
    planner.select(["cook"])
    planner.grab("knife")
    punch, stab = (row for row in planner.rows() if "Adult 1" in row.text)
    assert punch.text == "Punch Adult 1"
    assert (stab.note, stab.detail) == ("empty", "His weapon is empty, so he only reloads it")
    assert next(it for it in planner.marks().tokens if it.held).knowledge == "empty"
