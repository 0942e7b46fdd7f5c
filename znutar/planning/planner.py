"""What every planner has: a draft, its undo and redo, and things to show."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from game import drafts
from game.decisions import Attacks, Decision, IllegalDecisionError, Orders
from game.forecast.odds import PieceOdds, PlanOdds
from game.model.ship import Path
from game.pieces import AreaId, CrewId, Number, Player
from userinput.errors import InputError
from znutar.planning.rows import Row
from znutar.planning.tokens import Token, TokenKey, crew_key, monster_key, tokens_of
from znutar.session import RunningGame
from znutar.session.forecaster import Estimate, Forecaster, plan_odds
from znutar.session.rights import Sender
from znutar.storage.contents import Planning
from znutar.storage.seats import SeatId
from znutar.text.presenter import Presenter


class PlannedAttack(NamedTuple):
    """A planned attack on a piece or, without one, on an area."""

    by: TokenKey
    at: TokenKey | None
    area: AreaId


@dataclass
class Marks:
    """A draft as the map shows it. Pieces stand where their plans take them."""

    tokens: list[Token]
    reach: Sequence[AreaId] = ()
    targets: Sequence[TokenKey] = ()
    grabs: Sequence[TokenKey] = ()
    walks: dict[TokenKey, Path] = field(default_factory=dict)
    attacks: list[PlannedAttack] = field(default_factory=list)
    odds: dict[TokenKey, PieceOdds] = field(default_factory=dict)
    rough: bool = False
    """Whether `odds` are only first figures."""
    awaited: Collection[TokenKey] = ()
    """The pieces under attack that have no figure yet."""
    goals: Sequence[AreaId] = ()


def crew_among(pieces: Sequence[Token]) -> list[CrewId]:
    return [piece.art for piece in pieces if piece.kind == "crew"]


def monsters_among(pieces: Sequence[Token]) -> list[Number]:
    return [piece.number for piece in pieces if piece.number is not None]


class Planner:
    """A click that cannot be obeyed raises `InputError` with the reason, and changes nothing.

    By itself it serves a decision that has no planner: the default, or the AI's suggestion.
    """

    task = "decide"
    finish = "Confirm"
    picks_pieces = False
    """Whether `select_next` has pieces to go through."""

    def __init__(self, presenter: Presenter, game: RunningGame, forecaster: Forecaster) -> None:
        self.presenter = presenter
        self.game, self.forecaster = game, forecaster
        self.catch_up()
        self.seat: Player | None = None
        """Whose turn it is, if a crew player's."""
        self.selected: tuple[TokenKey, ...] = ()
        self._past: list[tuple[Planning, Player | None]] = []
        self._future: list[tuple[Planning, Player | None]] = []

    def catch_up(self) -> None:
        """After a change that moves no piece, such as a standing answer."""
        self.view, self._revision = self.game.view, self.game.revision
        self._shown: dict[TokenKey, tuple[object, PieceOdds]] = {}

    @property
    def sender(self) -> Sender:
        """The player in turn; or, if it is no one player's turn, the people at this screen."""
        return self._as([self.seat] if self.seat else self.game.seats.ids(human=True))

    def _as(self, seats: Iterable[SeatId]) -> Sender:
        return Sender(tuple(seats), self._revision)

    # What to show

    @property
    def has_choice(self) -> bool:
        """If not, the controller plays the default without asking."""
        return True

    def hint(self) -> str:
        return "Confirm to take the default, or ask for a suggestion."

    def marks(self) -> Marks:
        return Marks(tokens_of(self.presenter, self.view))

    def rows(self) -> list[Row]:
        """The choices for the side panel."""
        return []

    def cautions(self) -> list[str]:
        return []

    def odds(self, draft: Orders | Attacks) -> Estimate[PlanOdds] | None:
        """As far as they are known yet. Asking for them starts the work."""
        return self.forecaster.estimate(plan_odds, self.view, draft)

    def _mark_odds(self, marks: Marks, draft: Orders | Attacks, fights: Mapping[TokenKey, object]) -> None:
        """Until the draft's own figures come, a piece whose fight is unchanged keeps its last one, as a rough one."""
        if found := self.odds(draft):
            marks.odds = {monster_key(number): its for number, its in found.value.monsters.items()}
            if isinstance(draft, Attacks):
                marks.odds = {crew_key(crew): PieceOdds(its.kill) for crew, its in found.value.crew.items()}
            self._shown = {key: (fights[key], its) for key, its in marks.odds.items() if key in fights}
        else:
            marks.odds = {key: its for key, (fight, its) in self._shown.items() if fight == fights.get(key)}
            marks.awaited = fights.keys() - marks.odds.keys()
        marks.rough = not found or found.rough

    # Input

    def click(self, area: AreaId, pieces: Sequence[Token] = ()) -> bool:
        """A click on a stack, or on an area's floor. False asks for a list from which to pick one piece."""
        return False

    def select_next(self) -> None:
        """Pick the next piece that needs attention."""

    def deselect(self) -> None:
        self.selected = ()

    def to_advise(self) -> tuple[Decision, Collection[CrewId] | None]:
        """The draft that a suggestion should fill in, and for which crew if not for all."""
        return self.game.draft, None

    def ready(self) -> bool:
        """The one whose turn it is has finished. True if the draft can now be played."""
        return True

    # The draft

    def propose(self, draft: Decision, goals: Mapping[CrewId, AreaId] | None = None) -> None:
        try:
            with self._undoable():
                self.game.set_draft(self.sender, draft, goals)
        except IllegalDecisionError as illegal:
            raise InputError(illegal.faults[0].reason) from None

    @contextmanager
    def _undoable(self) -> Iterator[None]:
        before = self.game.planning
        yield
        if self.game.planning != before:
            self._past.append((before, self.seat))
            self._future.clear()

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._travel(self._past, self._future, "undo")

    def redo(self) -> None:
        self._travel(self._future, self._past, "redo")

    def _travel(
        self, to: list[tuple[Planning, Player | None]], back: list[tuple[Planning, Player | None]], verb: str
    ) -> None:
        if not to:
            raise InputError(f"there is nothing to {verb}")
        (planning, seat), now, people = to[-1], self.game.planning, self._as(self.game.seats.ids(human=True))
        self.game.set_draft(people, planning.draft or drafts.empty_draft(self.view), planning.goals)
        self.game.set_ready(people, False)
        self.game.set_ready(self._as(planning.ready), True)
        back.append((now, self.seat))
        to.pop()
        if seat != self.seat:
            self.seat, self.selected = seat, ()
