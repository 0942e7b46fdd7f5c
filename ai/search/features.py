"""The facts by which the crew's orders are judged. None of them names an area, a weapon or a crew member."""

from collections import defaultdict
from collections.abc import Mapping
from math import fsum, sqrt
from typing import TypeAlias

from ai.crew import Weights
from ai.crew.attack_values import attack_values_of
from ai.crew.weapon_ratings import RatedWeapon, rate_weapons
from ai.modules import odds_of
from ai.search.reply import Replies, Reply
from ai.search.volley import MonstersLeft, Volleys
from game.decisions import STAND_STILL, Activate, Order, Use
from game.model.effects import KILL
from game.model.level import After, Hits, Reach, Trait
from game.pieces import ADULT, BABY, EGG, FRAGMENT, AreaId, CrewId, WeaponId
from game.rules.crew_attacks import dice_on_crew
from game.rules.strikes import strikes
from game.view import View

Features: TypeAlias = dict[str, float]
_WEIGHTS = Weights()


class FeatureFinder:
    """Describes where orders lead from one position, doing once what all orders share."""

    def __init__(self, view: View) -> None:
        self._view, self._level = view, view.level
        self._volleys, self._replies = Volleys(view), Replies(view)
        self._attack_values = attack_values_of(odds_of(view.level), _WEIGHTS)
        self._ratings = rate_weapons(view, self._attack_values, _WEIGHTS)
        self._stock = {
            area: sorted(
                (self._ratings[piece.kind] for piece in pieces if piece.kind in self._ratings), key=lambda a: a.worth
            )
            for area, pieces in view.floor.items()
        }
        self._fixed = self._standing_facts()

    def _standing_facts(self) -> Features:
        view, facts = self._view, defaultdict[str, float](float)
        roster = [view.level.crew[crew] for crew in view.crew]
        facts["one"], facts["crew"] = 1.0, len(roster)
        facts["fists"] = sum([stats.dice for stats in roster])
        facts["con"] = sum([stats.con for stats in roster]) / 10
        facts["officers"] = sqrt(sum([Trait.DESTRUCT in stats.traits for stats in roster]))
        for rated in self._ratings.values():
            if rated.untried:
                facts["untried"] += rated.handiness
            else:
                facts["proven"] += rated.worth
                facts["best_proven"] = max(facts["best_proven"], rated.worth)
        chits = view.unseen_chits()
        facts["promise"] = facts["untried"] * sum([chit.dice for chit in chits]) / max(1, len(chits)) / 4
        for kind in (fence.weapon.kind for fence in view.fences):
            facts["fences"] += self._ratings[kind].worth if kind in self._ratings else -0.1
        return facts

    def features(self, orders: Mapping[CrewId, Order]) -> Features:
        view, facts = self._view, defaultdict[str, float](float, self._fixed)
        volley = strikes(view, orders)
        monsters, revealed = self._volleys.outcome(volley)
        areas = {crew: orders.get(crew, STAND_STILL).move or member.area for crew, member in view.crew.items()}
        posts: dict[AreaId, tuple[CrewId, ...]] = {}
        for crew, area in areas.items():
            posts[area] = (*posts.get(area, ()), crew)
        for kind in revealed:
            facts["revealed"] += self._ratings[kind].handiness
        if risky := [strike for strike in volley if strike.weapon and self._level.weapons[strike.weapon].on_crew]:
            for aim, dice in dice_on_crew(view, risky, areas).items():
                facts["burnt" if aim is KILL else "gassed"] = len(dice)
        reply = self._replies.to(monsters, posts)
        self._monster_facts(facts, monsters, reply, posts)
        self._crew_facts(facts, orders, areas, reply, revealed)
        return facts

    def _monster_facts(
        self, facts: Features, monsters: MonstersLeft, reply: Reply, posts: Mapping[AreaId, object]
    ) -> None:
        census, stages, worth = reply.census, self._level.stages, self._attack_values.worth
        facts["eggs"], facts["fragments"] = census[EGG], census[FRAGMENT]
        facts["babies"], facts["adults"] = census[BABY], census[ADULT]
        facts["menace"] = fsum([count * worth[stage] for stage, count in census.items()])
        facts["hatching"] = reply.grown.get(EGG, 0.0) + reply.grown.get(FRAGMENT, 0.0)
        facts["maturing"], facts["laying"] = reply.grown.get(BABY, 0.0), reply.grown.get(ADULT, 0.0)
        facts["eaten"], facts["feast"], facts["bites"] = reply.eaten, reply.eaten_worth, fsum(reply.bites.values()) / 4
        for (_, stage), (left, awake) in monsters.items():
            facts["asleep"] += (left - awake) * (1 + stages[stage].dice) / 4
        to_crew = self._level.ship.distance_to_nearest(posts)
        for area, count in reply.by_area.items():
            gap = to_crew.get(area, 0)
            facts["crowding"] += count * min(count, 6) / 4
            facts["out_of_reach"] += count * min(gap, 5) / 4
            if not gap:
                facts["in_contact"] += count
        facts["crew_spread"] = len(posts)

    def _crew_facts(
        self,
        facts: Features,
        orders: Mapping[CrewId, Order],
        areas: dict[CrewId, AreaId],
        reply: Reply,
        revealed: list[WeaponId],
    ) -> None:
        level, ratings = self._level, self._ratings
        by_area = [area for area, count in reply.by_area.items() if count > 0.3]
        to_monsters = level.ship.distance_to_nearest(by_area or reply.by_area)
        stock = self._stock_after(orders)
        for crew, member in self._view.crew.items():
            stats, order, area = level.crew[crew], orders.get(crew, STAND_STILL), areas[crew]
            kind = order.grab or (member.weapon.kind if member.weapon and not order.drop else None)
            rated, fists = ratings.get(kind) if kind else None, _WEIGHTS.die * stats.dice
            if isinstance(order.action, Activate):
                facts["activated"], rated = facts["activated"] + 1, None
            elif rated and isinstance(order.action, Use) and rated.stats.after is not After.KEEP:
                rated = None
            source = "held"
            if stats.has_hands and (pile := stock.get(area)) and pile[-1].worth > (rated.worth if rated else fists):
                rated, source, stock[area] = pile[-1], "lying", pile[:-1]
            gap = to_monsters.get(area, 0)
            near = "near" if gap <= stats.move else "far"
            facts["fists_" + near] += fists
            facts["distance"] += fists * min(gap / max(1, stats.move), 4)
            if area in reply.bites:
                facts["fists_bitten"] += fists
            if rated and rated.untried:
                facts["on_trial" if rated.kind in revealed else "untried_in_hand"] += rated.handiness / (1 + fists * 2)
            elif rated and (edge := rated.worth - fists) > 0:
                facts["edge_" + source] += edge
                if gap <= stats.move + (rated.stats.reach is not Reach.OWN):
                    facts["edge_near" if rated.stats.hits is Hits.ONE else "blast_near"] += edge
                if rated.stats.after is After.KEEP:
                    facts["edge_lasting"] += edge
                if rated.gains_of.kill_dice:
                    facts["edge_deadly"] += edge
                if area in reply.bites:
                    facts["edge_bitten"] += edge

    def _stock_after(self, orders: Mapping[CrewId, Order]) -> dict[AreaId, list[RatedWeapon]]:
        stock = self._stock.copy()
        for crew, order in orders.items():
            if order.grab in self._ratings:
                area, rated = self._view.crew[crew].area, self._ratings[order.grab]
                if rated in stock.get(area, ()):
                    stock[area] = stock[area].copy()
                    stock[area].remove(rated)
        return stock


def scales(facts: Features) -> tuple[float, float, float]:
    """Each fact has three coefficients, since one monster or one fist matters more when there are few."""
    return 1.0, 1 / sqrt(0.5 + facts["menace"]), 1 / sqrt(1 + facts["fists"])
