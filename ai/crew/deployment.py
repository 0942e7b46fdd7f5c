"""Where the crew start: by a weapon, and near enough to strike first, but not where they are eaten at once."""

from collections.abc import Sequence

from ai.crew.danger import Danger
from ai.crew.planner import Planner
from ai.crew.weights import Weights
from game.decisions import Deployment, Orders
from game.pieces import AreaId, CrewId
from game.view import View


def deploy(view: View, draft: Deployment, crew: Sequence[CrewId], weights: Weights) -> Deployment:
    planner = Planner(view, Orders(), (), weights)
    danger, roster = Danger(planner), view.level.crew
    to_monsters = view.level.ship.distance_to_nearest(planner.targets)
    lying = {area: sorted(rated.worth for rated in ratings) for area, ratings in planner.stock.items()}
    areas = dict(draft.areas)

    def weapon_edge(who: CrewId, area: AreaId) -> float:
        stats = roster[who]
        return max(0.0, lying[area][-1] - weights.die * stats.dice) if lying.get(area) and stats.has_hands else 0.0

    def appeal(who: CrewId, area: AreaId) -> float:
        delay = weights.first_strike * to_monsters.get(area, 0)
        risk = weights.start_caution * planner.odds.to_be_eaten[who][danger[area]]
        return weights.armoury * weapon_edge(who, area) - delay - risk

    # Those with no choice go first, so that the others can see which weapons are left.
    for who in (*draft.areas, *sorted(crew, key=lambda who: (len(roster[who].start) > 1, roster[who].dice))):
        if who not in areas:
            areas[who] = max(roster[who].start, key=lambda area: appeal(who, area))
        if weapon_edge(who, areas[who]):
            lying[areas[who]].pop()
        planner.posted.setdefault(areas[who], []).append(who)
        danger.forget(areas[who])
    return Deployment(areas)
