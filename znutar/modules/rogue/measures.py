"""The module's state, for an agent that learns. docs/designers/own-bots.md lists the names."""

from collections.abc import Iterator

from game.modules.rogue import state
from znutar.text.measures import Measure, code


def measures() -> Iterator[Measure]:
    yield Measure("crew", "hit_points", state.health)
    yield Measure("crew", "luck", state.luck_left)
    yield Measure("crew", "kits", state.kits)
    yield Measure("crew", "power_failed", lambda view, crew: state.condition(view, crew).power_failed)
    yield Measure("monsters", "hit_points", state.monster_health)
    yield Measure("weapons", "omen", lambda view, kind: code(state.state_of(view).weapons.get(kind), state.Omen))
