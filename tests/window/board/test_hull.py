from dataclasses import replace

import pygame

from znutar.window.board.hull import paint_hull
from znutar.window.board.pen import Pen


def test_the_hulls_outline_has_no_bumps(deck):
    bounds, scale = deck.bounds, 8
    surface = pygame.Surface((bounds.width * scale, bounds.height * scale / 2))
    pen = Pen(surface, scale, (round(-bounds.left * scale), round(-bounds.top * scale)))
    paint_hull(pen, replace(deck, fins=(), engines=(), windows=()))
    # The light in a column tells where the edge is, to a fraction of a pixel.
    light = [sum(surface.get_at((x, y)).b for y in range(surface.height)) / 255 for x in range(300, 600)]
    bumps = [abs(light[at - 1] - 2 * light[at] + light[at + 1]) for at in range(1, len(light) - 1)]
    assert max(bumps) < 0.3
