"""A running game as its host has it: with its file, its bots, its secrets and undo."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from game import machine
from game.decisions import Decision
from game.engine.events import Event
from game.model.effects import Effect
from game.model.level import MAX_PLAYERS
from game.pieces import AreaId, CrewId, Player, Side, WeaponId
from levels import Blueprint
from userinput.errors import InputError, quoted
from znutar.session import halves
from znutar.session.bots import BotRequest, Consultation, bot_request, bot_requests, is_custom
from znutar.session.rights import by_crew
from znutar.session.running_game import RunningGame
from znutar.storage import files
from znutar.storage import save as saves
from znutar.storage.contents import HalfTurn, Planning, Save, SavedSecrets
from znutar.storage.seats import HUMAN, Seat, SeatId, Seats

ADVISER = "heuristic"


def fresh_seed() -> int:
    """Too large to guess by trying, and within the 15 digits that a spreadsheet keeps."""
    return secrets.randbelow(10**15)


class Session(RunningGame):
    def __init__(self, save: Save, blueprint: Blueprint, trusted: Collection[str] = ()) -> None:
        super().__init__(save, blueprint.level)
        self.blueprint = blueprint
        self.trusted = set(trusted)
        """Users' own bots that were named on the command line. A save alone never runs one."""
        self._seed, self._sealed = save.sealed.seed, save.sealed
        self._on_disk: dict[Path, tuple[Save, bytes]] = {}
        """Each file that this game has read or written, as it was then."""
        self._seated_at: dict[SeatId, int] = {}
        """How many decisions had been made when a seat last changed hands."""

    @classmethod
    def new(cls, blueprint: Blueprint, seats: Seats, seed: int | None = None, loaded: Sequence[int] = ()) -> "Session":
        """`loaded` are die faces that come up first, for a scripted lesson."""
        given, seed = seed is not None, fresh_seed() if seed is None else seed
        state, events = machine.start(blueprint.level, seed, len(seats.players), blueprint.effects)
        opening = HalfTurn(None, 0, False, (), tuple(events), state.view.snapshot())
        dice = replace(state.secrets.dice, loaded=tuple(loaded))
        sealed = SavedSecrets(seed, state.secrets.effects, (dice,), seed_given=given)
        save = Save(seats=seats, level=blueprint.table, history=(opening,), sealed=sealed)
        return cls(save, blueprint, [seat.who for seat in (*seats.players, seats.monsters)])

    @classmethod
    def open(cls, path: Path) -> "Session":
        save, blueprint, data = saves.read(path)
        session = cls(save, blueprint)
        session._on_disk[path.resolve()] = save, data
        return session

    def record(self) -> Save:
        sealed = replace(self._sealed, dice=tuple(self._dice))
        save = Save(seats=self.seats, level=self.blueprint.table, history=tuple(self.history), sealed=sealed)
        return replace(save, revision=self.revision, planning=self.planning)

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Raises `files.ChangedError` if `path` holds anything but what this game last read or wrote there."""
        files.check_no_device(path)
        record, (last, seen) = self.record(), self._on_disk.get(path.resolve(), (None, b""))
        if record == last and path.exists() and not overwrite:
            return
        data = saves.encode(record)
        if overwrite:
            files.write(path, data, keep_previous=saves.opens(path))  # A damaged save must not displace its backup.
        else:
            files.write(path, data, keep_previous=True, unchanged_from=seen)
        self._on_disk[path.resolve()] = record, data

    def seed_and_effects(self, *, early: bool = False) -> tuple[int | None, dict[WeaponId, Effect]] | None:
        """The seed and every weapon's effect, once the game is over or when the GM asks `early`.

        A game that was played on from another has no seed to show, since none would give it again.
        """
        seed = None if self._sealed.branched else self._seed
        return (seed, dict(self._effects)) if early or self.view.ending else None

    def reseat(self, seat: SeatId, who: str, think: float = 1.0, name: str | None = None) -> None:
        """Change who plays a seat from now on, and perhaps its name."""
        old = self.seats.by_id()[seat]
        name = old.name if name is None else self.seats.free_name(name, seat)
        self.trusted.add(who)
        self._seat(seat, replace(old, name=name, who=who, think=think, usual="", guest=None))

    def cover(self, seat: SeatId, who: str = ADVISER, guest: Player | None = None) -> None:
        """Let `who` stand in, until `give_back` or a rematch."""
        self._seat(seat, self.seats.by_id()[seat].covered_by(who, guest))

    def give_back(self, seat: SeatId) -> None:
        self._seat(seat, self.seats.by_id()[seat].as_usual())

    def add_seat(self, name: str, who: str = HUMAN) -> Player:
        """For a latecomer, who has no crew until he is handed some."""
        if (player := len(self.seats.players) + 1) > MAX_PLAYERS:
            raise InputError(f"the table is full: a game has at most {MAX_PLAYERS} players")
        if self.view.ending:
            raise InputError("the game is over")
        seat = Seat(self.seats.free_name(name, player), who)
        self.trusted.add(who)
        # The seat counts as having been there, empty-handed, from the start, so no undo can take it away.
        self.history[:] = [replace(half, position=replace(half.position, players=player)) for half in self.history]
        self._state = self._state_after(-1)
        self._seat(player, seat)
        return player

    def _seat(self, key: SeatId, seat: Seat) -> None:
        if (seats := self.seats.with_seat(key, seat)) != self.seats:
            if (old := self.seats.by_id().get(key)) and old.who != seat.who:
                self._note_leaving(key, old)
            self._seats = seats
            self._revise([])

    def _note_leaving(self, key: SeatId, old: Seat) -> None:
        bot, former = (Side.MONSTERS if key is None else Side.CREW, old.who), self._sealed.former_bots
        if not old.is_human and bot not in former and self.view.decisions > self._seated_at.get(key, 0):
            self._sealed = replace(self._sealed, former_bots=(*former, bot))
        self._seated_at[key] = self.view.decisions

    def bots_part(self, draft: Decision | None = None) -> Consultation:
        """The work of the bots' seats, on top of what people have drafted. Run it, and submit what it returns."""
        waiting, draft = self.waiting, draft or self.draft
        assert waiting
        return self._consultation(draft, bot_requests(self.view, waiting.side, draft, self.seats, self._seed))

    def advice(self, draft: Decision, crew: Collection[CrewId] | None = None, who: str = ADVISER) -> Consultation:
        """A bot's filling of whatever `draft` leaves out, for all the crew or only for `crew`."""
        free = [one for one in self.deciding_crew() if one not in by_crew(draft) and (crew is None or one in crew)]
        return self._consultation(draft, (bot_request(self.view, who, 1.0, free, self._seed),))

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

    def _consultation(self, draft: Decision, requests: tuple[BotRequest, ...]) -> Consultation:
        for request in requests:
            self._check_trusted(request.who)
        waiting = self.waiting
        assert waiting
        return Consultation(self.view, waiting.side, draft, requests)

    def advance(self) -> None:
        """Let the bots play, until a person must decide or the game ends."""
        while self.waiting and not self.needs_human():
            self.submit(self.everyone(), self.bots_part().run())

    def recent_events(self) -> list[Event]:
        """Everything since a person last began a turn."""
        return halves.events_since(self.history, self._last_turn())

    def _last_turn(self) -> int:
        return halves.last_human_turn(self.history, self.blueprint.level)

    def note_letters(self, marks: Iterable[str], goals: dict[CrewId, AreaId]) -> None:
        """Remember the orders files that the last turn was played from, and the walks that stood before it."""
        half = self.history[place := self._last_turn()]
        self.history[place] = replace(half, letters=(*half.letters, *marks), goals=goals)

    def letters_played(self) -> dict[str, int]:
        return {mark: half.turn for half in self.history for mark in half.letters}

    def undo(self) -> None:
        """Take back the last turn that a person played. The same dice will fall again."""
        if not (place := self._last_turn()):
            raise InputError("there is no turn to take back")
        before = self._state_after(place - 1)
        earlier = halves.earlier_turns(self.history[place], before)
        goals = self.history[place].goals
        del self.history[place:], self._dice[place:]
        self._state = before
        for decision in earlier:
            self.submit(self.everyone(), decision)
        self._planning, self._changes = Planning(goals=goals), []
        self._revision += 1
