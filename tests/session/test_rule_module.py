"""A toy rule module, to hold the core to its promise: a module needs no change to it."""

from dataclasses import dataclass
from typing import ClassVar

import pytest
from msgspec.structs import replace

from game import modules
from game.decisions import Answer, IllegalDecisionError, Orders, Punch
from game.engine.events import Event
from game.engine.phases import Automatic
from game.model.tagged import Tagged
from game.pieces import Side
from game.view import ModuleState, Question
from tests.support.scripted import punch
from tests.support.table import submit, table
from znutar.session import Session


class Brawl(ModuleState, Tagged, frozen=True):
    face: int
    waiting: tuple[str, ...]


class Nerve(ModuleState, Tagged, frozen=True):
    rerolls: int


class Swung(Event, Tagged, frozen=True):
    crew: str
    face: int


@dataclass(frozen=True)
class SecondWind:
    """A punch is one die, which its owner may roll again after seeing it."""

    name: ClassVar[str] = "toy"
    need: int

    def amend(self, rulebook):
        rulebook.replace("volley", Automatic(name="volley", run=self.begin, resume=self.resume, deadly=True))

    def begin(self, game):
        self.swing(game, tuple(crew for crew, order in game.orders.items() if isinstance(order.action, Punch)))

    def swing(self, game, waiting):
        if waiting:
            brawl = Brawl(game.dice.die(), waiting)
            game.question = Question("again", Side.CREW, f"A {brawl.face}. Again?", ("no", "yes"), waiting[0], brawl)

    def resume(self, game, question, choice):
        face = question.fight.face
        if choice == "yes":
            face = game.dice.die()
            so_far = game.sections.get("nerve", Nerve(0))
            game.sections["nerve"] = replace(so_far, rerolls=so_far.rerolls + 1)
        game.tell(Swung(question.crew, face))
        if face >= self.need:
            game.kill_monster(game.monsters[game.orders[question.crew].action.monster], [question.crew])
        self.swing(game, question.fight.waiting[1:])


@pytest.fixture
def session(monkeypatch):
    monkeypatch.setitem(modules.SYSTEMS, "toy", SecondWind)
    settings = ["system=toy", "systems.toy.need=5"]
    game = table({"captain": "c1", "doc": "c1"}, "adult c1, adult c1", settings=settings, loaded=[2, 6, 1, 5])
    submit(game, Orders({"captain": punch(1), "doc": punch(2)}))
    return game


def test_a_question_in_mid_fight_is_saved_and_resumed_there(session, tmp_path):
    assert session.view.question.prompt == "A 2. Again?"
    submit(session, Answer("yes"))
    session.save(tmp_path / "game.json")
    resumed = Session.open(tmp_path / "game.json")
    assert resumed.history == session.history
    assert (resumed.view.question.crew, resumed.view.sections) == ("doc", {"nerve": Nerve(1)})
    assert submit(resumed, Answer("no"))[0] == Swung("doc", 1)
    assert (list(resumed.view.monsters), resumed.waiting.side) == ([2], "monsters")


def test_a_standing_answer_is_applied_inside_the_step(session):
    submit(session, Answer("yes", always=True))
    assert session.view.result == "crew"


@pytest.mark.parametrize("decision", [Answer("maybe"), Orders()])
def test_a_question_takes_only_one_of_its_answers(session, decision):
    with pytest.raises(IllegalDecisionError):
        submit(session, decision)
