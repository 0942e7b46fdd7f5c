"""Estimates of a fight for hit points, in which a wound counts as part of a kill."""

from functools import cache
from math import comb, fsum

from ai.odds import ChanceByDice, Odds
from game.arithmetic import power
from game.model.level import Level
from game.modules.rogue import monster_attacks
from game.modules.rogue.settings import settings_of
from game.modules.rogue.state import health, state_of
from game.pieces import ADULT, CrewId, Number, Stage
from game.tabletop.rogue import combat
from game.tabletop.rogue.rolls import chance
from game.view import View

_USUAL_BONUS = 2
_DICE_PER_BLOW = 1.5
"""The heuristic counts dice, and so many make one attack, on average."""
_HALFWAY = 0.5
"""What a blow that only wounds is worth, beside its share of a kill."""
_MOST_BLOWS = 16


@cache
def _chance_over_hits(hits: int, lands: float, dice_per_blow: float) -> ChanceByDice:
    """How near some dice come to landing the `hits` that finish somebody. Wounds last, so a part counts too."""

    def after(blows: int) -> float:
        blows = min(blows, _MOST_BLOWS)
        return fsum(
            comb(blows, n) * power(lands, n) * power(1 - lands, blows - n) * (1 if n >= hits else _HALFWAY * n / hits)
            for n in range(blows + 1)
        )

    def worth(dice: int) -> float:
        blows, part = divmod(dice / dice_per_blow, 1)
        return (1 - part) * after(int(blows)) + part * after(int(blows) + 1)

    return ChanceByDice(round(2 * hits * dice_per_blow / max(lands, 0.25)), worth)


class RogueOdds(Odds):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._settings = settings_of(level)
        self._to_eat: dict[tuple[CrewId, int], ChanceByDice] = {}
        self.to_kill = self.to_stun = {stage: self.to_finish(stage, 0) for stage in level.stages}

    def wounds(self, view: View, number: Number) -> int:
        return state_of(view).monster_wounds.get(number, 0)

    def to_finish(self, stage: Stage, wounds: int) -> ChanceByDice:
        monster_sheet = self._settings.monsters[stage]
        damage = max(1, combat.through_armour(self._settings.damage(1), monster_sheet.protection))
        hits = max(1, -((wounds - monster_sheet.hit_points) // damage))
        return _chance_over_hits(hits, chance(combat.attack(_USUAL_BONUS, monster_sheet.fighting)), _DICE_PER_BLOW)

    def to_eat(self, view: View, crew: CrewId) -> ChanceByDice:
        """It takes one more bite after the one that lays him out, so the fallen are the easiest meal."""
        left = health(view, crew)
        if (crew, left) not in self._to_eat:
            damage = combat.through_armour(*monster_attacks.bite(view, crew, ADULT))
            lands = 1 - chance(monster_attacks.defence(self.level, crew, ADULT)) if left else 1.0
            dice = max(1, self.level.stages[ADULT].dice * 0.75) if left else 1
            self._to_eat[crew, left] = _chance_over_hits(1 - (-left // damage), lands, dice)
        return self._to_eat[crew, left]
