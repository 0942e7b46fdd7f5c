"""A beat is one step of an animation: a few like events, shown together."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from game.engine.events import Event
from game.model.ship import Path
from game.pieces import AreaId
from game.view import View
from znutar.planning.tokens import TokenKey
from znutar.text.presenter import Presenter
from znutar.window.board.additions import Additions, BoardExtension
from znutar.window.playback.frame import Frame, Pose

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
    """Whether it shows what came of the beat before, which then lingers."""
    captioned: ClassVar[bool] = True
    sounds: Sequence[tuple[float, str]] = ()
    """Each sound, after the moment at which it plays."""
    focus: AreaId | None = None
    """The area for the spotlight, and to pan to if the board is zoomed in on some other."""
    paths: Mapping[TokenKey, Path] = {}
    """The pieces that walk to their new places, through the doors."""
    origins: Mapping[TokenKey, TokenKey] = {}
    """For a piece that is new on the board, the piece that it comes out of."""

    def __init__(self, presenter: Presenter, events: Sequence[E], before: View, after: View) -> None:
        self.presenter = presenter
        self.events = events
        self.before = before
        self.after = after
        self.level = before.level
        self.prepare()

    def prepare(self) -> None:
        """Work out whatever depends on the events, such as its length and its sounds."""

    def caption(self) -> str:
        return self.sentences(self.events) if self.captioned else ""

    def sequel(self) -> str:
        """What replaces the caption once the events have landed, if anything."""
        return ""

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

    def linger(self, frame: Frame) -> None:
        """Draw what should still be read during its aftermath."""


class PlaybackExtension(BoardExtension):
    def beat(self, event: Event, view: View) -> type[Beat[Any]] | None:
        """The beat that shows an event, in place of the usual one."""
        return None

    def follow(self, view: View, event: Event) -> None:
        """Change `view` by one of the module's events."""


PlaybackAdditions: TypeAlias = Additions[PlaybackExtension]
