"""The medals that a finished mission has earned."""

from collections import Counter

from game.model.endings import MONSTERS_CONCEDED, Result
from game.model.mission import Medal
from game.view import View


def medals_earned(view: View) -> tuple[bool, ...]:
    """One answer for each of the mission's medals, in order. Only a win that was played out earns any."""
    mission, won = view.level.mission, view.result is Result.CREW and view.ending != MONSTERS_CONCEDED
    return tuple(won and _is_met(medal, view) for medal in mission.medals) if mission else ()


def _is_met(medal: Medal, view: View) -> bool:
    dead, kills = view.dead(), Counter(crew for kill in view.kills for crew in kill.by)
    ceilings = (
        (view.turn, medal.by_turn),
        (len(dead), medal.most_losses),
        (len(view.monsters), medal.most_left),
        (view.last_number, medal.most_seen),
    )
    floors = (
        (len(view.kills), medal.kills),
        (len(view.known.keys() - view.level.position.known), medal.tested),
        *((kills[crew], least) for crew, least in medal.kills_by.items()),
    )
    return (
        all(most is None or count <= most for count, most in ceilings)
        and all(least is None or count >= least for count, least in floors)
        and not any(crew in dead for crew in medal.alive)
        and not any(kind in view.known for kind in medal.untried)
    )
