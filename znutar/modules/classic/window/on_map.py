"""What the boxed game draws on the map: each boat in its bay, with its seats, and the self-destruct's countdown."""

from typing import NamedTuple

import pygame

from game.modules.classic.boats import passengers, waiting_in
from game.modules.classic.settings import settings_of
from game.modules.classic.state import state_of
from game.pieces import AreaId, CrewId
from game.view import View
from znutar.modules.classic.planning.boarding import free_seats
from znutar.window.board import Board
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.lettering import words
from znutar.window.toolkit.theme import Face

_MOST_SHOWN = 5


def berths(view: View) -> dict[AreaId, "Berth"]:
    """A bay that has several boats shows the first that is still there."""
    found = {}
    for key, boat in settings_of(view.level).boats.items():
        shown = next(iter(waiting := waiting_in(view, boat.bay)), key)
        seated = tuple(passengers(view, shown))
        found[boat.bay] = Berth(shown, seated, free_seats(view, shown, seated), gone=not waiting)
    return found


class Berth(NamedTuple):
    """A `Fixture`. `free` is how many seats are empty, and None if there is no end to them."""

    boat: str
    aboard: tuple[CrewId, ...]
    free: int | None
    gone: bool = False

    @property
    def share(self) -> float:
        return 0.0 if self.gone else 0.5

    def draw(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        if self.gone or rect.height < 8:
            return
        seat = min(rect.height * 0.42, rect.width / _MOST_SHOWN)
        picture = art.boat(self.boat, (rect.width, rect.height - seat * 0.7))
        surface.blit(picture, picture.get_rect(midtop=rect.midtop))
        seats = self._seats(round(seat))
        left = rect.centerx - sum(one.width for one in seats) // 2
        for one in seats:
            left = surface.blit(one, one.get_rect(bottomleft=(left, rect.bottom))).width + left

    def _seats(self, size: int) -> list[pygame.Surface]:
        places: list[CrewId | None] = [*self.aboard, *[None] * (self.free or 0)]
        if len(places) > _MOST_SHOWN:
            shown = self.aboard[: _MOST_SHOWN - 2]
            rest = f"+{len(self.aboard) - len(shown)}" if self.aboard[len(shown) :] else f"{self.free} free"
            return [*(_seat(crew, size) for crew in shown), _note(rest, size)]
        seats = [_seat(crew, size) for crew in places]
        return [_note("Any number", size)] if self.free is None and not seats else seats


def _seat(crew: CrewId | None, size: int) -> pygame.Surface:
    seat = plate((size, size), theme.GOOD if crew else theme.PANEL_HOVER, size // 3, max(1, size // 14)).copy()
    face = art.crew(crew, size * 0.9) if crew else art.icon("person", size * 0.6, theme.TEXT_DIM)
    seat.blit(face, face.get_rect(center=seat.get_rect().center))
    return seat


def _note(text: str, size: int) -> pygame.Surface:
    letters = words(text, Face.BOLD, size * 0.68, theme.TEXT_DIM)
    note = plate((letters.width + size // 2, size), theme.PANEL_RAISED, size // 3, max(1, size // 14)).copy()
    note.blit(letters, letters.get_rect(center=note.get_rect().center))
    return note


def draw_countdown(surface: pygame.Surface, board: Board, view: View) -> None:
    if not (left := state_of(view).countdown) or view.ending:
        return
    viewport = board.camera.viewport
    unit = max(0.3, min(viewport.width / 980, viewport.height / 630))
    box = pygame.Rect(viewport.left + 8 * unit, viewport.top + 8 * unit, 192 * unit, 58 * unit)
    number = words(str(left), Face.HEADING, 46 * unit, theme.TEXT, 42 * unit)
    title = words("Self-destruct", Face.HEADING, 19 * unit, theme.TEXT)
    note = words("crew turns left" if left > 1 else "last crew turn!", Face.BOLD, 15 * unit, theme.TEXT)
    with board.clipped(surface):
        surface.blit(plate(box.size, theme.DANGER_DARK, round(10 * unit), 2 * unit), box)
        surface.blit(number, number.get_rect(center=(box.left + 30 * unit, box.centery)))
        surface.blit(title, title.get_rect(bottomleft=(box.left + 58 * unit, box.centery + unit)))
        surface.blit(note, (box.left + 58 * unit, box.centery + unit))
