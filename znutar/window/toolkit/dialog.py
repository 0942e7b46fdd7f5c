"""Modal dialogs. Each is a scene, so whatever lies below waits."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import pygame

from userinput.errors import InputError
from znutar.planning.rows import Row
from znutar.storage.settings import SPEEDS, TEXT_SIZES
from znutar.window.toolkit import theme
from znutar.window.toolkit.app import App, Scene
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets.controls import button, choice, columns, cut_top, panel, toggle
from znutar.window.toolkit.widgets.rows import list_height, scroll_list
from znutar.window.toolkit.widgets.text import Style, paragraph, text_height
from znutar.window.toolkit.widgets.text_field import field
from znutar.window.toolkit.widgets.ui import Action, Ui

_TITLE = Style(24, theme.ACCENT, Face.HEADING)
LINE = 40
"""The height that a subclass's form should give each of its widgets."""


class Dialog(Scene):
    """A title, rows and buttons. A row or a button closes it, and then acts. The first button is the default.

    A subclass adds widgets by setting `form_lines` and overriding `draw_form`.
    """

    overlay = True
    form_lines = 0
    veiled = True
    """Whether it dims what lies below."""

    def __init__(
        self,
        app: App,
        title: str,
        rows: Sequence[Row] = (),
        buttons: Sequence[tuple[str, Action | None]] = (("Close", None),),
        *,
        dismissable: bool = True,
        width: int = 460,
    ) -> None:
        super().__init__(app)
        self.title, self.buttons, self.dismissable, self.width = title, buttons, dismissable, width
        self.rows = [row._replace(action=partial(self.close, row.action)) if row.action else row for row in rows]
        keys = [*(f"rows:{n}" for n, row in enumerate(rows) if row.action), *(text for text, _ in buttons)]
        self.ui.focus = next(iter(keys), None)
        self.ui.by_keyboard = bool(app.scenes) and app.scene.ui.by_keyboard
        self._box = pygame.Rect()

    def close(self, then: Action | None = None) -> None:
        self.app.pop()
        if then:
            then()

    def handle(self, event: pygame.Event) -> None:
        escaped = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if self.dismissable and (escaped or (clicked and not self._box.collidepoint(event.pos))):
            self.close()
        else:
            super().handle(event)

    def draw(self, ui: Ui) -> None:
        if self.veiled:
            ui.surface.blit(_veil(ui.surface.size), (0, 0))
        pad, gap = ui.px(20), ui.px(10)
        width = min(self.width_in(ui), ui.rect.width - 2 * pad) - 2 * pad
        title, form = text_height(ui, self.title, width, _TITLE), self.form_lines * ui.px(LINE)
        fixed = 2 * pad + title + 2 * gap + form + ui.px(LINE) * bool(self.buttons)
        rows = min(list_height(ui, self.rows, width), ui.rect.height - fixed - 2 * pad)
        self._box = self.position(ui, pygame.Rect(0, 0, width + 2 * pad, fixed + rows))
        panel(ui, self._box, border=theme.BORDER if self.veiled else theme.ACCENT)
        space = self._box.inflate(-2 * pad, -2 * pad)
        paragraph(ui, cut_top(space, title, gap), self.title, _TITLE)
        scroll_list(ui, cut_top(space, rows), "rows", self.rows)
        self.draw_form(ui, [cut_top(space, ui.px(LINE) - ui.px(6), ui.px(6)) for _ in range(self.form_lines)])
        cut_top(space, gap)
        for place, rect in enumerate(columns(space, len(self.buttons), gap)):
            text, action = self.buttons[place]
            leads = place == 0 and action is not None
            button(ui, rect, text, partial(self.close, action), fill=theme.ACCENT if leads else None)

    def width_in(self, ui: Ui) -> int:
        return ui.text_px(self.width)

    def position(self, ui: Ui, box: pygame.Rect) -> pygame.Rect:
        return box.move_to(center=ui.rect.center)

    def draw_form(self, ui: Ui, lines: list[pygame.Rect]) -> None:
        """Draw a widget in each of `lines`."""


@lru_cache(maxsize=1)
def _veil(size: tuple[int, int]) -> pygame.Surface:
    veil = pygame.Surface(size, pygame.SRCALPHA)
    veil.fill((*theme.INK, 150))
    return veil


class FieldDialog(Dialog):
    """Asks for a name. If `accept` refuses it, the dialog stays, with what was typed."""

    form_lines = 1

    def __init__(
        self, app: App, title: str, rows: Sequence[Row], verb: str, accept: Callable[[str], object], text: str = ""
    ) -> None:
        super().__init__(app, title, rows, [(verb, self._send), ("Cancel", None)])
        self._accept, self._text = accept, text
        self.ui.focus = "name"

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_RETURN and self.ui.focus == "name":
            self.close(self._send)
        else:
            super().handle(event)

    def draw_form(self, ui: Ui, lines: list[pygame.Rect]) -> None:
        field(ui, lines[0], "name", self._text, partial(setattr, self, "_text"))

    def _send(self) -> None:
        try:
            self._accept(self._text.strip())
        except InputError:
            self.app.push(self)
            raise


class SettingsDialog(Dialog):
    form_lines = 9

    def __init__(self, app: App) -> None:
        super().__init__(app, "Settings")

    def width_in(self, ui: Ui) -> int:
        """It does not grow with the text, so that the arrows stay under the mouse that is changing the size."""
        return ui.px(self.width + 60)

    def draw_form(self, ui: Ui, lines: list[pygame.Rect]) -> None:
        now, configure = self.app.settings, self.app.configure
        speeds, volumes = {speed: f"{speed:g}×" for speed in SPEEDS}, {n / 5: f"{n * 20}%" for n in range(6)}
        choice(ui, lines[0], "Animation speed", speeds, now.speed, lambda speed: configure(speed=speed))
        tip = "Nothing shakes, bobs or glides"
        toggle(ui, lines[1], "Reduced motion", now.reduced_motion, lambda on: configure(reduced_motion=on), tip)
        toggle(ui, lines[2], "Camera follows the action", now.follow_action, lambda on: configure(follow_action=on))
        choice(ui, lines[3], "Size of text", TEXT_SIZES, now.text_size, lambda size: configure(text_size=size))
        choice(ui, lines[4], "Volume", volumes, now.volume, lambda volume: configure(volume=volume))
        choice(ui, lines[5], "Music", volumes, now.music_volume, lambda volume: configure(music_volume=volume))
        toggle(ui, lines[6], "Mute", now.muted, lambda on: configure(muted=on))
        toggle(ui, lines[7], "Full screen (F11)", now.full_screen, lambda on: configure(full_screen=on))
        tip = "Several players take no goes: anyone may order anyone's crew, in any order"
        toggle(ui, lines[8], "Give orders together", now.shared_orders, lambda on: configure(shared_orders=on), tip)
