"""Where the monsters step, when they have a choice."""

from ai.gm.hunt import Hunt
from ai.gm.roaming import Roaming
from ai.gm.weights import Weights
from game.decisions import Moves
from game.pieces import AreaId, Monster
from game.rules.monster_moves import MonsterRoutes
from game.view import View


def choose_moves(view: View, draft: Moves, weights: Weights) -> Moves:
    routes, stages = MonsterRoutes(view), view.level.stages
    hunt = (Roaming if view.level.options.free_movement else Hunt)(view, routes, weights)
    areas, massed = dict(draft.areas), hunt.massed
    undecided: list[tuple[Monster, int, list[AreaId]]] = []
    for number, monster in view.monsters.items():
        stats = stages[monster.stage]
        if monster.stun or not (stats.dice or stats.move):
            continue
        dice, options = stats.dice, [areas[number]] if number in areas else list(routes.options(monster))
        if len(options) > 1:
            undecided.append((monster, dice, options))
        else:
            massed[options[0]] = massed.get(options[0], 0) + dice
    undecided.sort(key=lambda choice: (len(choice[2]), -choice[1]))
    # The first to choose cannot see who will join them, so all but the last think again.
    for monster, dice, options in (*undecided, *undecided[:-1]):
        if monster.number in areas:
            massed[areas[monster.number]] -= dice
        area = areas[monster.number] = max(options, key=lambda area: hunt.appeal(area, monster.stage, dice))
        massed[area] = massed.get(area, 0) + dice
    return Moves(areas)
