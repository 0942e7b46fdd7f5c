"""The dialogs that the game itself calls for: a stuck bot, the result, a question in a fight, a player with no crew."""

from collections.abc import Callable
from functools import partial

from game.pieces import Player
from game.view import Question, View
from znutar.planning import Planner
from znutar.window.board import Board
from znutar.window.play import dialogs, players_menu
from znutar.window.play.controller import Controller
from znutar.window.play.extension import PlayAdditions
from znutar.window.play.questions import QuestionDialog
from znutar.window.toolkit.app import App


class Interruptions:
    def __init__(self, app: App, additions: PlayAdditions, controller: Controller, board: Board) -> None:
        self._app, self._additions, self._controller, self._board = app, additions, controller, board
        self._offered: set[Player] = set()
        self.result_shown = False

    @property
    def to_offer(self) -> list[Player]:
        """Those who have no crew, and have not yet been asked what they will do."""
        view = self._controller.session.view
        if view.ending or view.question:
            return []
        return [player for player in self._controller.players_without_crew if player not in self._offered]

    def open_any(self, view: View, show_result: Callable[[], object]) -> None:
        app, controller = self._app, self._controller
        if controller.trouble:
            app.push(dialogs.trouble(app, controller))
        elif view.ending and not self.result_shown:
            self.result_shown = True
            show_result()
        elif view.question and controller.planner:
            self._ask(view, view.question, controller.planner)
        elif not view.ending:
            self._offered &= set(controller.players_without_crew)
            for player in self.to_offer[:1]:
                self._offered.add(player)
                app.push(players_menu.second_chance(app, controller, player))

    def _ask(self, view: View, question: Question, planner: Planner) -> None:
        app, controller = self._app, self._controller
        asked = view.crew.get(question.crew or "")
        if asked:
            self._board.reveal(asked.area)
        answer = partial(controller.submit, planner.sender)
        own = next(filter(None, (it.ask(app, view, answer) for it in self._additions.extensions)), None)
        spot = self._board.area_rect(asked.area) if asked else None
        app.push(own or QuestionDialog(app, controller, question, answer, spot))
