"""A beat is one step of an animation: a few like events, shown together."""

import sys
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from game.engine.events import Event
from game.model.ship import Path
from game.pieces import AreaId
from game.view import View
from znutar.planning.tokens import Token, TokenKey, tokens_of
from znutar.text.presenter import Presenter
from znutar.window.board.additions import Additions, BoardExtension
from znutar.window.playback.frame import Frame, Pose
from znutar.window.playback.rolls import Blow, TrayRow

E = TypeVar("E", bound=Event, covariant=True)
ALL = sys.maxsize


class Beat(Generic[E]):
    """On its own, it shows an event's sentence. Moments within a beat are shares of it, from 0 to 1."""

    seconds: float = 1.3
    lands: float = 0.0
    """When the events take effect, in the log and the side panels too."""
    settles: float = 1.0
    """By when the pieces have glided from their old places to their new ones."""
    most: ClassVar[int] = 1
    """How many events can share one beat."""
    also: ClassVar[tuple[type[Event], ...]] = ()
    """Events that normally have a beat of another kind, but join this one when they follow it."""
    alone: ClassVar[bool] = False
    """Whether each event of its own kind begins a new beat, so that only those in `also` join it."""
    hurried: ClassVar[bool] = True
    """Whether a long turn may speed it up as much as it needs to."""
    aftermath: ClassVar[bool] = False
    """Whether it shows what came of a fight, which then stays on show."""
    suspense: ClassVar[bool] = False
    """Whether it interrupts a fight to tell a secret."""
    flashes: ClassVar[bool] = False
    """Whether it has a flash. It may have only one, and must do without unless `Frame.flashes`."""
    shortest: ClassVar[float] = 0.0
    """In real seconds, at any speed. One that changes much of the screen needs this, or a run of them would strobe."""
    in_front: ClassVar[bool] = False
    """Whether `draw_over` draws on the screen, over the fight panel, and not on the deck."""
    whole_ship: ClassVar[bool] = False
    """Whether the camera goes back to the player's own view."""
    captioned: ClassVar[bool] = True
    sounds: Sequence[tuple[float, str]] = ()
    """Each sound, after the moment at which it plays."""
    focus: AreaId | None = None
    """The area to outline, and for the camera to show."""
    blows: Sequence[Blow] = ()
    rolls: Sequence[TrayRow] = ()
    """A beat with either is a fight, and is brought up large."""
    fighters: Collection[TokenKey] = ()
    """Who strikes, or is struck."""
    fates: Mapping[TokenKey, str] = {}
    """For each piece that it takes off the board, a word for its card."""
    paths: Mapping[TokenKey, Path] = {}
    """The pieces that walk to their new places, through the doors."""
    origins: Mapping[TokenKey, TokenKey] = {}
    """For a piece that is new on the board, the piece that it comes out of."""

    def __init__(
        self, presenter: Presenter, events: Sequence[E], before: View, after: View, earlier: Sequence[Event] = ()
    ) -> None:
        self.presenter = presenter
        self.events = events
        self.before = before
        self.after = after
        self.earlier = earlier
        self.level = before.level
        self.prepare()

    def prepare(self) -> None:
        """Work out whatever depends on the events, such as its length and its sounds."""

    @cached_property
    def tokens(self) -> tuple[list[Token], list[Token]]:
        """Before it, and after."""
        return tokens_of(self.presenter, self.before), tokens_of(self.presenter, self.after)

    @cached_property
    def battlefield(self) -> list[AreaId]:
        """Where its blows land, or its dice are rolled."""
        return list(dict.fromkeys([*filter(None, [self.focus]), *(roll.area for roll in self.rolls)]))

    @cached_property
    def areas(self) -> set[AreaId]:
        """All that the camera must show."""
        areas = {*self.battlefield, *(area for path in self.paths.values() for area in path)}
        if areas:
            return areas | {token.area for token in self.tokens[0] if token.key in self.fighters}
        return {token.area for token in {*self.tokens[0]} ^ {*self.tokens[1]}}

    def throws(self, share: float) -> list[float]:
        """How far each of the `rolls` that has been thrown has got. Its dice lie still from 1 on."""
        return [share / self.lands for _ in self.rolls]

    def caption(self) -> str:
        return self.sentences(self.events) if self.captioned else ""

    def sequel(self) -> str:
        """What replaces the caption once the events have landed, if anything."""
        return ""

    def told(self, share: float) -> str:
        return self._captions[share >= self.lands]

    @cached_property
    def _captions(self) -> tuple[str, str]:
        return self.caption(), self.sequel() or self.caption()

    def sentences(self, events: Sequence[Event], summary: str = "") -> str:
        """The events in full if they are few, and otherwise `summary`."""
        if summary and len(events) > 2:
            return summary
        return " ".join(self.presenter.sentence(event) for event in events)

    def poses(self, frame: Frame) -> Mapping[TokenKey, Pose]:
        """The pieces that lunge, swell or shake."""
        return {}

    def draw_under(self, frame: Frame) -> None:
        """Draw on the floor, under the pieces."""

    def draw_over(self, frame: Frame) -> None:
        """Draw over the pieces."""


class PlaybackExtension(BoardExtension):
    def beat(self, event: Event, view: View) -> type[Beat[Any]] | None:
        """The beat that shows an event, in place of the usual one."""
        return None

    def follow(self, view: View, event: Event) -> None:
        """Change `view` by one of the module's events."""


PlaybackAdditions: TypeAlias = Additions[PlaybackExtension]
