"""Animating the boxed game's events aboard the ship, and which beat each event gets."""

from typing import Any

from pygame import Vector2

from game.engine.events import Event, SelfDestructed
from game.modules.classic import events as e
from game.modules.classic.settings import settings_of
from game.view import View
from znutar.modules.classic.window import on_map, voyage_beats
from znutar.window.playback.beat import ALL, Beat
from znutar.window.playback.beats.banners import SelfDestruct
from znutar.window.playback.frame import Frame
from znutar.window.playback.motion import presence, smooth, span, spring, swell
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.lettering import shout


class Boarding(Beat[e.Boarded]):
    seconds, lands, most = 1.0, 0.3, ALL
    sounds = [(lands, "grab")]

    def prepare(self) -> None:
        self.focus = settings_of(self.level).boats[self.events[0].boat].bay

    def caption(self) -> str:
        return self.sentences(self.events, f"{len(self.events)} of the crew take their seats.")


class Launch(Beat[e.Launched]):
    seconds, settles, hurried = 2.4, 0.3, False
    flashes, shortest = True, 0.6
    sounds = [(0.1, "blaze")]

    def prepare(self) -> None:
        self.focus = self.events[0].area

    def draw_over(self, frame: Frame) -> None:
        """It swells as it lifts off, and leaves nose first, which is to the left."""
        launched, share = self.events[0], frame.share
        bay = frame.board.fixture_rect(launched.area, on_map.Berth(launched.boat, (), None))
        size = bay.width * 2
        goal = Vector2(frame.viewport.left - 2 * size, bay.centery - size)
        centre = Vector2(bay.center).lerp(goal, span(share, 0.25, 1) ** 2)
        scale = 0.35 + 0.55 * (smooth if frame.calm else spring)(span(share, 0, 0.3))
        frame.stamp(
            art.fx("flame", size * 0.45),
            centre + Vector2(size * 0.6 * scale, 0),
            scale * (frame.flashes and share > 0.15),
            -90,
        )
        frame.stamp(art.boat(launched.boat, (size, size)), centre, scale)
        for place, crew in enumerate(riders := launched.crew[:5]):
            seat = Vector2(place - (len(riders) - 1) / 2, -1.5) * size * 0.24 * scale
            frame.stamp(art.crew(crew, size * 0.28), centre + seat, scale)


class Tick(Beat[e.CountdownBegan | e.CountdownTicked]):
    seconds, settles, hurried = 1.5, 0.0, False
    flashes = in_front = True
    shortest = 0.7
    sounds = [(0, "alarm")]

    def draw_over(self, frame: Frame) -> None:
        turns = self.events[0].turns
        frame.veil(theme.DANGER_DARK, 0.45 * frame.flashes * swell(frame.share))
        words = shout(f"{turns} to go!" if turns else "Time's up!", 130 * frame.unit, theme.TEXT)
        frame.stamp(words, frame.viewport.center, frame.pop(span(frame.share, 0, 0.3)), opacity=presence(frame.share))


_BEATS: dict[type[Event], type[Beat[Any]]] = {
    e.Boarded: Boarding,
    e.Launched: Launch,
    e.CountdownBegan: Tick,
    e.CountdownTicked: Tick,
    e.ShipBlewUp: SelfDestruct,
    e.VoyageStep: voyage_beats.StepBeat,
    e.CourseChosen: voyage_beats.Course,
}


def kind_of(event: Event, view: View) -> type[Beat[Any]] | None:
    rules = settings_of(view.level)
    if isinstance(event, SelfDestructed) and (rules.boats or rules.points):
        return Beat  # `ShipBlewUp` follows, and has the bang.
    return _BEATS.get(type(event))
