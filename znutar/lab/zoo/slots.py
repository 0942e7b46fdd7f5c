"""The numbering of everything that an agent can pick."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import TypeVar

from game.decisions import Action, Activate, Punch, SelfDestruct, Use
from game.model.level import Level
from game.pieces import STAGES, Number
from game.view import View

T = TypeVar("T")


def monster_rows(view: View) -> dict[Number, int]:
    """A monster's number has no bound, so it goes by its rank among the living."""
    return {number: row for row, number in enumerate(view.monsters)}


class Slots:
    """The action space: one numbered slot for everything that can be picked on a level."""

    def __init__(self, level: Level) -> None:
        self.monsters = sum(stats.supply for stats in level.stages.values())
        self.names: list[str] = []
        rows, areas = range(self.monsters), level.ship.areas
        self.nothing, self.drop, self.activate, self.self_destruct = self._block(
            "", ["nothing", "drop", "activate", "self_destruct"]
        ).values()
        self.area = self._block("area:", areas)
        self.stage = self._block("stage:", STAGES)
        self.crew = self._block("crew:", level.crew)
        self.monster = self._block("monster:", rows)
        self.grab = self._block("grab:", level.weapons)
        self._punch = self._block("punch:", rows)
        self._use_on = self._block("use_on:", rows)
        self._use_at = self._block("use_at:", areas)
        # Room for a rule module's action to be aimed at any monster or any area.
        self._spare = list(self._block("option:", range(self.monsters + len(areas))).values())

    def _block(self, prefix: str, keys: Iterable[T]) -> dict[T, int]:
        block = dict(zip(keys, count(len(self.names))))
        self.names += [f"{prefix}{key}" for key in block]
        return block

    def spare(self, options: Iterable[T]) -> dict[int, T]:
        """Generic slots, in the order offered, for what only a rule module understands."""
        return dict(zip(self._spare, options, strict=False))

    def actions(self, offered: Iterable[Action], rows: Mapping[Number, int]) -> dict[int, Action]:
        slotted = [(self._own_slot(action, rows), action) for action in offered]
        known = {slot: action for slot, action in slotted if slot is not None}
        return known | self.spare(action for slot, action in slotted if slot is None)

    def _own_slot(self, action: Action, rows: Mapping[Number, int]) -> int | None:
        # Exact types, since a module's subclass is another action and must not take its parent's slot.
        if type(action) is Punch:
            return self._punch[rows[action.monster]]
        if type(action) is Use and action.monster is not None:
            return self._use_on[rows[action.monster]]
        if type(action) is Use and action.area is not None:
            return self._use_at[action.area]
        return {Activate: self.activate, SelfDestruct: self.self_destruct}.get(type(action))
