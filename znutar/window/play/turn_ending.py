"""From a press of End turn to the turn's end: the wait for its warnings, and the chance to think again."""

from collections.abc import Hashable

from znutar.planning import OrdersPlanner
from znutar.window.play import dialogs
from znutar.window.play.controller import Controller
from znutar.window.toolkit import theme
from znutar.window.toolkit.app import App


class TurnEnding:
    """A `plan` is any value that changes when the player changes something."""

    def __init__(self, app: App, controller: Controller) -> None:
        self._app, self._controller = app, controller
        self._plan: Hashable = None

    @property
    def checking(self) -> bool:
        return self._plan is not None

    def begin(self, plan: Hashable) -> None:
        self._plan = plan
        self.go_on(plan)

    def go_on(self, plan: Hashable) -> None:
        """A change of plan calls it off."""
        planner = self._controller.planner
        if not planner or self._controller.thinking or plan != self._plan:
            self._plan = None
        elif not (planner.is_checking() and self._app.forecaster.working):
            self._plan = None
            if cautions := planner.cautions():
                rescue = planner.rescue if isinstance(planner, OrdersPlanner) and planner.rescues() else None
                self._app.push(dialogs.cautions(self._app, cautions, self._ready, rescue))
            else:
                self._ready()

    def _ready(self) -> None:
        app, controller = self._app, self._controller
        app.sounds.play("ready")
        app.toasts.drop_refusal()  # It was about the orders, and would cover the fights.
        controller.ready()
        if (planner := controller.planner) and planner.seat and not controller.thinking:
            name = controller.session.seats.player(planner.seat).name
            app.toasts.show(f"Over to {name}", theme.player(planner.seat - 1).fill)
