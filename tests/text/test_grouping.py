"""The log tells like events in one line."""

import levels
from game.engine import events as e
from game.modules.plot.events import PlotMet, PlotReacted
from game.pieces import ADULT, BABY, EGG, Monster
from game.tabletop.plot.reactions import Reaction
from znutar.modules import presenter_of


def story(*events):
    return [line for _, line in presenter_of(levels.load().level).story(events)]


def to(area, crew):
    return e.CrewMoved(crew, ("c1", area))


def test_moves_to_one_area_share_a_line_though_others_come_between():
    assert story(to("galley", "cook"), to("c2", "tech"), to("galley", "doc"), to("galley", "sarge")) == [
        "Cook, Doc and Sarge move to Galley.",
        "Tech moves from Spine 1 to Spine 2.",
    ]


def test_many_monsters_are_counted():
    moves = [e.MonsterMoved(Monster(number, BABY, "c1"), ("c1", "c2")) for number in range(1, 5)]
    assert story(*moves) == ["4 Babies move to Spine 2."]
    assert story(*moves[:2]) == ["Baby 1 and Baby 2 move to Spine 2."]


def test_a_supply_of_none_is_not_told_as_one_that_has_run_out():
    stunted = [e.Stunted(Monster(number, ADULT, "galley"), EGG) for number in (1, 2)]
    eggless = presenter_of(levels.load("lights_out").level)
    assert [line for events in (stunted[:1], stunted) for _, line in eggless.story(events)] == [
        "Adult 1 stays as it is: there are no Eggs in this game.",
        "Adult 1 and Adult 2 stay as they are: there are no Eggs in this game.",
    ]
    assert story(*stunted) == ["Adult 1 and Adult 2 stay as they are: no Egg counter is free."]


def test_no_line_reaches_across_another_event():
    assert len(story(to("galley", "cook"), e.Lapsed("tech"), to("galley", "doc"))) == 3


def test_the_outbreak_and_the_deployment():
    hatched = [Monster(1, EGG, "c1"), Monster(2, ADULT, "c2"), Monster(3, EGG, "c3")]
    placed = [e.Deployed("cook", "galley"), e.Deployed("tech", "c4"), e.Deployed("doc", "galley")]
    assert story(*map(e.Appeared, hatched), *placed) == [
        "Egg 1 and Egg 3 appear in Spine 1 and Spine 3.",
        "Adult 2 appears in Spine 2.",
        "Cook and Doc start in Galley.",
        "Tech starts in Spine 4.",
    ]


def test_those_whom_a_monster_leaves_cold_share_a_line():
    doc, cook, sarge = (
        PlotMet(crew, ADULT, Reaction((face,))) for face, crew in enumerate(("doc", "cook", "sarge"), 2)
    )
    events = doc, PlotReacted("tech", ADULT, Reaction((1, 2, 3)), 5), cook, PlotMet("doc", EGG, Reaction((5,))), sarge
    lines = [line for _, line in presenter_of(levels.load("znutar", ["system=plot"]).level).story(events)]
    assert lines[0] == "Doc, Cook and Sarge meet an Adult, and are unmoved (rolled 2, 3, 4)."
    assert lines[1].startswith("Tech finds Adults") and lines[2:] == ["Doc meets an Egg, and is unmoved (rolled 5)."]


def test_a_monster_that_lays_twice_is_named_once():
    adult = Monster(7, ADULT, "galley")
    assert story(e.Laid(adult, 9), e.Laid(adult, 10)) == ["Adult 7 lays 2 Eggs in Galley."]
