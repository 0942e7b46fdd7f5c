"""Cuts a list of events into beats, the steps of an animation."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from game.engine import events as e
from game.view import View
from znutar.planning import position
from znutar.window.playback.beat import Beat, PlaybackAdditions
from znutar.window.playback.beats import banners, deaths, dice, growth, handling, reveal, shots, walks
from znutar.window.playback.fights import viewing_order
from znutar.window.playback.rolls import ROLLS, module_rolls

_SHOWN_BY: dict[type[Beat[Any]], list[type[e.Event]]] = {
    banners.HalfBanner: [e.HalfBegan],
    banners.SelfDestruct: [e.SelfDestructed],
    banners.Finale: [e.Ended],
    walks.Arrival: [e.Appeared, e.Deployed, e.Arrived],
    walks.Walk: [e.MonsterMoved, e.CrewMoved],
    walks.Waking: [e.Woke],
    growth.Growth: [e.GrowthChosen, e.Grew, e.Laid, e.Stunted, e.Shrank],
    handling.Handling: [e.Dropped, e.Grabbed, e.GrabMissed, e.Lapsed],
    handling.Restock: [e.UsedUp, e.FenceSpent],
    handling.Activation: [e.Activated],
    shots.Shots: [e.Punched, e.Fired, e.FenceStruck],
    reveal.Reveal: [e.Revealed],
    reveal.Mix: [e.Mixed],
    deaths.Splatter: [e.MonsterDied, e.Burst],
    deaths.Demise: [e.CrewDied],
}
BEATS = {event: beat for beat, events in _SHOWN_BY.items() for event in events}
"""An event that is not here, and has dice neither in `ROLLS` nor in a module's presenter, shows its sentence."""
_BUSY = 8
"""A step with more of a module's rolls than this is hurried too much to show each attack apart."""

_Waiting: TypeAlias = deque[tuple[int, int]]
"""The events still to be cut, each as its run's number and its place."""


def script(
    additions: PlaybackAdditions, view: View, events: Sequence[e.Event]
) -> Iterator[tuple[Beat[e.Event], list[int]]]:
    """The beats in the order to show them, each with its events' places in `events`."""
    waiting = deque((run, place) for run, places in enumerate(viewing_order(events, view.level)) for place in places)
    busy = sum(len(additions.presenter.dice_results(event, view)) for event in events) > _BUSY
    while waiting:
        kind = _kind(additions, events[waiting[0][1]], view)
        places = (
            _fill_tray(additions, waiting, events, view, busy)
            if kind is dice.ModuleDice
            else _cut(additions, waiting, events, view, kind)
        )
        together = [events[place] for place in places]
        before, view = view, position.after(view, together, [it.follow for it in additions.extensions])
        yield kind(additions.presenter, together, before, view, events[: places[0]]), places


def _cut(
    additions: PlaybackAdditions, waiting: _Waiting, events: Sequence[e.Event], view: View, kind: type[Beat[Any]]
) -> list[int]:
    """Take the next beat's events off the front of `waiting`. They are all of one run."""
    run, first = waiting.popleft()
    places = [first]
    while waiting and waiting[0][0] == run and len(places) < kind.most:
        event = events[waiting[0][1]]
        if not ((_kind(additions, event, view) is kind and not kind.alone) or isinstance(event, kind.also)):
            break
        places.append(waiting.popleft()[1])
    return places


def _fill_tray(
    additions: PlaybackAdditions, waiting: _Waiting, events: Sequence[e.Event], view: View, busy: bool
) -> list[int]:
    """As `_cut`, for a module's dice. In a `busy` step they swallow the shots between them, or all would flicker."""
    places: list[int] = []
    rows = 0
    while waiting:
        event = events[waiting[0][1]]
        kind, has_room = _kind(additions, event, view), rows < dice.ModuleDice.most
        if not (kind is dice.Remarks or (has_room and (kind is dice.ModuleDice or (busy and kind is shots.Shots)))):
            break
        rows += len(module_rolls(additions.presenter, event, view))
        places.append(waiting.popleft()[1])
    return places


def _kind(additions: PlaybackAdditions, event: e.Event, view: View) -> type[Beat[Any]]:
    if own := next(filter(None, (it.beat(event, view) for it in additions.extensions)), None):
        return own
    if type(event) in BEATS:
        return BEATS[type(event)]
    return (
        dice.ModuleDice
        if module_rolls(additions.presenter, event, view)
        else dice.Dice
        if type(event) in ROLLS
        else dice.Remarks
    )
