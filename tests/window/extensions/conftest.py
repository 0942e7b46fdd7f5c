"""A toy rule module and its presenter: the window must show a system that it has never heard of."""

from dataclasses import dataclass, field

import pytest

from ai.modules import TACTICS
from ai.tactics import Tactics
from game import modules
from game.decisions import Punch
from game.engine.events import Event
from game.engine.phases import Automatic
from game.model.tagged import Tagged
from game.pieces import Side
from game.rules.rulebook import NO_OR_YES
from game.view import DiceGroup, ModuleState, Question
from tests.support.window import PlayDriver
from znutar.modules import SYSTEMS
from znutar.modules.record import Module
from znutar.text.presenter import DiceResult, Gauge, ModulePresenter


class Scuffle(ModuleState, Tagged, frozen=True):
    faces: tuple[int, ...]
    waiting: tuple[str, ...]


class Sweat(ModuleState, Tagged, frozen=True):
    """Whoever has rolled again, once for each time."""

    crew: tuple[str, ...]


class Flailed(Event, Tagged, frozen=True):
    crew: str
    faces: tuple[int, ...]


def pool(faces):
    return DiceGroup(faces[:9], "Skill"), DiceGroup(faces[9:], "Sweat", special=True), DiceGroup((11,), "Luck")


@dataclass(frozen=True)
class Grit:
    """A punch is 14 dice that do nothing, and may be rolled again."""

    name = "grit"
    sheets: dict[str, dict[str, int]] = field(default_factory=dict, hash=False)

    def amend(self, rulebook):
        rulebook.replace("volley", Automatic(name="volley", run=self.begin, resume=self.resume, deadly=True))
        rulebook.bites_apart = True
        rulebook.topics["again"] = "roll a punch again"

    def begin(self, turn):
        self.swing(turn, tuple(crew for crew, order in turn.orders.items() if isinstance(order.action, Punch)))

    def swing(self, turn, waiting):
        if waiting:
            fight = Scuffle(tuple(turn.dice.die() for _ in range(14)), waiting)
            turn.question = Question("again", Side.CREW, "Again?", NO_OR_YES, waiting[0], fight, pool(fight.faces))

    def resume(self, turn, question, choice):
        if choice == "yes":
            turn.sections["sweat"] = Sweat((*turn.sections.get("sweat", Sweat(())).crew, question.crew))
        turn.tell(Flailed(question.crew, question.fight.faces))
        self.swing(turn, question.fight.waiting[1:])


class GritPresenter(ModulePresenter):
    sentences = {Flailed: lambda event, level: f"{event.crew} flails."}

    def gauge(self, view, piece):
        sweat = view.sections.get("sweat", Sweat(())).crew.count(piece)
        return Gauge("Sweat", sweat, alarming=sweat > 0) if isinstance(piece, str) else Gauge("Slime", 12)

    def sheet(self, view, piece):
        return [("Sweat", "Some"), ("Summary", "Grit 14"), ("Hobbies", f"Flailing, as {piece} does")]

    def dice_results(self, event, view):
        return (
            [DiceResult(event.crew, pool(event.faces), "any six", "Flails", None)] if isinstance(event, Flailed) else []
        )

    def about(self, view, crew, action):
        return "It never works."

    def dice_guide(self, level):
        return [("Grit", "Everybody flails. " + "And then flails again, " * 20), *[("More", "Flailing.")] * 4]


@pytest.fixture
def grit(monkeypatch):
    monkeypatch.setitem(modules.SYSTEMS, "grit", Grit)
    monkeypatch.setitem(TACTICS, "grit", Tactics())
    monkeypatch.setitem(SYSTEMS, "grit", Module(presenter=GritPresenter()))


@pytest.fixture
def game():
    driver = PlayDriver()
    yield driver
    driver.app.close()
