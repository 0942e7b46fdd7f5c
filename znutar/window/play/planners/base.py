"""What every planner has: a draft, its undo and redo, and things to show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from game import drafts
from game.decisions import Decision
from game.forecast.odds import PieceOdds
from game.model.ship import Path
from game.pieces import AreaId, CrewId, Number, Player
from userinput.errors import InputError
from znutar.session import Consultation, Session
from znutar.storage.contents import Planning
from znutar.text.presenter import Presenter
from znutar.window.board import Token, TokenKey
from znutar.window.board.pieces import tokens_of
from znutar.window.toolkit.widgets import Row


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

    def __init__(self, presenter: Presenter, session: Session) -> None:
        self.presenter = presenter
        self.session = session
        self.view = session.view
        self.seat: Player | None = None
        """Whose turn it is, if a crew player's."""
        self.selected: tuple[TokenKey, ...] = ()
        self._past: list[tuple[Planning, Player | None]] = []
        self._future: list[tuple[Planning, Player | None]] = []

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

    # Input

    def click(self, area: AreaId, pieces: Sequence[Token] = ()) -> bool:
        """A click on a stack, or on an area's floor. False asks for a list from which to pick one piece."""
        return False

    def select_next(self) -> None:
        """Pick the next piece that needs attention."""

    def deselect(self) -> None:
        self.selected = ()

    def advice(self) -> Consultation:
        return self.session.advice(self.session.draft)

    def ready(self) -> bool:
        """The one whose turn it is has finished. True if the draft can now be played."""
        return True

    # The draft

    def propose(self, draft: Decision, goals: Mapping[CrewId, AreaId] | None = None) -> None:
        if faults := drafts.faults(self.view, draft):
            raise InputError(faults[0].reason)
        planning = self.session.planning
        self._record(replace(planning, draft=draft, goals=dict(planning.goals if goals is None else goals)))

    def _record(self, planning: Planning) -> None:
        if planning != self.session.planning:
            self._past.append((self.session.planning, self.seat))
            self._future.clear()
            self.session.planning = planning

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
        back.append((self.session.planning, self.seat))
        self.session.planning, seat = to.pop()
        if seat != self.seat:
            self.seat, self.selected = seat, ()
