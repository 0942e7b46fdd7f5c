"""A rule module's events: its own dice in the tray, and whatever else it has to say."""

from collections.abc import Sequence

from game.engine.events import Event, FenceStruck, Fired, Punched
from game.model.words import listing
from game.pieces import UNPLACED, AreaId, CrewMember, Monster
from game.view import View
from znutar.window.playback.beat import Beat
from znutar.window.playback.beats.dice import Dice
from znutar.window.playback.rolls import rolls_of


class Remarks(Beat[Event]):
    """Events that have only their sentences."""

    most = 3

    def focus(self) -> AreaId | None:
        """Where its first event's crew member or monster is, going by the names that events give them."""
        first = self.events[0]
        piece = self.before.crew.get(getattr(first, "crew", "")) or getattr(first, "monster", None)
        return piece.area if isinstance(piece, CrewMember | Monster) and piece.area != UNPLACED else None


class Throws(Dice):
    """Remarks join it, so that a long volley is a few trays and not a flicker of captions."""

    most = 5
    """How many rolls, whatever the events between them."""

    def __init__(self, events: Sequence[Event], before: View, after: View) -> None:
        super().__init__(events, before, after)
        told = [event for event in events if not isinstance(event, Fired | Punched | FenceStruck)]
        # The rest are in the log: a caption must be read at a glance.
        self._remarks = ([event for event in told if not rolls_of(event, before)] or told[-1:])[-2:]
        self.seconds += 0.2 * len(self._rolls)

    def caption(self) -> str:
        names = list(dict.fromkeys(roll.name for roll in self._rolls))
        return f"Rolling for {listing(names)}."

    def sequel(self) -> str:
        return self.sentences(self._remarks)
