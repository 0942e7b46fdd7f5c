"""The crew, as the monsters see them."""

from msgspec import Struct

from ai.gm.weights import Weights
from ai.modules import bounties, decoys, odds_of
from ai.odds import ChanceByDice
from game.model.level import Trait
from game.pieces import CrewId
from game.view import View

_DESTRUCT = Trait.DESTRUCT  # Looking up an enum's member is slow.


class Prey(Struct, frozen=True):
    crew: CrewId
    worth: float
    chances: ChanceByDice


def rank_prey(view: View, crew: list[CrewId], weights: Weights) -> list[Prey]:
    """`crew`, by the worth that one attack die can expect to eat, highest first: usually the weakest."""
    odds, found, bounty = odds_of(view.level), [], bounties(view)
    for who in crew:
        stats = view.level.crew[who]
        worth = 1 + weights.fists * stats.dice + weights.officer * (_DESTRUCT in stats.traits)
        weapon = view.crew[who].weapon
        if weapon and (effect := view.known.get(weapon.kind)) and effect.helpful:
            worth += weights.armed
        if who in bounty:
            worth += bounty[who]
        found.append(Prey(who, worth, odds.to_eat(view, who)))
    found.sort(key=lambda prey: -prey.worth * prey.chances.best_chance_per_die)
    return found


def expected_meals(victims: list[Prey], dice: int) -> float:
    """Roughly the worth of the `victims` that `dice` can eat, if the dice could be split freely among them."""
    most = eaten = 0.0
    for prey in victims:
        worth, chances = prey.worth, prey.chances
        most = max(most, eaten + worth * chances[dice])
        if dice <= chances.best_dice:
            break
        eaten += worth * chances[chances.best_dice]
        dice -= chances.best_dice
    return most


def prey_in(view: View, crew: list[CrewId], weights: Weights) -> list[Prey]:
    """`rank_prey` for the crew of one area, where a decoy draws every attack."""
    decoying = decoys(view)
    return rank_prey(view, [who for who in crew if who in decoying] or crew, weights)


def added_meals(victims: list[Prey], dice: float, more: float) -> float:
    return expected_meals(victims, round(dice + more)) - expected_meals(victims, round(dice))
