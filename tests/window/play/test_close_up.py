import pygame
import pytest

from game.decisions import Order, Orders, Punch, SelfDestruct
from tests.support.scripted import fixed
from znutar.window.toolkit import theme

CREW = "captain", "sarge", "doc", "medic", "cook", "robot"


@pytest.fixture
def crush(game):
    kinds = ("adult", "baby", "egg", "fragment")
    monsters = ", ".join(f"{kind} pool{state}" for kind in kinds for state in ("", "", " stunned"))
    return game.start(fixed(dict.fromkeys(CREW, "pool"), monsters))


def test_picking_someone_in_a_crowd_brings_the_fight_up_with_its_numbers(crush, written):
    crush.key("n")
    close_up, board = crush.scene.close_up, crush.scene.board
    assert {key for cell in close_up.cells for key in cell.keys} == {it.key for it in crush.scene.pieces_in("pool")}
    assert board.camera.viewport.contains(close_up.rect) and not close_up.rect.colliderect(board.area_rect("pool"))
    assert {"4 dice · Con 16", "Bare hands", "Stunned"} <= written
    assert "Safe" in written and any(line.endswith("% if attacked") for line in written)
    assert any(line.endswith(" eaten") for line in written)


def test_it_stays_open_from_one_order_to_the_next_until_it_is_put_away(crush):
    crush.click_area("pool")
    for crew in ("doc", "cook"):
        crush.click_piece("crew", crew)
        crush.click_piece("monster", 1)
    assert crush.session.draft.orders == dict.fromkeys(("doc", "cook"), Order(action=Punch(1)))
    crush.press("fall back")
    assert sum(bool(order.move) for order in crush.session.draft.orders.values()) == 4
    crush.key(pygame.K_ESCAPE)
    assert not crush.scene.close_up.cells and not crush.dialog


def test_someone_alone_opens_nothing(game):
    game.start(fixed({"sarge": "c1"}, "egg pool")).key("n")
    assert not game.scene.close_up.cells


def test_pointing_at_a_destination_shows_his_danger_there(game, written):
    game.start(fixed({"doc": "c3"}, "adult sensor1")).key("n")
    game.point_at(game.scene.board.area_anchor("c1"))
    assert "Danger to Doc in Spine 1" in written


def test_the_recap_stays_until_the_next_click(game, written):
    game.start(fixed({"doc": "c1", "robot": "engine"}, ", ".join(["adult c1"] * 4)))
    assert not game.scene.recap
    game.submit(Orders())
    game.settle()
    game.frame()
    assert game.scene.recap[1].text.startswith("Doc was eaten by Adult") and "Since your last turn" in written
    game.key(pygame.K_SPACE, pygame.K_RETURN)
    assert game.scene.recap
    game.click_piece("crew", "robot")
    assert (game.scene.recap, game.scene.planner.picked) == ([], ["robot"])


def test_end_turn_offers_to_avert_a_needless_death(game):
    game.start(fixed({"doc": "c3", "robot": "engine"}, "adult c1, adult c1, adult c1"))
    game.press("finish")
    game.press("Move them to safety")
    assert game.session.draft.orders["doc"].move and not game.scene.marks.danger.value.dies


def test_the_ship_stays_blown_up(game):
    game.start(fixed({"captain": "bridge1"}, "egg pool"))
    game.submit(Orders({"captain": Order(action=SelfDestruct())}))
    game.settle()
    game.app.pop()
    game.frame()
    anchors = map(game.scene.board.area_anchor, game.scene.board.ship.areas)
    assert sum(game.app.surface.get_at(point)[:3] == theme.SPACE for point in anchors) > 25


@pytest.mark.parametrize("clicked_before", [False, True])
def test_a_key_acts_on_the_area_that_the_mouse_points_at(game, clicked_before):
    game.start(fixed({"doc": "c3", "cook": "c3", "sarge": "pool"}, "adult c3, egg pool"))
    if clicked_before:
        game.click_piece("monster", 2)
    game.point_at(game.scene.board.area_anchor("c3"))
    game.key("b")
    assert {crew for crew, order in game.session.draft.orders.items() if order.move} == {"doc", "cook"}


def test_those_in_danger_are_always_in_sight_and_can_be_picked_there(game):
    game.start(fixed({"doc": "c3", "robot": "engine"}, "adult c1, adult c1, adult c1"))
    assert [key for key in game.scene.ui.controls if key.startswith("endangered:")] == ["endangered:doc"]
    game.press("endangered:doc")
    assert game.scene.planner.picked == ["doc"]


@pytest.mark.parametrize("button", ["finish", "Suggest"])
def test_no_tip_hides_the_expected_losses(game, button):
    game.start(fixed({"doc": "c3", "robot": "engine"}, "egg c1"))
    ui = game.scene.ui
    before = pygame.image.tobytes(game.app.surface.subsurface(ui.vital), "RGB")
    game.point_at(ui.controls[button].rect.center)
    assert pygame.image.tobytes(game.app.surface.subsurface(ui.vital), "RGB") == before


def test_a_tip_goes_when_its_button_is_clicked(game, written):
    game.start(fixed({"doc": "c3"}, "egg c1"))
    game.point_at(game.scene.ui.controls["Threats"].rect.center)
    assert any(line.startswith("Show where") for line in written)
    game.press("Threats")
    written.clear()
    game.frame()
    assert not any(line.startswith("Show where") for line in written)
