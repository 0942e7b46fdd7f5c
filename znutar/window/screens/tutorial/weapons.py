"""Lessons on getting a weapon, trying it, and being rid of it. Each is None unless the board calls for it."""

from game.decisions import Order, Use
from game.pieces import CrewId
from game.rules.orders import wields
from znutar.window.board.pieces import monster_key, tokens_of
from znutar.window.play.planners import OrdersPlanner, aiming
from znutar.window.screens.tutorial.drill import KIT, POST, SCOUT
from znutar.window.screens.tutorial.note import Note, Spot, once_picked


def grab(planner: OrdersPlanner, crew: CrewId) -> Note | None:
    view, kind = planner.view, KIT[crew]
    if crew not in planner.squad or kind in view.known or view.crew[crew].weapon or planner.order(crew).grab:
        return None
    here = (
        token
        for token in tokens_of(planner.presenter, view)
        if token.art == kind and token.area == view.crew[crew].area
    )
    token = next(here, None)
    if not token or aiming.refusal(planner.plan, crew, Order(grab=kind)):
        return None
    name, weapon = view.name(crew), view.level.weapons[kind].name
    why = f"Each turn you give your crew their orders. First, a weapon: a {weapon} lies where {name} starts."
    if planner.draft.orders:
        why = f"{name} could use a weapon too. Nothing happens until you end the turn, so take your time."
    how = f"A yellow ring marks what {name} can grab: a weapon where his turn begins.\n\nClick the {weapon}."
    return once_picked(planner, crew, why, Note(how, token.key))


def move(planner: OrdersPlanner) -> Note | None:
    view = planner.view
    if view.turn > 1 or SCOUT not in planner.squad or planner.order(SCOUT).move:
        return None
    name, post = view.name(SCOUT), view.level.ship.name(POST)
    how = f"He can move in the same turn, to any blue area. Let's guard the long corridor.\n\nClick {post}."
    return once_picked(planner, SCOUT, f"Now get {name} moving.", Note(how, spot=Spot("area", POST)))


def on_trial(planner: OrdersPlanner) -> list[CrewId]:
    """The crew who are about to use an untried weapon."""
    view, orders = planner.view, planner.draft.orders
    users = (crew for crew, order in orders.items() if isinstance(order.action, Use))
    return [crew for crew in users if wields(view, crew, orders[crew]) not in view.known]


def try_out(planner: OrdersPlanner, crew: CrewId) -> Note | None:
    view, kind, order = planner.view, KIT[crew], planner.order(crew)
    if crew not in planner.squad or kind in view.known or order.action or wields(view, crew, order) != kind:
        return None
    trials = [(one, planner.order(one)) for one in on_trial(planner)]
    taken = {
        view.monsters[n].area for one, its in trials if its.action for n in aiming.victims(view, one, its, its.action)
    }
    for number in aiming.within_reach(planner.plan, crew, order):
        monster, weapon = view.monsters[number], view.level.weapons[kind].name
        if monster.area in taken or not isinstance(aiming.attack_on(planner.plan, crew, order, number).action, Use):
            continue
        why = f"What does a {weapon} do to a monster? Nobody knows until it is tried, and it changes every game."
        how = "A red ring marks each monster that he can attack. He walks there if he must."
        if taken:
            why = f"Let's try the {weapon} as well."
            how = "Aim somewhere else: two untried weapons in one area teach you nothing."
        return once_picked(planner, crew, why, Note(f"{how}\n\nClick {monster.name}.", monster_key(number)))
    return None


def drop(planner: OrdersPlanner) -> Note | None:
    view = planner.view
    for crew in planner.squad:
        held, order = view.crew[crew].weapon, planner.order(crew)
        effect = view.known.get(held.kind) if held else None
        if held and effect and effect.harmful and not (order.drop or order.grab or order.action):
            weapon = view.level.weapons[held.kind].name
            why = f"Oops! The {weapon} backfires: when it hits a monster, it {effect.meaning}. Get rid of it."
            how = f"This panel lists all that he can do. He can drop it and still punch.\n\nClick Drop {weapon}."
            return once_picked(planner, crew, why, Note(how, spot=Spot("row", "Drop")))
    return None
