"""Weapons change hands. `MovingPieces` flies each to its new place, so little is left to draw."""

from collections.abc import Mapping

from game.engine import events as e
from znutar.planning.tokens import TokenKey, crew_key
from znutar.window.board import overlays
from znutar.window.playback import flourishes
from znutar.window.playback.beat import ALL, Beat
from znutar.window.playback.frame import Frame, Pose
from znutar.window.playback.motion import span, swell
from znutar.window.toolkit import theme


class Handling(Beat[e.Dropped | e.Grabbed | e.GrabMissed | e.Lapsed]):
    seconds, settles, most = 0.8, 0.6, ALL
    flashes = True
    sounds = [(settles / 2, "grab")]

    def caption(self) -> str:
        grabs = [event for event in self.events if isinstance(event, e.Grabbed)]
        summary = f"{len(grabs)} crew grab weapons." if len(grabs) > 1 else self.sentences(grabs or self.events[:2])
        return self.sentences(self.events, summary)

    def poses(self, frame: Frame) -> Mapping[TokenKey, Pose]:
        proud = Pose(scale=1 + 0.25 * swell(span(frame.share, 0.4, 1)))
        return {crew_key(event.crew): proud for event in self.events if isinstance(event, e.Grabbed)}

    def draw_over(self, frame: Frame) -> None:
        for event in self.events:
            if isinstance(event, e.GrabMissed):
                flourishes.cry(frame, "Too late!", frame.spot(crew_key(event.crew)), frame.share, theme.WARNING)


class Restock(Beat[e.UsedUp | e.FenceSpent]):
    seconds, most = 0.6, ALL

    def caption(self) -> str:
        return self.sentences(self.events, f"{len(self.events)} weapons are used up.")


class Activation(Beat[e.Activated]):
    seconds, settles, most = 0.9, 0.4, ALL
    flashes = True
    sounds = [(settles, "spark")]

    def prepare(self) -> None:
        self.focus = self.events[0].area

    def draw_under(self, frame: Frame) -> None:
        for event in self.events:
            overlays.tint_area(frame.surface, frame.board, event.area, theme.ACCENT, frame.glow(frame.share))

    def draw_over(self, frame: Frame) -> None:
        for event in self.events:
            flourishes.crackle(frame, event.area, span(frame.share, self.settles, 1))
