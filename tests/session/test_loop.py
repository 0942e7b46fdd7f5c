import pickle

import pytest
from msgspec.structs import replace

from game.decisions import Concede, HandOver, IllegalDecisionError, Order, Orders
from game.pieces import Side
from game.rules.ending import scores
from tests.support.scripted import blueprint, punch
from tests.support.table import submit, table
from znutar.session import Session
from znutar.storage.seats import Seat, Seats


def bots(seed=3, level=None):
    return Session.new(level or blueprint(), Seats.of(3, crew="heuristic"), seed)


def test_a_game_saved_and_opened_at_every_step_is_the_same_game(tmp_path):
    whole, stepped = bots(), bots()
    whole.advance()
    while stepped.waiting:
        submit(stepped, stepped.bots_part().run())
        stepped.save(tmp_path / "game.json")
        stepped = Session.open(tmp_path / "game.json")
    assert stepped.history == whole.history
    assert whole.view.turn > 2


def test_the_history_has_one_position_for_each_half():
    session = bots()
    session.advance()
    halves = [(half.turn, half.side) for half in session.history]
    assert halves[:5] == [(0, None), (0, "monsters"), (0, "crew"), (1, "monsters"), (1, "crew")]


def test_unrevealed_effects_change_no_view_and_no_bots_choice():
    compared = 0
    for seed in range(3):
        session = bots(seed)
        while session.waiting:
            dealt = session.seed_and_effects(early=True)[1]
            hidden = [kind for kind in dealt if kind not in session.view.known]
            swapped = dealt | dict(zip(hidden, [dealt[kind] for kind in reversed(hidden)], strict=True))
            save = session.record()
            twin = Session(replace(save, sealed=replace(save.sealed, effects=swapped)), session.blueprint)
            decision = session.bots_part().run()
            assert (twin.view, twin.bots_part().run()) == (session.view, decision)
            compared += swapped != dealt
            submit(session, decision)
    assert compared > 20


def test_a_consultation_holds_no_secret_and_runs_after_pickling():
    session = bots(123456789, blueprint(["position.effects.pistol=kill77"]))
    job = session.bots_part()
    data = pickle.dumps(job)
    assert pickle.loads(data).run() == job.run()
    assert (123456789).to_bytes(4, "little") not in data
    assert session.seed_and_effects(early=True)[1]["pistol"].dice == 77
    assert "dice=77" not in repr(job)
    assert session.seed_and_effects() is None


def test_bots_fill_only_their_own_seats_and_keep_the_humans_orders():
    session = Session.new(blueprint(), Seats((Seat("Ada"), Seat("Bot", "heuristic")), Seat("GM", "heuristic")), 1)
    session.advance()
    submit(session, session.bots_part().run())
    session.advance()
    mine = session.view.crew_of(1)
    orders = session.bots_part(Orders({mine[0]: Order()})).run().orders
    assert [crew for crew in orders if crew in mine] == [mine[0]]
    assert len(orders) > 3


def test_an_illegal_decision_changes_nothing():
    session = table({"doc": "c1"}, "egg lab")
    before = session.record()
    with pytest.raises(IllegalDecisionError):
        submit(session, Orders({"doc": Order(move="engine")}))
    assert session.record() == before


def test_a_hand_over_leaves_past_kills_with_the_giver():
    session = table({"sarge": "c1"}, "egg c1, egg lab", names=["Ada", "Bo"], loaded=[6, 6, 6])
    giver = session.view.owners["sarge"]
    submit(session, Orders({"sarge": punch(1)}))
    submit(session, HandOver("sarge", 3 - giver))
    assert scores(session.view) == {giver: 5, 3 - giver: 31}


def test_conceding_ends_the_game_and_shows_its_secrets():
    session = table({"doc": "c1"}, "egg lab")
    submit(session, Concede(Side.MONSTERS))
    assert (session.view.result, len(session.seed_and_effects()[1])) == ("crew", 12)
