"""The flow of a game in the window: who decides next, the bots' thinking, and the autosave. Nothing here draws."""

import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from game.decisions import Decision, HandOver, Stand
from game.engine.events import Event
from game.pieces import CrewId, Player, Side
from game.view import View
from userinput.errors import InputError
from znutar.planning import PLANNERS, CrewPlanner, Planner
from znutar.planning.tokens import survivors_of
from znutar.session import Session, autosave
from znutar.session.forecaster import Forecaster
from znutar.session.loop import ADVISER
from znutar.session.rights import Sender
from znutar.storage.seats import HUMAN, SeatId
from znutar.window.play.extension import PlayAdditions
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
        forecaster: Forecaster,
        warn: Callable[[str], object],
    ) -> None:
        self.additions = additions
        self.session = session
        additions.presenter.introduce(session.seats.names)
        self.path = path
        self.planner: Planner | None = None
        """Set while a person is drafting."""
        self.paused = False
        self.trouble = ""
        """Why a bot could not decide. The game waits until this is cleared."""
        self.steps: list[Step] = []
        self.events = [event for half in session.history for event in half.events]
        self._thinker, self._forecaster = thinker, forecaster
        self._warn = warn
        self._interrupted: Player | None = None
        """Whose go it was when the seats or the hands changed."""
        self._thought: tuple[Future[Decision], Sender | None] | None = None
        """A bot's work, and who will submit it. A suggestion has nobody."""

    @property
    def thinking(self) -> bool:
        return self._thought is not None

    @property
    def watching(self) -> bool:
        """Whether no person has a piece left to command."""
        session = self.session
        return not any(
            seat.is_human
            for seat in (
                session.seats.monsters,
                *map(session.seat_of, [*session.view.survivors(), *session.view.crew_to_come()]),
            )
        )

    @property
    def players_without_crew(self) -> list[Player]:
        seats, view = self.session.seats, self.session.view
        people = (player for player, seat in seats.numbered().items() if seat.is_human)
        busy = {seats.monsters.guest, *(view.owners[crew] for crew in view.crew_to_come())}
        return [player for player in people if not survivors_of(view, player) and player not in busy]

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
                self._play_with_bots(session.everyone())
        if self._thought and self._thought[0].done():
            (answer, sender), self._thought = self._thought, None
            if error := answer.exception():
                self.trouble = str(error) or type(error).__name__
            elif sender:
                self.submit(sender, answer.result())
            elif self.planner:
                self.planner.take_advice(answer.result())

    def _new_planner(self) -> Planner:
        own = next(filter(None, (it.planner(self.session.view) for it in self.additions.extensions)), None)
        kind = own or PLANNERS.get(type(self.session.draft), Planner)
        planner = kind(self.additions.presenter, self.session, self._forecaster)
        player, self._interrupted = self._interrupted, None
        if player and isinstance(planner, CrewPlanner) and player in planner.unready:
            planner.take_turn(player)
        return planner

    def _play_with_bots(self, sender: Sender) -> None:
        """The bots add their seats' part to the draft, and then it is played."""
        sender = sender._replace(seats=(*sender.seats, *self.session.seats.ids(human=False)))
        try:
            self._thought = self._thinker.ask(self.session.bots_part()), sender
        except InputError as error:
            self.trouble = str(error)

    def suggest(self) -> None:
        assert self.planner
        self._thought = self._thinker.ask(self.session.advice(*self.planner.to_advise())), None

    def ready(self) -> None:
        assert self.planner
        if self.planner.ready():
            sender, self.planner = self.planner.sender, None
            self._play_with_bots(sender)
        else:
            self.autosave()

    def submit(self, sender: Sender, decision: Decision) -> None:
        before = self.session.view
        self.session.submit(sender, decision)
        events = self.session.events_since(sender.revision)
        self.events += events
        if self.steps and before.question:
            earlier = self.steps.pop()
            before, events = earlier.before, [*earlier.events, *events]
        self.steps.append(Step(before, events, self.session.view))
        self._start_afresh()

    def stand(self, standing: Stand) -> None:
        """No piece moves, so the planner stays, with its draft and its undo history, and so does a bot's thought."""
        self.session.submit(self.session.sender(standing.player), standing)
        if self._thought and (sender := self._thought[1]):
            self._thought = self._thought[0], self.session.sender(*sender.seats)
        if self.planner:
            self.planner.catch_up()
        self.autosave()

    def hand_over(self, crew: CrewId, player: Player) -> None:
        session, self._interrupted = self.session, self.planner.seat if self.planner else None
        self.submit(session.sender(session.view.owners[crew]), HandOver(crew, player))

    def leave(self, seats: Iterable[SeatId]) -> None:
        """A side that was taken from a bot goes back to that bot."""
        for key in seats:
            self.session.cover(key, self.session.seats.by_id()[key].usual or ADVISER)
        self._seats_changed()

    def come_back(self, seats: Iterable[SeatId]) -> None:
        for key in seats:
            self.session.give_back(key)
        self.paused = False
        self._seats_changed()

    def let_ai_finish(self) -> None:
        self.leave(self.session.seats.ids(human=True))

    def take_monsters(self, player: Player | None) -> None:
        self.session.cover(None, HUMAN, player)
        self._seats_changed()

    def sit_down(self, player: Player, name: str) -> None:
        self.session.reseat(player, HUMAN, name=name)
        self._seats_changed()

    def join(self, name: str) -> None:
        self.session.add_seat(name)
        self._seats_changed()

    def replace_bots(self) -> None:
        """Seat the built-in AI in place of the bots of the side that is stuck."""
        waiting = self.session.waiting
        for key, seat in self.session.seats.by_id().items():
            if waiting and (key is None) == (waiting.side is Side.MONSTERS) and not (seat.is_human or seat.is_away):
                self.session.reseat(key, ADVISER)
        self._seats_changed()

    def _seats_changed(self) -> None:
        self._interrupted = self.planner.seat if self.planner else None
        self.additions.presenter.introduce(self.session.seats.names)
        self._start_afresh()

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
