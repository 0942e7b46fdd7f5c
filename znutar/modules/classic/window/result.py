"""The end of a boxed game: what became of the ship and the boats, and the points."""

from collections.abc import Iterator

from game.model import endings
from game.model.endings import Result
from game.model.words import listing
from game.modules.classic.ending import CREW_ON_POINTS, MONSTERS_ON_POINTS, TIED_ON_POINTS, side_points
from game.modules.classic.settings import Fate, settings_of
from game.modules.classic.state import state_of
from game.view import View
from znutar.planning.rows import Row, Tone
from znutar.text import wording
from znutar.window.screens.extension import Verdict

_ON_POINTS = CREW_ON_POINTS, MONSTERS_ON_POINTS, TIED_ON_POINTS
_UNCOUNTED = endings.TURN_LIMIT, endings.CREW_CONCEDED, endings.MONSTERS_CONCEDED
_WINNERS = {
    Result.CREW: "The crew win",
    Result.MONSTERS: "The green things win",
    Result.DRAW: "A draw",
    Result.UNFINISHED: "Out of time",
}


def verdict(view: View) -> Verdict | None:
    state = state_of(view)
    if not view.ending:
        return None
    headline, story = "", view.ending.text
    # The usual headlines say who has the ship, which may be the loser, or nobody.
    if view.ending in _ON_POINTS or state.blown_up or (state.flights and not view.crew and view.monsters):
        headline = _WINNERS[view.ending.result] + " on points" * (view.ending in _ON_POINTS) + "!"
    if view.ending not in _UNCOUNTED and (state.flights or state.blown_up):
        ship = "blew up" if state.blown_up else "fell to the monsters" if view.monsters else "is rid of the monsters"
        story = f"The ship {ship}, and {len(view.survivors()) or 'none'} of the crew survived."
    return Verdict(headline, story, [*_points(view), *_boats(view)])


def _points(view: View) -> Iterator[Row]:
    if view.ending in _UNCOUNTED or not (score := side_points(view)):
        return
    prize = "For the wreck" if state_of(view).blown_up else "For the ship" if score.monsters else "All dead"
    ours, theirs = wording.points(score.crew), wording.points(score.monsters)
    yield Row(f"The crew: {ours} points", "The Con of the people who survive", "", ("crew", "captain"), heading=True)
    yield Row(f"The monsters: {theirs} points", prize, "", ("monster", "adult"), tone=Tone.MONSTER, heading=True)


def _boats(view: View) -> Iterator[Row]:
    for key, flight in state_of(view).flights.items():
        name = settings_of(view.level).boats[key].name
        if flight.fate is Fate.LOST:
            yield Row(f"The {name} was lost", "Nobody came back", "", ("boat", key), tone=Tone.DANGER)
        else:
            fate = "was still out" if not flight.fate else "got home" if view.monsters else "turned back"
            company = listing(map(view.name, flight.crew))
            yield Row(f"The {name} {fate}", company, "", ("boat", key), tone=Tone.GOOD)
