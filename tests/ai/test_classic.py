"""The bots in the boxed game."""

import pytest
from msgspec.structs import replace

import levels
from ai.crew import HeuristicCrew
from ai.gm import HeuristicGM, Weights
from ai.modules.classic.voyage import chance_home
from game import drafts
from game.chance import Dice
from game.decisions import Answer, Attacks, Deployment, Moves, Order, Orders, Outbreak, Punch, SelfDestruct, Use
from game.modules.classic.boats import Board, Launch
from game.modules.classic.state import ClassicState, Flight
from game.modules.classic.voyage import COURSE
from game.pieces import EGG, Side
from game.view import Question
from tests.ai.test_self_play import decisions
from tests.support.scripted import Game, blueprint

CLASSIC = levels.load("classic").table["classic"]
SQUAD = ("captain", "sarge", "cook", "marine1", "marine2", "coxswain")
BANG = Order(action=SelfDestruct())


def boxed(settings=(), **tables):
    return blueprint(["rules.monster_movement=free", *settings], classic=CLASSIC, **tables)


def at(crew, monsters, phase="orders", settings=(), log=None, **more):
    placed = [dict(zip(("stage", "area"), monster.split(), strict=True)) for monster in monsters.split(",")]
    start = {"crew": crew, "monsters": placed, "first": "crew", **more}
    view = replace(Game(boxed(settings, position=start)).view, phase=phase, turn=int(phase != "discovery"))
    return replace(view, sections={"classic": log}) if log else view


def horde(area):
    return ",".join([f"adult {area}"] * 12)


def decide(view, draft, bot=None):
    mine = view.awake_crew() if isinstance(draft, Orders | Deployment) else ()
    bot = bot or (HeuristicCrew() if isinstance(draft, Orders | Answer | Deployment) else HeuristicGM())
    if isinstance(draft, Orders):
        mine = [who for who in mine if who not in draft.orders]
    decision = bot.complete(view, draft, mine, Dice.seeded(0))
    assert drafts.faults(view, decision) == []
    return decision


def actions(view, draft=None):
    return {who: order.action for who, order in decide(view, draft or Orders()).orders.items()}


@pytest.mark.parametrize("system", ["standard", "stress", "plot", "rogue"])
@pytest.mark.parametrize(
    ("crew", "gm"),
    [("heuristic", "heuristic"), ("random", "random"), ("search", "easy"), ("easy", "search"), ("idle", "heuristic")],
)
def test_every_bot_plays_legally(system, crew, gm):
    turns = 2 if "search" in (crew, gm) else 12
    level = levels.load("classic", [f"rules.max_turns={turns}", f"system={system}"]).level
    for seed in range(4 if crew == "heuristic" else 1):
        *played, (end, _, _) = decisions(level, seed, crew, gm)
        assert end.ending
        if crew == "random":
            orders = [order for *_, it in played if isinstance(it, Orders) for order in it.orders.values()]
            assert not any(isinstance(order.action, SelfDestruct) for order in orders)


def test_the_outbreak_keeps_its_eggs_from_crew_who_have_deployed():
    game = Game(boxed())
    game.play(decide(game.view, Deployment()), dice=None)
    away = game.view.level.ship.distance_to_nearest(game.view.crew_by_area())

    def shelter(**weights):
        placed = decide(game.view, Outbreak(), HeuristicGM(Weights(**weights))).placements
        return sum(away[it.area] for it in placed if it.stage is EGG)

    assert shelter() > shelter(nest=-1.0)


def test_a_monster_passes_over_crew_whom_the_robot_shields():
    crew, hungry = {"robot": "c1", "doc": "c1", "marine2": "c3"}, HeuristicGM(Weights(cutting_off=0.0))
    assert decide(at(crew, "adult c2", "moves"), Moves(), hungry).areas == {1: "c3"}
    assert decide(at(crew, "adult c2", "moves", ["classic.robot=false"]), Moves(), hungry).areas == {1: "c1"}


def test_the_monster_with_least_to_lose_eats_the_robot():
    assert decide(at({"robot": "c1"}, "baby c1, fragment c1, adult c1", "attacks"), Attacks()).eaters == {"robot": 2}


def test_monsters_cut_the_crew_off_from_the_boats():
    view = at({"captain": "c1"}, "baby damage, adult fuel2", "moves")
    assert decide(view, Moves(), HeuristicGM(Weights(seen=-0.1))).areas[1] == "shop"
    assert decide(view, Moves(), HeuristicGM(Weights(seen=-0.1, cutting_off=0.0))).areas[1] == "c3"


def test_the_discovery_is_a_strong_man_stamping_on_an_egg():
    view = at({"sarge": "c1", "doc": "c1"}, "adult q_fore, egg c3", "discovery", ["classic.discovery=1"])
    assert decide(view, Orders()).orders == {"sarge": Order(move="c3", action=Punch(2)), "doc": Order()}


def test_no_second_discoverer_walks_into_the_jaws():
    orders = decide(at({"captain": "c1", "doc": "c1"}, "adult c2", "discovery"), Orders()).orders
    assert [who for who, order in orders.items() if order.move] == ["captain"]


def test_close_quarters_are_respected():
    acid = {"holding": {"doc": "acid"}, "effects": {"acid": "kill3"}, "known": ["acid"]}
    free = at({"doc": "q_fore"}, "adult c1, egg c2", settings=["classic.close_quarters=false"], **acid)
    assert actions(free)["doc"] == Use(2)
    assert actions(at({"doc": "q_fore"}, "adult c1, egg c2", **acid))["doc"] != Use(2)


def test_crew_who_are_winning_stay():
    assert set(actions(at(dict.fromkeys(SQUAD, "cockboat"), "baby s1")).values()) - {None} == {Punch(1)}


def test_crew_who_are_losing_set_the_self_destruct_and_run():
    view = at(dict.fromkeys(SQUAD, "bridge2"), horde("fuel2"))
    orders, to_boat = decide(view, Orders()).orders, view.level.ship.distance["cockboat"]
    assert orders.pop("captain").action == SelfDestruct()
    assert {to_boat[order.move] for order in orders.values()} == {1}


def test_the_ship_is_spared_if_a_wreck_scores_as_much():
    view = at(dict.fromkeys(SQUAD, "bridge2"), horde("fuel2"), settings=["classic.points.wreck=111"])
    assert SelfDestruct() not in actions(view).values()


def test_nobody_boards_a_boat_that_has_no_seat_for_him():
    view = at(dict.fromkeys(SQUAD, "scout"), horde("fuel2"), log=ClassicState(countdown=2))
    boats = [action.boat for action in actions(view).values()]
    assert boats.count("cockboat") == len(SQUAD)
    view.sections["classic"] = ClassicState(countdown=2, flights={"cockboat": Flight(())})
    assert sorted(action.boat for action in actions(view).values()) == ["saucer"] * 4 + ["scout"] * 2


@pytest.mark.parametrize(
    ("countdown", "lair", "action"), [(3, "fuel2", Board), (1, "fuel2", Launch), (3, "scout", Launch)]
)
def test_a_boat_waits_for_stragglers_until_time_or_safety_runs_out(countdown, lair, action):
    view = at({"sarge": "cockboat", "doc": "fuel1"}, horde(lair), log=ClassicState(countdown=countdown))
    assert actions(view)["sarge"] == action("cockboat")


def test_with_no_countdown_the_boat_leaves_as_the_ship_blows_up():
    crew = dict.fromkeys(SQUAD, "cockboat") | {"pilot2": "bridge2", "doc": "fuel1"}
    ordered = actions(at(crew, horde("fuel2"), settings=["classic.countdown=0"]), Orders({"pilot2": BANG}))
    assert Launch("cockboat") in ordered.values()


def course(step, crew, settings=()):
    view = at({"robot": "c1"}, "egg c2", "voyage", settings, ClassicState(flights={"cockboat": Flight(crew, step)}))
    choices = tuple(CLASSIC["voyage"][str(step)]["choose"])
    return decide(replace(view, question=Question(COURSE, Side.CREW, "", choices)), Answer()).choice


def test_the_course_depends_on_who_is_aboard():
    assert course(14, SQUAD) == "planet"
    assert course(4, SQUAD) == "fight"
    assert course(4, ("captain",), ["crew.captain.dice=0"]) == "run"


def test_the_course_comes_from_the_levels_table():
    assert course(14, SQUAD, ["classic.voyage.14.choose.home=12"]) == "home"


def test_the_navigator_agrees_with_the_exact_odds():
    level = boxed(["classic.voyage.1.choose.planet=7", "classic.voyage.4.choose.run=5"]).level
    assert chance_home(level) == pytest.approx(5 / 7, abs=0.01)
