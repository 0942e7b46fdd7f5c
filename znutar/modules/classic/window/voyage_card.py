"""One step of a voyage, as a picture with its words, its dice and the boat's company."""

from typing import NamedTuple

import pygame

from game.pieces import CrewId
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, cut_top, label, panel

_SIZE = 900, 610
_PICTURE = 868, 434
_WITHOUT_BOAT = "wreck"
_ASHORE = "natives", "fight", "resupply"


class VoyageCard(NamedTuple):
    boat: str
    title: str
    scene: str
    text: str
    company: tuple[CrewId, ...]
    dead: tuple[CrewId, ...] = ()
    die: int | None = None
    outcome: str = ""


def _scale(stage: pygame.Rect) -> float:
    return max(0.2, min(stage.width / (_SIZE[0] + 16), stage.height / (_SIZE[1] + 16)))


def button_strip(stage: pygame.Rect) -> pygame.Rect:
    """Along the foot of the picture."""
    scale = _scale(stage)
    return pygame.Rect(0, 0, 600 * scale, 50 * scale).move_to(center=(stage.centerx, stage.centery + 140 * scale))


def draw(surface: pygame.Surface, stage: pygame.Rect, card: VoyageCard, drift: float = 0.0) -> None:
    """As large as fits in `stage`. `drift` bobs the boat."""
    ui = Ui()
    ui.surface, ui.scale = surface, _scale(stage)
    box = pygame.Rect(0, 0, *map(ui.px, _SIZE)).move_to(center=stage.center)
    surface.fill(theme.SPACE, stage)
    panel(ui, box, theme.CREAM, None)
    space = box.inflate(-ui.px(32), -ui.px(24))
    label(ui, cut_top(space, ui.px(36), ui.px(4)), card.title, Style(28, theme.INK, Face.HEADING))
    frame = cut_top(space, ui.px(_PICTURE[1]), ui.px(6))
    _draw_scene(ui, frame, card, drift)
    _draw_company(ui, frame, card)
    if card.die:
        surface.blit(die := art.die(card.die, ui.px(76)), die.get_rect(midright=space.midright))
    space.width -= ui.px(90)
    label(ui, cut_top(space, space.height - ui.px(48)), card.text, Style(20, theme.INK))
    label(ui, space, card.outcome, Style(19, theme.DANGER_DARK if card.dead else theme.INK, Face.BOLD))


def _draw_scene(ui: Ui, frame: pygame.Rect, card: VoyageCard, drift: float) -> None:
    scene = card.scene
    ui.surface.blit(art.svg(f"voyage/{scene}.svg", frame.size), frame)
    pygame.draw.rect(ui.surface, theme.INK, frame.inflate(2, 2), max(1, ui.px(4)))
    if scene != _WITHOUT_BOAT:
        boat = pygame.transform.flip(art.boat(card.boat, (ui.px(220), ui.px(160))), True, False)
        down = 340 if scene in _ASHORE else 310 + 8 * drift
        ui.surface.blit(boat, boat.get_rect(midbottom=(frame.left + ui.px(170), frame.top + ui.px(down))))


def _draw_company(ui: Ui, frame: pygame.Rect, card: VoyageCard) -> None:
    """In the picture's empty corner, smaller as there are more."""
    across = 4 if len(card.company) <= 8 else 7
    size = ui.px(272 / across)
    for place, crew in enumerate(card.company):
        row, column = divmod(place, across)
        cell = pygame.Rect(frame.left + ui.px(14) + column * size, frame.top + ui.px(12) + row * size, size, size)
        dead = crew in card.dead
        pygame.draw.aacircle(ui.surface, theme.DANGER_DARK if dead else theme.CREAM, cell.center, size * 0.48)
        face = art.crew(crew, size * 0.8)
        ui.surface.blit(pygame.transform.grayscale(face) if dead else face, face.get_rect(center=cell.center))
        if dead:
            corner = cell.move_to(size=(size // 2, size // 2)).move_to(bottomright=cell.bottomright)
            pygame.draw.aacircle(ui.surface, theme.INK, corner.center, corner.width / 2)
            skull = art.icon("skull", corner.width * 0.8)
            ui.surface.blit(skull, skull.get_rect(center=corner.center))
