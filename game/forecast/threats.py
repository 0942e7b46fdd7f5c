"""The monsters' reach."""

from collections import Counter

from game.decisions import Growth
from game.pieces import AreaId
from game.rules import growth
from game.view import View


def threats(view: View) -> Counter[AreaId]:
    """The most dice that could be brought to each area next turn, after the growth that is worst for it.

    It is quick, and only an upper bound: crew who stand nearer draw some of them off.
    """
    worst: Counter[AreaId] = Counter()
    fenced = view.fenced()
    for stage in growth.growth_options(view):
        dice: Counter[AreaId] = Counter()
        for monster in growth.after_growth(view, Growth(stage)).monsters.values():
            stats = view.level.stages[monster.stage]
            if not monster.stun:
                dice.update(dict.fromkeys(view.level.ship.walks(monster.area, stats.move, fenced), stats.dice))
        worst |= dice
    return worst
