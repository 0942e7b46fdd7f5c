"""The empty ship, painted once for each zoom."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import pygame

from game.model.ship import Ship
from game.pieces import AreaId
from levels.deck import Deck, Door
from levels.deck.geometry import between
from znutar.window.board.camera import Camera, pixels
from znutar.window.board.floors import CORRIDOR, floor_colour, paint_floor, paint_props
from znutar.window.board.hull import paint_hull, paint_stars
from znutar.window.board.names import lettering, plated
from znutar.window.board.pen import Pen
from znutar.window.board.scars import Scar, Scars, paint_scars
from znutar.window.toolkit import theme
from znutar.window.toolkit.theme import Colour

HATCH: Colour = (158, 130, 88)
WALL: Colour = (88, 84, 128)
_WALL = 0.3
# Props fade where pieces stand or scars lie, or the two would be hard to tell apart.
_PROP_ALPHA, _FADED_PROP_ALPHA = 48, 14
# When zoomed in, this many pixels are painted beyond each edge, so that most steps of a pan need no painting.
_SPARE = 192
# The whole ship, the player's own zoom, and the one at which the action is followed.
_KEPT = 3


class _Canvas(NamedTuple):
    pen: Pen
    covers: pygame.Rect
    bare: dict[AreaId, tuple[pygame.Surface, pygame.Rect]]
    """Each floor without its props and scars."""
    furnished: dict[AreaId, tuple[int, Sequence[Scar]]]
    """The alpha of each floor's props, and its scars, as they are painted now."""


class Painting:
    def __init__(self, deck: Deck, ship: Ship) -> None:
        self._deck = deck
        self._ship = ship
        self._floors = {area: floor_colour(room, ship.areas[area].corridor) for area, room in deck.rooms.items()}
        self._hatches: dict[AreaId, list[Door]] = {area: [] for area in deck.rooms}
        for door in deck.doors:
            for area in door.link if door.kind == "hatch" else ():
                self._hatches[area].append(door)
        self._canvases: dict[float, _Canvas] = {}
        """By scale, the one last used at the end."""

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        occupied: Container[AreaId],
        cleared: Container[AreaId],
        scars: Scars,
    ) -> None:
        """The `cleared` areas have no props."""
        x, y = camera.origin
        wanted = camera.viewport.move(-x, -y)
        if not wanted:
            return
        canvas = self._canvases.pop(camera.scale, None)
        if not canvas or not canvas.covers.contains(wanted):
            if camera.led:  # It is about to glide from room to room, and must not wait for paint on the way.
                covers = wanted.union(pixels(camera.bounds, camera.scale).inflate(4, 4))
            else:
                covers = wanted.inflate(2 * _SPARE, 2 * _SPARE) if canvas and camera.zoom > 1 else wanted
            canvas = self._painted(covers, camera.scale)
        self._canvases[camera.scale] = canvas
        if len(self._canvases) > _KEPT:
            del self._canvases[next(scale for scale in self._canvases if scale != camera.fit_scale)]
        self._furnish(canvas, occupied, cleared, scars)
        surface.blit(canvas.pen.surface, camera.viewport, wanted.move(canvas.pen.origin))

    def retouch(self, pen: Pen, area: AreaId) -> None:
        """Bring back an area's hatches and name after something was drawn over them."""
        for door in self._hatches[area]:
            self._door(pen, door)
        self.write_name(pen, area)

    def write_name(self, pen: Pen, area: AreaId) -> None:
        if placed := self.name(pen, area):
            pen.surface.blit(*placed)

    def name(self, pen: Pen, area: AreaId) -> tuple[pygame.Surface, pygame.Rect] | None:
        """An area's name, on a plate of its floor's colour so that no tint or line can spoil it, and where it goes."""
        label = pen.rect(self._deck.rooms[area].label)
        if not (letters := lettering(self._ship.name(area), label.size, pen.scale)):
            return None
        top = label.top + min(label.height - letters.height, round(pen.scale * 0.25))
        rect = letters.get_rect(left=label.left + (label.width - letters.width) // 2, top=top)
        picture = plated(letters, self._floors[area])
        return picture, picture.get_rect(center=rect.center)

    def _furnish(self, canvas: _Canvas, occupied: Container[AreaId], cleared: Container[AreaId], scars: Scars) -> None:
        for area, bare in canvas.bare.items():
            alpha = 0 if area in cleared else _FADED_PROP_ALPHA if area in occupied or area in scars else _PROP_ALPHA
            if (wanted := (alpha, scars.get(area, ()))) != canvas.furnished.get(area):
                canvas.furnished[area] = wanted
                canvas.pen.surface.blit(*bare)
                paint_props(canvas.pen, self._deck.rooms[area], alpha)
                paint_scars(canvas.pen, area, self._deck.rooms[area], wanted[1])

    def _painted(self, covers: pygame.Rect, scale: float) -> _Canvas:
        pen = Pen(pygame.Surface(covers.size), scale, (-covers.left, -covers.top))
        paint_stars(pen)
        paint_hull(pen, self._deck)
        rooms = {area: room for area, room in self._deck.rooms.items() if pen.sees(room.walls)}
        doors = [door for door in self._deck.doors if pen.sees((*door.gaps[0], *door.passage))]
        # Each passage has its own outline, so one that crosses another is seen to pass over it.
        for door in doors:
            if door.passage:
                pen.stroke(WALL, door.passage, 1.4)
                pen.stroke(CORRIDOR, door.passage, 0.9)
        for area, room in rooms.items():
            paint_floor(pen, room, self._floors[area])
        for room in rooms.values():
            pen.stroke(WALL, room.walls, _WALL, closed=True)
        for door in doors:
            self._door(pen, door)
        for area in rooms:
            self.write_name(pen, area)
        whole = pen.surface.get_rect()
        spaces = {area: pen.rect(room.space).clip(whole) for area, room in rooms.items()}
        bare = {area: (pen.surface.subsurface(space).copy(), space) for area, space in spaces.items() if space}
        return _Canvas(pen, covers, bare, {})

    def _door(self, pen: Pen, door: Door) -> None:
        """A hatch is a pair of brass doors in the wall. An opening is a gap with a dashed line across it."""
        for (start, end), area in zip(door.gaps, door.link, strict=False):
            length = pygame.Vector2(start).distance_to(end)
            if door.kind == "hatch":
                pen.bar(theme.INK, start, end, 0.8)
                for leaf, other in ((start, end), (end, start)):
                    pen.bar(HATCH, between(leaf, other, 0.2 / length), between(leaf, other, 0.5 - 0.07 / length), 0.5)
            else:
                pen.bar(self._floors[area], start, end, _WALL + 2 / pen.scale)
                steps = 2 * round(length / 1.2) + 1
                for step in range(1, steps, 2):
                    pen.bar(WALL, between(start, end, step / steps), between(start, end, (step + 1) / steps), 0.2)
