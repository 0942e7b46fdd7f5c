"""State that only some levels have, such as a rule module's, which a View holds among its `sections`."""

from typing import Generic, TypeVar

from msgspec.structs import replace

from game.engine.working_state import WorkingState
from game.view import ModuleState, View

S = TypeVar("S", bound=ModuleState)


class Section(Generic[S]):
    def __init__(self, key: str, at_start: S) -> None:
        self._key, self._at_start, self._kind = key, at_start, type(at_start)

    def state_of(self, view: View) -> S:
        state = view.sections.get(self._key)
        return state if isinstance(state, self._kind) else self._at_start

    def update(self, game: WorkingState, **changes: object) -> None:
        game.sections[self._key] = replace(self.state_of(game), **changes)  # type: ignore[type-var]
