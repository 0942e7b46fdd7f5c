import pygame
from znutar.window.board.placing import Placer

from game.decisions import Order, Orders, SelfDestruct
from tests.support.scripted import fixed
from znutar.window.toolkit import theme


def test_names_keep_their_plates_under_tints_lines_and_badges(game):
    game.start(seed=11)
    game.key("e")
    game.settle()
    game.key("s", "t")
    board, surface = game.scene.board, game.app.surface
    for keys in ("", "n"):
        game.key(*keys)
        with board.clipped(surface) as pen:
            for area in board.ship.areas:
                plate, rect = board.painting.name(pen, area)
                inside = plate.get_rect().inflate(-4, -4)
                seen = surface.subsurface(inside.move(rect.topleft))
                if area != game.scene.board_input.cursor:
                    assert pygame.image.tobytes(seen, "RGB") == pygame.image.tobytes(plate.subsurface(inside), "RGB")
                assert theme.contrast(theme.INK, plate.get_at((0, plate.height // 2))[:3]) >= 4.5


def test_badges_keep_off_names_and_each_other(game):
    game.start(fixed({"sarge": "pool", "doc": "pool"}, "adult pool, baby pool, egg pool, adult galley, egg galley"))
    board = game.scene.board
    placer, taken = Placer(board), board.name_rects()
    for stack in (stack for stack in board.stacks if stack.tokens[0].kind == "monster"):
        place = placer.by_stack(stack, (38, 17))
        assert place.collidelist(taken) == -1
        taken.append(place)


def test_a_badge_never_hides_the_face_of_its_own_piece(game):
    hidden = []
    for area in ("mess", "galley", "pool", "c1"):
        game.start(fixed({"sarge": area}, f"adult {area}, baby {area}, egg {area}"))
        board = game.scene.board
        for stack in (stack for stack in board.stacks if stack.tokens[0].kind == "monster"):
            if Placer(board).by_stack(stack, (38, 17)).collidepoint(stack.rect.center):
                hidden.append(area)
    assert hidden == []


def test_the_ship_stays_blown_up(game):
    game.start(fixed({"captain": "bridge1"}, "egg pool"))
    game.submit(Orders({"captain": Order(action=SelfDestruct())}))
    game.settle()
    game.app.pop()
    game.frame()
    anchors = map(game.scene.board.area_anchor, game.scene.board.ship.areas)
    assert sum(game.app.surface.get_at(point)[:3] == theme.SPACE for point in anchors) > 25


def test_pointing_at_an_area_hides_no_badge(game):
    def badge_pixels():
        return pygame.mask.from_threshold(game.app.surface, theme.DANGER_DARK, (1, 1, 1)).count()

    game.start(seed=11)
    before = badge_pixels()
    game.post(pygame.MOUSEMOTION, pos=game.scene.board.area_anchor("galley"), rel=(0, 0), buttons=(0, 0, 0))
    game.frame()
    assert badge_pixels() >= before > 0
