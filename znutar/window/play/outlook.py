"""What the plan will probably cost and gain by the end of the monsters' next turn, and who is most at risk."""

from collections.abc import Callable
from functools import partial

import pygame

from game.forecast.danger import Danger
from game.pieces import CrewId
from znutar.planning import phrases
from znutar.planning.rows import Tone
from znutar.session.forecaster import Estimate
from znutar.window.board import badges
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, button, columns, cut_top, label

_FIGURES, _FACES = 30, 50
_MOST_FACES = 6


def height(ui: Ui, danger: Estimate[Danger] | None) -> int:
    return ui.px(_FIGURES) + ui.px(_FACES) * bool(danger and phrases.endangered(danger.value))


def draw(ui: Ui, rect: pygame.Rect, danger: Estimate[Danger] | None, pick: Callable[[CrewId], object]) -> None:
    ui.vital, space = rect, rect.copy()
    if danger and phrases.endangered(danger.value):
        _draw_faces(ui, cut_top(space, ui.px(_FACES - 6), ui.px(6)), danger, pick)
    killed, lost = (danger.value.monsters_killed, danger.value.crew_lost) if danger else (0, 0)
    figures = (
        ("skull", "Kill", killed, theme.GOOD),
        ("bite", "Lose", lost, theme.TONES[phrases.danger_tone(lost / 2)]),
    )
    for (icon, verb, mean, ink), box in zip(figures, columns(space.move(0, -ui.px(3)), 2, ui.px(6)), strict=True):
        picture = art.icon(icon, ui.px(18), ink)
        ui.surface.blit(picture, picture.get_rect(midleft=(box.left + ui.px(4), box.centery)))
        figure = (f"about {mean:.1f}" if mean else "none") + "?" * danger.rough if danger else phrases.AWAITED
        label(ui, box.inflate(-ui.px(28), 0).move(ui.px(14), 0), f"{verb} {figure}", Style(15, ink, Face.BOLD))


def _draw_faces(ui: Ui, rect: pygame.Rect, danger: Estimate[Danger], pick: Callable[[CrewId], object]) -> None:
    """They are always in sight, as their rows in a long roster are not."""
    crew, boxes = phrases.endangered(danger.value), columns(rect, _MOST_FACES, ui.px(3))
    if len(crew) > _MOST_FACES:
        crew, more = crew[: _MOST_FACES - 1], len(crew) - _MOST_FACES + 1
        label(ui, boxes[-1].move(ui.px(4), 0), f"+{more}", Style(15, theme.TONES[Tone.WARNING], Face.BOLD))
    for one, box in zip(crew, boxes, strict=False):
        chance, size = danger.value.dies[one], min(box.size) - ui.px(4)
        button(ui, box, "", partial(pick, one), key=f"endangered:{one}", tip="In danger. Click to pick him")
        face = art.crew(one, size - ui.px(6))
        ui.surface.blit(face, face.get_rect(midtop=box.move(0, ui.px(1)).midtop))
        badge = badges.picture(phrases.chance(chance, danger.rough), phrases.danger_tone(chance), "bite", size)
        ui.surface.blit(badge, badge.get_rect(midbottom=box.midbottom))
