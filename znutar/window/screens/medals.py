"""A mission's medals, drawn."""

from collections.abc import Collection, Sequence

import pygame

from game.model.mission import Medal
from znutar.window.screens.page import NOTE, card, centred, place
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, columns, cut_top, label, panel

_RIBBON = ((-0.36, -0.48), (-0.08, -0.48), (0.14, -0.02), (-0.12, 0.04))
"""One of its two strands, in medal heights from the centre."""


def draw_medal(ui: Ui, rect: pygame.Rect, held: bool) -> None:
    """One that is not held has no star, so the two differ in more than colour."""
    size, centre = min(rect.size), pygame.Vector2(rect.center)
    line = max(1, round(size / 36))
    for side, colour in ((1, theme.INFO), (-1, theme.CREAM)):
        strand = [centre + (x * side * size, y * size) for x, y in _RIBBON]  # noqa: RUF005 - a vector sum
        pygame.draw.polygon(ui.surface, colour if held else theme.PANEL_HOVER, strand)
        pygame.draw.aalines(ui.surface, theme.INK if held else theme.BORDER, True, strand)
    disc, radius = centre + pygame.Vector2(0, size * 0.16), size * 0.32
    pygame.draw.aacircle(ui.surface, theme.INK if held else theme.BORDER, disc, radius)
    pygame.draw.aacircle(ui.surface, theme.ACCENT if held else theme.PANEL, disc, radius - line)
    if held:
        pygame.draw.aacircle(ui.surface, theme.WARNING, disc, radius * 0.78, line)
        centred(ui, art.icon("star", radius * 1.1, theme.INK), pygame.Rect(disc, (0, 0)))


def draw_awards(ui: Ui, medals: Sequence[Medal], earned: Sequence[bool], before: Collection[int], footer: str) -> None:
    """The end screen's page. `before` are the places of those that earlier games had won."""
    space = card(ui, place(ui, 40, 126, 1200, 510), f"Medals: {sum(earned)} of {len(medals)}")
    cells = columns(cut_top(space, ui.px(400), ui.px(8)), len(medals), ui.px(16))
    for number, (medal, won, cell) in enumerate(zip(medals, earned, cells, strict=True)):
        panel(ui, cell, theme.PANEL_RAISED if won else theme.PANEL, theme.ACCENT if won else theme.BORDER)
        inside = cell.inflate(-ui.px(32), -ui.px(48))
        draw_medal(ui, cut_top(inside, ui.px(200), ui.px(12)), won)
        label(ui, cut_top(inside, ui.px(100)), medal.text, Style(22, theme.TEXT, Face.HEADING, "centre"))
        verdicts = ("Earned again", "Not this time, but you hold it") if number in before else ("Earned!", "Not earned")
        label(ui, inside, verdicts[not won], Style(17, theme.ACCENT if won else theme.TEXT_DIM, Face.BOLD, "centre"))
    label(ui, space, footer, NOTE._replace(size=16, align="centre"))
