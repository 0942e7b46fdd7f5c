"""Advice for the play screen: a level's own, and that for a first game with each rule module."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from game.pieces import FRAGMENT, Side
from game.view import View
from levels.fields import AnyCase, Strict
from levels.layers import BUILT_IN, own_layer


class Sight(StrEnum):
    FRAGMENTS = "fragments"
    KNOWN = "known"
    DEATH = "death"

    def is_in(self, view: View) -> bool:
        if self is Sight.FRAGMENTS:
            return view.census()[FRAGMENT] > 0
        if self is Sight.KNOWN:
            return len(view.known) > len(view.level.position.known)
        return bool(view.dead())


_Phase = Literal["outbreak", "deployment", "discovery", "growth", "moves", "attacks", "orders"]


class Tip(Strict):
    text: Annotated[str, Field(strict=True, min_length=1, max_length=200)]
    side: Annotated[Side, AnyCase] = Side.CREW
    when: Annotated[_Phase | None, AnyCase] = None
    turn: Annotated[int, Field(strict=True, ge=0)] = 0
    """The earliest."""
    seeing: Annotated[Sight | None, AnyCase] = None

    def fits(self, view: View, side: Side) -> bool:
        is_time = side is self.side and self.when in (None, view.phase) and view.turn >= self.turn
        return is_time and (self.seeing is None or self.seeing.is_in(view))


def first_time_tips(module: str) -> list[Tip]:
    """A rule module need not have any."""
    file = BUILT_IN / "advice" / f"{module}.toml"
    return [Tip.model_validate(tip) for tip in own_layer(file).table["tips"]] if file.exists() else []
