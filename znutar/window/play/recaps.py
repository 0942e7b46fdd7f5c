"""The recap that a player is shown as he comes to decide: what has happened since he last did."""

from collections.abc import Hashable

from znutar.planning.recap import recap
from znutar.planning.rows import Row, Tone
from znutar.text.players import credit, credit_line
from znutar.window.play.controller import Controller


class Recaps:
    def __init__(self, controller: Controller) -> None:
        self._controller, session = controller, controller.session
        self._half_told: Hashable = None
        self._events_told = len(controller.events) - len(session.recent_events())
        self._kills_told = len(session.view.kills)

    def due(self) -> list[Row] | None:
        """Its rows, once for each half-turn in which a person decides."""
        controller, session = self._controller, self._controller.session
        waiting, view = session.waiting, session.view
        if not (controller.planner and waiting) or view.question or (view.turn, waiting.side) == self._half_told:
            return None
        earned = credit(view, view.kills[self._kills_told :]) if view.players > 1 else {}
        rows = recap(view.level, controller.events[self._events_told :], credit_line(earned, session.seats.names))
        self._half_told = view.turn, waiting.side
        self._events_told, self._kills_told = len(controller.events), len(view.kills)
        return [Row("Since your last turn", tone=Tone.INFO, heading=True), *rows] if rows else []
