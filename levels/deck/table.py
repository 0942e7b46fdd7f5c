"""A level's `[deck]` table, as written. docs/designers/deck.md is its reference."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, model_validator

from levels.deck.geometry import Box, Polygon
from levels.fields import Strict

Floor: TypeAlias = Literal["plain", "tiles", "checks", "planks", "carpet", "plates", "grating"]
Edges: TypeAlias = tuple[float, float, float, float]


def _upright(edges: Edges) -> Edges:
    if min(Box(*edges).width, Box(*edges).height) < 1:
        raise ValueError("a box is [left, top, right, bottom], and at least 1 by 1")
    return edges


_Number: TypeAlias = Annotated[float, Field(ge=-1000, le=1000, allow_inf_nan=False, strict=True)]
_Point: TypeAlias = tuple[_Number, _Number]
_Polygon: TypeAlias = Annotated[tuple[_Point, ...], Field(min_length=3, max_length=64)]
_Box: TypeAlias = Annotated[tuple[_Number, _Number, _Number, _Number], AfterValidator(_upright)]
# A prop names a file, so it can hold no path.
_Prop: TypeAlias = Annotated[str, Field(pattern=r"^[a-z0-9_]{1,40}$")]


class RoomTable(Strict):
    box: _Box | None = None
    walls: _Polygon | None = None
    floor: Floor | None = None
    colour: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] | None = None
    props: Annotated[tuple[_Prop, ...], Field(max_length=4)] = ()

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if (self.box is None) == (self.walls is None):
            raise ValueError("give either `box` or `walls`")
        return self

    @property
    def polygon(self) -> Polygon:
        return Box(*self.box).corners if self.box else self.walls or ()


class DeckTable(Strict):
    hull: _Polygon | None = None
    fins: Annotated[tuple[_Polygon, ...], Field(max_length=32)] = ()
    engines: Annotated[tuple[_Box, ...], Field(max_length=32)] = ()
    windows: Annotated[tuple[_Point, ...], Field(max_length=200)] = ()
    rooms: Annotated[dict[str, RoomTable], Field(max_length=500)]
