"""Weapons that leave the game after so many attacks (rule 9.4)."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.engine import events
from game.engine.section import Section
from game.engine.working_state import WorkingState
from game.model.tagged import Tagged
from game.pieces import Weapon
from game.view import ModuleState, View


class WeaponUses(ModuleState, Tagged, frozen=True):
    made: dict[int, int] = {}
    """The attacks made with each piece, by its number."""


_SECTION = Section("uses", WeaponUses())


def uses_left(view: View, piece: Weapon) -> int | None:
    """None if its kind has no limit."""
    uses = view.level.weapons[piece.kind].uses
    return None if uses is None else uses - _SECTION.state_of(view).made.get(piece.number, 0)


def wears_out(game: WorkingState, piece: Weapon) -> bool:
    """Count an attack with `piece`, and say whether that was its last."""
    left = uses_left(game, piece)
    if left is None:
        return False
    made = _SECTION.state_of(game).made
    _SECTION.update(game, made=made | {piece.number: made.get(piece.number, 0) + 1})
    return left <= 1


@contextmanager
def wearing_fences(game: WorkingState) -> Iterator[None]:
    """Goes round the fences' strike. It is one attack for each fence that has a monster in its area."""
    infested = {monster.area for monster in game.monsters.values()}
    yield
    for fence in game.fences:
        if fence.area in infested and wears_out(game, fence.weapon):
            game.fences = tuple(other for other in game.fences if other != fence)
            game.spent += (fence.weapon,)
            game.tell(events.FenceSpent(fence.weapon.kind, fence.area))
