"""Where the crew start: by a weapon, and near enough to strike first, but not where they are eaten at once."""

from collections.abc import Sequence

from ai.crew.danger import Danger
from ai.crew.planner import Planner
from ai.crew.weights import Weights
from game.decisions import Deployment, Orders
from game.pieces import AreaId, CrewId
from game.view import View

_MOST_MATES = 4
"""A bigger crowd is no safer."""


def deploy(view: View, draft: Deployment, crew: Sequence[CrewId], weights: Weights) -> Deployment:
    planner, roster = Planner(view, Orders(), (), weights), view.level.crew
    to_monsters = view.level.ship.distance_to_nearest(planner.targets)
    lying = {area: sorted(rated.worth for rated in ratings) for area, ratings in planner.stock.items()}
    areas, posted = dict(draft.areas), planner.posted

    def weapon_edge(who: CrewId, area: AreaId) -> float:
        stats = roster[who]
        return max(0.0, lying[area][-1] - weights.die * stats.dice) if lying.get(area) and stats.has_hands else 0.0

    def appeal(who: CrewId, area: AreaId) -> float:
        stats, gap = roster[who], to_monsters.get(area, 0)
        delay = (weights.first_strike + weights.fists_first * stats.dice) * gap
        risk = (weights.start_caution + weights.start_care_for_fists * stats.dice) * eaten[who][danger[area]]
        company = weights.huddle * min(len(posted.get(area, ())), _MOST_MATES)
        return weights.armoury * weapon_edge(who, area) + company - delay - risk

    danger, eaten = Danger(planner), planner.odds.to_be_eaten
    # Those with no choice go first, so that the others can see which weapons are left.
    for who in (*draft.areas, *sorted(crew, key=lambda who: (len(roster[who].start) > 1, roster[who].dice))):
        if who not in areas:
            areas[who] = max(roster[who].start, key=lambda area: appeal(who, area))
        if weapon_edge(who, areas[who]):
            lying[areas[who]].pop()
        posted.setdefault(areas[who], []).append(who)
        danger.forget(areas[who])
    return Deployment(areas)
