"""What frames the board: the banner above it, and the tools below it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

import pygame

from game.pieces import Side
from znutar.planning import CrewPlanner, OrdersPlanner
from znutar.text.wording import capital
from znutar.window.play.board_input import BoardInput
from znutar.window.play.on_show import OnShow
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Colour, Face
from znutar.window.toolkit.widgets import Style, Ui, button, cut_top, label, panel
from znutar.window.toolkit.widgets.text import shortened
from znutar.window.toolkit.widgets.ui import Action

_ACTING = {
    None: ("Setting up", theme.CREAM),
    Side.MONSTERS: ("The monsters act", theme.MONSTER),
    Side.CREW: ("The crew act", theme.CREAM),
}


class Layout(NamedTuple):
    banner: pygame.Rect
    board: pygame.Rect
    tools: pygame.Rect
    side: pygame.Rect

    @classmethod
    def of(cls, ui: Ui) -> "Layout":
        width = ui.px(120) + ui.text_px(180)
        left = ui.rect.move_to(width=max(1, ui.rect.width - width))
        side = pygame.Rect(left.right, 0, width, left.height)
        banner = cut_top(left, ui.px(12) + ui.text_px(40))
        board = cut_top(left, max(1, left.height - ui.px(40)))
        return cls(banner, board, left, side)


def headline(scene: OnShow, fit: Callable[[str], str] = str) -> tuple[str, str, Colour]:
    """Whose turn it is, what is wanted, and that side's colour. `fit` shortens a name."""
    controller, session = scene.controller, scene.controller.session
    if scene.playback:
        name, colour = _ACTING[scene.acting_side]
        name = "".join(it.heading(scene.view) for it in controller.additions.extensions) or name
        return name, "Paused." if controller.paused else "Click the map or press Space to skip.", colour
    if session.view.ending:
        return "Game over", session.view.ending.text, theme.CREAM
    monsters = session.waiting is not None and session.waiting.side is Side.MONSTERS
    if planner := controller.planner:
        hint = "The AI is thinking…" if controller.thinking else planner.hint()
        if planner.seat:
            name = fit(session.seats.player(planner.seat).name)
            title = f"{name}: {planner.task}" if session.view.players > 1 else capital(planner.task)
            return title, hint, theme.player(planner.seat - 1).fill
        if monsters:
            gm = fit(session.seats.player(guest).name) if (guest := session.seats.monsters.guest) else "GM"
            return f"{gm}: {planner.task}", hint, theme.MONSTER
        return f"Everyone: {planner.task}" if isinstance(planner, CrewPlanner) else "The crew", hint, theme.INFO
    name, colour = _ACTING[(Side.MONSTERS if monsters else Side.CREW) if session.view.turn else None]
    return name, "Paused." if controller.paused else "The AI is thinking…", colour


def banner(ui: Ui, rect: pygame.Rect, scene: OnShow) -> None:
    title, hint, colour = headline(scene, lambda name: shortened(ui, name, ui.px(150), Style(20, face=Face.HEADING)))
    view = scene.view
    ui.surface.fill(theme.PANEL, rect)
    plate = pygame.Rect(rect.left + ui.px(6), rect.top + ui.px(6), ui.px(310), rect.height - ui.px(12))
    panel(ui, plate, colour, theme.TEXT_DIM if theme.text_on(colour) == theme.TEXT else None)
    label(ui, plate.inflate(-ui.px(16), 0), title, Style(20, theme.text_on(colour), Face.HEADING, "centre"))
    turn = pygame.Rect(rect.right - ui.px(200), rect.top, ui.px(64), rect.height)
    words = pygame.Rect(plate.right + ui.px(12), plate.top, turn.left - plate.right - ui.px(20), plate.height)
    label(ui, words, hint, Style(14.5))
    label(
        ui,
        turn.inflate(0, ui.px(28) - turn.height),
        f"Turn {view.turn}" if view.turn else "Set-up",
        Style(17, theme.TEXT_DIM, Face.HEADING),
    )
    for place, (picture, count, ink) in enumerate(
        (
            (art.icon("person", ui.px(22), theme.INFO), len(view.crew), theme.INFO),
            (art.monster("adult", ui.px(28)), len(view.monsters), theme.MONSTER),
        )
    ):
        left = turn.right + ui.px(4 + 64 * place)
        ui.surface.blit(picture, picture.get_rect(center=(left + ui.px(14), rect.centery)))
        figure = pygame.Rect(left + ui.px(30), rect.top, ui.px(36), rect.height)
        label(ui, figure, str(count), Style(19, ink, Face.HEADING))


class Tools(OnShow, Protocol):
    """What the tools below the board act on."""

    board_input: BoardInput

    def open_menu(self) -> None: ...
    def toggle_likely_moves(self) -> None: ...
    def fall_back(self) -> None: ...
    def show_sheet(self) -> None: ...


def tools(ui: Ui, rect: pygame.Rect, scene: Tools) -> None:
    ui.surface.fill(theme.PANEL, rect)
    space = rect.inflate(-ui.px(12), -ui.px(10))
    planner, board_input = scene.planner, scene.board_input

    def tool(text: str, icon: str, action: Action, hotkey: int, tip: str, refusal: str = "", on: bool = False) -> None:
        box = space.move_to(width=ui.px(92 if text else 34))
        space.left = box.right + ui.px(5)
        fill = theme.INFO if on else None
        button(ui, box, text, action, icon=icon, tip=tip, hotkey=hotkey, refusal=refusal, fill=fill, size=14)

    tool("Menu", "menu", scene.open_menu, pygame.K_m, "Save, settings, players, concede, quit")
    tool("", "minus", partial(board_input.zoom, -1), pygame.K_MINUS, "Zoom out")
    tool("", "plus", partial(board_input.zoom, 1), pygame.K_EQUALS, "Zoom in, then drag to pan")
    tool("", "fullscreen", board_input.board.camera.fit, pygame.K_0, "Show the whole ship")
    tip = "Show where the monsters will probably go next turn, as green arrows"
    tool("Threats", "eye", scene.toggle_likely_moves, pygame.K_t, tip, on=scene.shows_likely_moves)
    if scene.controller.additions.presenter.has_own_dice:
        tool("Sheet", "book", scene.show_sheet, pygame.K_i, "The whole sheet of the piece that you point at, or picked")
    if planner is None or scene.view.question:
        return
    space.left = rect.right - ui.px(97 * (2 + planner.picks_pieces + 2 * isinstance(planner, OrdersPlanner)))
    if isinstance(planner, OrdersPlanner):
        tool("Group", "list", planner.select_group, pygame.K_g, "Pick everyone here who has no order yet")
        tool("Fall back", "move", scene.fall_back, pygame.K_b, "Send those picked, or pointed at, to safety")
    if planner.picks_pieces:
        tool("Next", "step", planner.select_next, pygame.K_n, "Pick the next piece that has no order")
    tool("Undo", "undo", planner.undo, pygame.K_z, "Take back a change", "nothing to undo" * (not planner.can_undo))
    tool("Redo", "redo", planner.redo, pygame.K_y, "Put it back", "nothing to redo" * (not planner.can_redo))
