"""Cuts events into beats."""

from collections.abc import Iterator, Sequence

from game import events as e
from game.view import View
from znutar.window.playback import position
from znutar.window.playback.beat import Beat
from znutar.window.playback.fights import viewing_order

BEATS: dict[type[e.Event], type[Beat]] = {}


def script(view: View, events: Sequence[e.Event]) -> Iterator[tuple[Beat, list[int]]]:
    """The beats in the order to show them, each with its events' places in `events`."""
    for run in viewing_order(events, view.level):
        for kind, places in _cut(run, events):
            together = [events[place] for place in places]
            before, view = view, position.after(view, together)
            yield kind(together, before, view), places


def _cut(run: Sequence[int], events: Sequence[e.Event]) -> list[tuple[type[Beat], list[int]]]:
    cuts: list[tuple[type[Beat], list[int]]] = []
    for place in run:
        event = events[place]
        kind = BEATS.get(type(event), Beat)
        if cuts:
            last, places = cuts[-1]
            if (kind is last or isinstance(event, last.also)) and len(places) < last.most:
                places.append(place)
                continue
        cuts.append((kind, [place]))
    return cuts
