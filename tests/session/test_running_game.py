import json

import pytest

from game.decisions import Answer, Concede, Growth, HandOver, Order, Orders, Stand
from game.pieces import Side
from tests.support.scripted import punch
from tests.support.table import posted, submit, table
from userinput.errors import InputError
from znutar.session import Session

WALK = Order(move="c2")


def two_players(**more):
    """The game, Ann's crew member and Bob's."""
    game = table({"doc": "c1", "cook": "c1"}, "egg c1, egg pool", names=["Ann", "Bob"], **more)
    return game, *game.view.crew_of(1), *game.view.crew_of(2)


def refused(game, why, act, *arguments):
    before = game.record()
    with pytest.raises(InputError, match=why):
        act(*arguments)
    assert game.record() == before


def test_a_decision_that_is_sent_twice_is_played_once():
    game = table({"doc": "c1"}, "egg pool", first="monsters")
    game.reseat(None, "heuristic")
    game.advance()
    game.submit(sender := game.sender(1), Orders())
    game.advance()
    refused(game, "moved on", game.submit, sender, Orders())
    refused(game, "moved on", game.set_draft, sender, Orders({"doc": WALK}))
    refused(game, "moved on", game.set_ready, sender, True)


def test_letters_that_were_read_are_played_once():
    game = table({"doc": "c1"}, "egg pool")
    (turn := posted(game, "doc: move c2")).play()
    refused(game, "moved on", turn.play)


def test_a_seat_commands_only_its_own_crew_and_side():
    game, anns, bobs = two_players(settings=["system=stress"])
    ann = game.sender(1)
    game.set_draft(game.sender(2), Orders({bobs: WALK}))
    for act, *what in [
        (game.set_draft, Orders()),
        (game.set_draft, game.draft, {bobs: "pool"}),
        (game.submit, Orders({bobs: punch(1)})),
        (game.submit, HandOver(bobs, 1)),
    ]:
        refused(game, "belongs to Bob", act, ann, *what)
    refused(game, "only Bob", game.submit, ann, Stand("push", 2, "yes"))
    refused(game, "for the monsters", game.submit, ann, Concede(Side.MONSTERS))
    refused(game, "for the crew", game.submit, game.sender(None), game.draft)
    refused(game, "Bob is not ready", game.submit, ann, game.draft)
    game.set_ready(game.sender(2), True)
    game.submit(ann, game.draft.with_order(anns, WALK))
    assert {member.area for member in game.view.crew.values()} == {"c2"}
    refused(game, "for the monsters", game.submit, game.sender(1, 2), Growth())


def test_only_the_one_who_is_asked_may_answer():
    game, _, bobs = two_players(settings=["system=stress"], loaded=[2] * 20)
    submit(game, Orders({bobs: punch(1)}))
    refused(game, "belongs to Bob", game.submit, game.sender(1), Answer("no"))
    game.submit(game.sender(2), Answer("no"))


def test_taking_back_a_drop_may_cost_a_friend_his_grab():
    game, anns, bobs = two_players(holding={"doc": "knife", "cook": "knife"})
    game.set_draft(game.everyone(), Orders({anns: Order(drop=True), bobs: Order(grab="knife")}))
    refused(game, "belongs to Bob", game.set_draft, game.sender(1), game.draft.without(bobs))
    game.set_draft(game.sender(1), Orders())


def test_undo_never_reuses_a_revision_even_across_a_save(tmp_path):
    game, path, seen = table({"doc": "c1"}, "egg pool"), tmp_path / "game.json", []
    for _ in range(3):
        seen.append((sender := game.sender(1)).revision)
        game.submit(sender, Orders({"doc": WALK}))
        seen.append(game.revision)
        game.save(path)
        (game := Session.open(path)).undo()
        game.save(path)
        game = Session.open(path)
        refused(game, "moved on", game.submit, sender, Orders())
    assert seen == sorted(set(seen))
    path.write_text(json.dumps({key: it for key, it in json.loads(path.read_text()).items() if key != "revision"}))
    assert Session.open(path).revision == 0


def test_events_are_told_since_any_revision_that_still_stands():
    game = table({"doc": "c1"}, "egg pool")
    first, second = submit(game, Orders({"doc": WALK})), submit(game, Growth())
    assert [game.events_since(revision) for revision in range(3)] == [first + second, second, []]
    game.undo()
    for revision in (2, 4):
        refused(game, "afresh", game.events_since, revision)
