"""What the crew could do to a monster in their next turn, area by area."""

from collections import Counter
from collections.abc import Sequence
from math import fsum

from ai.odds import odds_of
from game.decisions import Orders
from game.model.effects import GROW, KILL, SHRINK, STUN, Effect
from game.model.level import Hits
from game.pieces import AreaId, Stage, WeaponId
from game.rules.orders import Plan
from game.view import View


def harm(view: View, weapon: WeaponId, stage: Stage) -> float:
    """What a weapon does to a monster, where death is 1. An untried one is the mean of the unseen chits."""
    known = view.known.get(weapon)
    return mean_harm(view, [known] if known else view.unseen_chits(), stage)


def mean_harm(view: View, chits: Sequence[Effect], stage: Stage) -> float:
    return fsum(_harm(view, chit, stage) for chit in chits) / max(1, len(chits))


def _harm(view: View, chit: Effect, stage: Stage) -> float:
    if chit.kind is KILL:
        return odds_of(view).to_kill[stage][chit.dice]
    if chit.kind is STUN:
        return odds_of(view).to_stun[stage][chit.dice] / 2
    return 0.5 if chit.kind is SHRINK else -0.5 if chit.kind is GROW else 0.0


class Peril:
    def __init__(self, view: View) -> None:
        self._view, level = view, view.level
        self.fists = Counter[AreaId]()
        """The crew's own dice that can walk to each area."""
        self.seen = {area for member in view.crew.values() for area in level.ship.sight[member.area]}
        self._blasts: dict[WeaponId, set[AreaId]] = {}
        self._harm: dict[tuple[WeaponId, Stage], float] = {}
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
                if (kind, stage) not in self._harm:
                    self._harm[kind, stage] = harm(self._view, kind, stage)
                worst = max(worst, self._harm[kind, stage])
        return worst
