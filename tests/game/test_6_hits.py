import pytest

from game.decisions import Order
from game.engine.events import CrewRolledFor, Mixed, MonsterRolledFor, Revealed, Stunted
from tests.support.scripted import position, punch, use

SHOOTERS = ("captain", "sarge", "cook", "marine1")
WEAPONS = ("pistol", "knife", "acid", "zgwortz")
ONLY_SHRINKS = ["effects={fragments=0, grow=0, stun5=0, none=0, kill5=0, kill4=0, kill3=0, shrink=12}"]


def volley(monsters, *effects, dice=(), settings=()):
    """One known weapon for each of `effects` hits monster 1, which is in c2. Like effects are like weapons."""
    kinds = dict(zip(dict.fromkeys(effects), WEAPONS, strict=False))
    holding = {crew: kinds[effect] for crew, effect in zip(SHOOTERS, effects, strict=False)}
    fixed = {kind: effect for effect, kind in kinds.items()}
    game = position(
        dict.fromkeys(holding, "c1"), monsters, holding=holding, effects=fixed, known=list(fixed), settings=settings
    )
    return game.orders(dice, **dict.fromkeys(holding, use(1)))


def trial(monsters, holding, **more):
    """The pistol and the beamer truly do nothing, and a mixture always shrinks."""
    effects = {"pistol": "none", "beamer": "none"}
    return position(
        dict.fromkeys(SHOOTERS, "c1"),
        monsters,
        holding=dict(zip(SHOOTERS, holding, strict=False)),
        effects=effects,
        settings=ONLY_SHRINKS,
        **more,
    )


# 6.1 and 6.2 Untried weapons


def test_a_lone_untried_weapon_has_its_true_effect_and_is_revealed():
    game = trial("adult c2", ["knife"]).orders(captain=use(1))
    assert (game.stages, game.known) == ({1: "baby"}, {"knife": "shrink"})


def test_two_untried_weapons_in_one_area_reveal_nothing():
    game = trial("adult c2, adult c2", ["pistol", "beamer"]).orders(captain=use(1), sarge=use("c2"))
    assert (game.stages, game.known, len(game.told(Mixed))) == ({1: "egg", 2: "baby"}, {}, 1)


def test_untried_weapons_mix_even_on_different_monsters_of_one_area():
    game = trial("adult c2, adult c2", ["pistol", "knife"]).orders(captain=use(1), sarge=use(2))
    assert (game.stages, game.known) == ({1: "baby", 2: "baby"}, {})


def test_a_mixture_leaves_the_true_effects_as_they_were():
    game = trial("adult c2", ["pistol", "beamer"]).orders(captain=use(1), sarge=use(1))
    assert game.monsters_turn().orders(captain=use(1)).known == {"pistol": "none"}


def test_a_mixture_draws_from_a_full_cup_revealed_chits_included():
    drawn = set()
    for seed in range(40):
        game = position(
            {"doc": "c1", "cook": "c1"},
            "adult c2",
            holding={"doc": "pistol", "cook": "knife"},
            effects={"torch": "kill1"},
            known=["torch"],
            settings=["effects.kill1=1"],
            seed=seed,
        )
        drawn |= {str(event.effect) for event in game.orders(None, doc=use(1), cook=use(1)).told(Mixed)}
    assert "kill1" in drawn
    assert len(drawn) > 4


def test_untried_weapons_in_different_areas_are_both_revealed():
    game = trial("adult c2, adult c3", ["pistol", "beamer"]).orders(captain=use(1), sarge=use(2))
    assert game.known == {"pistol": "none", "beamer": "none"}


def test_two_of_the_same_kind_are_one_kind():
    game = trial("adult c2", ["pistol", "pistol"]).orders(captain=use(1), sarge=use(1))
    assert (game.stages, len(game.told(Revealed))) == ({1: "adult"}, 1)


def test_a_known_weapon_and_bare_hands_do_not_spoil_a_trial():
    game = trial("adult c1", ["pistol", "beamer"], known=["beamer"])
    assert "pistol" in game.orders([1], captain=use(1), sarge=use(1), cook=punch(1)).known


def test_a_known_weapon_keeps_its_effect_in_a_mixture():
    game = trial("adult c2", ["pistol", "knife", "beamer"], known=["beamer"])
    assert game.orders(captain=use(1), sarge=use(1), cook=use(1)).stages == {1: "egg"}


@pytest.mark.parametrize(("alone", "mixed"), [(1, 2), (2, 1)])
def test_a_weapon_revealed_in_one_area_is_still_untried_in_another_that_step(alone, mixed):
    game = trial("adult c2, adult c3", ["pistol", "pistol", "beamer"])
    game.orders(captain=use(alone), sarge=use(mixed), cook=use(mixed))
    assert (game.stages, game.known) == ({alone: "adult", mixed: "egg"}, {"pistol": "none"})


def test_a_section_weapon_is_judged_area_by_area():
    game = trial("adult c1, adult c3", ["pistol", "gas"])
    game.orders(None, captain=use(1), sarge=use("c2"))
    assert (game.stages, game.known) == ({1: "egg", 2: "baby"}, {"gas": "shrink"})


def test_a_weapon_that_hits_no_monster_reveals_nothing():
    assert trial("adult c2", ["beamer"]).orders(captain=use("c3")).known == {}


# 6.3 The effects, in order


@pytest.mark.parametrize(
    ("stage", "effects", "after"),
    [
        ("egg", ["none"], ["egg"]),
        ("egg", ["grow", "grow"], ["adult"]),
        ("baby", ["grow", "grow"], ["adult", "egg"]),
        ("adult", ["shrink", "shrink"], ["egg"]),
        ("egg", ["shrink", "grow"], ["egg"]),
        ("adult", ["shrink", "grow"], ["baby", "egg"]),
    ],
)
def test_grow_comes_before_shrink_and_each_works_once_per_weapon(stage, effects, after):
    assert list(volley(f"{stage} c2", *effects).stages.values()) == after


def test_by_option_a_grow_weapon_does_nothing_to_an_adult():
    game = volley("baby c2", "grow", "grow", settings=["rules.grow_weapon_lays_egg=false"])
    assert game.stages == {1: "adult"}
    assert game.monsters_turn(None, grow="adult").stages[2] == "egg"


def test_an_egg_laid_by_a_grow_weapon_is_untouched_by_the_rest_of_the_step():
    effects = {"pistol": "grow", "beamer": "kill3"}
    holding = {"doc": "pistol", "cook": "beamer"}
    game = position(dict.fromkeys(holding, "c1"), "adult c2", holding=holding, effects=effects, known=list(effects))
    assert game.orders([6] * 3, doc=use(1), cook=use("c2")).stages == {2: "egg"}


@pytest.mark.parametrize(("dice", "dies"), [([6, 6, 4], True), ([6, 6, 3], False)])
def test_kill_dice_need_only_reach_con(dice, dies):
    assert (volley("adult c2", "kill3", dice=dice).stages == {}) == dies


@pytest.mark.parametrize(("effect", "con"), [("grow", 16), ("shrink", 5)])
def test_kill_dice_are_rolled_against_its_present_con(effect, con):
    assert volley("baby c2", "kill3", effect, dice=[1] * 3).told(MonsterRolledFor)[0].need == con


def test_kill_dice_add_up_bare_hands_included():
    game = position({"doc": "c1", "sarge": "c1"}, "adult c1", holding={"doc": "knife"}, effects={"knife": "kill5"})
    assert game.orders([2] * 8, doc=use(1), sarge=punch(1)).stages == {}


def test_each_monster_gets_its_own_roll_lowest_number_first():
    game = position({"doc": "c2"}, "egg c3, egg c1, egg c3", holding={"doc": "beamer"}, effects={"beamer": "kill1"})
    assert list(game.orders([5, 4], doc=use("c3")).stages) == [2, 3]


def test_monsters_are_rolled_for_by_number_whoever_attacks_them():
    game = position({"cook": "c1", "doc": "c1"}, "egg c1, egg c1")
    assert list(game.orders([5, 4], cook=punch(2), doc=punch(1)).stages) == [2]


def test_a_survivor_is_replaced_by_a_die_of_new_awake_fragments_per_weapon():
    game = volley("adult c2 stunned", "fragments", "fragments", "kill1", dice=[6, 1, 2])
    assert (game.stages, game.stunned, game.area(4)) == (dict.fromkeys([2, 3, 4], "fragment"), set(), "c2")
    assert game.view.kills == ()


def test_a_dead_monster_is_neither_burst_nor_stunned():
    assert volley("egg c2", "fragments", "stun5", "kill1", dice=[5]).stages == {}


def test_fragments_go_only_as_far_as_the_supply():
    game = volley("adult c2, fragment lab", "fragments", dice=[6], settings=["monsters.fragment.supply=3"])
    assert list(game.stages) == [2, 3, 4]


def test_with_no_fragment_counter_free_a_monster_stays_as_it_is():
    game = volley("adult c2, fragment lab", "fragments", settings=["monsters.fragment.supply=1"])
    assert (game.stages, len(game.told(Stunted))) == ({1: "adult", 2: "fragment"}, 1)


def test_a_fragments_own_counter_counts_as_free():
    game = volley("fragment c2", "fragments", dice=[6], settings=["monsters.fragment.supply=1"])
    assert game.stages == {2: "fragment"}


@pytest.mark.parametrize(("dice", "stunned"), [([4, 4, 4, 4], {1}), ([4, 4, 4, 3], set())])
def test_stun_dice_add_up_and_need_only_reach_con(dice, stunned):
    assert volley("adult c2", "stun2", "stun2", dice=dice).stunned == stunned


def test_kill_dice_and_stun_dice_do_not_add_up():
    game = volley("baby c2", "stun2", "kill2", dice=[6, 5, 6, 5])
    assert (game.stages, game.stunned) == ({1: "baby"}, set())


def test_each_fragment_of_a_burst_monster_is_rolled_for_to_stun():
    assert volley("adult c2", "stun2", "fragments", dice=[3, 4, 4, 4, 3, 6, 6]).stunned == {2, 4}


# 6.4 Fuel and gas


def thrown(crew, monsters="egg lab", **holding):
    return position(crew, monsters, holding=holding, effects={"fuel": "none", "gas": "none", "pistol": "shrink"})


def test_fuel_hits_all_crew_in_the_section_the_thrower_too_and_must_reach_con():
    game = thrown({"doc": "c1", "medic": "c3", "tech": "c4"}, doc="fuel")
    game.orders([2, 2, 2, 2, 2, 2, 2, 2, 2, 3], doc=use("c2"))
    assert (list(game.view.crew), game.known) == (["doc", "tech"], {})


def test_fuel_thrown_through_a_hatch_spares_the_thrower():
    assert thrown({"doc": "sensor1"}, doc="fuel").orders(doc=use("c1")).told(CrewRolledFor) == []


def test_fuel_hits_the_crew_where_they_end_their_moves():
    game = thrown({"doc": "sensor1", "medic": "c3", "tech": "c4"}, "egg c2", doc="fuel")
    game.orders([6] * 5, doc=use("c1"), medic=Order(move="c4"), tech=Order(move="c3"))
    assert list(game.view.crew) == ["doc", "medic"]


def test_two_cans_of_fuel_add_up_and_can_kill_the_robot():
    game = thrown({"robot": "c1", "doc": "sensor1", "tech": "sensor1"}, doc="fuel", tech="fuel")
    assert "robot" not in game.orders([5] * 10, doc=use("c1"), tech=use("c1")).view.crew


def test_gas_stuns_the_crew_but_not_the_robot():
    assert thrown({"robot": "c1", "doc": "c1"}, doc="gas").orders([2, 2, 2, 2, 3], doc=use("c1")).stunned == {"doc"}


@pytest.mark.parametrize("weapon", ["fuel", "gas"])
def test_crew_who_are_killed_or_stunned_still_deliver_their_attack(weapon):
    game = thrown({"captain": "sensor1", "doc": "c1"}, "adult q_fore", captain=weapon, doc="pistol")
    assert game.orders([6] * 5, captain=use("c1"), doc=use(1)).stages == {1: "baby"}


def test_the_dead_leave_their_weapons_but_one_just_used_is_restocked_or_landed_first():
    game = position(
        dict.fromkeys(["doc", "medic", "tech"], "c1"),
        "adult c3",
        holding={"doc": "fuel", "medic": "knife", "tech": "torch"},
        effects={"fuel": "none", "knife": "none"},
        known=["fuel"],
    )
    game.orders([6] * 15, doc=use("c1"), medic=use(1))
    assert (game.floor("c1"), game.floor("c3")) == (["torch"], ["knife"])
    assert game.floor("fuel1") + game.floor("fuel2") == ["fuel"] * 3
