"""The voyage home: which card a step makes, and the buttons of its choices."""

from collections.abc import Callable
from functools import partial

import pygame

from game.decisions import Answer
from game.modules.classic.settings import BoatId, settings_of
from game.modules.classic.state import state_of
from game.modules.classic.voyage import under_way
from game.modules.classic.voyage_steps import Fate, Step
from game.pieces import CrewId
from game.view import View
from znutar.modules.classic.planning.planners import awaits_choice
from znutar.modules.classic.window import voyage_card
from znutar.modules.classic.window.voyage_card import VoyageCard
from znutar.text.wording import capital
from znutar.window.play.questions import pass_down
from znutar.window.toolkit import theme
from znutar.window.toolkit.app import App, Scene
from znutar.window.toolkit.widgets import Ui, button, columns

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
        voyage_card.draw(surface, stage, card_of(view, boat, flight.step, flight.crew)._replace(outcome=" ".join(ways)))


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
        boxes = columns(voyage_card.button_strip(self._below.ui.stage or ui.rect), len(choices), ui.px(14))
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
