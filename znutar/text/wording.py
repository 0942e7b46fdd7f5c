"""The standard rules' events, actions and effects in words."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from game.decisions import Action, Activate, Order, Punch, SelfDestruct, Use
from game.engine import events as e
from game.model.effects import FRAGMENTS, GROW, KILL, NONE, SHRINK, STUN, EffectKind
from game.model.level import After, Level, Reach
from game.model.words import listing
from game.pieces import CrewId, Monster, Side, Stage, WeaponId
from game.rules.orders import stands_in
from game.rules.strikes import target_area
from game.view import View

Sentences: TypeAlias = Mapping[type[e.Event], Callable[[Any, Level], str]]
"""How the log tells each kind of event."""
Clauses: TypeAlias = Mapping[type[Action], Callable[[Any, View], str]]
"""How each kind of action is written in an order."""


class EffectWords(NamedTuple):
    name: str
    summary: str
    """For the rules on F1."""
    cry: str
    """When a weapon turns out to have it."""
    done: str = ""
    """What has become of a piece when the effect's dice, if it has any, are enough."""


EFFECTS = {
    KILL: EffectWords("Kill", "rolls dice to kill", "It's deadly!", "killed"),
    STUN: EffectWords("Stun", "rolls dice to stun", "Lights out!", "stunned"),
    SHRINK: EffectWords("Shrink", "one stage down", "They shrink!"),
    NONE: EffectWords("No effect", "none whatever", "Useless!"),
    GROW: EffectWords("Grow", "one stage up", "Oh no! They grow!"),
    FRAGMENTS: EffectWords("Burst", "into 1 to 6 Fragments", "Oh no! They multiply!"),
}
"""All that the application says of an effect. Its chit is drawn in assets/effects/."""

_MOST_NAMED = 3
POLICIES = {"yes": "always", "no": "never", None: "ask"}
"""The word for each standing answer."""


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def points(score: Fraction | float) -> str:
    return f"{float(score):.2f}".rstrip("0").rstrip(".")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def a_stage(stage: Stage) -> str:
    return f"{'an' if stage[0] in 'aeiou' else 'a'} {stage.title()}"


def census(stages: Iterable[Stage]) -> str:
    return listing(counted(count, stage.title(), stage.plural.title()) for stage, count in Counter(stages).items())


def pack(monsters: Sequence[Monster]) -> str:
    """Counted by stage when there are many, or one row would fill the panel."""
    return listing(it.name for it in monsters) if len(monsters) <= _MOST_NAMED else census(it.stage for it in monsters)


def dice(faces: Sequence[int]) -> str:
    if len(faces) == 1:
        return str(faces[0])
    return f"{'+'.join(map(str, faces))} = {sum(faces)}" if len(faces) <= 20 else f"{len(faces)} dice = {sum(faces)}"


def crew_names(level: Level, *crew: CrewId) -> str:
    return listing(level.crew[one].name for one in crew) if crew else "nobody"


def _weapon(level: Level, kind: str) -> str:
    return level.weapons[kind].name


def _rolled(aim: EffectKind, name: str, faces: Sequence[int], need: int) -> str:
    outcome = "not enough" if sum(faces) < need else "enough" if aim == KILL else EFFECTS[aim].done
    return f"To {aim} {name}: {dice(faces)}, needing {need}: {outcome}."


def _fired(event: e.Fired, level: Level) -> str:
    where = level.ship.name(event.target)
    target = f"{event.monster.name} in {where}" if event.monster else where
    return f"{crew_names(level, event.crew)} uses the {_weapon(level, event.weapon)} on {target}."


def _used_up(event: e.UsedUp, level: Level) -> str:
    if event.area is None:
        return f"The {_weapon(level, event.weapon)} is spent."
    verb = "lands" if event.after is After.LAND else "is restocked"
    return f"The {_weapon(level, event.weapon)} {verb} in {level.ship.name(event.area)}."


def _mauled(event: e.Mauled, level: Level) -> str:
    pack = listing([monster.name for monster in event.attackers] or ["Nothing"])
    verb = "attack" if len(event.attackers) > 1 else "attacks"
    outcome = "a kill" if sum(event.faces) >= event.need else "not enough"
    victim = f"{crew_names(level, event.crew)} in {level.ship.name(event.area)}"
    return f"{pack} {verb} {victim}: {dice(event.faces)}, needing {event.need}: {outcome}."


def _woke(event: e.Woke, level: Level) -> str:
    names = [*(level.crew[crew].name for crew in event.crew), *(monster.name for monster in event.monsters)]
    return f"{listing(names or ['Nobody'])} {'wake' if len(names) > 1 else 'wakes'} up."


def shortage(stage: Stage, level: Level) -> str:
    """Why nothing can grow into `stage`. With no supply at all, no counter will ever come free."""
    if level.stages[stage].supply:
        return f"no {stage.title()} counter is free"
    return f"there are no {stage.plural.title()} in this game"


def _moved(name: str, path: Sequence[str], level: Level) -> str:
    return f"{name} moves from {level.ship.name(path[0])} to {level.ship.name(path[-1])}."


SENTENCES: Sentences = {
    e.HalfBegan: lambda it, _: f"Turn {it.turn}: the {'crew' if it.side is Side.CREW else 'monsters'}",
    e.Appeared: lambda it, level: f"{it.monster.name} appears in {level.ship.name(it.monster.area)}.",
    e.Deployed: lambda it, level: f"{crew_names(level, it.crew)} starts in {level.ship.name(it.area)}.",
    e.Arrived: lambda it, level: f"{crew_names(level, it.crew)} arrives in {level.ship.name(it.area)}.",
    e.GrowthChosen: lambda it, _: f"The {' and '.join(stage.plural.title() for stage in it.stages)} grow.",
    e.Grew: lambda it, _: f"{it.monster.name} grows into {a_stage(it.stage)}.",
    e.Laid: lambda it, level: f"{it.monster.name} lays Egg {it.egg} in {level.ship.name(it.monster.area)}.",
    e.Stunted: lambda it, level: f"{it.monster.name} stays as it is: {shortage(it.stage, level)}.",
    e.Shrank: lambda it, _: f"{it.monster.name} shrinks into {a_stage(it.stage)}.",
    e.Burst: lambda it, _: (
        f"{it.monster.name} bursts into {counted(len(it.fragments), 'Fragment')} (rolled {dice(it.faces)})."
    ),
    e.MonsterMoved: lambda it, level: _moved(it.monster.name, it.path, level),
    e.MonsterRolledFor: lambda it, _: _rolled(it.aim, it.monster.name, it.faces, it.need),
    e.MonsterDied: lambda it, level: (
        f"{it.monster.name} {f'is killed by {crew_names(level, *it.by)}' if it.by else 'dies'}."
    ),
    e.Mauled: _mauled,
    e.CrewRolledFor: lambda it, level: (
        f"Friendly fire! {_rolled(it.aim, crew_names(level, it.crew), it.faces, it.need)}"
    ),
    e.CrewDied: lambda it, level: (
        f"{crew_names(level, it.crew)} {f'is eaten by {it.eater.name}' if it.eater else 'dies'}."
    ),
    e.Dropped: lambda it, level: (
        f"{crew_names(level, it.crew)} leaves the {_weapon(level, it.weapon)} in {level.ship.name(it.area)}."
    ),
    e.Grabbed: lambda it, level: (
        f"{crew_names(level, it.crew)} grabs the {_weapon(level, it.weapon)}{', which goes idle' * it.was_live}."
    ),
    e.GrabTied: lambda it, level: (
        f"A tie for the {_weapon(level, it.weapon)}: "
        f"{', '.join(f'{crew_names(level, crew)} rolls {face}' for crew, face in it.faces.items())}."
    ),
    e.GrabMissed: lambda it, level: f"{crew_names(level, it.crew)} is too late for the {_weapon(level, it.weapon)}.",
    e.CrewMoved: lambda it, level: _moved(crew_names(level, it.crew), it.path, level),
    e.Punched: lambda it, level: f"{crew_names(level, it.crew)} attacks {it.monster.name} with bare hands.",
    e.Fired: _fired,
    e.Lapsed: lambda it, level: f"{crew_names(level, it.crew)}'s action lapses, for want of the weapon.",
    e.FenceStruck: lambda it, level: f"The {_weapon(level, it.weapon)} strikes in {level.ship.name(it.area)}.",
    e.FenceSpent: lambda it, level: f"The {_weapon(level, it.weapon)} in {level.ship.name(it.area)} burns out.",
    e.Revealed: lambda it, level: f"Revealed! The {_weapon(level, it.weapon)}: {it.effect.meaning}.",
    e.Mixed: lambda it, level: (
        f"The untried {' and '.join(_weapon(level, kind) for kind in it.weapons)} mix in {level.ship.name(it.area)}. "
        f"Just this once: {it.effect.meaning}. Nothing is learnt."
    ),
    e.UsedUp: _used_up,
    e.Activated: lambda it, level: (
        f"{crew_names(level, it.crew)} activates the {_weapon(level, it.weapon)} in {level.ship.name(it.area)}."
    ),
    e.SelfDestructed: lambda it, level: f"{crew_names(level, it.crew)} sets off the self-destruct.",
    e.Woke: _woke,
    e.HandedOver: lambda it, level: f"{crew_names(level, it.crew)} now belongs to player {it.player}.",
    e.Ended: lambda it, _: it.ending.text,
}

CLAUSES: Clauses = {
    Punch: lambda it, view: f"punch {view.monsters[it.monster].name}",
    Activate: lambda it, view: "activate fence",
    SelfDestruct: lambda it, view: "self-destruct",
}


def use_clause(view: View, crew: CrewId, order: Order, action: Use, kind: WeaponId) -> str:
    """With a verb that suits the weapon."""
    weapon = view.level.weapons[kind]
    target = view.level.ship.name(action.area or "") if action.monster is None else view.monsters[action.monster].name
    beside = target_area(view, action) == stands_in(view, crew, order)
    if weapon.reach is Reach.OWN or (weapon.after is After.LAND and beside):
        return f"use {weapon.name} on {target}"
    return f"{'fire' if weapon.after is After.KEEP else 'throw'} at {target}"
