"""The facts by which a position, or orders for it, are judged. None names an area, a weapon or a crew member."""

from collections import defaultdict
from collections.abc import Mapping
from math import fsum, sqrt
from typing import TypeAlias

from ai.crew import Weights
from ai.crew.attack_values import attack_values_of
from ai.crew.weapon_ratings import RatedWeapon, rate_weapons
from ai.modules import odds_of, tactics_of
from ai.odds import ChanceByDice
from ai.value.reply import Replies, Reply
from ai.value.volley import MonstersLeft, Volleys
from game.decisions import STAND_STILL, Activate, Order, Use
from game.model.effects import KILL
from game.model.level import After, Hits, Reach, Trait
from game.pieces import ADULT, BABY, EGG, FRAGMENT, AreaId, CrewId, WeaponId
from game.rules.crew_attacks import dice_on_crew
from game.rules.strikes import strikes
from game.view import View

Features: TypeAlias = dict[str, float]
_WEIGHTS = Weights()
_LONG_GAME = 20
_HOPELESS = 50.0


def _dice_needed(chances: ChanceByDice) -> float:
    """For each kill, if they come in packs of the best size."""
    return min(_HOPELESS, 1 / chances.best_chance_per_die) if chances.best_chance_per_die else _HOPELESS


def _sweeps(rated: RatedWeapon) -> bool:
    """Whether it can hit a whole area, turn after turn. Such a weapon decides many games."""
    return rated.stats.hits is not Hits.ONE and rated.stats.after is After.KEEP and not rated.stats.is_fence


class FeatureFinder:
    """Describes where orders lead from one position, doing once what all orders share."""

    def __init__(self, view: View) -> None:
        self._view, self._level = view, view.level
        self._volleys, self._replies = Volleys(view), Replies(view)
        self._odds = odds_of(view.level)
        self._dice_to_kill = {stage: _dice_needed(chances) for stage, chances in self._odds.to_kill.items()}
        self._attack_values = attack_values_of(self._odds, _WEIGHTS)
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
        facts["crew"], facts["crew_asleep"] = len(roster), len(roster) - len(view.awake_crew())
        facts["fists"] = sum([stats.dice for stats in roster])
        facts["dice_to_eat_all"] = fsum([_dice_needed(self._odds.to_eat(view, crew)) for crew in view.crew])
        facts["first_turn"], facts["free_movement"] = view.turn <= 1, view.level.options.free_movement
        facts["lateness"] = min(view.turn, _LONG_GAME)
        for number, monster in view.monsters.items():
            if wounds := self._odds.wounds(view, number):
                whole = self._dice_to_kill[monster.stage]
                facts["monster_wounds"] += whole - _dice_needed(self._odds.to_finish(monster.stage, wounds))
        for module, tactics in zip(view.level.modules, tactics_of(view.level), strict=True):
            facts |= {module.name: 1.0, **tactics.features(view)}
        facts["officers"] = sqrt(sum([Trait.DESTRUCT in stats.traits for stats in roster]))
        for rated in self._ratings.values():
            if rated.untried:
                facts["untried"] += rated.handiness
                facts["untried_sweepers"] += _sweeps(rated)
            else:
                facts["proven"] += rated.worth
                facts["best_proven"] = max(facts["best_proven"], rated.worth)
                facts["sweeper_dice"] += _sweeps(rated) * rated.gains_of.kill_dice
        chits = view.unseen_chits()
        facts["untried_dice"] = facts["untried"] * sum([chit.dice for chit in chits]) / max(1, len(chits)) / 4
        for kind in (fence.weapon.kind for fence in view.fences):
            facts["fences"] += self._ratings[kind].worth if kind in self._ratings else -0.1
        return facts

    def features(self, planned: Mapping[CrewId, Order] | None, posts: Mapping[CrewId, AreaId] = {}) -> Features:
        """With nothing `planned`, it is the monsters' turn. `posts` puts crew elsewhere, as a deployment would."""
        view, facts, orders = self._view, defaultdict[str, float](float, self._fixed), planned or {}
        facts["dice_to_come"] = planned is not None
        volley = strikes(view, orders)
        monsters, revealed = self._volleys.outcome(volley)
        areas = {crew: orders.get(crew, STAND_STILL).move or member.area for crew, member in view.crew.items()}
        areas |= posts
        crewed: dict[AreaId, tuple[CrewId, ...]] = {}
        for crew, area in areas.items():
            crewed[area] = (*crewed.get(area, ()), crew)
        for kind in revealed:
            facts["revealed"] += self._ratings[kind].handiness
        if risky := [strike for strike in volley if strike.weapon and self._level.weapons[strike.weapon].on_crew]:
            for aim, dice in dice_on_crew(view, risky, areas).items():
                facts["burnt" if aim is KILL else "gassed"] = len(dice)
        reply = self._replies.to(monsters, crewed)
        self._monster_facts(facts, monsters, reply, crewed)
        self._crew_facts(facts, orders, areas, reply, revealed)
        return facts

    def _monster_facts(
        self, facts: Features, monsters: MonstersLeft, reply: Reply, posts: Mapping[AreaId, object]
    ) -> None:
        census, stages = reply.census, self._level.stages
        facts["eggs"], facts["fragments"] = census[EGG], census[FRAGMENT]
        facts["babies"], facts["adults"] = census[BABY], census[ADULT]
        facts["dice_to_kill_all"] = fsum([count * self._dice_to_kill[stage] for stage, count in census.items()])
        facts["attack_dice"] = fsum([count * stages[stage].dice for stage, count in census.items()])
        facts["adults_to_come"] = min(stages[ADULT].supply - census[ADULT], census[BABY])
        facts["hatching"] = reply.grown.get(EGG, 0.0) + reply.grown.get(FRAGMENT, 0.0)
        facts["maturing"], facts["laying"] = reply.grown.get(BABY, 0.0), reply.grown.get(ADULT, 0.0)
        facts["eaten"], facts["eaten_worth"], facts["bites"] = (
            reply.eaten,
            reply.eaten_worth,
            fsum(reply.bites.values()) / 4,
        )
        to_crew = self._level.ship.distance_to_nearest(posts)
        for (area, stage), (left, awake) in monsters.items():
            facts["asleep"] += (left - awake) * (1 + stages[stage].dice) / 4
            facts["adult_gap" if stage is ADULT else "baby_gap" if stage is BABY else "brood_gap"] += left * min(
                to_crew.get(area, 0), 5
            )
        for area, pile in self._stock.items():
            if pile:
                facts["untried_nearby" if pile[-1].untried else "proven_nearby"] += pile[-1].worth / (
                    1 + to_crew.get(area, 0)
                )
        facts["biggest_swarm"] = max(reply.by_area.values(), default=0.0)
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
