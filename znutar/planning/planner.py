"""What every planner has: a draft, its undo and redo, and things to show."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from game import drafts
from game.decisions import Attacks, Decision, IllegalDecisionError, Orders
from game.forecast.danger import Danger
from game.forecast.odds import PieceOdds, PlanOdds
from game.pieces import AreaId, CrewId, Number, Player
from userinput.errors import InputError
from znutar.planning.marks import Marks, Preview
from znutar.planning.rows import Row
from znutar.planning.tokens import Token, TokenKey, crew_key, monster_key, tokens_of
from znutar.session import RunningGame
from znutar.session.forecaster import Estimate, Forecaster
from znutar.session.odds import SharedDraft, plan_danger, plan_odds
from znutar.session.rights import Sender
from znutar.storage.contents import Planning
from znutar.storage.seats import SeatId
from znutar.text.presenter import Presenter


def crew_among(pieces: Sequence[Token]) -> list[CrewId]:
    return [piece.art for piece in pieces if piece.kind == "crew"]


def monsters_among(pieces: Sequence[Token]) -> list[Number]:
    return [piece.number for piece in pieces if piece.number is not None]


class _Trail(NamedTuple):
    past: list[Planning]
    future: list[Planning]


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
        self._undo: defaultdict[Player | None, _Trail] = defaultdict(lambda: _Trail([], []))
        """Each player has his own."""

    def catch_up(self) -> None:
        """After a change that moves no piece, such as a standing answer."""
        self.view, self._revision = self.game.view, self.game.revision
        self._shown: dict[TokenKey, tuple[object, PieceOdds]] = {}
        self._last_danger: Danger | None = None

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

    def preview(self, area: AreaId, pieces: Sequence[Token]) -> Preview | None:
        """What `click` would do, if it would change the draft."""
        return None

    def is_checking(self) -> bool:
        """Whether `cautions` are still being worked out. Asking starts the work."""
        return False

    def cautions(self) -> list[str]:
        return []

    def odds(self, draft: Orders | Attacks, *, urgent: bool = False) -> Estimate[PlanOdds] | None:
        """As far as they are known yet. Asking for them starts the work."""
        return self.forecaster.estimate(plan_odds, self.view, draft, urgent=urgent)

    def danger(self, draft: Decision, *, rough: bool = False, urgent: bool = False) -> Estimate[Danger] | None:
        shared = SharedDraft.of(self.game, draft)
        return self.forecaster.estimate(plan_danger, self.view, shared, rough=rough, urgent=urgent)

    def shown_danger(self) -> Estimate[Danger] | None:
        """Of the draft. For the moment until its figures come, the last draft's stand in as rough ones."""
        if found := self.danger(self.game.draft):
            self._last_danger = found.value
        return found or (self._last_danger and Estimate(self._last_danger, True))

    def _mark_odds(self, marks: Marks, draft: Orders | Attacks, fights: Mapping[TokenKey, object]) -> None:
        """Until the draft's own figures come, a piece whose fight is unchanged keeps its last one, as a rough one."""
        if found := self.odds(draft):
            marks.odds = {monster_key(number): its for number, its in found.value.monsters.items()}
            crew = {crew_key(crew): its for crew, its in found.value.crew.items()}
            marks.odds = crew if isinstance(draft, Attacks) else marks.odds | crew
            self._shown = {key: (fights[key], its) for key, its in marks.odds.items() if key in fights}
        else:
            marks.odds = {key: its for key, (fight, its) in self._shown.items() if fight == fights.get(key)}
            marks.awaited = fights.keys() - marks.odds.keys()
        marks.rough = not found or found.rough

    # Input

    def click(self, area: AreaId, pieces: Sequence[Token] = ()) -> bool:
        """A click on a stack, or on an area's floor. False asks for a closer look, to pick one piece."""
        return False

    def select_next(self) -> None:
        """Pick the next piece that needs attention."""

    def deselect(self) -> None:
        self.selected = ()

    def to_advise(self) -> tuple[Decision, Collection[CrewId] | None]:
        """The draft that a suggestion should fill in, and for which crew if not for all."""
        return self.game.draft, None

    def take_advice(self, draft: Decision) -> None:
        self.propose(draft)

    def ready(self) -> bool:
        """The one whose turn it is has finished. True if the draft can now be played."""
        return True

    # The draft

    def propose(self, draft: Decision, goals: Mapping[CrewId, AreaId] | None = None) -> None:
        before, trail = self.game.planning, self._undo[self.seat]
        self._set_draft(draft, goals)
        if self.game.planning != before:
            trail.past.append(before)
            trail.future.clear()

    def _set_draft(self, draft: Decision, goals: Mapping[CrewId, AreaId] | None) -> None:
        try:
            self.game.set_draft(self.sender, draft, goals)
        except IllegalDecisionError as illegal:
            raise InputError(illegal.faults[0].reason) from None

    @property
    def can_undo(self) -> bool:
        return bool(self._undo[self.seat].past)

    @property
    def can_redo(self) -> bool:
        return bool(self._undo[self.seat].future)

    def undo(self) -> None:
        trail = self._undo[self.seat]
        self._travel(trail.past, trail.future, "undo")

    def redo(self) -> None:
        trail = self._undo[self.seat]
        self._travel(trail.future, trail.past, "redo")

    def _travel(self, to: list[Planning], back: list[Planning], verb: str) -> None:
        if not to:
            raise InputError(f"there is nothing to {verb}")
        now = self.game.planning
        self._restore(to[-1].draft or drafts.empty_draft(self.view), to[-1].goals)
        back.append(now)
        to.pop()

    def _restore(self, draft: Decision, goals: Mapping[CrewId, AreaId]) -> None:
        self._set_draft(draft, goals)
