"""Cuts events into beats."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from game import events as e
from game.view import View
from znutar.window.playback import position
from znutar.window.playback.beat import Beat
from znutar.window.playback.beats import banners, deaths, dice, growth, handling, reveal, shots, throws, walks
from znutar.window.playback.fights import viewing_order
from znutar.window.playback.rolls import ROLLS, thrown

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
"""An event that is not here, and has dice neither in `ROLLS` nor in a module's panel, shows its sentence."""


def script(view: View, events: Sequence[e.Event]) -> Iterator[tuple[Beat[e.Event], list[int]]]:
    """The beats in the order to show them, each with its events' places in `events`."""
    for run in viewing_order(events, view.level):
        waiting = deque(run)
        while waiting:
            kind, places = _cut(waiting, events, view)
            together = [events[place] for place in places]
            before, view = view, position.after(view, together)
            yield kind(together, before, view), places


def _cut(waiting: deque[int], events: Sequence[e.Event], view: View) -> tuple[type[Beat[Any]], list[int]]:
    """Take the next beat's events off the front of `waiting`."""
    places = [waiting.popleft()]
    kind = _kind(events[places[0]], view)
    while waiting and len(places) < kind.most:
        event = events[waiting[0]]
        own = _kind(event, view)
        if not (own is kind or isinstance(event, kind.also) or (kind, own) == (throws.Throws, throws.Remarks)):
            break
        places.append(waiting.popleft())
    return kind, places


def _kind(event: e.Event, view: View) -> type[Beat[Any]]:
    if type(event) in BEATS:
        return BEATS[type(event)]
    return throws.Throws if thrown(event, view) else dice.Dice if type(event) in ROLLS else throws.Remarks
