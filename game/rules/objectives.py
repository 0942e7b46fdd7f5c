"""The ways to win that a level's `[objective]` adds (rules 9.1 and 9.2)."""

from collections.abc import Iterable
from dataclasses import dataclass

from game.engine.section import Section
from game.engine.working_state import WorkingState
from game.model.endings import Ending, Result
from game.model.level import Hold, Level, Rendezvous
from game.model.tagged import Tagged
from game.model.words import listing
from game.pieces import CrewId, Side
from game.rules.ending import EndCondition, LastSideStanding, TurnLimit
from game.view import ModuleState, View

SURVIVED = Ending("survived", Result.CREW, "The crew have held out. The crew win!")
HELD = Ending("held", Result.CREW, "The position is held. The crew win!")
REACHED = Ending("reached", Result.CREW, "They made it. The crew win!")
PROTECTED_DIED = Ending("protected_died", Result.MONSTERS, "One who had to live is dead. The monsters win!")
OUT_OF_TIME = Ending("out_of_time", Result.MONSTERS, "Time has run out. The monsters win!")


class AreaHeld(ModuleState, Tagged, frozen=True):
    turns: int = 0
    """How many crew turns running it has been held."""


_SECTION = Section("hold", AreaHeld())


def turns_held(view: View) -> int:
    return _SECTION.state_of(view).turns


def _names(view: View, crew: Iterable[CrewId]) -> str:
    return listing(map(view.name, crew))


def _countdown(view: View, last: int) -> str:
    left = last - max(view.turn, 1) + 1
    return "" if view.ending else f" ({left} turns left)" if left > 1 else " (this turn)"


@dataclass(frozen=True)
class Protect(EndCondition):
    crew: tuple[CrewId, ...]
    endings = (PROTECTED_DIED,)

    def goal(self, view: View, side: Side) -> str:
        if side is Side.CREW:
            return f"Keep {_names(view, self.crew)} alive."
        return f"Eat {' or '.join(map(view.name, self.crew))}."

    def after_deaths(self, game: WorkingState) -> Ending | None:
        return PROTECTED_DIED if _ward_is_dead(game) else None

    def after_round(self, game: WorkingState) -> Ending | None:
        return self.after_deaths(game)


def _ward_is_dead(view: View) -> bool:
    return not set(view.level.objective.protect).isdisjoint(view.dead())


def unless_ward_died(view: View, ending: Ending) -> Ending:
    """For a phase that both kills and ends the game, so that no `EndCondition` is asked."""
    return PROTECTED_DIED if _ward_is_dead(view) else ending


@dataclass(frozen=True)
class Survive(EndCondition):
    turn: int
    endings = (SURVIVED,)

    def goal(self, view: View, side: Side) -> str:
        task = "Survive to" if side is Side.CREW else "Win before"
        return f"{task} the end of turn {self.turn}{_countdown(view, self.turn)}."

    def after_round(self, game: WorkingState) -> Ending | None:
        return SURVIVED if game.turn >= self.turn else None


@dataclass(frozen=True)
class HoldArea(EndCondition):
    hold: Hold
    endings = (HELD,)

    def goal(self, view: View, side: Side) -> str:
        area, turns = view.level.ship.name(self.hold.area), self.hold.turns
        task = f"Hold {area}, clear of monsters," if side is Side.CREW else f"Do not let the crew hold {area}"
        return f"{task} for {f'{turns} turns running' if turns > 1 else 'a turn'} ({turns_held(view)} so far)."

    def after_round(self, game: WorkingState) -> Ending | None:
        area = self.hold.area
        is_held = any(game.crew[crew].area == area for crew in game.awake_crew()) and not game.monsters_in([area])
        _SECTION.update(game, turns=turns_held(game) + 1 if is_held else 0)
        return HELD if turns_held(game) >= self.hold.turns else None


@dataclass(frozen=True)
class ReachArea(EndCondition):
    reach: Rendezvous
    endings = (REACHED,)

    def goal(self, view: View, side: Side) -> str:
        names, area = _names(view, self.reach.crew), view.level.ship.name(self.reach.area)
        task = f"Get {names} to {area}" if side is Side.CREW else f"Keep {names} from reaching {area}"
        return f"{task}{self._progress(view)}."

    def _progress(self, view: View) -> str:
        crew, distance = self.reach.crew, view.level.ship.distance[self.reach.area]
        if any(one not in view.crew and one not in view.crew_to_come() for one in crew):
            return " (no longer possible)"
        gaps = [distance[view.crew[one].area] for one in crew if one in view.crew and view.crew[one].area in distance]
        if len(crew) > 1:
            return f" ({gaps.count(0)} of {len(crew)} there)"
        return f" ({gaps[0]} area{'s' * (gaps[0] > 1)} away)" if any(gaps) else ""

    def after_round(self, game: WorkingState) -> Ending | None:
        there = game.crew_by_area().get(self.reach.area, ())
        return REACHED if all(crew in there for crew in self.reach.crew) else None


@dataclass(frozen=True)
class Deadline(EndCondition):
    turn: int
    endings = (OUT_OF_TIME,)

    def goal(self, view: View, side: Side) -> str:
        task = "Win by" if side is Side.CREW else "Or hold out to"
        return f"{task} the end of turn {self.turn}{_countdown(view, self.turn)}."

    def after_round(self, game: WorkingState) -> Ending | None:
        return OUT_OF_TIME if game.turn >= self.turn else None


def end_conditions(level: Level) -> list[EndCondition]:
    """In order of precedence: `protect` beats a crew win, which beats the deadline, which beats the turn limit."""
    objective = level.objective
    conditions = (
        Protect(objective.protect) if objective.protect else None,
        Survive(objective.survive) if objective.survive else None,
        HoldArea(objective.hold) if objective.hold else None,
        ReachArea(objective.reach) if objective.reach else None,
        LastSideStanding(),
        Deadline(objective.deadline) if objective.deadline else None,
        TurnLimit(),
    )
    return [condition for condition in conditions if condition]
