"""What the coach says and points at. Each lesson is None unless the board calls for it."""

from typing import Literal, NamedTuple

from game.decisions import Order, Use
from game.model.effects import STUN
from game.model.words import percent
from game.pieces import EGG, CrewId, Monster
from game.rules.orders import wields
from znutar.planning import OrdersPlanner, aiming, phrases
from znutar.planning.tokens import TokenKey, crew_key, monster_key, tokens_of
from znutar.window.screens.tutorial.practice_game import KIT, POST, SCOUT


class Spot(NamedTuple):
    """An area by its id, a control by its key, or a row of the Orders page by how its text starts."""

    kind: Literal["area", "control", "row"]
    name: str


class Note(NamedTuple):
    text: str
    piece: TokenKey | None = None
    spot: Spot | None = None


def press(key: str, text: str) -> Note:
    return Note(text, spot=Spot("control", key))


def once_picked(planner: OrdersPlanner, crew: CrewId, why: str, then: Note) -> Note:
    """Every order starts with picking somebody, so ask for that first."""
    if planner.picked != [crew]:
        return Note(f"{why}\n\nClick {planner.view.name(crew)}.", crew_key(crew))
    return then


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
    how = f"He can move in the same turn, to any lit area. Let's guard the long corridor.\n\nClick {post}."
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
        how = "A ring marks each monster that he can attack. He walks there if he must."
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


def peril(planner: OrdersPlanner) -> str:
    """Of the one who is in most danger, if anyone is."""
    found = planner.shown_danger()
    if not (found and (crew := phrases.endangered(found.value))):
        return ""
    name, chance = planner.view.name(crew[0]), percent(found.value.dies[crew[0]])
    return f"{name} is in danger! The {chance} on him is his chance of being eaten in the monsters' next turn."


_SURE_ENOUGH = 0.9


def chances(planner: OrdersPlanner) -> dict[int, float]:
    """The chance of a kill, for each monster that is under attack."""
    found = planner.odds(planner.draft)
    return {number: odds.kill for number, odds in found.value.monsters.items()} if found else {}


def _volunteer(planner: OrdersPlanner, monster: Monster) -> CrewId | None:
    """Somebody free who can attack it, and not with a weapon that is a gamble or a danger to the crew."""
    view = planner.view
    for crew in planner.squad:
        order = planner.order(crew)
        weapon = wields(view, crew, order)
        effect = view.known.get(weapon or "")
        safe = not weapon or (effect and effect.kind is not STUN and not view.level.weapons[weapon].on_crew)
        if safe and not order.action and monster.number in aiming.within_reach(planner.plan, crew, order):
            return crew
    return None


def gang_up(planner: OrdersPlanner) -> Note | None:
    view, odds = planner.view, chances(planner)
    hatched = [monster for monster in view.monsters.values() if monster.stage is not EGG]
    if not hatched:
        return None
    # One monster is lesson enough: the one that is already under attack, or else the toughest.
    monster = max(hatched, key=lambda one: (odds.get(one.number, 0), view.level.stages[one.stage].con))
    chance, con = odds.get(monster.number, 0), view.level.stages[monster.stage].con
    if chance >= _SURE_ENOUGH or not (crew := _volunteer(planner, monster)):
        return None
    name, weapon = view.name(crew), wields(view, crew, planner.order(crew))
    why = f"Time to deal with {monster.name}."
    if weapon and view.known[weapon].helpful:
        why = f"The {view.level.weapons[weapon].name} is a keeper: {view.known[weapon].meaning}. {why}"
    how = f"It dies if the dice rolled against it add up to {con}, its Con. Wounds do not last."
    if chance:
        why = f"The {percent(chance)} on {monster.name} is your chance of killing it. Gang up to do better!"
        how = f"All the dice on one monster add up, so {name} improves the odds."
    return once_picked(planner, crew, why, Note(f"{how}\n\nClick {monster.name}.", monster_key(monster.number)))


def hunt_egg(planner: OrdersPlanner) -> Note | None:
    view = planner.view
    eggs = [monster for monster in view.monsters.values() if monster.stage is EGG]
    if chances(planner).keys() & {egg.number for egg in eggs}:
        return None
    for egg in eggs:
        if crew := _volunteer(planner, egg):
            why = "Eggs cannot bite, but they hatch. You have not won until the very last Egg is gone."
            how = f"An Egg's Con is only {view.level.stages[EGG].con}, so even fists can do it.\n\nClick an Egg."
            return once_picked(planner, crew, why, Note(how, monster_key(egg.number)))
    return None
