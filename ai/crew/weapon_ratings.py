"""What the crew think of each kind of weapon."""

from functools import lru_cache

from msgspec import Struct

from ai.crew.attack_values import AttackValues, EffectGains
from ai.crew.weights import Weights
from ai.effects import MODELS
from game.model.level import After, Hits, Level, Reach, WeaponStats
from game.pieces import AreaId, WeaponId
from game.view import View


class RatedWeapon(Struct, frozen=True, eq=False):
    """A kind of weapon that is worth using: it is untried, or known to hurt monsters."""

    kind: WeaponId
    stats: WeaponStats
    gains_of: EffectGains
    untried: bool
    handiness: float
    worth: float


def rate_weapons(view: View, attack_values: AttackValues, weights: Weights) -> dict[WeaponId, RatedWeapon]:
    """The kinds that are worth using. The others are useless or harmful."""
    ratings, unseen = {}, attack_values.untried_gains(tuple(view.unseen_chits()))
    for kind, handiness in _handiness(view.level, weights).items():
        effect = view.known.get(kind)
        power = MODELS[effect.kind].worth(weights, effect.dice) if effect else weights.untried * unseen.mean_worth
        if power or not effect:
            gains = attack_values.gains_of(effect) if effect else unseen
            ratings[kind] = RatedWeapon(kind, view.level.weapons[kind], gains, not effect, handiness, handiness * power)
    return ratings


@lru_cache(maxsize=32)
def _handiness(level: Level, weights: Weights) -> dict[WeaponId, float]:
    """How much each kind makes of its effect, beside a weapon that is kept and hits one monster at arm's length."""
    spread = {Hits.ONE: 1.0, Hits.AREA: weights.hits_area, Hits.SECTION: weights.hits_section}
    reach = {Reach.OWN: 1.0, Reach.ADJACENT: weights.ranged, Reach.SIGHT: weights.ranged, Reach.STATIC: weights.fence}
    return {
        kind: spread[stats.hits] * reach[stats.reach] * (1.0 if stats.after is After.KEEP else weights.one_shot)
        for kind, stats in level.weapons.items()
    }


@lru_cache(maxsize=32)
def ranges_of(level: Level) -> dict[WeaponId, dict[AreaId, tuple[AreaId, ...]]]:
    """`Level.in_reach` as a table."""
    return {kind: {area: level.in_reach(kind, area) for area in level.ship.areas} for kind in level.weapons}
