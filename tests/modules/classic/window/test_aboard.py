import io

import pygame

import levels
from game.decisions import Order, Orders, SelfDestruct
from game.modules.classic.boats import Board, Launch, passengers
from game.modules.classic.events import Discovered
from game.modules.classic.state import state_of
from znutar.modules import additions_of, presenter_of
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.window import picture
from znutar.window.play import hud, tabs
from znutar.window.screens.rules import RulesScene
from znutar.window.toolkit import theme

FAR_EGG = 'monsters = [{ stage = "egg", area = "sensor1" }]\n'
IN_THE_BAY = 'crew = { captain = "scout", doc = "scout", cook = "scout", sarge = "cockboat" }\n' + FAR_EGG


def shows(surface, rect, colour):
    return pygame.mask.from_threshold(surface.subsurface(rect), colour, (2, 2, 2)).count() > 20


def scout_is_shown(game):
    return shows(game.scene.ui.surface, game.scene.board.area_rect("scout"), (236, 74, 72))


def test_the_crew_deploy_blind_and_then_discover_the_monsters(game):
    game.play(Session.new(levels.load("classic"), Seats.of(players=1), 1))
    assert "deploy first" in hud.headline(game.scene)[1]
    game.end_turn()
    game.settle()
    assert "Find the monsters" in hud.headline(game.scene)[0]
    game.key("1")
    (scout,), area = game.scene.planner.picked, game.scene.marks.reach[0]
    assert set(game.scene.marks.reach) <= set(game.session.view.monsters_by_area())
    game.click_area(area)
    assert not game.end_turn()
    assert Discovered(scout, area) in game.scene.controller.events


def test_nobody_is_invited_to_join_a_full_discovery_party(game):
    game.play(Session.new(levels.load("classic", ["classic.discovery=1"]), Seats.of(players=1), 1))
    game.end_turn()
    game.settle()
    game.key("1")
    game.click_area(game.scene.marks.reach[0])
    assert game.scene.marks.reach, "he can still be sent elsewhere"
    game.key(pygame.K_ESCAPE, "2")
    assert game.scene.planner.picked
    assert not game.scene.marks.reach
    assert "no more may" in hud.headline(game.scene)[1]


def test_a_second_click_on_the_bay_boards_and_a_launch_empties_it(game):
    game.start_from(IN_THE_BAY)
    game.click_piece("crew", "doc")
    game.click_area("scout")
    game.end_turn()
    game.settle()
    assert passengers(game.session.view, "scout") == ["doc"]
    assert game.scene.additions.extensions[0].fixtures(game.scene.view)["scout"][1:3] == (("doc",), 1)
    assert scout_is_shown(game)
    before = picture.png(additions_of(game.session.view.level), game.session.view, game.session.blueprint.deck, [])
    game.click_piece("crew", "captain")
    game.option("Launch Scout")
    assert "The Scout will leave without Cook." in game.end_turn()
    game.settle()
    assert not scout_is_shown(game)
    roster = tabs.roster(additions_of(game.scene.view.level), game.scene.view, game.session.seats, print)
    assert [row.detail for row in roster].count("Left in the Scout") == 2
    assert not any(row.text.startswith("Lost") for row in roster)
    after = picture.png(additions_of(game.session.view.level), game.session.view, game.session.blueprint.deck, [])
    images = [pygame.image.load(io.BytesIO(png)) for png in (before, after)]
    red = [pygame.mask.from_threshold(image, (236, 74, 72), (2, 2, 2)).count() for image in images]
    assert red[0] > red[1] + 200


def test_a_group_fills_the_seats_and_no_more(game):
    game.start_from(IN_THE_BAY)
    game.click_piece("crew", "captain")
    game.key("g")
    game.option("Launch Scout")
    assert [order.action for order in game.session.draft.orders.values()] == [Launch("scout"), Board("scout")]
    assert game.toast.endswith("cannot board: the Scout seats only 2")


def test_those_of_a_group_who_are_too_slow_to_board_set_out_for_the_boat(game):
    game.start_from('crew = { captain = "bridge1", comm_officer = "bridge1" }\n' + FAR_EGG)
    game.key("n", "g")
    game.option("Board Saucer")
    assert game.session.draft.orders["comm_officer"].action == Board("saucer")
    assert game.session.draft.orders["captain"].move
    assert game.session.planning.goals == {"captain": "saucer"}


def test_a_boats_rows_and_the_hint_follow_the_plan(game):
    game.start_from(IN_THE_BAY)
    game.click_piece("crew", "captain")
    game.option("Launch Scout")
    assert "He leaves in the Scout" in hud.headline(game.scene)[1]
    game.click_piece("crew", "doc")
    details = {row.text: row.detail for row in game.scene.planner.rows()}
    assert details["Board Scout"] == "1 seat free. It leaves this turn"


def test_nobody_is_sent_to_boats_that_have_gone(game):
    game.start_from(
        'crew = { captain = "bridge1", doc = "scout" }\n'
        + FAR_EGG
        + "[classic.boats]\nsaucer = false\ncockboat = false"
    )
    game.submit(Orders({"captain": Order(action=SelfDestruct()), "doc": Order(action=Launch("scout"))}))
    game.settle()
    assert state_of(game.scene.view).countdown
    assert "boats" not in hud.headline(game.scene)[1]


def test_one_key_walks_to_a_boat_and_boards_it(game):
    game.start_from('crew = { sarge = "cockboat" }\n' + FAR_EGG)
    game.key("n", "6")
    assert game.session.draft.orders == {"sarge": Order(move="scout", action=Board("scout"))}


def test_close_quarters_says_why(game):
    game.start_from(
        'crew = { captain = "scout" }\nholding = { captain = "pistol" }\n'
        'monsters = [{ stage = "adult", area = "cockboat" }, { stage = "egg", area = "saucer" }]\n'
    )
    game.click_piece("crew", "captain")
    game.click_area("cockboat")
    assert "Close quarters" in hud.headline(game.scene)[1]
    game.click_piece("monster", 2)
    assert "walks in on Adult 1, so he can attack only in Cockboat Bay" in game.toast


def test_the_countdown_shows_until_the_ship_blows_up(game):
    game.start_from('crew = { captain = "bridge1" }\nmonsters = [{ stage = "egg", area = "fuel2" }]\n')
    corner = game.scene.board.camera.viewport.move_to(size=(200, 70))
    assert not shows(game.scene.ui.surface, corner, theme.DANGER_DARK)
    game.key("n")
    game.option("Self")
    clocks = set()
    for left in (3, 2, 1):
        game.end_turn()
        game.settle()
        assert state_of(game.scene.view).countdown == left
        assert shows(game.scene.ui.surface, corner, theme.DANGER_DARK)
        clocks.add(pygame.image.tobytes(game.scene.ui.surface.subsurface(corner), "RGB"))
    assert len(clocks) == 3
    assert "blows up at the end of this turn" in game.end_turn()
    game.settle()
    game.frame()
    assert game.scene.additions.wrecked(game.scene.view)
    assert game.app.scene.headline.startswith("The green things win")


def test_the_guide_has_its_pages_and_keeps_the_standard_dice(game):
    level = levels.load("classic").level
    titles = [
        chapter.title for chapter in RulesScene(game.app, Session.new(levels.load("classic"), Seats.of()).view).chapters
    ]
    assert {"Boxed game", "Boats"} <= set(titles)
    assert "Dice" not in titles
    assert not presenter_of(level).has_own_dice
