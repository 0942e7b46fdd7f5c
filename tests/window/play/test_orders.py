import pygame
import pytest

import levels
from game.chance import chance_to_reach
from game.decisions import Order, Orders, Punch, SelfDestruct, Use
from tests.support.scripted import fixed
from znutar.session import Session
from znutar.storage import files


@pytest.fixture
def brawl(game):
    return game.start(fixed({"captain": "bridge1", "sarge": "c1", "doc": "c1"}, "adult c2, egg pool"))


def orders(game):
    return game.session.draft.orders


def test_two_clicks_move_and_attack_and_the_target_shows_its_odds(brawl):
    brawl.click_piece("crew", "sarge")
    assert ("monster", 1) in brawl.scene.marks.targets
    assert ("monster", 2) not in brawl.scene.marks.targets
    brawl.click_piece("monster", 1)
    assert orders(brawl) == {"sarge": Order(move="c2", action=Punch(1))}
    assert brawl.scene.marks.odds["monster", 1].kill == pytest.approx(chance_to_reach(3, 16))


def test_a_grabbed_weapon_is_the_one_that_attacks(brawl):
    brawl.click_piece("crew", "captain")
    brawl.option("Grab Stun Pistol")
    brawl.click_piece("monster", 1)
    assert (orders(brawl)["captain"].grab, orders(brawl)["captain"].action) == ("pistol", Use(1))


def test_a_weapon_known_to_be_harmful_is_not_used_by_default(game):
    known = {"holding": {"sarge": "pistol"}, "effects": {"pistol": "grow"}, "known": ["pistol"]}
    game.start(fixed({"sarge": "c1"}, "adult c2", **known))
    game.click_piece("crew", "sarge")
    game.click_piece("monster", 1)
    assert orders(game)["sarge"].action == Punch(1)


def test_a_refused_click_says_why_and_changes_nothing(brawl):
    brawl.click_piece("crew", "sarge")
    brawl.click_piece("monster", 2)
    assert "Egg 2 is out of reach" in brawl.toast
    assert orders(brawl) == {}


def test_undo_and_redo_walk_through_every_change(brawl):
    brawl.click_piece("crew", "sarge")
    brawl.click_area("c2")
    brawl.click_piece("monster", 1)
    brawl.key("z")
    assert orders(brawl) == {"sarge": Order(move="c2")}
    brawl.key("z", "z")
    assert (orders(brawl), brawl.toast) == ({}, "Nothing to undo")
    brawl.key("y", "y")
    assert orders(brawl)["sarge"].action == Punch(1)


def test_a_group_attacks_as_one(brawl):
    brawl.click_piece("crew", "sarge")
    brawl.press("Group")
    brawl.click_piece("monster", 1)
    assert orders(brawl) == dict.fromkeys(("sarge", "doc"), Order(move="c2", action=Punch(1)))


def test_a_long_walk_goes_on_next_turn(game):
    game.start(fixed({"sarge": "bridge1"}, "egg captain_cabin stunned"))
    distance = game.session.view.level.ship.distance["pool"]
    game.click_piece("crew", "sarge")
    game.click_area("pool")
    game.press("finish")
    game.settle()
    here = game.session.view.crew["sarge"].area
    assert distance[orders(game)["sarge"].move] < distance[here] == distance["bridge1"] - 3


def test_the_keyboard_points_at_an_area_and_moves_there(game):
    position = ['position.first="crew"', 'position.crew={sarge="c1"}', 'position.monsters=[{stage="adult",area="c2"}]']
    brawl = game.start(levels.load(settings=position))
    brawl.key("n", pygame.K_RIGHT, pygame.K_RETURN)
    assert orders(brawl) == {"sarge": Order(move="c2")}
    brawl.key("1")
    assert orders(brawl)["sarge"].action == Punch(1)
    brawl.key(pygame.K_DELETE)
    assert orders(brawl) == {}


def test_the_self_destruct_is_asked_about_before_it_is_played(brawl):
    brawl.click_piece("crew", "captain")
    brawl.option("Self-destruct")
    brawl.press("finish")
    assert "self-destruct" in brawl.app.scene.rows[0].text
    brawl.press("Change orders")
    assert brawl.session.draft == Orders({"captain": Order(action=SelfDestruct())})
    brawl.press("finish")
    brawl.press("Go ahead")
    brawl.settle()
    assert brawl.app.scene.headline == "Nobody wins"


def test_quitting_saves_the_draft(brawl):
    brawl.click_piece("crew", "sarge")
    brawl.click_area("c2")
    brawl.post(pygame.QUIT)
    brawl.frame()
    assert Session.open(brawl.scene.controller.path).draft == Orders({"sarge": Order(move="c2")})


def test_a_failed_autosave_is_shown_and_play_goes_on(brawl, tmp_path):
    brawl.open(brawl.session, tmp_path / "gone" / "game.json")
    brawl.key("e", pygame.K_RETURN)
    assert "not saved" in brawl.toast
    assert brawl.session.view.turn == 2


def test_a_refusal_does_not_outlast_its_turn(brawl):
    brawl.app.refuse("he cannot reach it")
    brawl.key("e", pygame.K_RETURN)
    assert (brawl.session.view.turn, brawl.toast) == (2, "")


def test_save_as_refuses_a_path_and_asks_before_replacing(brawl):
    def save_as(suffix):
        brawl.press("Menu")
        brawl.choose("Save as")
        brawl.type(suffix)
        brawl.key(pygame.K_RETURN)

    save_as("/x")
    assert "letters" in brawl.toast
    brawl.key(*[pygame.K_BACKSPACE] * len("turn 1/x"))
    brawl.type("Nul")
    brawl.key(pygame.K_RETURN)
    assert "Nul for a device" in brawl.toast
    brawl.press("Cancel")
    save_as("b")
    assert Session.open(files.home() / "saves" / "turn 1b.json").view.turn == 1
    save_as("b")
    assert brawl.dialog == "Replace it?"


def test_a_coach_sees_the_screen_and_its_note_takes_room(brawl):
    before = brawl.scene.ui.controls["Orders"].rect.top
    brawl.scene.note = lambda: "Now click the Adult." if brawl.scene.planner.selected else ""
    brawl.click_piece("crew", "sarge")
    assert brawl.scene.ui.controls["Orders"].rect.top > before


@pytest.mark.parametrize(
    ("text", "detail", "settings"),
    [
        ("Self-destruct", "as turn 1 ends", []),
        ("Self-destruct", "as turn 4 ends", ["classic.countdown=3"]),
        ("Activate fence", "hits monsters", []),
    ],
)
def test_a_whole_turn_action_says_what_it_does(game, text, detail, settings):
    game.start(fixed({"captain": "bridge1"}, "egg c5", holding={"captain": "fence"}, settings=settings)).key("n")
    assert detail in next(row.detail for row in game.scene.planner.rows() if row.text == text)


def test_a_big_pack_is_counted_and_not_named(game):
    pack = "baby c1, baby c1, baby c1, egg c1"
    game.start(fixed({"captain": "c1"}, pack, holding={"captain": "extinguisher"})).key("n")
    assert any(row.detail.startswith("Hits 3 Babies and 1 Egg") for row in game.scene.planner.rows())
