"""A game in progress, with its seats and its history."""

import secrets
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from game import drafts, machine
from game.chance import Stream, derive
from game.decisions import Answer, Concede, Decision, HandOver, IllegalDecisionError, Stand
from game.effects import Effect
from game.events import Event, HalfBegan
from game.pieces import CrewId, Player, Side, WeaponId
from game.state import Secrets, State
from game.view import View
from levels import Blueprint, InputError
from levels.problems import quoted
from znutar.records import save as saves
from znutar.records import systems
from znutar.records.save import Half, Planning, Save, Sealed
from znutar.records.seats import HUMAN, Seat, Seats
from znutar.session.bots import Brief, Consultation, by_crew, is_custom

ADVISER = "heuristic"


def fresh_seed() -> int:
    """Too large to guess by trying, and small enough for any JSON reader."""
    return secrets.randbits(53)


class Session:
    def __init__(self, save: Save, blueprint: Blueprint, trusted: Collection[str] = ()) -> None:
        systems.panels(blueprint.level)  # Their events and orders get their words.
        self.blueprint = blueprint
        self.seats = save.seats
        self.planning = save.planning
        self.history = list(save.history)
        self.trusted = set(trusted)
        """Users' own bots that were named on the command line. A save alone never runs one."""
        self._seed = save.sealed.seed
        self._effects = save.sealed.effects
        self._dice = list(save.sealed.dice)
        self._state = self._last_state()

    def _last_state(self) -> State:
        return State(self.view_after(self.history[-1]), Secrets(self._effects, self._dice[-1]))

    @classmethod
    def new(cls, blueprint: Blueprint, seats: Seats, seed: int | None = None, loaded: Sequence[int] = ()) -> "Session":
        """`loaded` are die faces that come up first, for a scripted lesson."""
        seed = fresh_seed() if seed is None else seed
        state, events = machine.start(blueprint.level, seed, len(seats.players), blueprint.effects)
        opening = Half(None, 0, False, (), tuple(events), state.view.snapshot())
        sealed = Sealed(seed, state.secrets.effects, (replace(state.secrets.dice, loaded=tuple(loaded)),))
        save = Save(seats=seats, level=blueprint.table, history=(opening,), sealed=sealed)
        return cls(save, blueprint, [seat.who for seat in (*seats.players, seats.monsters)])

    @classmethod
    def open(cls, path: Path) -> "Session":
        return cls(*saves.read(path))

    def record(self) -> Save:
        sealed = Sealed(self._seed, self._effects, tuple(self._dice))
        level, history = self.blueprint.table, tuple(self.history)
        return Save(seats=self.seats, level=level, planning=self.planning, history=history, sealed=sealed)

    def save(self, path: Path) -> None:
        saves.write(path, self.record())

    @property
    def view(self) -> View:
        """The same object until the game moves on. Do not change it."""
        return self._state.view

    def view_after(self, half: Half) -> View:
        return View.of(half.position, self.blueprint.level)

    @property
    def waiting(self) -> drafts.Waiting | None:
        return drafts.waiting(self.view)

    @property
    def draft(self) -> Decision:
        return self.planning.draft or drafts.empty_draft(self.view)

    @draft.setter
    def draft(self, draft: Decision) -> None:
        if faults := drafts.faults(self.view, draft):
            raise IllegalDecisionError(faults)
        self.planning = replace(self.planning, draft=draft)

    def unsealed(self, *, early: bool = False) -> tuple[int, dict[WeaponId, Effect]] | None:
        """The seed and every weapon's effect, once the game is over or when the GM asks `early`."""
        return (self._seed, dict(self._effects)) if early or self.view.ending else None

    def seat_of(self, crew: CrewId) -> Seat:
        return self.seats.player(self.view.owners[crew])

    def reseat(self, player: Player | None, who: str, think: float = 1.0) -> None:
        """Change who plays a seat. None is the monsters' seat."""
        self.trusted.add(who)
        if player is None:
            self.seats = replace(self.seats, monsters=replace(self.seats.monsters, who=who, think=think))
        else:
            seats = self.seats.numbered() | {player: replace(self.seats.player(player), who=who, think=think)}
            self.seats = replace(self.seats, players=tuple(seats.values()))

    def deciding_crew(self) -> list[CrewId]:
        """The crew whom the waiting decision is about."""
        waiting, question = self.waiting, self.view.question
        if waiting is None or waiting.side is Side.MONSTERS:
            return []
        return [question.crew] if question and question.crew else self.view.awake_crew()

    def needs_human(self) -> bool:
        """Whether the waiting decision is a person's, even if it leaves nothing to choose."""
        waiting, question = self.waiting, self.view.question
        if waiting is None:
            return False
        if waiting.side is Side.MONSTERS:
            return self.seats.monsters.is_human
        owners, humans = self.view.owners, [player for player, seat in self.seats.numbered().items() if seat.is_human]
        asked = [question.crew] if question and question.crew else self.view.crew
        return bool(humans) and any(owners[crew] in humans for crew in asked)

    def bots_part(self, draft: Decision | None = None) -> Consultation:
        """The work of the bots' seats, on top of what people have drafted. Run it, and commit what it returns."""
        waiting, draft = self.waiting, draft or self.draft
        assert waiting
        if waiting.side is Side.MONSTERS:
            seat = self.seats.monsters
            return self._consultation(draft, [] if seat.is_human else [self._brief(seat.who, seat.think, [])])
        # Seats with the same bot plan as one, since they are allies.
        teams: dict[tuple[str, float], list[CrewId]] = {}
        seats, owners, drafted = self.seats.numbered(), self.view.owners, by_crew(draft)
        for crew in self.deciding_crew():
            seat = seats[owners[crew]]
            if seat.who != HUMAN and crew not in drafted:
                teams.setdefault((seat.who, seat.think), []).append(crew)
        return self._consultation(draft, [self._brief(who, think, crew) for (who, think), crew in teams.items()])

    def advice(self, draft: Decision, crew: Collection[CrewId] | None = None, who: str = ADVISER) -> Consultation:
        """A bot's filling of whatever `draft` leaves out, for all the crew or only for `crew`."""
        free = [one for one in self.deciding_crew() if one not in by_crew(draft) and (crew is None or one in crew)]
        return self._consultation(draft, [self._brief(who, 1.0, free)])

    def _brief(self, who: str, think: float, crew: list[CrewId]) -> Brief:
        self._check_trusted(who)
        seat = self.view.owners[crew[0]] if crew else 0
        return Brief(who, think, tuple(crew), Stream(derive(self._seed, "bot", seat, self.view.decisions)))

    def check_trusted(self) -> None:
        """Refuse at once a game that would stop at a bot which may not run."""
        for seat in (*self.seats.players, self.seats.monsters):
            self._check_trusted(seat.who)

    def _check_trusted(self, who: str) -> None:
        if is_custom(who) and who not in self.trusted:
            raise InputError(
                f"this game seats the bot {quoted(who)}, and a save never runs code by itself: "
                "name it again with --crew or --monsters, or name another"
            )

    def _consultation(self, draft: Decision, briefs: list[Brief]) -> Consultation:
        waiting = self.waiting
        assert waiting
        return Consultation(self.view, waiting.side, draft, tuple(briefs))

    def commit(self, decision: Decision) -> list[Event]:
        """Play a decision. An illegal one raises `IllegalDecisionError`, and changes nothing."""
        before, waiting, by_human = self.view, self.waiting, self.needs_human()
        self._state, events = machine.step(self._state, decision)
        assert waiting
        if not isinstance(decision, HandOver | Stand):
            goals = {crew: area for crew, area in self.planning.goals.items() if crew in self.view.crew}
            self.planning = Planning(goals=goals)
        side = decision.side if isinstance(decision, Concede) else waiting.side
        half = Half(side, before.turn, by_human, (decision,), tuple(events), self.view.snapshot())
        last = self.history[-1]
        if (last.side, last.turn) == (side, before.turn):
            self._dice.pop()
            self.history.pop()
            half = replace(half, decisions=(*last.decisions, decision), events=(*last.events, *events))
            half = replace(half, by_human=by_human or last.by_human)
        self.history.append(half)
        self._dice.append(self._state.secrets.dice)
        return events

    def advance(self) -> list[Event]:
        """Let the bots play, until a person must decide or the game ends."""
        events: list[Event] = []
        while self.waiting and not self.needs_human():
            events += self.commit(self.bots_part().run())
        return events

    def _last_human_half(self) -> int:
        """Where the last half that a person played begins; 0 if there is none."""
        played = [place for place, half in enumerate(self.history) if half.by_human] or [0]
        first = played[-1]
        # A question to the other side splits a half, so go back to the decision that began it.
        while first and any(isinstance(decision, Answer) for decision in self.history[first].decisions[:1]):
            first = next((place for place in reversed(played) if place < first), 0)
        return first

    def recent_events(self) -> list[Event]:
        """Everything since a person last began a half."""
        first = self._last_human_half()
        heading = [event for event in self.history[first - 1].events[-1:] if first and isinstance(event, HalfBegan)]
        return [*heading, *(event for half in self.history[first:] for event in half.events)]

    def undo(self) -> None:
        """Go back to the start of the last half that a person played. The same dice will fall again."""
        first = self._last_human_half()
        if not first:
            raise InputError("there is no turn to take back")
        del self.history[first:], self._dice[first:]
        self._state = self._last_state()
        self.planning = Planning()
