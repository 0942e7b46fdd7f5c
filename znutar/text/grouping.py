"""Events that happen at once, told in one line: "Cook, Doc and Sarge move to Galley"."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from game.engine import events as e
from game.model.level import Level
from game.model.words import listing
from znutar.text.wording import counted, crew_names, pack, shortage

_STEPS: dict[type[e.Event], str] = {
    e.Appeared: "outbreak",
    e.Deployed: "deployment",
    **dict.fromkeys((e.Grew, e.Stunted, e.Laid), "growth"),
    e.MonsterMoved: "monsters' moves",
    e.Grabbed: "grabs",
    e.CrewMoved: "crew's moves",
    **dict.fromkeys((e.Punched, e.Fired), "attacks"),
}
"""Within one step the order does not matter. No line reaches across any other event, so cause stays before effect."""


class Chorus(NamedTuple):
    """How a rule module's like events share a line, which may reach across the kinds of event in `among`."""

    likeness: Callable[[Any], object]
    say: Callable[[Sequence[Any], Level], str]
    among: tuple[type[e.Event], ...] = ()


def _likeness(event: e.Event) -> object:
    match event:
        case e.Appeared(monster=monster):
            return monster.stage
        case e.Laid():
            return ()
        case e.Deployed(area=area) | e.CrewMoved(path=[*_, area]) | e.MonsterMoved(path=[*_, area]):
            return area
        case e.Grew(stage=stage) | e.Stunted(stage=stage):
            return stage
        case e.Grabbed(weapon=weapon, was_live=False):
            return weapon
        case e.Punched(monster=monster):
            return monster.number
    return object()


def groups(events: Iterable[e.Event], choruses: Mapping[type[e.Event], Chorus]) -> Iterator[list[e.Event]]:
    steps = _STEPS | {other: kind.__name__ for kind, it in choruses.items() for other in (kind, *it.among)}
    for _, step in groupby(events, key=lambda event: steps.get(type(event))):
        alike: dict[object, list[e.Event]] = {}
        for event in step:
            likeness = chorus.likeness(event) if (chorus := choruses.get(type(event))) else _likeness(event)
            alike.setdefault((type(event), likeness), []).append(event)
        yield from alike.values()


def together(group: Sequence[Any], level: Level) -> str:
    """Two or more events of one of the `groups`."""
    name = level.ship.name
    crew = crew_names(level, *(it.crew for it in group if hasattr(it, "crew")))
    monsters = [it.monster for it in group if getattr(it, "monster", None)]
    places = listing(dict.fromkeys(name(it.area) for it in monsters)) if monsters else ""
    match group[0]:
        case e.Appeared():
            return f"{pack(monsters)} appear in {places}."
        case e.Deployed(area=area):
            return f"{crew} start in {name(area)}."
        case e.Grew(stage=stage):
            return f"{pack(monsters)} grow into {stage.plural.title()}."
        case e.Stunted(stage=stage):
            return f"{pack(monsters)} stay as they are: {shortage(stage, level)}."
        case e.Laid():
            layers = list({it.number: it for it in monsters}.values())
            return f"{pack(layers)} {'lay' if layers[1:] else 'lays'} {counted(len(group), 'Egg')} in {places}."
        case e.MonsterMoved(path=path):
            return f"{pack(monsters)} move to {name(path[-1])}."
        case e.CrewMoved(path=path):
            return f"{crew} move to {name(path[-1])}."
        case e.Grabbed(weapon=weapon):
            return f"{crew} each grab the {level.weapons[weapon].name}."
    return f"{crew} attack {monsters[0].name} with bare hands."
