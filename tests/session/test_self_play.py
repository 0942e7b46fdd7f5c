"""The lab's short way through a game must be the game that a Session plays."""

import pytest

import levels
from ai.crew import HeuristicCrew
from game.decisions import IllegalDecisionError, Order, Orders
from znutar.session import BotGame, Session
from znutar.storage.seats import Seats


@pytest.mark.parametrize("system", ["standard", "stress", "plot", "rogue"])
@pytest.mark.parametrize(("level", "bot"), [("znutar", "heuristic"), ("classic", "easy"), ("skirmish", "random")])
def test_it_plays_the_same_game_as_a_session(level, bot, system):
    blueprint = levels.load(level, [f"system={system}", "rules.max_turns=6"])
    seats = Seats.of(3, crew=bot, monsters=bot)
    session, played = Session.new(blueprint, seats, 4), BotGame(blueprint, seats, 4)
    session.advance()
    played.play()
    assert played.views[-1] == session.view
    assert [view.decisions for view in played.views] == list(range(session.view.decisions + 1))
    assert played.events == [event for half in session.history for event in half.events]
    assert played.record() == session.record()


def test_an_order_that_the_rules_cannot_play_is_named_and_leaves_the_game_as_it_was(monkeypatch):
    def walk_into_space(self, view, draft, crew, dice):
        return Orders({crew[0]: Order(move="space")}) if isinstance(draft, Orders) else draft

    monkeypatch.setattr(HeuristicCrew, "complete", walk_into_space)
    blueprint = levels.load()
    played = BotGame(blueprint, Seats.of(crew="heuristic"), 1)
    with pytest.raises(IllegalDecisionError, match="there is no area 'space'"):
        played.play()
    kept = Session(played.record(), blueprint)
    assert kept.waiting.kind is Orders
    assert kept.view == played.views[-1]
    assert played.events == [event for half in kept.history for event in half.events]
