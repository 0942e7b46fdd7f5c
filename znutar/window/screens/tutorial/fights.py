"""Lessons on killing things. Each is None unless the board calls for it."""

from game.model.effects import STUN
from game.model.words import percent
from game.pieces import EGG, CrewId, Monster
from game.rules.orders import wields
from znutar.session.odds import plan_odds
from znutar.window.board.pieces import monster_key
from znutar.window.play.planners import OrdersPlanner, aiming
from znutar.window.screens.tutorial.note import Note, once_picked

_SURE_ENOUGH = 0.9


def chances(planner: OrdersPlanner) -> dict[int, float]:
    """The chance of a kill, for each monster that is under attack."""
    return {number: odds.kill for number, odds in plan_odds(planner.view, planner.draft).monsters.items()}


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
