import pygame
import pytest

import ai
from game.pieces import Side
from znutar.session.results import level_key
from znutar.storage import files
from znutar.storage.files import made_ready
from znutar.window.play.scene import PlayScene
from znutar.window.screens.choices import OCCUPANTS, RULES, Choices
from znutar.window.screens.end import EndScene
from znutar.window.screens.rules import RulesScene


def own_level(text: str) -> None:
    made_ready(files.user_levels() / "mine.toml").write_text(text)


def pick_own_level(window) -> None:
    window.presses("New game", "level:back")


@pytest.mark.parametrize(("preset", "side"), [("Save the ship", Side.CREW), ("Be the monsters", Side.MONSTERS)])
def test_a_preset_gives_a_person_one_side(window, preset, side):
    window.presses("New game", preset, "Start")
    window.wait_for(lambda: window.scene.planner)
    seats = window.session.seats
    assert window.session.waiting.side is side
    assert seats.player(1).is_human != seats.monsters.is_human


def test_a_watched_game_runs_to_the_end_screen(window):
    own_level('extends = "znutar"\n[rules]\nmax_turns = 1')
    pick_own_level(window)
    window.presses("Watch", "Start")
    window.wait_for(lambda: isinstance(window.scene, EndScene))


def test_every_choice_reaches_the_game_and_is_remembered(window):
    window.presses("New game", *["Add a player"] * 6, "who:2", "name:1")
    assert "Add a player" not in window.scene.ui.controls
    window.type("Zoë <b>")
    window.press("name:7")
    window.type("W" * 99)
    window.presses("remove:3", "More options", *(rule.text for rule in RULES), "seed")
    window.type("42")
    window.press("Done")
    assert window.scene.hidden_choices == "4 rules changed, seed 42"
    window.press("Start")
    window.press("Begin")
    players, options = window.session.seats.players, window.session.view.level.options
    assert [seat.name for seat in players] == ["Zoë <b>", *(f"Player {n}" for n in range(2, 6)), "W" * 80]
    assert [seat.is_human for seat in players] == [True, False, True, True, True, True]
    assert options.free_movement
    assert not (options.monsters_must_exceed or options.eggs_grow_with_fragments or options.grow_weapon_lays_egg)
    assert window.session.seed_and_effects(early=True)[0] == 42
    assert Choices.load().session().seats == window.session.seats


@pytest.mark.parametrize(("key", "text", "why"), [("seed", "lucky", "whole number"), ("name:1", "player 2", "called")])
def test_a_bad_entry_is_refused_with_the_reason(window, key, text, why):
    window.presses("New game", "Add a player", *["More options"] * (key == "seed"), key)
    window.type(text)
    window.presses(*["Done"] * (key == "seed"), "Start")
    assert why in window.toast
    assert not isinstance(window.scene, PlayScene)


def test_a_faulty_level_shows_its_error_and_cannot_start(window):
    own_level('extends = "znutar"\n[rules]\nmax_turns = 0')
    pick_own_level(window)
    assert "max_turns" in window.scene.about[0].text
    window.press("Start")
    assert "faults" in window.toast


@pytest.mark.parametrize("text", ["{", '{"chairs": []}', '{"level": "gone", "gm": "os:abort", "system": "gone"}'])
def test_spoilt_or_stale_choices_give_way_to_the_defaults(text):
    Choices.path().write_text(text)
    assert Choices.load() == Choices()


def test_f1_quotes_the_level_in_play_and_closes_again(window):
    own_level('extends = "znutar"\n[monsters.adult]\ncon = 77')
    pick_own_level(window)
    window.press("Start")
    window.key(pygame.K_F1)
    assert isinstance(window.scene, RulesScene)
    assert any("Con 77" in figure.caption for chapter in window.scene.chapters for figure in chapter.figures)
    window.key(*[pygame.K_RIGHT] * 6)
    assert window.scene.page == 6
    window.key(pygame.K_F1)
    assert isinstance(window.scene, PlayScene)


@pytest.mark.parametrize("level", ["znutar", "classic"])
def test_options_that_are_changed_and_changed_back_leave_the_level_its_bests(level):
    plain = Choices(level=level).blueprint()
    choices = Choices(level=level, system=plain.system, rules={rule.key: rule.is_on(plain) for rule in RULES})
    assert level_key(choices.blueprint()) == level


def test_a_seed_serves_for_one_game_only():
    Choices(seed="42", gm="hard").save()
    assert Choices.load() == Choices(gm="hard")


@pytest.mark.parametrize("side", Side)
def test_a_seat_offers_a_human_and_three_difficulties(side):
    offered = OCCUPANTS
    assert [text.split()[0].strip(":") for text in offered.values()] == ["Human", "Easy", "Normal", "Hard"]
    assert set(offered) - {"human"} <= set(ai.names(side))


def test_a_first_game_is_on_easy_and_a_chosen_difficulty_is_kept():
    assert Choices.load().gm == "easy"
    (choices := Choices(gm="hard")).preset("human", "easy")
    assert choices.gm == "hard"


def test_a_remembered_bot_that_is_not_offered_becomes_easy():
    Choices(gm="random").save()
    assert OCCUPANTS[Choices.load().gm] == "Easy AI"


def test_a_fixed_position_counts_only_the_crew_who_are_in_it(window, written):
    own_level('extends = "znutar"\n[position]\ncrew = { captain = "c1", doc = "c1" }')
    pick_own_level(window)
    assert window.scene.about[0].detail.startswith("2 crew")
    window.key(pygame.K_F1)
    assert "2 crew" in written
