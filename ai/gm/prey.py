"""The crew as the monsters see them: as prey, and as a threat in their next turn."""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from ai.effects import MODELS, possible_chits
from ai.gm.weights import Weights
from ai.modules import decoys, odds_of
from ai.odds import ChanceByDice
from game.decisions import Orders
from game.model.effects import Effect
from game.model.level import Hits, Trait
from game.pieces import AreaId, CrewId, Stage, WeaponId
from game.rules.orders import Plan
from game.view import View


class Prey(NamedTuple):
    crew: CrewId
    worth: float
    chances: ChanceByDice


def rank_prey(view: View, crew: list[CrewId], weights: Weights) -> list[Prey]:
    """`crew`, by the worth that one attack die can expect to eat, highest first: usually the weakest."""
    odds, found = odds_of(view.level), []
    for who in crew:
        stats = view.level.crew[who]
        worth = 1 + weights.fists * stats.dice + weights.officer * (Trait.DESTRUCT in stats.traits)
        weapon = view.crew[who].weapon
        if weapon and (effect := view.known.get(weapon.kind)) and effect.helpful:
            worth += weights.armed
        found.append(Prey(who, worth, odds.to_eat(view, who)))
    found.sort(key=lambda prey: -prey.worth * prey.chances.best_chance_per_die)
    return found


def expected_meals(victims: list[Prey], dice: int) -> float:
    """Roughly the worth of the `victims` that `dice` can eat, if the dice could be split freely among them."""
    most = eaten = 0.0
    for _, worth, chances in victims:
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


def weapon_threat(view: View, weapon: WeaponId, stage: Stage) -> float:
    """What a weapon does to a monster, where death is 1. An untried one is the mean of the chits that it may hold."""
    return mean_threat(view, possible_chits(view, weapon), stage)


def mean_threat(view: View, chits: Sequence[Effect], stage: Stage) -> float:
    odds = odds_of(view.level)
    return fsum(MODELS[chit.kind].threat(odds, stage, chit.dice) for chit in chits) / max(1, len(chits))


class CrewThreat:
    def __init__(self, view: View) -> None:
        self._view, level = view, view.level
        self.fists = Counter[AreaId]()
        """The crew's own dice that can walk to each area."""
        self.seen = {area for member in view.crew.values() for area in level.ship.sight[member.area]}
        self._blasts: dict[WeaponId, set[AreaId]] = {}
        self._threats: dict[tuple[WeaponId, Stage], float] = {}
        plan = Plan(view, Orders())
        for crew in view.awake_crew():
            stands, held = plan.walks(crew), view.crew[crew].weapon
            for area in stands:
                self.fists[area] += level.crew[crew].dice
            for kind in {*plan.within_grasp(crew), *([held.kind] if held else [])}:
                if level.weapons[kind].hits is not Hits.ONE:
                    targets = {target for stand in stands for target in level.in_reach(kind, stand)}
                    self._blasts.setdefault(kind, set()).update(*(level.blast(kind, target) for target in targets))

    def blast(self, area: AreaId, stage: Stage, among_crew: bool) -> float:
        """The worst of the weapons that hit a whole area or section, against which numbers are no help."""
        worst = 0.0
        for kind, areas in self._blasts.items():
            # Nobody throws fuel at his own mates.
            if area in areas and not (among_crew and self._view.level.weapons[kind].on_crew):
                if (kind, stage) not in self._threats:
                    self._threats[kind, stage] = weapon_threat(self._view, kind, stage)
                worst = max(worst, self._threats[kind, stage])
        return worst
