import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

import levels
from game import drafts
from game.decisions import Answer, Stand
from game.engine.events import HalfBegan
from tests.support.table import submit
from userinput.errors import InputError
from znutar.mail.posted_turn import run_on
from znutar.session import Session
from znutar.storage.seats import Seats

STORED = Path(__file__).parents[1] / "records" / "saves"


def play_turn(session):
    """As a letter does: one side's whole turn."""
    began = session.waiting.side, session.view.turn
    submit(session, session.advice(session.draft).run())
    while session.waiting and (session.view.question or began == ("monsters", session.view.turn)):
        if drafts.in_epilogue(session.view) or (session.waiting.side == "crew" and not session.view.question):
            break
        submit(session, session.advice(session.draft).run())
    run_on(session)


def undoes_turn_by_turn(session, most):
    run_on(session)
    stops = []
    while session.waiting and len(stops) < most:
        stops.append((session.record(), session.recent_events()))
        play_turn(session)
        assert sum(isinstance(event, HalfBegan) for event in session.recent_events()) <= 3
    played = session.history[:]
    for record, recent in reversed(stops):
        session.undo()
        assert session.revision > record.revision
        assert (replace(session.record(), revision=record.revision), session.recent_events()) == (record, recent)
    with pytest.raises(InputError, match="no turn to take back"):
        session.undo()
    return played


@pytest.mark.parametrize("monsters", ["heuristic", "human"])
@pytest.mark.parametrize("system", ["standard", "stress", "plot", "rogue"])
def test_undo_takes_back_one_turn_in_every_system(system, monsters):
    session = Session.new(levels.load("znutar", [f"system={system}"]), Seats.of(2, monsters=monsters), 1)
    assert undoes_turn_by_turn(session, 8)[-1].turn >= 3


def test_undo_takes_back_one_step_of_the_voyage():
    for seed in range(40):
        played = undoes_turn_by_turn(Session.new(levels.load("classic"), Seats.of(), seed), 99)
        if sum(isinstance(half.decisions[0], Answer) for half in played[1:]) > 1:
            return
    raise AssertionError("no game had a voyage of two choices")


def test_a_standing_answer_alone_is_no_turn():
    session = Session.new(levels.load("znutar", ["system=stress"]), Seats.of(), 1)
    run_on(session)
    play_turn(session)
    submit(session, Stand("push", 1, "yes"))
    session.undo()
    assert session.view.turn == 0


def test_undo_takes_back_one_turn_of_a_save_whose_halves_ran_together(znutar):
    shutil.copy(STORED / "format-1-plot-by-mail.json", "game.json")
    turns = [znutar("mail", "undo", "game.json", "--no-map", "--json").json for _ in range(5)]
    assert [(turn["turn"], turn["phase"]) for turn in turns] == [
        *((n, "orders") for n in (4, 3, 2, 1)),
        (0, "deployment"),
    ]
    assert "Turn 1" not in turns[0]["report"]
