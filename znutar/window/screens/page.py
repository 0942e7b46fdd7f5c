"""What the full screens share: the starry backdrop, the heading, the cards and the way back."""

import random
from functools import lru_cache, partial

import pygame

from game.view import View
from znutar.window.screens.extension import GameWindow
from znutar.window.toolkit import theme
from znutar.window.toolkit.app import App, Scene
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, button, cut_top, field, label, panel
from znutar.window.toolkit.widgets.ui import DESIGN_SIZE

NOTE = Style(14, theme.TEXT_DIM)
_STARS = 140


class Page(Scene):
    """A screen that is laid out at 1280x720, and centred in a window of any other shape. Escape goes back."""

    app: GameWindow

    def __init__(self, app: GameWindow, focus: str | None = None) -> None:
        super().__init__(app)
        self.game: View | None = None
        """The game that the screen is about, whose goal and numbers the rules on F1 will quote."""
        self.ui.focus = focus
        self.ui.by_keyboard = bool(app.scenes) and app.scene.ui.by_keyboard

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.pop()
        else:
            super().handle(event)

    def draw_back(self, ui: Ui) -> None:
        button(ui, place(ui, 40, 650, 150, 48), "Back", self.app.pop, icon="arrow_left", size=17)


def legible(text: str) -> str:
    """A file's name or contents can hold what the fonts refuse to draw."""
    return "".join(letter if letter.isprintable() or letter == "\n" else "?" for letter in text)


def back_to_title(app: App) -> None:
    while len(app.scenes) > 1:
        app.pop()


def place(ui: Ui, left: float, top: float, width: float, height: float) -> pygame.Rect:
    """A rect of the 1280x720 design, in the surface's pixels."""
    corner = ui.rect.centerx + ui.px(left - DESIGN_SIZE[0] / 2), ui.rect.centery + ui.px(top - DESIGN_SIZE[1] / 2)
    return pygame.Rect(corner, (ui.px(width), ui.px(height)))


def cut_left(rect: pygame.Rect, width: int, gap: int = 0) -> pygame.Rect:
    """Take a strip off the left of `rect`, which shrinks."""
    strip = rect.move_to(width=width)
    rect.update(strip.right + gap, rect.top, max(0, rect.width - width - gap), rect.height)
    return strip


def centred(ui: Ui, picture: pygame.Surface, rect: pygame.Rect) -> None:
    ui.surface.blit(picture, picture.get_rect(center=rect.center))


def backdrop(ui: Ui, heading: str) -> None:
    ui.surface.blit(_stars(ui.surface.size), (0, 0))
    shout(ui, place(ui, 40, 12, 1200, 66), heading, Style(50, theme.ACCENT, Face.TITLE))
    ui.stage = place(ui, 0, 0, 1280, 640)


def shout(ui: Ui, rect: pygame.Rect, text: str, style: Style) -> None:
    """Comic lettering, with a shadow."""
    drop = ui.px(style.size / 16)
    label(ui, rect.move(drop, drop), text, style._replace(colour=theme.mix(style.colour, theme.INK, 0.75)))
    label(ui, rect, text, style)


def card(ui: Ui, rect: pygame.Rect, heading: str) -> pygame.Rect:
    """A panel with a heading. Returns the space below that."""
    panel(ui, rect)
    space = rect.inflate(-ui.px(32), -ui.px(22))
    label(ui, cut_top(space, ui.px(28), ui.px(6)), heading, Style(20, theme.INFO, Face.HEADING))
    return space


def prompted(ui: Ui, rect: pygame.Rect, key: str, owner: object, attribute: str, limit: int, blank: str) -> None:
    """A text field that says what it means when left blank."""
    value = getattr(owner, attribute)
    field(ui, rect, key, value, partial(setattr, owner, attribute), limit)
    if not value and ui.focus != key:
        label(ui, rect.inflate(-ui.px(20), 0), blank, Style(15, theme.TEXT_DIM))


@lru_cache(maxsize=1)
def _stars(size: tuple[int, int]) -> pygame.Surface:
    sky, scatter = pygame.Surface(size), random.Random(0)
    sky.fill(theme.SPACE)
    for _ in range(_STARS):
        spot = scatter.random() * size[0], scatter.random() * size[1]
        # Dim, so that none is taken for a full stop.
        pygame.draw.aacircle(sky, theme.PANEL_HOVER, spot, scatter.uniform(1, 2.2) * size[1] / DESIGN_SIZE[1])
    return sky
