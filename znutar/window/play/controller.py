"""The flow of a game in the window: who decides next, the bots' thinking, and the autosave. Nothing here draws."""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from game.decisions import Decision, Stand
from game.engine.events import Event
from game.pieces import Player, Side
from game.view import View
from userinput.errors import InputError
from znutar.session import Consultation, Session, autosave
from znutar.session.loop import ADVISER
from znutar.storage.seats import Seat
from znutar.window.board.pieces import survivors_of
from znutar.window.play.extension import PlayAdditions
from znutar.window.play.planners import PLANNERS, Planner
from znutar.window.toolkit.thinker import Thinker


class Step(NamedTuple):
    """A decision that has been played, and is yet to be shown."""

    before: View
    events: list[Event]
    after: View


class Controller:
    """`path` is where it autosaves; None is nowhere. `warn` hears of a write that failed."""

    def __init__(
        self,
        additions: PlayAdditions,
        session: Session,
        path: Path | None,
        thinker: Thinker,
        warn: Callable[[str], object],
    ) -> None:
        self.additions = additions
        self.session = session
        self.path = path
        self.planner: Planner | None = None
        """Set while a person is drafting."""
        self.paused = False
        self.trouble = ""
        """Why a bot could not decide. The game waits until this is cleared."""
        self.steps: list[Step] = []
        self.events = [event for half in session.history for event in half.events]
        self._thinker = thinker
        self._warn = warn
        self._thought: tuple[Future[Decision], Callable[[Decision], None]] | None = None

    @property
    def thinking(self) -> bool:
        return self._thought is not None

    @property
    def watching(self) -> bool:
        """Whether no person has a piece left to command."""
        session = self.session
        return not any(
            seat.is_human for seat in (session.seats.monsters, *map(session.seat_of, session.view.survivors()))
        )

    @property
    def players_without_crew(self) -> list[Player]:
        seats, view = self.session.seats, self.session.view
        people = (player for player, seat in seats.numbered().items() if seat.is_human)
        return [player for player in people if not survivors_of(view, player)]

    @property
    def gathering(self) -> bool:
        """Whether a bot is being questioned. The steps of such a fight are joined, to be shown as one."""
        return bool(self.session.view.question) and not (self.trouble or self.session.needs_human())

    def update(self) -> None:
        """Move the game on by one decision at most, if no person is needed."""
        session = self.session
        if not (self._thought or self.planner or self.trouble or self.paused or session.view.ending):
            planner = self._new_planner() if session.needs_human() else None
            if planner and planner.has_choice:
                self.planner = planner
            else:
                self._consult(session.bots_part, self.commit)
        if self._thought and self._thought[0].done():
            (answer, then), self._thought = self._thought, None
            if error := answer.exception():
                self.trouble = str(error) or type(error).__name__
            else:
                then(answer.result())

    def _new_planner(self) -> Planner:
        presenter, session = self.additions.presenter, self.session
        own = next(filter(None, (it.planner(presenter, session) for it in self.additions.extensions)), None)
        return own or PLANNERS.get(type(session.draft), Planner)(presenter, session)

    def _consult(self, consultation: Callable[[], Consultation], then: Callable[[Decision], None]) -> None:
        try:
            self._thought = self._thinker.ask(consultation()), then
        except InputError as error:
            self.trouble = str(error)

    def suggest(self) -> None:
        assert self.planner
        self._thought = self._thinker.ask(self.planner.advice()), self.planner.propose

    def ready(self) -> None:
        assert self.planner
        if self.planner.ready():
            self.planner = None
            self._consult(self.session.bots_part, self.commit)
        else:
            self.autosave()

    def commit(self, decision: Decision) -> None:
        before = self.session.view
        events = self.session.commit(decision)
        self.events += events
        if self.steps and before.question:
            earlier = self.steps.pop()
            before, events = earlier.before, [*earlier.events, *events]
        self.steps.append(Step(before, events, self.session.view))
        self._start_afresh()

    def stand(self, standing: Stand) -> None:
        """No piece moves, so the planner stays, with its draft and its undo history."""
        self.session.commit(standing)
        if self.planner:
            self.planner.view = self.session.view
        self.autosave()

    def reseat(self, player: Player | None, who: str) -> None:
        self.session.reseat(player, who)
        self._start_afresh()

    def let_ai_finish(self) -> None:
        for player, seat in self._seats().items():
            if seat.is_human:
                self.session.reseat(player, ADVISER)
        self._start_afresh()

    def replace_bots(self) -> None:
        """Seat the built-in AI in place of the bots of the side that is stuck."""
        waiting = self.session.waiting
        for player, seat in self._seats().items():
            if waiting and not seat.is_human and (player is None) == (waiting.side is Side.MONSTERS):
                self.session.reseat(player, ADVISER)
        self._start_afresh()

    def _seats(self) -> dict[Player | None, Seat]:
        return {None: self.session.seats.monsters} | dict(self.session.seats.numbered().items())

    def _start_afresh(self) -> None:
        self.planner, self._thought, self.trouble = None, None, ""
        if not self.gathering:
            self.autosave()

    def autosave(self, *, last: bool = False) -> bool:
        """False if the write failed. After the `last` one the window may be gone, so the terminal is told too."""
        if self.path is None:
            return True
        try:
            path = autosave.write(self.session, self.path)
        except InputError as error:
            self._tell(f"The game was not saved. {error}", last)
            if last and not autosave.is_autosave(self.path):
                self.path = autosave.new_path()
                if self.autosave(last=True):
                    self._tell(f"It is kept in {self.path} instead.", last)
            return False
        if path != self.path:
            self._tell(f"{self.path.name} was changed elsewhere. Both games are kept: this one is now {path}", last)
            self.path = path
        return True

    def _tell(self, warning: str, terminal_too: bool) -> None:
        self._warn(warning)
        if terminal_too:
            print(warning, file=sys.stderr)
