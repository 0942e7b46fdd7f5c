"""Cuts events into beats."""

from collections.abc import Iterator, Sequence
from typing import Any

from game import events as e
from game.view import View
from znutar.window.playback import position
from znutar.window.playback.beat import Beat
from znutar.window.playback.beats import banners, deaths, dice, growth, handling, reveal, shots, walks
from znutar.window.playback.fights import viewing_order
from znutar.window.playback.rolls import ROLLS

BEATS: dict[type[e.Event], type[Beat[Any]]] = {
    e.HalfBegan: banners.HalfBanner,
    e.SelfDestructed: banners.SelfDestruct,
    e.Ended: banners.Finale,
    e.Appeared: walks.Arrival,
    e.Deployed: walks.Arrival,
    e.MonsterMoved: walks.Walk,
    e.CrewMoved: walks.Walk,
    e.Woke: walks.Waking,
    e.GrowthChosen: growth.Growth,
    e.Grew: growth.Growth,
    e.Laid: growth.Growth,
    e.Stunted: growth.Growth,
    e.Shrank: growth.Growth,
    e.Dropped: handling.Handling,
    e.Grabbed: handling.Handling,
    e.GrabMissed: handling.Handling,
    e.Lapsed: handling.Handling,
    e.UsedUp: handling.Restock,
    e.Activated: handling.Activation,
    e.Punched: shots.Shots,
    e.Fired: shots.Shots,
    e.FenceStruck: shots.Shots,
    e.Revealed: reveal.Reveal,
    e.Mixed: reveal.Mix,
    e.MonsterDied: deaths.Splatter,
    e.Burst: deaths.Splatter,
    e.CrewDied: deaths.Demise,
}
"""An event that is neither here nor in `ROLLS` shows its sentence."""


def script(view: View, events: Sequence[e.Event]) -> Iterator[tuple[Beat[e.Event], list[int]]]:
    """The beats in the order to show them, each with its events' places in `events`."""
    for run in viewing_order(events, view.level):
        for kind, places in _cut(run, events):
            together = [events[place] for place in places]
            before, view = view, position.after(view, together)
            yield kind(together, before, view), places


def _cut(run: Sequence[int], events: Sequence[e.Event]) -> list[tuple[type[Beat[Any]], list[int]]]:
    cuts: list[tuple[type[Beat[Any]], list[int]]] = []
    for place in run:
        event = events[place]
        kind = BEATS.get(type(event), dice.Dice if type(event) in ROLLS else Beat)
        if cuts:
            last, places = cuts[-1]
            if (kind is last or isinstance(event, last.also)) and len(places) < last.most:
                places.append(place)
                continue
        cuts.append((kind, [place]))
    return cuts
