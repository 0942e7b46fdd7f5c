"""What makes a level a mission of the campaign."""

from msgspec import Struct

from game.pieces import CrewId, WeaponId


class Medal(Struct, frozen=True):
    """It is earned by a crew win that meets every condition given. docs/designers/levels.md says what each means."""

    text: str
    by_turn: int | None = None
    most_losses: int | None = None
    alive: tuple[CrewId, ...] = ()
    kills: int | None = None
    kills_by: dict[CrewId, int] = {}
    most_left: int | None = None
    most_seen: int | None = None
    tested: int | None = None
    untried: tuple[WeaponId, ...] = ()


class Mission(Struct, frozen=True):
    number: int
    briefing: str
    medals: tuple[Medal, ...]
