"""Finding a bot by name, and asking it for a decision."""

import importlib
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

import ai
from game import drafts
from game.chance import Dice, Stream, derive
from game.decisions import Decision
from game.pieces import CrewId, Side
from game.view import View
from userinput.errors import InputError, nearest, quoted
from znutar.session.rights import by_crew, commanded, deciding_crew
from znutar.storage.seats import HUMAN, Seats


class BotError(Exception):
    """A bot raised, or gave an illegal decision."""


def is_custom(who: str) -> bool:
    return ":" in who


def checked_who(who: str, side: Side, *, humans: bool = True) -> str:
    """A name from the command line, tidied. A user's own bot is imported here."""
    if is_custom(who):
        make_bot(who.strip(), side, 1.0)
        return who.strip()
    name, names = who.strip().casefold(), [*([HUMAN] if humans else []), *ai.names(side)]
    if name not in names:
        choices = f"{', '.join(names)} or module:factory"
        raise InputError(f"--{side}: {quoted(who)} cannot play the {side}: use {choices}{nearest(name, names)}")
    return name


def _factory(who: str) -> Callable[[], ai.Bot]:
    module, _, name = who.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    factory: Callable[[], ai.Bot] = getattr(importlib.import_module(module), name)
    return factory


@lru_cache(maxsize=32)
def make_bot(who: str, side: Side, think: float) -> ai.Bot:
    if not is_custom(who):
        return ai.make(checked_who(who, side, humans=False), side, think)
    try:
        with redirect_stdout(sys.stderr):
            bot = _factory(who)()
    except Exception as error:
        raise InputError(f"--{side}: the bot {quoted(who)} cannot be loaded: {type(error).__name__}: {error}") from None
    if not callable(getattr(bot, "complete", None)):
        raise InputError(f"--{side}: what {quoted(who)} returns is no bot: it has no method `complete`")
    return bot


class BotRequest(Struct, frozen=True):
    """One bot's part in a decision."""

    who: str
    think: float
    crew: tuple[CrewId, ...]
    dice: Stream


def bot_request(view: View, who: str, think: float, crew: list[CrewId], seed: int) -> BotRequest:
    seat = view.owners[crew[0]] if crew else 0
    return BotRequest(who, think, tuple(crew), Stream(derive(seed, "bot", seat, view.decisions)))


def bot_requests(view: View, side: Side, draft: Decision, seats: Seats, seed: int) -> tuple[BotRequest, ...]:
    """The work of the bots' seats on the decision that `side` must make, on top of what people have drafted."""
    if side is Side.MONSTERS:
        seat = seats.monsters
        return () if seat.who == HUMAN else (bot_request(view, seat.who, seat.think, [], seed),)
    # Seats with the same bot plan as one, since they are allies.
    teams: dict[tuple[str, float], list[CrewId]] = {}
    owners, drafted = view.owners, by_crew(draft)
    bots = {player: (seat.who, seat.think) for player, seat in seats.numbered().items() if seat.who != HUMAN}
    for crew in deciding_crew(view, side):
        if (bot := bots.get(owners[crew])) and crew not in drafted:
            teams.setdefault(bot, []).append(crew)
    return tuple([bot_request(view, who, think, crew, seed) for (who, think), crew in teams.items()])


class Consultation(Struct, frozen=True):
    """Bots' work on one decision. It holds no secret, and pickles, so that another process can run it."""

    view: View
    side: Side
    draft: Decision
    requests: tuple[BotRequest, ...]

    def run(self) -> Decision:
        draft = self.draft
        for request in self.requests:
            bot = make_bot(request.who, self.side, request.think)
            try:
                if is_custom(request.who):
                    draft = self._guarded(bot, request, draft)
                else:
                    draft = bot.complete(self.view, draft, request.crew, Dice(request.dice))
            except BotError:
                raise
            except (Exception, SystemExit) as error:
                raise BotError(f"the bot {request.who} raised {type(error).__name__}: {error}") from error
        return draft

    def _guarded(self, bot: ai.Bot, request: BotRequest, draft: Decision) -> Decision:
        """A user's bot gets copies, and its answer is checked before it is trusted."""
        with redirect_stdout(sys.stderr):  # What it prints must not spoil --json.
            answer = bot.complete(self.view.copy(), deepcopy(draft), request.crew, Dice(request.dice))
        if type(answer) is not type(draft):
            raise BotError(f"the bot {request.who} gave {type(answer).__name__}, not {type(draft).__name__}")
        faults = [fault.reason for fault in drafts.faults(self.view, answer)]
        others = [crew for crew in commanded(self.view, draft, answer) if crew not in request.crew]
        faults += [f"{self.view.name(crew)} is not its to command" for crew in others]
        if faults:
            raise BotError(f"the bot {request.who} gave an illegal order: {'; '.join(faults)}")
        return answer
