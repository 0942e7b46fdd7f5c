"""Every chance to kill or be killed that a bot uses. A rule module may give its own, through its tactics."""

from collections.abc import Callable

from game.chance import chance_to_reach
from game.model.level import Level
from game.pieces import CrewId, Number, Stage
from game.rules.monster_attacks import need_to_kill
from game.view import View

_MAX_TRIED_IN_FULL = 100
_SAMPLES = 16


def _peak(among: range, height: Callable[[int], float]) -> int:
    """Where `height` is greatest. A long range is taken to hold one hill, and is narrowed round its best sample."""
    while len(among) > _MAX_TRIED_IN_FULL:
        step = len(among) // _SAMPLES
        best = max((*among[::step], among[-1]), key=height)
        among = range(max(among.start, best - step), min(among.stop, best + step + 1))
    return max(among, key=height)


class ChanceByDice(dict[int, float]):
    """The chance of success for each number of dice, worked out when it is first asked for."""

    def __init__(self, need: int, formula: Callable[[int], float] | None = None) -> None:
        """`need` is the total to reach. With a dice system's own `formula`, it only bounds `best_dice`."""
        self._formula = formula or (lambda dice: chance_to_reach(dice, need))
        # A die averages 3.5, so the best rate lies well short of one die for every two points.
        self.best_dice = _peak(range(1, need // 2 + 2), lambda dice: self[dice] / dice)
        """The number of dice that gives the highest chance per die."""
        self.best_chance_per_die = self[self.best_dice] / self.best_dice

    def __missing__(self, dice: int) -> float:
        chance = self[dice] = self._formula(dice)
        return chance


class Odds:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.to_kill: dict[Stage, ChanceByDice] = {
            stage: ChanceByDice(stats.con) for stage, stats in level.stages.items()
        }
        self.to_stun = self.to_kill
        self.to_be_eaten: dict[CrewId, ChanceByDice] = {
            crew: ChanceByDice(need_to_kill(level, crew)) for crew in level.crew
        }

    def wounds(self, view: View, number: Number) -> int:
        """The lasting damage that a monster has taken, in the module's own unit."""
        return 0

    def to_finish(self, stage: Stage, wounds: int) -> ChanceByDice:
        """`to_kill`, for a monster with so many `wounds`."""
        return self.to_kill[stage]

    def to_eat(self, view: View, crew: CrewId) -> ChanceByDice:
        """`to_be_eaten`, for a crew member as he is now, wounds and all."""
        return self.to_be_eaten[crew]
