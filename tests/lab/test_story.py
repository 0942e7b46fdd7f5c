"""The story and the crowns, from made-up chances and events, so that nothing here rests on the value network."""

import pytest
from msgspec.structs import replace

from ai.value import Chances
from game.engine import events
from game.model.endings import Result
from game.pieces import Monster, Side, Stage
from znutar.lab.crowns import Crowns
from znutar.lab.games import play_game
from znutar.lab.story import HANDS, story_of
from znutar.lab.study import SetupOptions


@pytest.mark.parametrize(
    ("crew", "result", "expected"),
    [
        ([0.95, 0.97, 1], Result.CREW, (0, 0, False)),
        ([0.6, 0.95, 0.2, 0.92, 1], Result.CREW, (3, 2, True)),
        ([0.6, 0.48, 0.52, 0.47, 1], Result.CREW, (4, 0, False)),
        ([0.8, 0.3, 0.05, 0], Result.MONSTERS, (2, 1, True)),
    ],
)
def test_the_decided_turn_the_changes_of_lead_and_the_comeback(crew, result, expected):
    story = story_of({turn: Chances(chance, 1 - chance) for turn, chance in enumerate(crew)}, [], result)
    assert (story.decided_turn, story.lead_changes, story.comeback) == expected


def test_a_likely_draw_is_no_lead_for_the_monsters_and_a_drawn_game_is_never_decided():
    story = story_of({0: Chances(0.7, 0.2), 1: Chances(0.3, 0.1), 2: Chances(0, 0)}, [], Result.DRAW)
    assert (story.decided_turn, story.lead_changes, story.comeback) == (None, 0, False)


def test_kills_go_to_the_weapons_that_made_them_and_early_deaths_end_with_the_first_orders():
    adult, egg = Monster(1, Stage.ADULT, "lab"), Monster(2, Stage.EGG, "hold")
    happened = [
        events.CrewDied("cook", "lab"),
        events.HalfBegan(1, Side.CREW),
        events.Fired("doc", "pistol", "lab", "lab", adult),
        events.Fired("tech", "pistol", "lab", "lab", adult),
        events.Punched("sarge", adult),
        events.MonsterDied(adult, ("doc", "tech", "sarge")),
        events.HalfBegan(2, Side.MONSTERS),
        events.FenceStruck("fence", "hold"),
        events.MonsterDied(egg, ("doc",)),
        events.CrewDied("doc", "lab"),
    ]
    story = story_of({2: Chances(1, 0)}, happened, Result.CREW)
    assert (story.early_deaths, story.uses) == (1, {"pistol": 2, HANDS: 1, "fence": 1})
    assert story.kills == {"pistol": {Stage.ADULT: 1}, HANDS: {Stage.ADULT: 1}, "fence": {Stage.EGG: 1}}


@pytest.mark.parametrize("system", ["standard", "stress", "plot", "rogue"])
def test_a_real_games_curve_has_a_point_for_each_turn_and_telling_it_changes_nothing(system):
    setup = SetupOptions("skirmish", (f"system={system}",), seed=3).setup()
    record = play_game(setup._replace(with_story=True), 0)
    assert len(record.story.curve) == min(record.turns, 20) + 1
    assert replace(record, story=None) == play_game(setup, 0)


def test_a_tie_splits_the_crown_and_a_lost_game_has_none():
    setup = SetupOptions().setup()
    crowns, game = Crowns(setup.blueprint.level, 3), play_game(setup, 0)
    for crowned, doc in (((1,), 1), ((1, 2), 2), ((), 3)):
        crowns.add(replace(game, crowned=crowned, owners={"doc": doc, "cook": 3}))
    found = crowns.json()
    assert (found["games"], found["ties"]) == (2, 0.5)
    assert (found["by_seat"], found["by_crew"]) == ({"1": 0.75, "2": 0.25, "3": 0}, {"doc": 0.75, "cook": 0})
