from concurrent.futures import wait

from game.decisions import Orders
from tests.support.scripted import punch
from tests.support.table import posted, table
from znutar.session import forecaster
from znutar.session.odds import plan_odds


def echo(view, question, rough):
    return question


def test_a_rough_figure_comes_first_and_never_replaces_a_final_one(slow):
    odds, final, rough = slow
    for question, order in (("a", [rough, final]), ("b", [final, rough])):
        seen = [odds.estimate(echo, None, question)]
        odds.update()
        for worker in order:
            worker.finish()
            odds.update()
            seen.append(odds.estimate(echo, None, question))
        assert seen == [None, (question, order[0] is rough), (question, False)]


def test_stale_requests_are_dropped_and_a_long_job_delays_no_rough_figure(slow):
    odds, final, rough = slow
    for question in ("old", "older", "new"):
        odds.drop_requests()
        odds.estimate(echo, None, question)
    odds.update()
    rough.finish()
    odds.update()
    assert odds.estimate(echo, None, "new") == ("new", True)
    final.finish()
    odds.update()
    assert [job() for job, _ in final.jobs] == ["old", "new"]


def test_a_long_job_is_stopped_only_when_it_is_stale_and_can_be_asked_for_again(slow, monkeypatch):
    monkeypatch.setattr(forecaster, "_RESTART", 0)
    odds, final, _ = slow
    for question in "aaba":
        odds.drop_requests()
        odds.estimate(echo, None, question)
        odds.update()
    assert ([job() for job, _ in final.jobs], final.stopped) == (["a", "b", "a"], 2)


def test_a_job_that_fails_is_told_of_and_holds_up_no_other(slow, caplog):
    odds, final, _ = slow
    odds.estimate(echo, None, "a")
    odds.estimate(echo, None, "b")
    final.jobs[0][1].set_exception(OSError("no memory"))
    odds.update()
    assert ("no memory" in caplog.text, final.jobs[-1][0]()) == (True, "b")


def test_figures_are_kept_by_position_and_question_up_to_a_bound(monkeypatch):
    monkeypatch.setattr(forecaster, "_KEPT", 2)
    odds, here, there, worked = forecaster.Forecaster(inline=True), object(), object(), []

    def work(view, question, rough):
        worked.append((view, question))

    for asked in [(here, 1), (there, 1), (here, 1), (here, 2), (here, 1), (there, 1)]:
        odds.estimate(work, *asked)
    assert worked == [(here, 1), (there, 1), (here, 2), (there, 1)]


def test_another_process_gives_the_figures_of_a_dry_run():
    game = table({"doc": "c1", "sarge": "c1"}, "egg c1", settings=["system=plot"])
    odds, draft = forecaster.Forecaster(), Orders({"sarge": punch(1), "doc": punch(1)})
    try:
        while not (found := odds.estimate(plan_odds, game.view, draft)) or found.rough:
            wait([odds._running[False][1]])
            odds.update()
    finally:
        odds.close()
    assert found.value == posted(game, "doc: punch egg 1\nsarge: punch egg 1").forecast()[0]


def test_an_urgent_figure_jumps_the_queue_and_a_rough_one_is_never_refined(slow):
    odds, final, rough = slow
    odds.estimate(echo, None, "first")
    odds.estimate(echo, None, "sketch", rough=True)
    odds.estimate(echo, None, "pointed at", urgent=True)
    for worker in (rough, rough, rough, final, final):
        odds.update()
        assert odds.working
        worker.finish()
    odds.update()
    assert [[job() for job, _ in it.jobs] for it in (rough, final)] == [
        ["pointed at", "first", "sketch"],
        ["first", "pointed at"],
    ]
    assert not odds.working
