"""The crew, as the monsters see them."""

from typing import NamedTuple

from ai.gm.weights import Weights
from ai.odds import Chances, odds_of
from game.model.effects import NONE
from game.model.level import Trait
from game.pieces import CrewId
from game.view import View


class Prey(NamedTuple):
    crew: CrewId
    worth: float
    chances: Chances


def menu(view: View, crew: list[CrewId], weights: Weights) -> list[Prey]:
    """`crew`, with those who repay each die best coming first. They are usually the weakest."""
    odds, found = odds_of(view), []
    for who in crew:
        stats = view.level.crew[who]
        worth = 1 + weights.fists * stats.dice + weights.officer * (Trait.DESTRUCT in stats.traits)
        weapon = view.crew[who].weapon
        if weapon and (effect := view.known.get(weapon.kind)) and not effect.harmful and effect.kind is not NONE:
            worth += weights.armed
        found.append(Prey(who, worth, odds.to_fell(view, who)))
    found.sort(key=lambda prey: -prey.worth * prey.chances.best_rate)
    return found


def harvest(victims: list[Prey], dice: int) -> float:
    """Roughly what `dice` can eat from a menu, if they could be shared out one by one."""
    most = eaten = 0.0
    for _, worth, chances in victims:
        most = max(most, eaten + worth * chances[dice])
        if dice <= chances.best_pack:
            break
        eaten += worth * chances[chances.best_pack]
        dice -= chances.best_pack
    return most
