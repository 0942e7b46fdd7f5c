"""The monsters' reach."""

from collections import Counter
from collections.abc import Mapping

from game.decisions import Growth
from game.pieces import AreaId
from game.rules import growth
from game.rules.rulebook import rulebook_of
from game.view import View


def threats(view: View) -> Mapping[AreaId, int]:
    """The most dice, or bites, that could be brought to each area next turn, after the growth that is worst for it.

    It is an upper bound: crew who stand nearer may draw some of them off.
    """
    worst: Counter[AreaId] = Counter()
    fenced, apart = view.fenced(), rulebook_of(view.level).bites_apart
    for stage in growth.growth_options(view):
        dice: Counter[AreaId] = Counter()
        for monster in growth.after_growth(view, Growth(stage)).monsters.values():
            stats = view.level.stages[monster.stage]
            if not monster.stun:
                reach = view.level.ship.walks(monster.area, stats.move, fenced)
                dice.update(dict.fromkeys(reach, min(stats.dice, 1) if apart else stats.dice))
        worst |= dice
    return worst
