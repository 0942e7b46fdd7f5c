from pathlib import Path

import pytest

import ai
import levels
from game import drafts, machine
from game.chance import Dice
from game.decisions import Answer, Attacks, Order, Orders, Stand
from game.engine.events import Event
from game.engine.working_state import WorkingState
from game.modules.plot import events as e
from game.modules.plot import state
from game.modules.plot.settings import fair_sheet
from tests.support.random_play import check_random_play
from tests.support.scripted import position, punch, use
from tests.support.table import submit, table
from znutar.modules import presenter_of
from znutar.modules.plot import MODULE
from znutar.session import Session
from znutar.session.odds import plan_odds

# Pinned, so that tuning the level breaks nothing here. Doc has 1 die bare-handed, 3 to shoot and 2 to dodge or run.
PLOT = [
    "system=plot",
    "systems.plot.weapon_modifier=0",
    "systems.plot.discovery=3",
    "systems.plot.monsters.adult={points=9, spe=1, con=2, bite=1, modifier=10}",
]
YES, NO = Answer("yes"), Answer("no")
UNMOVED = 3


def armed(effect, area="c2", **more):
    more |= {"holding": {"doc": "pistol"}, "effects": {"pistol": effect}}
    return position({"doc": "c1"}, f"adult {area}, egg fuel2", settings=PLOT, **more)


def cornered(points=20):
    settings = [*PLOT, f"systems.plot.sheets.doc.plot_points={points}"]
    return position({"doc": "c1", "cook": "galley"}, "adult c1", settings=settings)


def left(game, piece):
    return MODULE.presenter.gauge(game.view, piece).value


def test_a_hit_reveals_the_weapon_earns_points_and_leaves_a_lasting_wound():
    game = armed("kill4").orders([5, 2, 2, 3], doc=use(1))
    assert (game.known, left(game, "doc"), left(game, 1)) == ({"pistol": "kill4"}, 23, 9 - (5 + 4 - 3 - 2))
    game.skip_to("orders").orders([4, 2, 2, 3], doc=use(1))
    assert (left(game, "doc"), left(game, 1)) == (23, 2)


def test_a_miss_reveals_nothing_and_range_makes_one():
    game = armed("kill4", "c3").orders([5, 2, 2, 1], doc=use(1))
    assert [handful.faces for handful in game.view.question.dice] == [(5, 2, 2), (1,)]
    assert (game.play(NO).known, left(game, "doc")) == ({}, 20)


def test_rerolls_cost_a_point_each_up_to_the_ability():
    game = armed("kill4").orders([2, 2, 2, 1], doc=use(1)).play(YES, YES, YES, dice=[2, 3, 2])
    assert (game.view.question, left(game, "doc")) == (None, 17)


def test_nobody_is_asked_about_a_weapon_that_does_no_good():
    assert armed("grow", known=["pistol"]).orders([2, 2, 2, 1], doc=use(1)).view.question is None


def test_a_fumble_drops_the_weapon():
    game = armed("kill4").play(Orders({"doc": use(1)}), NO, dice=[1, 1, 1, 1])
    assert (game.holds("doc"), left(game, "doc")) == (None, 19)


@pytest.mark.parametrize(("gasp", "alive"), [(5, True), (1, False)])
def test_a_monster_buys_a_dodge_against_a_fatal_blow(gasp, alive):
    game = armed("kill9").orders([5, 2, 2, 2, gasp], doc=use(1))
    assert (1 in game.stages, game.told(e.PlotMonsterRerolled)[0].left) == (alive, 8)


@pytest.mark.parametrize(("con", "stunned"), [(5, set()), (4, {1})])
def test_stun_damage_calls_for_a_con_roll(con, stunned):
    game = armed("stun5").orders([4, 2, 2, 3, con, 1], doc=use(1))
    assert (game.stunned, left(game, 1)) == (stunned, 9)


def test_a_bite_wounds_and_the_new_defence_stands():
    game = cornered().skip_to("attacks").play(Attacks(), YES, NO, dice=[5, 4, 2, 1])
    assert left(game, "doc") == 20 - 1 - (5 + 10 - 1 - 1)


def test_the_last_point_lost_is_a_meal():
    game = cornered(5).skip_to("attacks").play(Attacks(), NO, dice=[5, 4, 2])
    assert (list(game.view.crew), game.stages) == (["cook"], {1: "adult", 2: "egg"})


@pytest.mark.parametrize(("run", "points"), [(5, 5), (2, 1)])
def test_a_runner_may_be_bitten_but_gets_away(run, points):
    game = cornered(5).play(Stand("reroll", 1, "no")).orders([4, run, 1], doc=Order(move="c2"))
    assert (game.area("doc"), left(game, "doc")) == ("c2", points)


def test_only_the_first_meeting_is_a_reaction_and_it_tells():
    assert left(cornered().orders([1, 4, 1]), "doc") == 16
    game = cornered().orders([1, 2, 2]).skip_to("orders").orders([3, 2, 2], doc=punch(1))
    assert game.told(e.PlotAttacked)[0].shot.roll.faces == (3, 2)


def test_the_forecasts_are_true():
    crew, more = {"doc": "c1", "sarge": "c1", "cook": "c1"}, {"holding": {"doc": "pistol", "cook": "torch"}}
    more |= {"effects": {"pistol": "kill5", "torch": "stun5"}, "known": ["pistol", "torch"]}
    settings = [*PLOT, "systems.plot.sheets.doc.plot_points=12"]
    game = position(crew, "adult c1, adult c1", settings=settings, **more).play(Stand("reroll", 1, "no"))
    orders, attacks, seen = (
        Orders({"doc": use(1), "sarge": punch(1), "cook": use(1)}),
        Attacks({1: "doc", 2: "doc"}),
        [],
    )
    volley, mauling = game.state, game.skip_to("attacks").state
    for seed in range(1500):
        after, eaten = WorkingState.begin(volley), WorkingState.begin(mauling)
        after.dice = eaten.dice = Dice.seeded(seed)
        machine.play(after, orders)
        machine.play(eaten, attacks)
        seen.append((1 not in after.monsters, 1 in after.monsters and after.monsters[1].stun, "doc" not in eaten.crew))
    expected = (
        *plan_odds(volley.view, orders).monsters[1][:2],
        {prey: its.kill for prey, its in plan_odds(mauling.view, attacks).crew.items()}["doc"],
    )
    assert [sum(column) / 1500 for column in zip(*seen, strict=True)] == pytest.approx(expected, abs=0.035)


def test_all_the_crew_have_sheets_and_a_stranger_gets_a_legal_one():
    level = levels.load("znutar", ["system=plot"]).level
    assert level.modules[0].sheets.keys() == level.crew.keys()
    assert [fair_sheet(stats).faults() for stats in level.crew.values()] == [[]] * 22


def test_an_illegal_sheet_stays_ashore():
    with pytest.raises(levels.InputError, match=r"sheets\.doc\.stats: they add up to 14"):
        levels.load("znutar", ["system=plot", "systems.plot.sheets.doc.stats.str=5"])


def test_a_question_survives_a_save(tmp_path):
    session = table({"doc": "c1"}, "adult c1", settings=PLOT, loaded=[2, 3, 5, UNMOVED])
    submit(session, Orders({"doc": punch(1)}))
    session.save(tmp_path / "game.json")
    resumed = Session.open(tmp_path / "game.json")
    assert submit(resumed, YES) == submit(session, YES)
    assert (state.points(resumed.view, "doc"), state.state_of(resumed.view).wounds) == (19, {1: 1})


def test_an_alien_of_ones_own_plays_by_mail(znutar):
    alien = znutar("character", "plot", "--seed", 3, "-o", "alien.toml", "--json").json
    start = znutar(
        "mail", "new", "game.json", "--level", "skirmish", "--sheet", "doc=alien.toml", "--seed", 1, "--json"
    )
    assert start.json["plot_points"]["crew"]["doc"] == alien["plot_points"]
    for text in ("", "reroll: always", ""):
        Path("orders.txt").write_text(text)
        assert znutar("mail", "turn", "game.json", "orders.txt", "--no-map").code == 0
    assert Session.open(Path("game.json")).view.standing_answer("reroll", 1) == "yes"


def test_random_play_keeps_the_invariants():
    assert check_random_play(["system=plot"], games=1, turns=4)[e.PlotBitten]


def self_play(level, bot, seed):
    state, _ = machine.start(level, seed)
    while (waiting := drafts.waiting(view := state.view)) and view.turn < 12:
        crew = view.awake_crew() if waiting.side == "crew" else []
        decision = ai.make(bot, waiting.side).complete(
            view, drafts.empty_draft(view), crew, Dice.seeded(view.decisions)
        )
        state, events = machine.step(state, decision)
        yield from ((event, state.view) for event in events)


def test_every_mechanic_occurs_in_self_play_and_has_words():
    level = levels.load("znutar", ["system=plot"]).level
    unseen = {kind for kind in Event.__subclasses__() if kind.__module__ == e.__name__}
    for event, view in (step for seed in range(30) for step in self_play(level, "heuristic", seed)):
        assert presenter_of(level).sentences[type(event)](event, level)
        assert all(throw.verdict for throw in MODULE.presenter.dice_results(event, view))
        if not (unseen := unseen - {type(event)}):
            break
    assert not unseen
    assert all(MODULE.presenter.sheet(view, piece) for piece in (*view.crew, *view.monsters))


@pytest.mark.parametrize("bot", ["easy", "random"])
def test_the_weaker_bots_play_legally(bot):
    level = levels.load("skirmish", ["system=plot"]).level
    assert any(isinstance(event, e.PlotBitten) for event, _ in self_play(level, bot, 0))


@pytest.mark.parametrize(("points", "choice"), [(20, "yes"), (5, "no")])
def test_the_bot_spends_on_a_miss_only_while_it_is_healthy(points, choice):
    view = cornered(points).orders([2, 3], doc=punch(1)).view
    assert ai.make("heuristic", "crew").complete(view, Answer(), ["doc"], Dice.seeded(0)) == Answer(choice)


def test_the_bot_finishes_off_the_wounded():
    turn = WorkingState.begin(position({"captain": "c1"}, "baby c1, baby c1", settings=PLOT).state)
    state.set_monster_points(turn, turn.monsters[2], 1)
    orders = ai.make("heuristic", "crew").complete(turn.copy(), Orders(), ["captain"], Dice.seeded(0))
    assert orders.orders["captain"] == punch(2)
