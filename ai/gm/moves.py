"""Where the monsters step, when they have a choice."""

from ai.gm.prey import Prey, harvest, menu
from ai.gm.weights import Weights
from ai.odds import odds_of
from game.decisions import Moves
from game.effects import GROW, KILL, SHRINK, STUN, Effect
from game.pieces import Monster, Stage
from game.rules.prowl import Prowl
from game.ship import AreaId
from game.view import View


class _Hunt:
    """The dice that end in each area, and what more would be worth there."""

    def __init__(self, view: View, prowl: Prowl, weights: Weights) -> None:
        self._view, self._weights, self._to_crew = view, weights, prowl.to_crew
        self._crew_in = view.crew_by_area()
        self._menus: dict[AreaId, list[Prey]] = {}
        self._exposure: dict[AreaId, int] = {}
        self.massed: dict[AreaId, int] = {}

    def appeal(self, area: AreaId, stage: Stage, dice: int) -> float:
        view, weights, there = self._view, self._weights, self.massed.get(area, 0)
        score = -weights.closing * self._to_crew.get(area, 0) - weights.exposure * self._exposed(area)
        if area in self._crew_in:
            if area not in self._menus:
                self._menus[area] = menu(view, self._crew_in[area], weights)
            score += harvest(self._menus[area], there + dice) - harvest(self._menus[area], there)
        # Past a few monsters, a bigger crowd only makes a better target.
        score += weights.massing * min(there, 2 * dice)
        for fence in view.fences:
            if fence.area == area:
                known = view.known.get(fence.weapon.kind)
                chits = [known] if known else view.unseen_chits()
                score -= weights.fence * dice * sum(_harm(view, chit, stage) for chit in chits) / max(1, len(chits))
        return score

    def _exposed(self, area: AreaId) -> int:
        if area not in self._exposure:
            level, crew_in = self._view.level, self._crew_in
            near = [near for near in level.ship.open_walks(area, 2) if near in crew_in]
            self._exposure[area] = sum([level.crew[crew].dice for spot in near for crew in crew_in[spot]])
        return self._exposure[area]


def _harm(view: View, chit: Effect, stage: Stage) -> float:
    """What a fence does to a monster, where death is 1."""
    if chit.kind is KILL:
        return odds_of(view).to_kill[stage][chit.dice]
    if chit.kind is STUN:
        return odds_of(view).to_stun[stage][chit.dice] / 2
    return 0.5 if chit.kind is SHRINK else -0.5 if chit.kind is GROW else 0.0


def choose_moves(view: View, draft: Moves, weights: Weights) -> Moves:
    prowl, stages = Prowl(view), view.level.stages
    hunt, areas = _Hunt(view, prowl, weights), dict(draft.areas)
    massed = hunt.massed
    undecided: list[tuple[Monster, int, list[AreaId]]] = []
    for number, monster in view.monsters.items():
        stats = stages[monster.stage]
        if monster.stun or not (stats.dice or stats.move):
            continue
        dice, options = stats.dice, [areas[number]] if number in areas else list(prowl.options(monster))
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
