import subprocess
import sys
from pathlib import Path

import pytest

from game.decisions import Order, Orders, Punch, Stand
from tests.support.scripted import punch, use
from tests.support.table import submit, table
from userinput.errors import InputError
from znutar.modules import presenter_of
from znutar.planning import OrdersPlanner, aiming, position
from znutar.session.forecaster import Forecaster


def planner_of(game, forecaster=None):
    return OrdersPlanner(presenter_of(game.view.level), game, forecaster or Forecaster(inline=True))


def attack(planner, crew, *monsters):
    planner.select([crew])
    pieces = [token for token in planner.marks().tokens if token.number in monsters]
    planner.click(pieces[0].area, pieces)


def test_planning_needs_no_pygame():
    modules = (
        "znutar.planning.position, znutar.modules.classic.planning.planners, znutar.modules.classic.planning.position"
    )
    code = f"import sys; sys.modules['pygame'] = None; import znutar.planning.position, {modules}"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


def test_a_position_is_rebuilt_from_its_events():
    game = table({"sarge": "c1"}, "egg c2, egg pool", loaded=[6] * 3)
    rebuilt = position.after(game.view, submit(game, Orders({"sarge": punch(1, move="c2")})))
    assert (rebuilt.crew, rebuilt.monsters) == (game.view.crew, game.view.monsters)
    assert list(rebuilt.monsters) == [2]


def test_a_planner_that_the_game_has_left_behind_changes_nothing():
    planner = planner_of(game := table({"sarge": "c1"}, "egg c1, egg pool", settings=["system=stress"]))
    submit(game, Stand("push", 1, "no"))
    with pytest.raises(InputError, match="moved on"):
        attack(planner, "sarge", 1)


def test_the_board_never_shows_an_old_figure_as_the_present_one(slow):
    forecaster, final, rough = slow
    game = table({"sarge": "c1", "doc": "c1", "cook": "pool"}, "baby c1, egg pool")
    planner = planner_of(game, forecaster)

    def shown(worker=None):
        if worker:
            worker.finish()
        forecaster.drop_requests()
        planner.marks()
        forecaster.update()
        marks = planner.marks()
        return {key[1] for key in marks.odds}, {key[1] for key in marks.awaited}, marks.rough

    planner.give({"sarge": punch(1), "cook": punch(2)})
    assert shown() == (set(), {1, 2}, True)
    assert shown(rough) == ({1, 2}, set(), True)
    assert shown(final) == ({1, 2}, set(), False)
    planner.give({"doc": punch(1)})
    assert shown() == ({2}, {1}, True)
    planner.undo()
    assert shown() == ({1, 2}, set(), False)


def test_friendly_fire_has_figures_once_they_are_final(slow):
    forecaster, final, _ = slow
    planner = planner_of(table({"doc": "c1"}, "adult c1", holding={"doc": "gas"}), forecaster)
    planner.give({"doc": use("c1")})
    assert planner.cautions()[0] == "Friendly fire may catch Doc."
    final.finish()
    forecaster.update()
    assert "%" in planner.cautions()[0]


@pytest.mark.parametrize("known", [True, False])
def test_clicks_on_like_monsters_gang_up_whether_or_not_the_odds_have_come(slow, known):
    game = table({"doc": "c1", "sarge": "c1", "cook": "c1"}, "egg c1, egg c1", settings=["monsters.egg.con=5"])
    planner = planner_of(game, None if known else slow[0])
    for crew in ("doc", "sarge", "cook"):
        attack(planner, crew, 1, 2)
    assert [order.action for order in planner.draft.orders.values()] == [Punch(1), Punch(1), Punch(2)]


def test_a_choice_is_judged_on_its_own_fight():
    view = table({"doc": "c1", "sarge": "c1", "cook": "c2"}, "egg c1, baby c1, egg c3").view
    draft = Orders({"doc": punch(1), "sarge": punch(2), "cook": punch(3, move="c3")})
    assert aiming.fight_for(view, draft, [1]) == draft.with_order("cook", Order(move="c3"))


def test_the_panel_says_what_the_odds_assume_until_there_is_a_standing_answer():
    game = table({"doc": "c1"}, "egg c1", settings=["system=stress"])
    assert "push: ask" in planner_of(game).rows()[-1].text
    submit(game, Stand("push", 1, "no"))
    assert not any("assume" in row.text for row in planner_of(game).rows())
