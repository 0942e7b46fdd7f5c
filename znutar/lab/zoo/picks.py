"""A decision as a series of small picks. Every option comes from `game`, so no rule is repeated here."""

from collections.abc import Callable, Generator, Mapping
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

from game import drafts
from game.decisions import (
    Answer,
    Attacks,
    Decision,
    Deployment,
    Growth,
    Moves,
    Order,
    Orders,
    Outbreak,
)
from game.model.level import Placement
from game.pieces import CrewId, Number, Stage
from game.rules import growth, monster_attacks, outbreak
from game.rules.monster_moves import MonsterRoutes
from game.rules.orders import Plan
from game.view import View
from znutar.lab.zoo.slots import Slots, monster_rows

Topic = IntEnum("Topic", "PLACE DEPLOY GROW PROWL VICTIM EATER DROP GRAB MOVE ACT ANSWER")


class Pick(NamedTuple):
    """One thing to choose, and the piece that it is about."""

    topic: Topic
    options: Mapping[int, Any]
    """What each legal slot stands for."""
    crew: CrewId | None = None
    monster: Number | None = None
    stage: Stage | None = None


Drafting: TypeAlias = Generator[Pick, Any, Decision]
"""Yields each pick, is sent the option chosen, and returns the finished draft."""


def drafting(view: View, slots: Slots) -> Drafting:
    draft = drafts.empty_draft(view)
    build = _BUILDERS.get(type(draft))
    return (yield from build(view, slots)) if build else draft


def _outbreak(view: View, slots: Slots) -> Drafting:
    draft = Outbreak()
    for stage in outbreak.left_to_place(view, draft):
        if options := {slots.area[area]: area for area in outbreak.placement_options(view, draft)}:
            area = yield Pick(Topic.PLACE, options, stage=stage)
            draft = Outbreak((*draft.placements, Placement(stage, area)))
    return draft


def _deployment(view: View, slots: Slots) -> Drafting:
    areas = {}
    for crew in view.crew:
        areas[crew] = yield Pick(Topic.DEPLOY, {slots.area[area]: area for area in view.level.crew[crew].start}, crew)
    return Deployment(areas)


def _growth(view: View, slots: Slots) -> Drafting:
    options = {slots.stage[stage]: stage for stage in growth.growth_options(view)}
    return Growth((yield Pick(Topic.GROW, options)) if options else None)


def _moves(view: View, slots: Slots) -> Drafting:
    routes, areas = MonsterRoutes(view), {}
    for number, monster in view.monsters.items():
        options = {slots.area[area]: area for area in routes.options(monster)}
        areas[number] = yield Pick(Topic.PROWL, options, monster=number)
    return Moves(areas)


def _attacks(view: View, slots: Slots) -> Drafting:
    rows, victims, eaters = monster_rows(view), {}, {}
    for number, prey in monster_attacks.attack_options(view).items():
        victims[number] = yield Pick(Topic.VICTIM, {slots.crew[crew]: crew for crew in prey}, monster=number)
    for crew, pack in monster_attacks.packs(view, Attacks(victims)).items():
        eaters[crew] = yield Pick(Topic.EATER, {slots.monster[rows[one.number]]: one.number for one in pack}, crew)
    return Attacks(victims, eaters)


def _orders(view: View, slots: Slots) -> Drafting:
    draft, rows = Orders(), monster_rows(view)

    def legal(crew: CrewId, orders: dict[int, Order]) -> dict[int, Order]:
        return {slot: order for slot, order in orders.items() if not drafts.order_refusal(view, draft, crew, order)}

    # All the drops come first, so that anybody can grab what anybody else lets go.
    for crew in view.awake_crew():
        order = yield Pick(Topic.DROP, legal(crew, {slots.nothing: Order(), slots.drop: Order(drop=True)}), crew)
        draft = draft.with_order(crew, order)
    for crew in view.awake_crew():
        plan, order = Plan(view, draft), draft.orders[crew]
        grabs = {slots.grab[kind]: Order(kind, order.drop) for kind in plan.within_grasp(crew)}
        order = yield Pick(Topic.GRAB, {slots.nothing: order} | legal(crew, grabs), crew)
        goals = {slots.area[area]: None if area == view.crew[crew].area else area for area in plan.walks(crew)}
        moves = {slot: Order(order.grab, order.drop, goal) for slot, goal in goals.items()}
        order = yield Pick(Topic.MOVE, legal(crew, moves), crew)
        actions = slots.actions(drafts.action_options(plan, crew, order), rows)
        action = yield Pick(Topic.ACT, {slots.nothing: None, **actions}, crew)
        draft = draft.with_order(crew, Order(order.grab, order.drop, order.move, action))
    return draft


def _answer(view: View, slots: Slots) -> Drafting:
    assert view.question
    return Answer((yield Pick(Topic.ANSWER, slots.spare(view.question.choices), view.question.crew)))


_BUILDERS: dict[type[Decision], Callable[[View, Slots], Drafting]] = {
    Outbreak: _outbreak,
    Deployment: _deployment,
    Growth: _growth,
    Moves: _moves,
    Attacks: _attacks,
    Orders: _orders,
    Answer: _answer,
}
