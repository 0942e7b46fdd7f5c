"""Which stage of monster the GM chooses to grow."""

from math import inf

from ai.gm.weights import Weights
from game.decisions import Growth
from game.pieces import ADULT, BABY, EGG, FRAGMENT, Stage
from game.rules.growth import GROWS_INTO, growers, growth_options
from game.view import View

_MAKES = GROWS_INTO | {ADULT: EGG}


def growth_worth(weights: Weights) -> dict[Stage, float]:
    return {EGG: weights.hatching, FRAGMENT: weights.mending, BABY: weights.maturing, ADULT: weights.laying}


def free_counters(view: View) -> dict[Stage, int]:
    """For each stage, how many of its monsters the supply lets grow."""
    census, stages = view.census(), view.level.stages
    return {stage: stages[into].supply - census[into] for stage, into in _MAKES.items()}


def choose_growth(view: View, weights: Weights) -> Growth:
    options = growth_options(view)
    if len(options) < 2:
        return Growth(*options)
    stages, worth, free = view.level.stages, growth_worth(weights), free_counters(view)
    to_crew = view.level.ship.distance_to_nearest([member.area for member in view.crew.values()])

    if view.turn > weights.patience:  # By now, whatever it lays is being shot as it appears.
        worth[ADULT] = 0.0
    hatching, maturing, laying = weights.exposed_hatching, weights.exposed_maturing, weights.exposed_laying
    if_exposed = {EGG: hatching, FRAGMENT: hatching, BABY: maturing, ADULT: laying}

    def gain(chosen: Stage) -> float:
        total = 0.0
        for monster in growers(view, chosen)[: max(0, free[chosen])]:
            stage, distance = monster.stage, to_crew.get(monster.area, inf)
            now, then = stages[stage], stages[GROWS_INTO.get(stage, stage)]
            bite = then.dice * (distance <= then.move) - now.dice * (distance <= now.move)
            total += if_exposed[stage] * (distance <= weights.strike_range)
            total += worth[stage] + weights.bite * bite
        return total

    return Growth(max(options, key=gain))
