"""The boats and the countdown part of the way through a playback, worked out from its events."""

from typing import Any

from msgspec.structs import replace

from game.engine.events import Event
from game.modules.classic import Classic
from game.modules.classic import events as e
from game.modules.classic.settings import Fate
from game.modules.classic.state import Flight, state_of
from game.view import View


def follow(view: View, event: Event) -> None:
    state = state_of(view)
    match event:
        case e.Boarded(crew, boat):
            _enter(view, seated=state.seated | {crew: boat})
        case e.Launched(boat, voyagers):
            view.crew = {crew: member for crew, member in view.crew.items() if crew not in voyagers}
            _enter(view, flights=state.flights | {boat: Flight(voyagers)})
        case e.CountdownBegan(_, turns) | e.CountdownTicked(turns):
            _enter(view, countdown=turns or None)
        case e.ShipBlewUp():
            view.crew = {}
            _enter(view, countdown=None, blown_up=True)
        case e.VoyageStep(boat, step, voyagers):
            _enter(view, flights=state.flights | {boat: Flight(voyagers, step)})
        case e.CourseChosen():
            view.question = None
        case e.VoyagerDied(boat, dead) if flight := state.flights.get(boat):
            living = tuple(crew for crew in flight.crew if crew != dead)
            _enter(view, flights=state.flights | {boat: replace(flight, crew=living)})
        case e.VoyageEnded(boat, fate, voyagers):
            _enter(view, flights=state.flights | {boat: Flight(voyagers if fate is Fate.HOME else (), fate=fate)})


def _enter(view: View, **changes: Any) -> None:
    view.sections[Classic.name] = replace(state_of(view), **changes)
