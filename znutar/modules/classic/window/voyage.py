"""The voyage home: the card that a step makes, how it is drawn, and the buttons of its choices."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from game.decisions import Answer
from game.modules.classic.settings import BoatId, Fate, Step, settings_of
from game.modules.classic.state import state_of
from game.modules.classic.voyage import under_way
from game.pieces import CrewId
from game.view import View
from znutar.modules.classic.planning.planners import awaits_choice
from znutar.text.wording import capital
from znutar.window.play.questions import pass_down
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.app import App, Scene
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, button, columns, cut_top, label, panel

_SIZE = 900, 610
_PICTURE = 868, 434
_WITHOUT_BOAT = "wreck"
_ASHORE = "natives", "fight", "resupply"
# A level writes its own steps, so each gets its picture from what it does, or else from a word of its title.
_SCENES = {
    "black hole": "black_hole",
    "cloud": "cloud",
    "planetoid": "planetoid",
    "native": "natives",
    "suppl": "resupply",
    "food": "hunger",
    "lost": "lost",
    "world": "world",
    "planet": "world",
}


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


def draw_card(surface: pygame.Surface, stage: pygame.Rect, card: VoyageCard, drift: float = 0.0) -> None:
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


def scene_of(step: Step) -> str:
    if step.end:
        return "home" if step.end is Fate.HOME else "wreck"
    if step.battle or step.disease:
        return "fight" if step.battle else "disease"
    named = (scene for word, scene in _SCENES.items() if word in step.title.casefold())
    return next(named, "course" if step.choose else "years")


def card_of(view: View, boat: BoatId, number: int, company: tuple[CrewId, ...]) -> VoyageCard:
    rules = settings_of(view.level)
    step = rules.voyage[number]
    return VoyageCard(boat, f"The {rules.boats[boat].name}: {step.title}", scene_of(step), step.text, company)


def has_begun(view: View) -> bool:
    return bool(state_of(view).flights and view.monsters and not view.crew)


def draw_choice(surface: pygame.Surface, stage: pygame.Rect, view: View) -> None:
    if awaits_choice(view) and (boat := under_way(view)):
        flight = state_of(view).flights[boat]
        steps = settings_of(view.level).voyage
        ways = (f"{capital(word)} leads to: {steps[step].title}." for word, step in steps[flight.step].choose.items())
        draw_card(surface, stage, card_of(view, boat, flight.step, flight.crew)._replace(outcome=" ".join(ways)))


class CourseScene(Scene):
    """Only the buttons: the map below shows the card. Nothing has the focus, as a key may be meant to skip."""

    overlay = True

    def __init__(self, app: App, view: View, answer: Callable[[Answer], None]) -> None:
        super().__init__(app)
        self._view, self._commit = view, answer
        self._below = app.scene

    def draw(self, ui: Ui) -> None:
        assert self._view.question
        choices = self._view.question.choices
        boxes = columns(button_strip(self._below.ui.stage or ui.rect), len(choices), ui.px(14))
        for number, (choice, box) in enumerate(zip(choices, boxes, strict=True), start=1):
            hotkey = pygame.K_0 + number if number <= 9 else None
            text = capital(choice) + f"  [{number}]" * bool(hotkey)
            pygame.draw.rect(ui.surface, theme.INK, box.inflate(ui.px(6), ui.px(6)), border_radius=ui.px(11))
            button(ui, box, text, partial(self._answer, choice), key=choice, fill=theme.ACCENT, hotkey=hotkey, size=20)

    def handle(self, event: pygame.Event) -> None:
        if not pass_down(self, event):
            super().handle(event)

    def _answer(self, choice: str) -> None:
        self.app.pop()
        self._commit(Answer(choice))
