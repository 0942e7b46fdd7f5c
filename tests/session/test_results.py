from datetime import date, timedelta

import pytest
from msgspec.structs import replace

import levels
from game.pieces import Side
from tests.support.campaign import give_up, play_out
from tests.support.table import submit
from znutar.session import Session, autosave, bests, branching, daily, results
from znutar.storage import progress
from znutar.storage.progress import Caveat
from znutar.storage.seats import Seats

pytestmark = pytest.mark.usefixtures("campaign")
MONDAY = date(2026, 12, 28)


def new(seed=None, settings=(), **seats) -> Session:
    return Session.new(levels.load("wake", settings), Seats.of(**seats), seed)


def noted(session: Session):
    results.note(session)
    return progress.load().games[-1]


def test_a_game_is_kept_once_with_its_replay_and_its_medals():
    game = noted(session := play_out(new()))
    results.note(Session.open(game.replay))
    assert progress.load().games == (game,)
    assert (game.level, game.side, game.opponent, game.won, game.caveats) == ("wake", Side.CREW, "normal", True, ())
    assert Session.open(game.replay).history == session.history
    assert bests.medals([game], "wake") == {0, 2}


def covered() -> Session:
    (session := new()).cover(1)
    return session


def covered_for_a_turn(players: int = 1) -> Session:
    (session := new(settings=["objective.survive=2"], players=players)).cover(1)
    submit(session, session.bots_part().run())
    session.give_back(1)
    return session


@pytest.mark.parametrize(
    ("start", "caveat"),
    [
        (lambda: new(seed=5), Caveat.SEEDED),
        (lambda: branching.branch(new(), 0), Caveat.BRANCHED),
        (covered, Caveat.AI_PLAYED),
        (covered_for_a_turn, Caveat.AI_PLAYED),
        (lambda: covered_for_a_turn(players=2), Caveat.AI_PLAYED),
        (lambda: new(crew="heuristic"), Caveat.WATCHED),
        (lambda: new(monsters="human"), Caveat.BOTH_SIDES),
    ],
)
def test_a_helped_game_is_recorded_as_such_even_after_a_save_and_sets_no_best(tmp_path, start, caveat):
    start().save(path := tmp_path / "game.json")
    game = noted(play_out(Session.open(path)))
    assert game.caveats == (caveat,)
    assert not bests.bests([game])
    assert not bests.medals([game], game.level)


def test_a_seat_that_is_taken_back_before_the_ai_plays_costs_nothing():
    (session := covered()).give_back(1)
    assert not noted(play_out(session)).caveats


def test_a_game_begun_on_easy_is_no_best_against_normal():
    session = new(settings=["objective.survive=2"], monsters="easy")
    submit(session, session.draft)
    session.reseat(None, "normal")
    assert noted(play_out(session)).opponent == "easy and normal"


def test_a_second_ending_from_an_earlier_save_sets_no_best(tmp_path):
    new().save(path := tmp_path / "game.json")
    assert not noted(give_up(Session.open(path))).caveats
    assert noted(play_out(Session.open(path))).caveats == (Caveat.REPEATED,)


def test_changed_rules_and_other_opponents_have_their_own_bests_and_earn_no_campaign_medal():
    games = [noted(play_out(it)) for it in (new(settings=["rules.survivor_points=99"]), new(monsters="easy"))]
    assert not bests.medals(games, "wake")
    games += [noted(play_out(new(monsters=who))) for who in ("normal", "heuristic")]
    assert [len(best.games) for best in bests.bests(games).values()] == [1, 1, 2]


def test_only_a_win_is_a_best_and_the_earlier_of_equals_holds_it():
    won, lost = results.summary(play_out(new())), results.summary(give_up(new()))
    games = [replace(lost, score=99, turns=0), replace(won, score=7, turns=3), replace(won, score=7, turns=2)]
    (best,) = bests.bests(games).values()
    assert (best.highest, best.fastest) == (games[1], games[2])


def test_every_day_of_the_week_has_a_game_that_keeps_its_secrets():
    week = [daily.game(MONDAY + timedelta(n), practice=False) for n in range(7)]
    assert not any(game.seed_and_effects() for game in week)
    assert len({game.seed_and_effects(early=True)[0] for game in week}) == 7


def test_a_day_has_one_seed_for_everyone_and_for_good():
    assert daily.game(MONDAY, practice=False).seed_and_effects(early=True)[0] == 765070271100905


def test_only_the_first_attempt_counts_even_if_it_is_dropped():
    (first, path), (second, _) = daily.begin(MONDAY), daily.begin(MONDAY)
    assert first.history == second.history
    assert noted(give_up(second)).caveats == (Caveat.PRACTICE,)
    assert not daily.result(progress.load(), MONDAY)
    autosave.write(first, path)
    assert daily.under_way(progress.load(), MONDAY) == path
    submit(first, first.bots_part().run())
    assert noted(give_up(first)).caveats == (Caveat.REPEATED,), "the practice has shown its secrets"


def test_a_streak_lasts_until_a_day_is_missed():
    for day in (0, 2, 3):
        noted(give_up(daily.begin(MONDAY + timedelta(day))[0]))
    assert [daily.streak(progress.load(), MONDAY + timedelta(day)) for day in (0, 3, 4, 5)] == [1, 2, 2, 0]
