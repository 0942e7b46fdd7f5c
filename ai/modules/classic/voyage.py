"""What each step of the voyage is worth, worked out from the level's own table."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from math import fsum

from game.chance import chance_to_reach
from game.model.level import Level
from game.modules.classic.ending import side_points
from game.modules.classic.settings import FIRST_STEP, Fate, settings_of
from game.modules.classic.state import is_person, state_of
from game.modules.classic.voyage import under_way
from game.pieces import CrewId
from game.view import View

Diseases = tuple[int, ...]
"""The dice of each disease that a boat has been through."""
_MOST_DISEASES, _MOST_DEFEATS = 2, 2
"""Any more are rare and find few left to kill, so they count as free."""
_SWEEPS, _SETTLED = 500, 1e-3
_HOMECOMING = 0.1
"""Bringing the whole party home, whatever the points, where a win is worth 1."""
_MOST_TOTALS = 500
"""A bigger score is counted in coarser units, since each total that falls short of it is tracked."""


class Navigator:
    """Value iteration over the table. Who has died is left to chance, given the diseases and defeats so far."""

    def __init__(
        self, level: Level, prize: Callable[[Diseases, int], float], victory: Callable[[Diseases, int], float]
    ):
        self._steps, self._prize, self._victory = settings_of(level).voyage, prize, victory
        self._solved: dict[tuple[Diseases, int], dict[int, float]] = {}

    def worth(self, diseases: Diseases = (), defeats: int = 0) -> dict[int, float]:
        """The worth of coming to each step."""
        if (diseases, defeats) not in self._solved:
            worth = self._solved[diseases, defeats] = dict.fromkeys(self._steps, 0.0)
            prize = self._prize(diseases, defeats)
            for _ in range(_SWEEPS if prize else 0):
                before = fsum(worth.values())
                for number in worth:
                    worth[number] = self._arrive(number, diseases, defeats, prize)
                if fsum(worth.values()) - before < _SETTLED:
                    break
        return self._solved[diseases, defeats]

    def _arrive(self, number: int, diseases: Diseases, defeats: int, prize: float) -> float:
        step = self._steps[number]
        if step.disease and len(diseases) < _MOST_DISEASES:
            diseases = tuple(sorted((*diseases, step.disease)))
            prize = self._prize(diseases, defeats)
        if step.end:
            return prize if step.end is Fate.HOME else 0.0
        worth = self.worth(diseases, defeats)
        if step.battle:
            won = self._victory(diseases, defeats)
            lost = self.worth(diseases, min(defeats + 1, _MOST_DEFEATS))[step.battle.lost] if won < 1 else 0.0
            return won * worth[step.battle.won] + (1 - won) * lost
        onward = [worth[to] for to in step.onward]
        return max(onward) if step.choose else fsum(onward) / len(onward)


def _pulls_through(con: int, diseases: Diseases) -> float:
    chance = 1.0
    for dice in diseases:
        chance *= 1 - chance_to_reach(dice, con)
    return chance


@cache
def _beats_natives(dice: int) -> float:
    # Turning the natives' dice over makes "ours beat theirs" one sum.
    return fsum(chance_to_reach(dice + natives, 7 * natives + 1) for natives in range(1, 7)) / 6 if dice else 0.0


@lru_cache(maxsize=512)
def chance_home(level: Level, con: int | None = None) -> float:
    """For a boat that wins its battles; or for one of its crew, who has this Con."""
    navigator = Navigator(
        level, lambda diseases, _: 1.0 if con is None else _pulls_through(con, diseases), lambda *_: 1.0
    )
    return navigator.worth().get(FIRST_STEP, 1.0)


@lru_cache(maxsize=8)  # A boat may be asked many times.
def _party(level: Level, party: tuple[CrewId, ...], need: float) -> Navigator:
    """For a boat that must bring home more Con than `need`."""
    cons = {crew: level.crew[crew].con for crew in party if is_person(level, crew)}
    unit = max(1.0, min(need, sum(cons.values())) / _MOST_TOTALS)

    def alive(crew: CrewId, diseases: Diseases, defeats: int) -> float:
        return _pulls_through(level.crew[crew].con, diseases) * max(0.0, 1 - defeats / len(party))

    @cache
    def prize(diseases: Diseases, defeats: int) -> float:
        short, share = {0: 1.0}, 0.0  # The chance of each total that is not yet enough.
        for crew, con in cons.items():
            lives, before, short = alive(crew, diseases, defeats), short, defaultdict[int, float](float)
            share += lives * con / sum(cons.values())
            for total, chance in before.items():
                short[total] += chance * (1 - lives)
                if (more := total + round(con / unit)) * unit <= need:
                    short[more] += chance * lives
        return max(0.0, 1 - fsum(short.values())) + _HOMECOMING * share

    @cache
    def victory(diseases: Diseases, defeats: int) -> float:
        return _beats_natives(round(fsum(level.crew[crew].dice * alive(crew, diseases, defeats) for crew in party)))

    return Navigator(level, prize, victory)


def best_course(view: View) -> str | None:
    boat, level, flights = under_way(view), view.level, state_of(view).flights
    if boat is None:
        return None
    home = [crew for flight in flights.values() if flight.fate for crew in flight.crew if is_person(level, crew)]
    points = side_points(view)
    need = points.monsters - sum(level.crew[crew].con for crew in home) if points else 0.0
    worth = _party(level, flights[boat].crew, need).worth()
    courses = settings_of(level).voyage[flights[boat].step].choose
    return max(courses, key=lambda course: worth[courses[course]])
