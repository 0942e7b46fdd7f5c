"""The end of the game, and the scores (rule 8)."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from game.engine.phases import Phase
from game.engine.working_state import WorkingState
from game.model.endings import ALL_DEAD, CREW_DEAD, MONSTERS_DEAD, TURN_LIMIT, Ending, Result
from game.pieces import CrewId, Player, Side
from game.view import View


class EndCondition:
    """A way for the game to end. Each is asked in the rulebook's order, until one has an answer."""

    endings: tuple[Ending, ...] = ()
    """All that it can bring about."""

    def goal(self, view: View, side: Side) -> str:
        """What `side` must do about it, as a sentence, if anything."""
        return ""

    def after_deaths(self, game: WorkingState) -> Ending | Phase | None:
        """Asked after each phase in which something can die. It may hand over to a phase of the `epilogue`."""
        return None

    def after_round(self, game: WorkingState) -> Ending | None:
        """Asked as the crew's turn ends."""
        return None


class LastSideStanding(EndCondition):
    endings: tuple[Ending, ...] = (MONSTERS_DEAD, CREW_DEAD, ALL_DEAD)

    def goal(self, view: View, side: Side) -> str:
        objective = view.level.objective
        if side is Side.MONSTERS:
            return "" if objective.protect else "Eat the whole crew."
        verb = "Or kill" if objective.offers_a_win else "Kill"
        if any(wave.monsters for wave in view.waves_to_come()):
            return f"{verb} every monster and Egg, even those still to come."
        return f"{verb} every monster{'' if objective.offers_a_win else ', Eggs and Fragments included'}."

    def after_deaths(self, game: WorkingState) -> Ending | Phase | None:
        if game.monsters and game.crew:
            return None
        if game.is_wiped_out(Side.MONSTERS):
            return ALL_DEAD if game.is_wiped_out(Side.CREW) else MONSTERS_DEAD
        return CREW_DEAD if game.is_wiped_out(Side.CREW) else None


class TurnLimit(EndCondition):
    endings = (TURN_LIMIT,)

    def after_round(self, game: WorkingState) -> Ending | None:
        return TURN_LIMIT if game.turn >= game.level.options.max_turns else None


def end_round(conditions: Sequence[EndCondition], game: WorkingState) -> None:
    game.orders = {}
    if ending := next(filter(None, (condition.after_round(game) for condition in conditions)), None):
        game.end(ending)


def _survival(view: View, crew: CrewId) -> int:
    return view.level.options.survivor_points + view.level.crew[crew].con


def _parts(view: View) -> int:
    """How many parts of a point make every share of a kill whole. Whole numbers add far faster than fractions."""
    return lcm(*{len(kill.by) or 1 for kill in view.kills})


def crew_scores(view: View) -> dict[CrewId, Fraction]:
    """What each crew member, living or dead, has earned."""
    parts = _parts(view)
    points = dict.fromkeys(view.owners, 0) | {crew: _survival(view, crew) * parts for crew in view.survivors()}
    for kill in view.kills:
        for crew in kill.by:
            points[crew] += kill.con * parts // len(kill.by)
    return {crew: Fraction(total, parts) for crew, total in points.items()}


def scores(view: View) -> dict[Player, Fraction]:
    parts, points = _parts(view), dict.fromkeys(range(1, view.players + 1), 0)
    for crew in view.survivors():
        points[view.owners[crew]] += _survival(view, crew) * parts
    for kill in view.kills:
        for player in kill.by.values():
            points[player] += kill.con * parts // len(kill.by)
    return {player: Fraction(total, parts) for player, total in points.items()}


def crowned(view: View) -> list[Player]:
    """The top players, but only when the crew have won."""
    points = scores(view) if view.result is Result.CREW else {}
    return [player for player in points if points[player] == max(points.values())]
