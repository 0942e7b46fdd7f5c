"""Events and orders in words, for the log and the turn report."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import singledispatch
from itertools import groupby
from typing import Any

from game.decisions import Action, Activate, Order, Punch, SelfDestruct, Use
from game.engine import events as e
from game.model.effects import KILL
from game.model.level import After, Level, Reach
from game.model.words import listing
from game.pieces import CrewId, Side, Stage
from game.rules.orders import stands_in, wields
from game.rules.strikes import target_area
from game.view import View

POLICIES = {"yes": "always", "no": "never", None: "ask"}
"""The word for each standing answer."""


def points(score: Fraction | float) -> str:
    return f"{float(score):.2f}".rstrip("0").rstrip(".")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def a_stage(stage: Stage) -> str:
    return f"{'an' if stage[0] in 'aeiou' else 'a'} {stage.title()}"


def dice(faces: Sequence[int]) -> str:
    if len(faces) == 1:
        return str(faces[0])
    return f"{'+'.join(map(str, faces))} = {sum(faces)}" if len(faces) <= 20 else f"{len(faces)} dice = {sum(faces)}"


def _crew(level: Level, *crew: CrewId) -> str:
    return listing(level.crew[one].name for one in crew) if crew else "nobody"


def _weapon(level: Level, kind: str) -> str:
    return level.weapons[kind].name


def _rolled(aim: str, name: str, faces: Sequence[int], need: int) -> str:
    outcome = "not enough" if sum(faces) < need else "enough" if aim == KILL else "stunned"
    return f"To {aim} {name}: {dice(faces)}, needing {need}: {outcome}."


def _fired(event: e.Fired, level: Level) -> str:
    where = level.ship.name(event.target)
    target = f"{event.monster.name} in {where}" if event.monster else where
    return f"{_crew(level, event.crew)} uses the {_weapon(level, event.weapon)} on {target}."


def _used_up(event: e.UsedUp, level: Level) -> str:
    if event.area is None:
        return f"The {_weapon(level, event.weapon)} is spent."
    verb = "lands" if event.after is After.LAND else "is restocked"
    return f"The {_weapon(level, event.weapon)} {verb} in {level.ship.name(event.area)}."


def _mauled(event: e.Mauled, level: Level) -> str:
    pack = listing([monster.name for monster in event.attackers] or ["Nothing"])
    verb = "attack" if len(event.attackers) > 1 else "attacks"
    outcome = "a kill" if sum(event.faces) >= event.need else "not enough"
    victim = f"{_crew(level, event.crew)} in {level.ship.name(event.area)}"
    return f"{pack} {verb} {victim}: {dice(event.faces)}, needing {event.need}: {outcome}."


def _woke(event: e.Woke, level: Level) -> str:
    names = [*(level.crew[crew].name for crew in event.crew), *(monster.name for monster in event.monsters)]
    return f"{listing(names or ['Nobody'])} {'wake' if len(names) > 1 else 'wakes'} up."


def _moved(name: str, path: Sequence[str], level: Level) -> str:
    return f"{name} moves from {level.ship.name(path[0])} to {level.ship.name(path[-1])}."


SENTENCES: dict[type[e.Event], Callable[[Any, Level], str]] = {
    e.HalfBegan: lambda it, _: f"Turn {it.turn}: the {'crew' if it.side is Side.CREW else 'monsters'}",
    e.Appeared: lambda it, level: f"{it.monster.name} appears in {level.ship.name(it.monster.area)}.",
    e.Deployed: lambda it, level: f"{_crew(level, it.crew)} starts in {level.ship.name(it.area)}.",
    e.GrowthChosen: lambda it, _: f"The {' and '.join(stage.plural.title() for stage in it.stages)} grow.",
    e.Grew: lambda it, _: f"{it.monster.name} grows into {a_stage(it.stage)}.",
    e.Laid: lambda it, level: f"{it.monster.name} lays Egg {it.egg} in {level.ship.name(it.monster.area)}.",
    e.Stunted: lambda it, _: f"{it.monster.name} stays as it is: no {it.stage.title()} counter is free.",
    e.Shrank: lambda it, _: f"{it.monster.name} shrinks into {a_stage(it.stage)}.",
    e.Burst: lambda it, _: (
        f"{it.monster.name} bursts into {counted(len(it.fragments), 'Fragment')} (rolled {dice(it.faces)})."
    ),
    e.MonsterMoved: lambda it, level: _moved(it.monster.name, it.path, level),
    e.MonsterRolledFor: lambda it, _: _rolled(it.aim, it.monster.name, it.faces, it.need),
    e.MonsterDied: lambda it, level: (
        f"{it.monster.name} {f'is killed by {_crew(level, *it.by)}' if it.by else 'dies'}."
    ),
    e.Mauled: _mauled,
    e.CrewRolledFor: lambda it, level: f"Friendly fire! {_rolled(it.aim, _crew(level, it.crew), it.faces, it.need)}",
    e.CrewDied: lambda it, level: f"{_crew(level, it.crew)} {f'is eaten by {it.eater.name}' if it.eater else 'dies'}.",
    e.Dropped: lambda it, level: (
        f"{_crew(level, it.crew)} leaves the {_weapon(level, it.weapon)} in {level.ship.name(it.area)}."
    ),
    e.Grabbed: lambda it, level: (
        f"{_crew(level, it.crew)} grabs the {_weapon(level, it.weapon)}{', which goes idle' * it.was_live}."
    ),
    e.GrabTied: lambda it, level: (
        f"A tie for the {_weapon(level, it.weapon)}: "
        f"{', '.join(f'{_crew(level, crew)} rolls {face}' for crew, face in it.faces.items())}."
    ),
    e.GrabMissed: lambda it, level: f"{_crew(level, it.crew)} is too late for the {_weapon(level, it.weapon)}.",
    e.CrewMoved: lambda it, level: _moved(_crew(level, it.crew), it.path, level),
    e.Punched: lambda it, level: f"{_crew(level, it.crew)} attacks {it.monster.name} with bare hands.",
    e.Fired: _fired,
    e.Lapsed: lambda it, level: f"{_crew(level, it.crew)}'s action lapses, for want of the weapon.",
    e.FenceStruck: lambda it, level: f"The {_weapon(level, it.weapon)} strikes in {level.ship.name(it.area)}.",
    e.Revealed: lambda it, level: f"Revealed! The {_weapon(level, it.weapon)}: {it.effect.meaning}.",
    e.Mixed: lambda it, level: (
        f"The untried {' and '.join(_weapon(level, kind) for kind in it.weapons)} mix in {level.ship.name(it.area)}. "
        f"Just this once: {it.effect.meaning}. Nothing is learnt."
    ),
    e.UsedUp: _used_up,
    e.Activated: lambda it, level: (
        f"{_crew(level, it.crew)} activates the {_weapon(level, it.weapon)} in {level.ship.name(it.area)}."
    ),
    e.SelfDestructed: lambda it, level: f"{_crew(level, it.crew)} sets off the self-destruct.",
    e.Woke: _woke,
    e.HandedOver: lambda it, level: f"{_crew(level, it.crew)} now belongs to player {it.player}.",
    e.Ended: lambda it, _: it.ending.text,
}
"""A rule module's wording adds its own events."""


def sentence(event: e.Event, level: Level) -> str:
    say = SENTENCES.get(type(event))
    return say(event, level) if say else f"{type(event).__name__}."


def story(events: Iterable[e.Event], level: Level) -> list[tuple[e.Event, str]]:
    """One line for each event, but for runs of like ones, which share a line. Each comes with its first event."""
    lines = []
    for _, alike in groupby(events, key=_likeness):
        run = list(alike)
        lines.append((run[0], _together(run) if len(run) > 1 else sentence(run[0], level)))
    return lines


def _likeness(event: e.Event) -> object:
    return (type(event), event.stage) if isinstance(event, e.Grew | e.Stunted) else object()


def _together(run: Sequence[Any]) -> str:
    names, stage = listing(event.monster.name for event in run), run[0].stage
    if isinstance(run[0], e.Grew):
        return f"{names} grow into {stage.plural.title()}."
    return f"{names} stay as they are: no {stage.title()} counter is free."


@singledispatch
def action_clause(action: Action, view: View) -> str:
    """An action as it is written in an order."""
    return {Activate: "activate fence", SelfDestruct: "self-destruct"}.get(type(action), type(action).__name__.lower())


@action_clause.register
def _(action: Punch, view: View) -> str:
    return f"punch {view.monsters[action.monster].name}"


def deed(view: View, crew: CrewId, order: Order) -> str:
    """The order's action, if it has one. A weapon's verb suits the weapon."""
    action, kind = order.action, wields(view, crew, order)
    if not (isinstance(action, Use) and kind):
        return action_clause(action, view) if action else ""
    weapon = view.level.weapons[kind]
    target = view.level.ship.name(action.area or "") if action.monster is None else view.monsters[action.monster].name
    beside = target_area(view, action) == stands_in(view, crew, order)
    if weapon.reach is Reach.OWN or (weapon.after is After.LAND and beside):
        return f"use {weapon.name} on {target}"
    return f"{'fire' if weapon.after is After.KEEP else 'throw'} at {target}"


def order_clauses(view: View, crew: CrewId, order: Order) -> str:
    """A legal order, as it could be written."""
    clauses = [
        order.drop and "drop",
        order.grab and f"grab {_weapon(view.level, order.grab)}",
        order.move and f"move to {view.level.ship.name(order.move)}",
        order.action and deed(view, crew, order),
    ]
    return ", ".join(clause for clause in clauses if isinstance(clause, str)) or "stand still"
