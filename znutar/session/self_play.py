"""A game with a bot in every seat, without the work that only people need: rights, drafts, revisions and undo."""

from game import drafts, machine
from game.decisions import Decision, IllegalDecisionError
from game.engine.working_state import WorkingState
from levels import Blueprint
from znutar.session.bots import Consultation, bot_requests
from znutar.session.loop import Session
from znutar.storage.contents import Save
from znutar.storage.seats import Seats


class BotGame:
    """It plays the same game as a `Session`, but takes a built-in bot's decision on trust.

    A user's bot is checked as it answers, by `Consultation`.
    """

    def __init__(self, blueprint: Blueprint, seats: Seats, seed: int) -> None:
        self._blueprint, self._seats, self.seed = blueprint, seats, seed
        state, self.events = machine.start(blueprint.level, seed, len(seats.players), blueprint.effects)
        self.effects = state.secrets.effects
        self.views = [state.view]
        """The position at the start, and after each decision."""
        self._decisions: list[Decision] = []
        self._game = WorkingState.begin(state)

    def play(self) -> None:
        """To the end. If a bot fails, `views` and `events` stay as they were before its decision."""
        game, view = self._game, self.views[-1]
        while waiting := drafts.waiting(view):
            draft, game.events = waiting.kind(), []
            requests = bot_requests(view, waiting.side, draft, self._seats, self.seed)
            decision = Consultation(view, waiting.side, draft, requests).run()
            try:
                machine.play(game, decision)
            except Exception as error:
                if faults := drafts.faults(view, decision):
                    raise IllegalDecisionError(faults) from error
                raise
            view = game.copy()
            self.views.append(view)
            self.events += game.events
            self._decisions.append(decision)

    def record(self) -> Save:
        """The game so far as a save. Its decisions are played again in a `Session`, which checks every one."""
        session = Session.new(self._blueprint, self._seats, self.seed)
        for decision in self._decisions:
            session.submit(session.everyone(), decision)
        return session.record()
