"""Long walks go round the monsters, and say whom they leave behind."""

from msgspec.structs import replace

from game.decisions import Orders
from game.forecast.routes import Route
from game.modules.classic.state import state_of
from game.pieces import Fence, Weapon
from game.rules.orders import Plan
from tests.support.boxed import boxed_start
from tests.support.scripted import fixed, position
from tests.support.window import PlayDriver


def route(start, monsters, goal):
    return Route(Plan(position({"captain": start}, monsters).view, Orders()), "captain", goal)


def test_a_walk_goes_round_a_monster():
    assert route("officers", "egg lab", "saucer").turns == 1
    detour = route("officers", "adult c2", "saucer")
    assert (detour.turns, detour.next_stop()) == (2, "n2")


def test_a_walk_goes_round_a_live_fence():
    view = position({"captain": "officers"}, "egg lab").view.copy()
    view.fences = (Fence(Weapon(99, "fence", "cargo"), "c2"),)
    detour = Route(Plan(view, Orders()), "captain", "bridge2")
    assert (detour.turns, detour.next_stop()) == (2, "cargo")


def test_one_who_is_cut_off_stops_short():
    blocked = route("sensor1", "adult c2, adult shop", "saucer")
    assert blocked.turns is None
    assert blocked.next_stop() not in ("c2", "shop")


def test_a_standing_order_takes_the_way_that_is_open_next_turn():
    game = PlayDriver().start(fixed({"captain": "lab"}, "adult c2 stunned"))
    planner = game.scene.planner
    planner.select(["captain"])
    planner.go_to("officers")
    game.submit(planner.draft)
    game.settle()
    planner = game.scene.planner
    assert planner.game.planning.goals == {"captain": "officers"}
    assert (planner.view.crew["captain"].area, planner.plan.stops) == ("c3", {"c2"})
    assert planner.order("captain").move in ("n2", "n1", "bridge1")


def test_heading_for_a_boat_names_those_who_will_not_get_away():
    crew = {"captain": "mess", "sarge": "mess", "cook": "mess", "tech": "sensor1", "robot": "cargo"}
    planner = PlayDriver().start(boxed_start(crew, "adult c1, baby s1")).scene.planner
    planner.view.sections["classic"] = replace(state_of(planner.view), countdown=3)
    planner.select(list(crew))
    row = next(row for row in planner.rows() if row.text == "Head for the Scout")
    assert row.detail.splitlines() == [
        "2 seats free, 2 turns away",
        "Cut off: Tech",
        "No seat: Cook",
        "Too late: Leadfoot",
    ]
    row.action()
    assert not {"c1", "s1"} & {order.move for order in planner.draft.orders.values()}
    assert planner.cautions()[:2] == ["No seat for the Scout: Cook.", "Too late for the Scout: Leadfoot."]
    assert "Tech cannot get round the monsters to Scout Bay, and will stop short." in planner.cautions()
