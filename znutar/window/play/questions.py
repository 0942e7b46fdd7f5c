"""What a rule module asks in mid-fight, and the standing answers that spare the asking."""

from collections.abc import Callable
from functools import partial

import pygame

from game.decisions import Answer, Stand
from game.pieces import Player
from game.rules.rulebook import NO_OR_YES, rulebook_of
from game.view import Question
from znutar.planning import phrases
from znutar.planning.answers import answer_rows
from znutar.planning.rows import Row
from znutar.text import wording
from znutar.text.wording import capital
from znutar.window.board.clear_spot import least_covering
from znutar.window.play.controller import Controller
from znutar.window.toolkit import theme
from znutar.window.toolkit.app import App, Scene
from znutar.window.toolkit.dialog import Dialog
from znutar.window.toolkit.widgets import Ui, button, choice, columns, numbered, toggle

_NO, _YES = NO_OR_YES
_REPLIES = (
    ("No", "n", Answer(_NO), ""),
    ("Yes", "y", Answer(_YES), ""),
    ("Never", "v", Answer(_NO, always=True), "No, for all your crew from now on. The menu can change it"),
    ("Always", "a", Answer(_YES, always=True), "Yes, for all your crew from now on. The menu can change it"),
)
_POLICIES = {policy: wording.POLICIES[policy].title() for policy in (None, _YES, _NO)}
_DIE = 34
_PLACES = ("midbottom", "midtop", "bottomleft", "bottomright", "topleft", "topright")


class QuestionDialog(Dialog):
    """It keeps clear of `spot`, where the fight is. A topic that the rulebook does not list gets a row per choice."""

    form_lines = 1
    veiled = False

    def __init__(
        self,
        app: App,
        controller: Controller,
        question: Question,
        answer: Callable[[Answer], None],
        spot: pygame.Rect | None,
    ) -> None:
        session, view = controller.session, controller.session.view
        asked = session.seat_of(question.crew).name if question.crew else f"The {question.side}"
        self._listed = question.topic in rulebook_of(view.level).topics
        rows = (
            [phrases.crew_card(controller.additions.presenter, view, question.crew)]
            if question.crew and question.crew in view.crew
            else []
        )
        rows.append(Row("", dice=question.dice, die=_DIE))
        rows.append(Row(question.prompt, heading=True))
        if not self._listed:
            rows += numbered([Row(capital(it), action=partial(self._answer, it)) for it in question.choices])
        super().__init__(app, f"{asked} must choose", rows, (), dismissable=False, width=600)
        self._submit, self._spot = answer, spot
        self._always = False
        self._asking = self.rows
        self._answers = partial(answer_rows, controller.additions.presenter, view, app.forecaster)
        self.ui.focus = None  # It opens unasked, so a key that was meant to skip the animation must not answer it.

    def draw(self, ui: Ui) -> None:
        self.rows = [*self._asking, *self._answers()]
        super().draw(ui)

    def _answer(self, choice: str) -> None:
        self._submit(Answer(choice, self._always))

    def handle(self, event: pygame.Event) -> None:
        if not pass_down(self, event):
            super().handle(event)

    def position(self, ui: Ui, box: pygame.Rect) -> pygame.Rect:
        """At the foot of the map, so that the buttons stay put from one question to the next, if the fight allows."""
        stage = (self.app.scenes[self.app.scenes.index(self) - 1].ui.stage or ui.rect).inflate(-ui.px(16), -ui.px(16))
        spot = self._spot or pygame.Rect()
        boxes = [box.move_to(**{place: getattr(stage, place)}).clamp(ui.rect) for place in _PLACES]
        return least_covering(boxes, [(spot, 1)])

    def draw_form(self, ui: Ui, lines: list[pygame.Rect]) -> None:
        if not self._listed:
            toggle(ui, lines[0], "Always give this answer", self._always, partial(setattr, self, "_always"))
            return
        line = lines[0].move(0, ui.px(10)).inflate(0, ui.px(6))
        for (text, key, answer, tip), box in zip(_REPLIES, columns(line, len(_REPLIES), ui.px(8)), strict=True):
            reply = partial(self.close, partial(self._submit, answer))
            fill = None if answer.always else theme.ACCENT
            button(ui, box, f"{text}  [{key.upper()}]", reply, key=text, fill=fill, tip=tip, hotkey=ord(key))


class StandingDialog(Dialog):
    """Always, never or ask, for each topic, one human player at a time."""

    def __init__(self, app: App, controller: Controller) -> None:
        session = controller.session
        super().__init__(app, "Standing answers", [Row("A standing answer is given without asking you.")], width=620)
        self._controller = controller
        self._topics = rulebook_of(session.view.level).topics
        self._names = {player: seat.name for player, seat in session.seats.numbered().items() if seat.is_human}
        in_turn = controller.planner.seat if controller.planner else None
        self._player: Player = in_turn if in_turn and in_turn in self._names else next(iter(self._names))
        self.form_lines = len(self._topics) + (len(self._names) > 1)

    def draw_form(self, ui: Ui, lines: list[pygame.Rect]) -> None:
        if len(self._names) > 1:
            choice(ui, lines.pop(0), "Player", self._names, self._player, partial(setattr, self, "_player"))
        for (topic, text), line in zip(self._topics.items(), lines, strict=True):
            now = self._controller.session.view.standing_answer(topic, self._player)
            choice(ui, line, capital(text), _POLICIES, now, partial(self._stand, topic), f"topic:{topic}")

    def _stand(self, topic: str, policy: str | None) -> None:
        self._controller.stand(Stand(topic, self._player, policy))


def pass_down(question: Scene, event: pygame.Event) -> bool:
    """The controls of the scene below a question still work. Returns whether one of them has had `event`."""
    app = question.app
    below = app.scenes[-2]
    below.ui.mouse = question.ui.mouse
    if event.type == pygame.KEYDOWN:
        event = pygame.Event(event.type, key=pygame.K_m, mod=0) if event.key == pygame.K_ESCAPE else event
        wanted = _has_hotkey(below, event.key) and not _has_hotkey(question, event.key)
    else:
        points = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)
        wanted = points and bool(below.ui.under_mouse()) and not question.ui.under_mouse()
    if not wanted:
        return False
    # A menu may settle the question, so it must not wait under one. The play screen asks again if need be.
    app.pop()
    try:
        below.ui.handle(event)
    finally:
        if app.scene is below:
            app.push(question)
    return True


def _has_hotkey(scene: Scene, key: int) -> bool:
    return any(control.hotkey == key for control in scene.ui.controls.values())
