"""What a save holds. docs/saves.md describes it."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from game.chance import Stream
from game.decisions import Decision
from game.model.effects import Effect
from game.pieces import AreaId, CrewId, Player, WeaponId
from znutar.storage.history import HalfTurn
from znutar.storage.seats import Seats

KIND = "znutar-save"
FORMAT = 1


class Planning(Struct, frozen=True, omit_defaults=True):
    """What the people at the table have in hand, and have not committed."""

    draft: Decision | None = None
    ready: tuple[Player, ...] = ()
    goals: dict[CrewId, AreaId] = {}
    """Standing orders to walk somewhere, which outlast a turn."""


class SavedSecrets(Struct, frozen=True):
    """The GM's secrets."""

    seed: int
    effects: dict[WeaponId, Effect]
    dice: tuple[Stream, ...]
    """Where the dice stood after each half, so that a turn can be taken back."""


class Save(Struct, frozen=True, kw_only=True):
    kind: str = KIND
    format: int = FORMAT
    seats: Seats
    level: dict[str, Any]
    planning: Planning = field(default_factory=Planning)
    history: Annotated[tuple[HalfTurn, ...], Meta(min_length=1)]
    sealed: SavedSecrets
