"""Who attacks whom, and who eats."""

from math import inf

from msgspec import Struct

from ai.gm.crew_threat import mean_threat
from ai.gm.growth import free_counters, growth_worth
from ai.gm.prey import Prey, rank_prey
from ai.gm.weights import Weights
from ai.modules import decoys
from game.decisions import Attacks
from game.pieces import AreaId, CrewId, Number
from game.rules.monster_attacks import attack_options
from game.view import View


class _Attacker(Struct, frozen=True, order=True):
    meal: float
    """What it gains by eating."""
    dice: int
    number: Number


class _Pack:
    def __init__(self, prey: Prey) -> None:
        self.prey = prey
        self.attackers: list[_Attacker] = []
        self.dice, self.meal, self.worth = 0, 0.0, 0.0

    def worth_with(self, dice: int, meal: float) -> float:
        return self.prey.chances[self.dice + dice] * (self.prey.worth + (meal if meal > self.meal else self.meal))

    def add(self, attacker: _Attacker) -> None:
        self.worth = self.worth_with(attacker.dice, attacker.meal)
        self.attackers.append(attacker)
        self.dice, self.meal = self.dice + attacker.dice, max(self.meal, attacker.meal)

    def remove(self, attacker: _Attacker) -> None:
        self.attackers.remove(attacker)
        self.dice -= attacker.dice
        self.meal = max(self.attackers).meal if self.attackers else 0.0
        self.worth = self.worth_with(0, 0.0)


def choose_attacks(view: View, draft: Attacks, weights: Weights) -> Attacks:
    options = attack_options(view)
    if not options:
        return draft
    victims = {number: crew for crew, number in draft.eaters.items()} | draft.victims
    eaters = dict(draft.eaters)
    worth, free, stages = growth_worth(weights), free_counters(view), view.level.stages
    fights: dict[AreaId, list[_Attacker]] = {}
    for number in options:
        monster = view.monsters[number]
        meal = weights.meal * worth[monster.stage] if free[monster.stage] > 0 else 0.0
        fights.setdefault(monster.area, []).append(_Attacker(meal, stages[monster.stage].dice, number))
    drawing = decoys(view)
    for attackers in fights.values():
        crew = options[attackers[0].number]
        if len(crew) == 1:
            if crew[0] in drawing:
                eaters.setdefault(crew[0], _least_to_lose(view, attackers))
            # They attack him by default, so only the eater is left to name.
            eaters.setdefault(crew[0], max(attackers).number)
            continue
        for pack in _share_out(attackers, rank_prey(view, crew, weights), victims):
            if pack.attackers:
                eaters.setdefault(pack.prey.crew, max(pack.attackers).number)
                for attacker in pack.attackers:
                    victims[attacker.number] = pack.prey.crew
    return Attacks(victims, eaters)


def _least_to_lose(view: View, attackers: list[_Attacker]) -> Number:
    """The attacker with the fewest dice to lose to a random chit."""
    stake = {it.number: it.dice * mean_threat(view, view.level.cup, view.monsters[it.number].stage) for it in attackers}
    return min(stake, key=stake.__getitem__)


def _share_out(attackers: list[_Attacker], victims: list[Prey], ordered: dict[Number, CrewId]) -> list[_Pack]:
    """Make up packs of the size that suits each victim, then let each attacker change packs if that gains."""
    packs = {prey.crew: _Pack(prey) for prey in victims}
    free = []
    for attacker in attackers:
        if attacker.number in ordered:
            packs[ordered[attacker.number]].add(attacker)
        else:
            free.append(attacker)
    choices = list(packs.values())
    free.sort(key=lambda attacker: -attacker.dice)
    joined = []
    left = sum([attacker.dice for attacker in free])
    for attacker in free:
        pack = _most_promising(choices, attacker, left)
        pack.add(attacker)
        joined.append(pack)
        left -= attacker.dice
    if len(free) > 1:
        for attacker, pack in zip(free, joined, strict=True):
            pack.remove(attacker)
            gains = [pack.worth_with(attacker.dice, attacker.meal) - pack.worth for pack in choices]
            choices[gains.index(max(gains))].add(attacker)
    return choices


def _most_promising(packs: list[_Pack], attacker: _Attacker, left: int) -> _Pack:
    """The pack that gains most for each die if he joins, alone or with enough of the `left` dice to fill it."""
    dice, meal = attacker.dice, attacker.meal
    best, most = packs[0], -inf
    for pack in packs:
        gain = (pack.worth_with(dice, meal) - pack.worth) / dice
        room = pack.prey.chances.best_dice - pack.dice
        if (filled := left if left < room else room) > dice:
            gain = max(gain, (pack.worth_with(filled, meal) - pack.worth) / filled)
        if gain > most:
            best, most = pack, gain
    return best
