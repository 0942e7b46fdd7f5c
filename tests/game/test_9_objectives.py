import pytest

from game.decisions import Concede, Order, SelfDestruct
from game.engine.events import FenceSpent
from game.pieces import Side
from game.rules.medals import medals_earned
from tests.support.scripted import Game, blueprint, position, punch, use
from userinput.errors import InputError
from znutar.text.goal import goal_lines, uses_lines


def test_surviving_wins_as_that_crew_turn_ends_even_at_the_turn_limit():
    game = position({"captain": "c1"}, "egg fuel2", settings=["objective.survive=2", "rules.max_turns=2"])
    assert game.orders().monsters_turn().view.result is None
    assert game.orders().view.ending == "survived"


def test_a_hold_must_be_unbroken():
    game = position({"captain": "c1"}, "egg fuel2", settings=['objective.hold={area="c1",turns=2}'])
    assert "(1 so far)" in goal_lines(game.orders().view, Side.CREW)[0]
    game.monsters_turn().orders(captain=Order(move="c2"))
    assert game.monsters_turn().orders(captain=Order(move="c1")).view.result is None
    assert game.monsters_turn().orders().view.ending == "held"


def test_an_egg_or_a_gassed_keeper_spoils_a_hold():
    hold = ['objective.hold={area="c1",turns=1}']
    assert position({"captain": "c1"}, "egg c1", settings=hold).orders().view.result is None
    game = position({"captain": "c1"}, "egg fuel2", holding={"captain": "gas"}, settings=hold)
    assert game.orders([6] * 5, captain=use("c1")).view.result is None


def test_everyone_named_must_reach_the_area_and_the_last_turn_is_in_time():
    goal = ['objective={deadline=1,reach={crew=["doc","cook"],area="c2"}}']
    walk, crew = Order(move="c2"), {"doc": "c1", "cook": "c3"}
    assert position(crew, "egg fuel2", settings=goal).orders(doc=walk).view.ending == "out_of_time"
    assert position(crew, "egg fuel2", settings=goal).orders(doc=walk, cook=walk).view.ending == "reached"


def test_a_wards_death_beats_the_last_kill():
    crew, ward = {"captain": "damage", "doc": "c3"}, ["objective.protect=doc"]
    game = position(crew, "egg c3", holding={"captain": "fuel"}, effects={"fuel": "kill1"}, settings=ward)
    assert game.orders([6] * 6, captain=use("c3")).view.ending == "protected_died"
    assert not game.view.monsters


def test_the_self_destruct_kills_a_ward():
    game = position({"captain": "bridge1"}, "egg fuel2", settings=["objective.protect=captain"])
    assert game.orders(captain=Order(action=SelfDestruct())).view.result == "monsters"


def test_monsters_arrive_in_order_before_growth_as_far_as_the_supply_goes():
    due = '[{stage="baby",area="lab"},{stage="baby",area="mess"},{stage="adult",area="pool",stunned=true}]'
    settings = ["monsters.baby.supply=1", f"reinforcements=[{{turn=2,monsters={due}}}]"]
    game = position({"captain": "c1"}, "egg c1", settings=settings)
    assert goal_lines(game.view, Side.CREW)[1].startswith("Turn 2 brings 1 Baby to Science Lab, ")
    game.orders([6] * 3, captain=punch(1))
    assert (game.view.phase, game.stages, game.area(2), game.stunned) == ("growth", {2: "baby", 3: "adult"}, "lab", {3})
    assert not game.monsters_turn().stunned


def test_the_crew_win_if_the_last_arrivals_find_no_counter():
    settings = ["monsters.baby.supply=0", 'reinforcements=[{turn=2,monsters=[{stage="baby",area="lab"}]}]']
    game = position({"captain": "c1"}, "egg c1", settings=settings).orders([6] * 3, captain=punch(1))
    assert (game.view.result, game.view.turn) == ("crew", 2)


def test_crew_to_come_are_dealt_and_keep_their_side_alive():
    settings = ['reinforcements=[{turn=2,crew={sarge="pool"}}]']
    game = position({"doc": "c1"}, "adult c1", first="monsters", settings=settings, players=2)
    assert sorted(game.view.owners.values()) == [1, 2]
    assert game.view.absence("sarge") == "Sarge has not arrived yet"
    assert (game.monsters_turn([6] * 4).view.crew, game.view.result) == ({}, None)
    assert game.orders().area("sarge") == "pool"


def test_crew_to_come_do_not_deploy():
    game = Game(blueprint(['reinforcements=[{turn=2,crew={sarge="pool"}}]']))
    assert "sarge" in game.view.owners.keys() - game.view.crew.keys()


def test_uses_go_with_the_piece_whoever_holds_it():
    crew, settings = {"captain": "c1", "doc": "c1"}, ["weapons.knife.uses=2"]
    game = position(crew, "egg c1", holding={"captain": "knife"}, effects={"knife": "none"}, settings=settings)
    game.orders(captain=use(1)).monsters_turn()
    assert sorted(line[-11:] for line in uses_lines(game.view)) == [" 1 use left", "2 uses left", "2 uses left"]
    game.orders(captain=Order(drop=True), doc=use(1, grab="knife"))
    assert (game.holds("doc"), game.floor("c1"), len(game.view.spent)) == (None, [], 1)


@pytest.mark.parametrize("system", ["standard", "stress", "plot", "rogue"])
def test_a_fence_burns_out_only_by_striking(system):
    more = {"fences": ["lab", "mess"], "effects": {"fence": "none"}, "first": "monsters"}
    game = position({"captain": "c1"}, "egg lab", settings=["weapons.fence.uses=1", f"system={system}"], **more)
    assert game.monsters_turn(None).told(FenceSpent) == [FenceSpent("fence", "lab")]
    assert game.view.fenced() == {"mess"}


@pytest.mark.parametrize(
    ("condition", "earned"),
    [
        ("by_turn=1,most_losses=0,alive=['doc'],kills=1,most_left=1,most_seen=2,tested=0,untried=['gas']", True),
        ("kills_by={captain=1}", True),
        *((it, False) for it in ("kills=2", "kills_by={doc=1}", "most_left=0", "most_seen=1", "tested=1")),
    ],
)
def test_a_medal_needs_a_win_and_all_its_conditions(condition, earned):
    medals = ",".join([f"{{text='Well done',{condition}}}"] * 3)
    settings = ["objective.survive=1", f"mission={{number=1,briefing='Go.',medals=[{medals}]}}"]
    start = {"captain": "c1", "doc": "c1"}, "egg c1, egg lab"
    assert medals_earned(position(*start, settings=settings).play(Concede(Side.MONSTERS)).view) == (False,) * 3
    game = position(*start, settings=settings).orders([6] * 3, captain=punch(1))
    assert medals_earned(game.view) == (earned,) * 3


@pytest.mark.parametrize(
    ("setting", "fault"),
    [
        ("objective.protect=cook", "never comes aboard"),
        ("objective.survive=0", "at least 1"),
        ("objective.survve=2", "survive"),
        ('objective.reach={crew=[],area="c1"}', "at least 1"),
        ('objective.hold={area="brige1",turns=1}', "bridge1"),
        ("reinforcements=[{turn=2}]", "who arrive"),
        ('reinforcements=[{turn=2,crew={doc="c1"}}]', "already in position.crew"),
        ("weapons.gas.uses=0", "at least 1"),
    ],
)
def test_a_faulty_level_is_refused(setting, fault):
    with pytest.raises(InputError, match=fault):
        position({"doc": "c1"}, "egg lab", settings=[setting])
