"""A toy rule module, to hold the core to its promise: a module needs no change to it."""

from dataclasses import dataclass

import pytest
from msgspec.structs import replace

from game import catalogue
from game.decisions import Answer, IllegalDecisionError, Orders, Punch
from game.events import Event
from game.phases import Automatic
from game.pieces import Side
from game.values import Tagged
from game.view import Question, Section
from tests.support.scripted import punch
from tests.support.table import table
from znutar.session import Session


class Brawl(Section, Tagged, frozen=True):
    face: int
    waiting: tuple[str, ...]


class Nerve(Section, Tagged, frozen=True):
    rerolls: int


class Swung(Event, Tagged, frozen=True):
    crew: str
    face: int


@dataclass(frozen=True)
class SecondWind:
    """A punch is one die, which its owner may roll again after seeing it."""

    need: int

    def amend(self, rulebook):
        rulebook.replace("volley", Automatic(name="volley", run=self.begin, resume=self.resume, deadly=True))

    def begin(self, turn):
        self.swing(turn, tuple(crew for crew, order in turn.orders.items() if isinstance(order.action, Punch)))

    def swing(self, turn, waiting):
        if waiting:
            brawl = Brawl(turn.dice.die(), waiting)
            turn.question = Question("again", Side.CREW, f"A {brawl.face}. Again?", ("no", "yes"), waiting[0], brawl)

    def resume(self, turn, question, choice):
        face = question.fight.face
        if choice == "yes":
            face = turn.dice.die()
            so_far = turn.sections.get("nerve", Nerve(0))
            turn.sections["nerve"] = replace(so_far, rerolls=so_far.rerolls + 1)
        turn.tell(Swung(question.crew, face))
        if face >= self.need:
            turn.kill_monster(turn.monsters[turn.orders[question.crew].action.monster], [question.crew])
        self.swing(turn, question.fight.waiting[1:])


@pytest.fixture
def session(monkeypatch):
    monkeypatch.setitem(catalogue.SYSTEMS, "toy", SecondWind)
    settings = ["system=toy", "systems.toy.need=5"]
    game = table({"captain": "c1", "doc": "c1"}, "adult c1, adult c1", settings=settings, loaded=[2, 6, 1, 5])
    game.commit(Orders({"captain": punch(1), "doc": punch(2)}))
    return game


def test_a_question_in_mid_fight_is_saved_and_resumed_there(session, tmp_path):
    assert session.view.question.prompt == "A 2. Again?"
    session.commit(Answer("yes"))
    session.save(tmp_path / "game.json")
    resumed = Session.open(tmp_path / "game.json")
    assert resumed.history == session.history
    assert (resumed.view.question.crew, resumed.view.sections) == ("doc", {"nerve": Nerve(1)})
    assert resumed.commit(Answer("no"))[0] == Swung("doc", 1)
    assert (list(resumed.view.monsters), resumed.waiting.side) == ([2], "monsters")


def test_a_standing_answer_is_applied_inside_the_step(session):
    session.commit(Answer("yes", always=True))
    assert session.view.result == "crew"


@pytest.mark.parametrize("decision", [Answer("maybe"), Orders()])
def test_a_question_takes_only_one_of_its_answers(session, decision):
    with pytest.raises(IllegalDecisionError):
        session.commit(decision)
