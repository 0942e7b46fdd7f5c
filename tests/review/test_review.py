import gzip
import json
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest
from msgspec.structs import replace

import levels
from game.chance import Stream
from game.decisions import Growth, Order, Orders, Use
from game.pieces import Side
from tests.support.screens import bots_game
from tests.support.table import submit
from znutar.modules import presenter_of
from znutar.review import halves, plans, report
from znutar.review.curve import curve, turning_points
from znutar.review.headlines import headline
from znutar.session import Session
from znutar.storage.seats import Seats

THINK = 0.001
SAVES = Path(__file__).parents[1] / "records" / "saves"
CORNERED = (
    'position.first="crew"',
    'position.crew={captain="c1"}',
    'position.holding={captain="pistol"}',
    'position.monsters=[{stage="adult", area="c1"}]',
)
LAST_CHANCE = 'position.known=["pistol"]', "rules.max_turns=1"


def reviewed(session, think=THINK):
    found = list(halves.review(session, think))
    data = report.data(presenter_of(session.view.level), session, found)
    assert len(found) == len(session.history) - 1
    assert all(one.after == following.before for one, following in pairwise(found))
    for half in found:
        assert all(0 <= chance <= 1 for chance in (half.before, half.planned, half.best, half.after))
        assert half.best >= half.planned if half.side is Side.CREW else half.best <= half.planned
        if half.better:
            assert plans.marks(presenter_of(session.view.level), half.better).tokens
    if session.view.ending:
        assert found[-1].after == (session.view.result == "crew")
    assert report.text(session, found, data)
    return data


def cornered(effect, order, *settings):
    level = levels.load(settings=[*CORNERED, f'position.effects={{pistol="{effect}"}}', *settings])
    submit(session := Session.new(level, Seats.of(), 1), Orders({"captain": order}))
    return session


@pytest.mark.parametrize(
    "name",
    [
        "finished.json",
        "plot-by-mail.json",
        "classic-plot-3-question-1.json.gz",
        "classic-stress-6-finished.json.gz",
        "znutar-rogue-1-question.json.gz",
    ],
)
def test_a_released_save_is_reviewed(name, tmp_path):
    data = (SAVES / f"format-1-{name}").read_bytes()
    (path := tmp_path / "save.json").write_bytes(gzip.decompress(data) if name.endswith(".gz") else data)
    assert reviewed(Session.open(path))["halves"][0]["turn"] == 0


def test_an_unfinished_game_gives_no_secret_away():
    game = bots_game(7)
    save, known = game.record(), game.view.known
    untried = [kind for kind in save.sealed.effects if kind not in known]
    effects = known | dict(zip(untried, (save.sealed.effects[kind] for kind in reversed(untried)), strict=True))
    assert effects != save.sealed.effects
    sealed = replace(save.sealed, seed=99, effects=effects, dice=(Stream(5),) * len(save.history))
    assert reviewed(Session(replace(save, sealed=sealed), game.blueprint)) == reviewed(game)


def test_what_a_weapon_turns_out_to_be_is_luck():
    lucky, unlucky = (reviewed(cornered(it, Order(action=Use(1))))["halves"][0] for it in ("kill99", "fragments"))
    assert lucky["planned"] == unlucky["planned"]
    assert lucky["dice"] > 0
    assert lucky["story"] == "Turn 1: the Stun Pistol turns out to work, and the crew kill an Adult, the last aboard"


def test_a_backfire_is_told_as_luck_or_after_the_plan_that_was_to_blame():
    game = cornered("fragments", Order(action=Use(1)))
    told = partial(headline, presenter_of(game.view.level), game.view_after(game.history[0]), game.history[1], -0.3)
    assert told(0) == "Turn 1: the untried Stun Pistol bursts an Adult"
    assert told(-0.3) == "Turn 1: one attack kills nothing, and one of the crew is left among monsters"


def test_holding_a_sure_shot_has_a_better_plan_and_taking_it_has_none():
    (idle,) = reviewed(cornered("kill99", Order(), *LAST_CHANCE), 0.05)["halves"]
    assert (idle["planned"], idle["dice"]) == (0, 0)
    assert idle["best"] > 0.9
    assert idle["story"] == "Turn 1: time runs out"
    assert "Adult 1" in idle["better_plan"][0]
    (shot,) = reviewed(cornered("kill99", Order(action=Use(1)), *LAST_CHANCE), 0.05)["halves"]
    assert (shot["planned"], shot["best"], shot["better_plan"]) == (1, 1, [])


@pytest.mark.parametrize("side", Side)
def test_conceding_is_a_decision(side):
    last = reviewed(bots_game(2, conceding=side))["halves"][-1]
    assert (last["side"], last["dice"]) == (side, 0)
    assert "concede" in last["story"]


def test_a_half_that_is_only_begun_is_reviewed():
    submit(game := bots_game(2), Growth())
    assert reviewed(game)["halves"][-1]["side"] == "monsters"


def test_the_turning_points_are_the_greatest_swings_in_order():
    assert turning_points([0.5, 0.6, 0.55, 0.2, 0.21, 1.0]) == [1, 3, 5]
    assert turning_points([0.99, 0.995, 1.0]) == []


def test_the_curve_has_a_chance_for_each_position():
    game = bots_game(conceding=Side.MONSTERS)
    assert (len(chances := curve(game)), chances[-1]) == (len(game.history), 1)


@pytest.mark.parametrize("decisions", [0, 2])
def test_the_command_prints_json_and_no_progress(decisions, tmp_path, znutar):
    bots_game(decisions).save(path := tmp_path / "game.json")
    printed = znutar("review", path, "--think", "0.01", "--json")
    assert [half["side"] for half in json.loads(printed.out)["halves"]] == ["monsters", "crew"][:decisions]
    assert not printed.err
