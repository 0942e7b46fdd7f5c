import pytest

from game.decisions import Growth
from game.engine import events
from game.pieces import Stage
from tests.support.scripted import blueprint
from tests.support.table import posted, refusal, submit, table
from znutar.session import Session
from znutar.storage.seats import Seats


def two_victims(monsters="adult c2, adult c2, baby c3, egg lab, adult c5 stunned", **more):
    return table({"doc": "c1", "captain": "c1", "sarge": "engine"}, monsters, first="monsters", **more)


def mauled(happened):
    return {e.crew: [monster.number for monster in e.attackers] for e in happened if isinstance(e, events.Mauled)}


def test_the_gm_writes_his_whole_turn_and_names_monsters_as_they_stand_before_growth():
    session = two_victims(loaded=[6] * 12)
    orders = "grow babies\nBaby 3: move Spine 1, attack Doc, eat\nAdult 1: attack Doc\nAdult 2: attack Captain"
    assert mauled(posted(session, orders).play()) == {"doc": [3, 1], "captain": [2]}
    assert session.waiting.side == "crew"


def test_without_a_grow_line_a_growth_is_chosen_that_lets_the_orders_stand():
    session = two_victims()
    assert 3 in mauled(posted(session, "Baby 3: attack Captain").play())["captain"]
    assert session.history[-1].decisions[0] == Growth(Stage.BABY)


def test_eat_alone_eats_whomever_the_monster_attacks():
    happened = posted(two_victims(loaded=[6] * 12), "grow eggs\nAdult 2: eat").play()
    assert any(pack[0] == 2 for pack in mauled(happened).values())


def test_an_attack_that_the_fence_overtakes_is_dropped():
    session = two_victims(fences=["c1"], effects={"fence": "kill20"})
    assert mauled(posted(session, "grow eggs\nAdult 1: attack Doc, eat").play()) == {}


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ("Adult 1: attack Doc, eat\nAdult 2: attack Doc, eat", "line 2: monster 1 already eats Doc"),
        ("Adult 1: move c1\nAdult 1: attack Doc", "already has an order"),
        ("Adult 5: move c4", "Adult 5 is stunned"),
        ("Adult 1: move c3", "closing on the nearest crew"),
        ("Adult 1: attack Sarge", "closing on the nearest crew"),
        ("grow eggs\nBaby 3: move c2, attack Doc", "is not in Spine 1 with Doc"),
        ("grow adults\nEgg 4: eat", "can attack nobody"),
        ("grow babies\nAdult 3: move c1", "that monster is Baby 3"),
        ("grow babies\ngrow adults", "only one level grows"),
        ("grow babys", "the nearest is 'baby'"),
        ("Doc: move c2", "'doc' is no monster"),
        ("player: Player 1", "the turn of the monsters"),
    ],
)
def test_a_faulty_line_is_refused_with_its_cause(orders, cause):
    assert cause in refusal(two_victims(), orders)


def test_a_level_with_no_awake_monster_cannot_be_named():
    assert "no adults are awake" in refusal(two_victims("egg lab, adult c2 stunned"), "grow adults")


def test_a_turn_stopped_after_growth_goes_on_by_letter():
    session = two_victims()
    submit(session, Growth(Stage.BABY))
    assert "already been played" in refusal(session, "grow eggs")
    assert 3 in mauled(posted(session, "Adult 3: attack Captain").play())["captain"]


def test_written_placements_are_kept_and_the_rest_are_filled_in():
    session = Session.new(blueprint(["outbreak.origins=['cargo']"]), Seats.of(monsters="human"), 1)
    assert "crew may start in Galley" in refusal(session, "place adult Galley")
    assert "one to an area" in refusal(session, "place adult cargo\nplace egg cargo")
    posted(session, "place adult Cargo Hold\nplace an egg in Spine 3").play()
    placed = {monster.area: monster.stage for monster in session.view.monsters.values()}
    assert (placed["cargo"], placed["c3"], len(placed)) == ("adult", "egg", sum(session.view.infestation.mix.values()))
