"""The narrow interface to a running game. Whatever changes it names its seats and its revision, and is checked."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from game import drafts, machine
from game.decisions import Concede, Decision, HandOver, IllegalDecisionError, Stand
from game.engine.events import Event
from game.engine.state import Secrets, State
from game.model.level import Level
from game.pieces import AreaId, CrewId, Player, Side
from game.view import View
from userinput.errors import InputError
from znutar.session import halves, rights
from znutar.session.rights import Sender
from znutar.storage.contents import HalfTurn, Planning, Save
from znutar.storage.seats import Seat, SeatId, Seats


class RunningGame:
    """A refusal changes nothing. It is an `IllegalDecisionError` if the rules forbid it, and else an `InputError`."""

    def __init__(self, save: Save, level: Level) -> None:
        self.history = list(save.history)
        self._level, self._seats, self._planning, self._revision = level, save.seats, save.planning, save.revision
        self._effects, self._dice = save.sealed.effects, list(save.sealed.dice)
        self._state = self._state_after(-1)
        self._changes: list[list[Event]] = []
        """The events that led to each revision, since the game was opened or a turn was taken back."""

    def _state_after(self, place: int) -> State:
        return State(self.view_after(self.history[place]), Secrets(self._effects, self._dice[place]))

    # What anyone may know

    @property
    def view(self) -> View:
        """The same object until the game moves on. Do not change it."""
        return self._state.view

    @property
    def revision(self) -> int:
        """It rises with each decision, change of seats and undo, so no number is used twice. Drafts do not count."""
        return self._revision

    @property
    def seats(self) -> Seats:
        return self._seats

    @property
    def planning(self) -> Planning:
        return self._planning

    @property
    def draft(self) -> Decision:
        """Every seat's part of it, since the crew are allies."""
        return self._planning.draft or drafts.empty_draft(self.view)

    @property
    def waiting(self) -> drafts.Waiting | None:
        return drafts.waiting(self.view)

    @property
    def dealt(self) -> Mapping[CrewId, Player]:
        """Who owned whom at the start."""
        return self.history[0].position.owners

    def view_after(self, half: HalfTurn) -> View:
        return View.of(half.position, self._level)

    def events_since(self, revision: int) -> list[Event]:
        if not 0 <= (behind := self._revision - revision) <= len(self._changes):
            raise InputError("the game has been opened again, or a turn taken back, since then: look at it afresh")
        return [event for events in self._changes[len(self._changes) - behind :] for event in events]

    def seat_of(self, crew: CrewId) -> Seat:
        return self._seats.player(self.view.owners[crew])

    def deciding_crew(self) -> list[CrewId]:
        """The crew whom the waiting decision is about."""
        waiting = self.waiting
        return rights.deciding_crew(self.view, waiting.side) if waiting else []

    def deciding_people(self) -> list[Player]:
        """The human players who own any of those, in the order of their goes. Who is first moves on every turn."""
        owners = {self.view.owners[crew] for crew in self.deciding_crew()}
        people = [player for player, seat in self._seats.numbered().items() if seat.is_human and player in owners]
        games = max(len(seat.scores) for seat in self._seats.players)
        first = (max(self.view.turn - 1, 0) + games) % max(len(people), 1)
        return people[first:] + people[:first]

    def needs_human(self) -> bool:
        """Whether the waiting decision is a person's, even if it leaves nothing to choose."""
        waiting, question, humans = self.waiting, self.view.question, self._seats.ids(human=True)
        if waiting is None or waiting.side is Side.MONSTERS:
            return waiting is not None and None in humans
        asked = [question.crew] if question and question.crew else self.view.crew or self.view.crew_to_come()
        return bool(humans) and any(self.view.owners[crew] in humans for crew in asked)

    def sender(self, *seats: SeatId) -> Sender:
        """Those seats, looking at the game as it is now."""
        return Sender(seats, self._revision)

    def everyone(self) -> Sender:
        """For whoever speaks for the whole table, as the GM of a game by mail does."""
        return self.sender(*self._seats.by_id())

    # What a seat may do

    def set_draft(self, sender: Sender, draft: Decision, goals: Mapping[CrewId, AreaId] | None = None) -> None:
        """The draft and the standing `goals` may differ from the present ones only in the sender's own pieces."""
        self.check_current(sender)
        if faults := drafts.faults(self.view, draft):
            raise IllegalDecisionError(faults)
        old = self._planning.goals
        new = old if goals is None else dict(goals)
        self._check_part(sender, draft)
        self._check_owns(sender, (crew for crew in self.view.crew if old.get(crew) != new.get(crew)))
        self._planning = replace(self._planning, draft=draft, goals=new)

    def set_ready(self, sender: Sender, ready: bool) -> None:
        """The tick by which a crew player lets the others play the draft as it stands."""
        self.check_current(sender)
        ticked, own = set(self._planning.ready), {player for player in self.deciding_people() if player in sender.seats}
        self._planning = replace(self._planning, ready=tuple(sorted(ticked | own if ready else ticked - own)))

    def submit(self, sender: Sender, decision: Decision) -> None:
        """Play a decision. Sent twice, it is refused the second time, since the revision has moved on."""
        self.check_current(sender)
        played = machine.step(self._state, decision)
        match decision:
            case HandOver(crew):
                self._check_owns(sender, [crew])
            case Stand(_, player):
                if player not in sender.seats:
                    raise InputError(f"only {self._seats.player(player).name} can change that standing answer")
            case Concede(side):
                self._check_side(sender, side)
            case _ if set(sender.seats) != self._seats.by_id().keys():
                self._check_part(sender, decision)
                if late := [it for it in self.deciding_people() if it not in (*sender.seats, *self._planning.ready)]:
                    raise InputError(f"{self._seats.player(late[0]).name} is not ready yet")
        self._record(decision, *played)

    def check_current(self, sender: Sender) -> None:
        if sender.revision != self._revision:
            raise InputError("the game has moved on since that was decided, so it was not played")

    def _check_part(self, sender: Sender, draft: Decision) -> None:
        waiting, question = self.waiting, self.view.question
        assert waiting
        self._check_side(sender, waiting.side)
        asked = [question.crew] if question and question.crew and waiting.side is Side.CREW else []
        self._check_owns(sender, asked or rights.commanded(self.view, self.draft, draft))

    def _check_side(self, sender: Sender, side: Side) -> None:
        if not any((seat is None) == (side is Side.MONSTERS) for seat in sender.seats):
            raise InputError(f"that is for the {side} to decide")

    def _check_owns(self, sender: Sender, crew: Iterable[CrewId]) -> None:
        for one in crew:
            if owner := rights.other_owner(self.view, self._seats, one, sender.seats):
                raise InputError(f"{self.view.name(one)} belongs to {owner.name}")

    def _record(self, decision: Decision, state: State, events: list[Event]) -> None:
        before, by_human, self._state = self.view, self.needs_human(), state
        if not halves.is_aside(decision):
            aboard, goals = state.view.crew, self._planning.goals.items()
            self._planning = Planning(
                goals={it: goal for it, goal in goals if it in aboard and aboard[it].area != goal}
            )
        elif isinstance(decision, HandOver):  # Its new owner has not seen his orders yet.
            ready = tuple(player for player in self._planning.ready if player != decision.player)
            self._planning = replace(self._planning, ready=ready)
        side = halves.side_of(before, decision)
        half = HalfTurn(side, before.turn, by_human, (decision,), tuple(events), state.view.snapshot())
        if halves.goes_on(self.history[-1], before, half):
            self._dice.pop()
            half = halves.joined(self.history.pop(), before, half)
        self.history.append(half)
        self._dice.append(state.secrets.dice)
        self._revise(events)

    def _revise(self, events: list[Event]) -> None:
        self._revision += 1
        self._changes.append(events)
