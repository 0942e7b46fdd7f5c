"""The end of the game, and the scores (rule 8)."""

from fractions import Fraction
from math import lcm

from game.pieces import CrewId, Player
from game.turn import Turn
from game.view import Ending, Result, View


def check_survivors(turn: Turn) -> None:
    if not turn.monsters:
        turn.end(Ending.MONSTERS_DEAD if turn.crew else Ending.ALL_DEAD)
    elif not turn.crew:
        turn.end(Ending.CREW_DEAD)


def check_turn_limit(turn: Turn) -> None:
    turn.orders = {}
    if turn.turn >= turn.level.options.max_turns:
        turn.end(Ending.TURN_LIMIT)


def _survival(view: View, crew: CrewId) -> int:
    return view.level.options.survivor_points + view.level.crew[crew].con


def crew_scores(view: View) -> dict[CrewId, Fraction]:
    """What each crew member, living or dead, has earned."""
    parts = lcm(*(len(kill.by) or 1 for kill in view.kills))  # Whole numbers add far faster than fractions.
    points = dict.fromkeys(view.owners, 0) | {crew: _survival(view, crew) * parts for crew in view.survivors()}
    for kill in view.kills:
        for crew in kill.by:
            points[crew] += kill.con * parts // len(kill.by)
    return {crew: Fraction(total, parts) for crew, total in points.items()}


def scores(view: View) -> dict[Player, Fraction]:
    points = dict.fromkeys(range(1, view.players + 1), Fraction(0))
    for crew in view.survivors():
        points[view.owners[crew]] += _survival(view, crew)
    for kill in view.kills:
        for player in kill.by.values():
            points[player] += Fraction(kill.con, len(kill.by))
    return points


def crowned(view: View) -> list[Player]:
    """The top players, but only when the crew have won."""
    points = scores(view) if view.result is Result.CREW else {}
    return [player for player in points if points[player] == max(points.values())]
