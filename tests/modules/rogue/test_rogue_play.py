"""Whole games, bots, saves and the post."""

from pathlib import Path

import pytest

import ai
import levels
from game import drafts, machine
from game.chance import Dice
from game.decisions import Answer, Order, Orders
from game.engine.events import Event
from game.modules.rogue import events
from game.modules.rogue.actions import RogueSense
from game.rules.orders import Plan
from tests.support.random_play import check_random_play
from tests.support.scripted import position, punch
from tests.support.table import submit, table
from znutar.mail.names import Names
from znutar.modules import presenter_of, vocabulary_of
from znutar.modules.rogue import MODULE
from znutar.session import Session

ROGUE = ["system=rogue"]


def self_play(level, seed, crew="heuristic"):
    state, _ = machine.start(level, seed)
    while waiting := drafts.waiting(view := state.view):
        bot = ai.make(crew if waiting.side == "crew" else "heuristic", waiting.side)
        decision = bot.complete(view, drafts.empty_draft(view), view.awake_crew(), Dice.seeded(view.decisions))
        state, told = machine.step(state, decision)
        yield from ((event, state.view) for event in told)


def test_random_play_keeps_every_invariant():
    assert check_random_play(ROGUE, players=2, games=2, turns=4)[events.RogueRolled]


def test_every_mechanic_occurs_in_self_play_and_has_its_words():
    level = levels.load("znutar", ROGUE).level
    unseen = {kind for kind in Event.__subclasses__() if kind.__module__ == events.__name__} - {events.RogueJinxed}
    for seed in range(30):
        for event, view in self_play(level, seed):
            if type(event) in unseen:
                unseen.remove(type(event))
                assert "Rogue" not in presenter_of(level).sentence(event)
                assert bool(MODULE.presenter.dice_results(event, view)) == isinstance(event, events.RogueRolled)
                assert all(MODULE.presenter.sheet(view, piece) for piece in (*view.crew, *view.monsters))
        if not unseen:
            return
    pytest.fail(f"never seen: {unseen}")


@pytest.mark.parametrize(("crew", "turns"), [("easy", 20), ("random", 20), ("search", 1)])
def test_the_other_bots_play_legally(crew, turns):
    level = levels.load("skirmish", [*ROGUE, f"rules.max_turns={turns}"]).level
    assert list(self_play(level, 1, crew))[-1][1].ending


def test_the_heuristic_leaves_alone_a_weapon_that_was_sensed_to_harm():
    more = {"holding": {"tech": "pistol"}, "effects": {"pistol": "grow"}, "settings": ROGUE}
    game, bot = position({"tech": "c1"}, "adult c3", **more), ai.make("heuristic", "crew")
    view = game.orders((6, 6), tech=Order(action=RogueSense())).skip_to("orders").view
    assert bot.complete(view, Orders(), ["tech"], Dice.seeded(0)).orders["tech"].drop


def test_a_game_is_saved_and_resumed_at_a_question(tmp_path):
    session = table({"sarge": "c1"}, "adult c1", settings=ROGUE, loaded=[1, 1, 3, 4, 6, 6])
    submit(session, Orders({"sarge": punch(1)}))
    session.save(tmp_path / "game.json")
    told = submit(Session.open(tmp_path / "game.json"), Answer("yes"))
    assert told == submit(session, Answer("yes"))
    assert events.RogueLuckUsed("sarge") in told


def test_every_action_is_read_as_it_is_written():
    crew = {"comm_officer": "c4", "yeoman": "c4", "tech": "c4", "supply_officer": "c4", "doc": "c4", "cook": "c5"}
    game = position(crew, "adult c5", holding={"tech": "pistol"}, settings=ROGUE).monsters_turn((1, 1, 6, 6))
    view, kinds, verbs = game.view, set(), vocabulary_of(game.view.level)
    for who in crew:
        for action in drafts.action_options(Plan(view, Orders()), who, Order(move="c5")):
            said = presenter_of(view.level).action_clause(view, who, Order(move="c5", action=action))
            verb, words = verbs.split(verbs.clauses(said)[0], list(verbs.actions))
            assert verbs.actions[verb].read(Names(view), who, Order(move="c5"), words) == action
            kinds |= {verb} if MODULE.presenter.about(view, who, action) else set()
    assert kinds == {"heal", "blast", "suggest", "sense", "fetch"}


def test_a_game_by_mail_with_standing_luck(znutar):
    assert znutar("mail", "new", "game.json", "--system", "rogue", "--seed", 5, "--no-map").code == 0
    Path("orders.txt").write_text("luck: always")
    reports = [znutar("mail", "turn", "game.json", "orders.txt", "--no-map") for _ in range(4)]
    assert [report.code for report in reports] == [0] * 4
    assert any("uses luck" in report.out for report in reports)
