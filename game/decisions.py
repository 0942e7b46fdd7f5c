"""What a side can decide. A decision is a whole batch, and a draft until it is committed.

Whatever a decision leaves out takes a default, so an empty draft is always legal.
"""

from typing import ClassVar

from msgspec import Struct

from game.model.level import Placement
from game.model.tagged import Family, Tagged
from game.pieces import AreaId, CrewId, Number, Player, Side, Stage, WeaponId


class Action(Family):
    """The last part of an order."""

    __slots__ = ()
    whole_turn: ClassVar[bool] = False


class Punch(Action, Tagged, frozen=True):
    monster: Number


class Use(Action, Tagged, frozen=True):
    """Attack with the weapon held after the grab, aimed at a monster or else at an area."""

    monster: Number | None = None
    area: AreaId | None = None


class Activate(Action, Tagged, frozen=True):
    whole_turn: ClassVar[bool] = True


class SelfDestruct(Action, Tagged, frozen=True):
    whole_turn: ClassVar[bool] = True


class Order(Struct, frozen=True, omit_defaults=True):
    grab: WeaponId | None = None
    drop: bool = False
    move: AreaId | None = None
    action: Action | None = None


STAND_STILL = Order()


class Decision(Family):
    __slots__ = ()


class Outbreak(Decision, Tagged, frozen=True):
    placements: tuple[Placement, ...] = ()


class Deployment(Decision, Tagged, frozen=True):
    areas: dict[CrewId, AreaId] = {}


class Growth(Decision, Tagged, frozen=True):
    """The level that grows, named by any of its stages."""

    stage: Stage | None = None


class Moves(Decision, Tagged, frozen=True):
    areas: dict[Number, AreaId] = {}


class Attacks(Decision, Tagged, frozen=True):
    victims: dict[Number, CrewId] = {}
    eaters: dict[CrewId, Number] = {}


class Orders(Decision, Tagged, frozen=True):
    orders: dict[CrewId, Order] = {}

    def with_order(self, crew: CrewId, order: Order) -> "Orders":
        return Orders({**self.orders, crew: order})

    def without(self, *crew: CrewId) -> "Orders":
        return Orders({who: order for who, order in self.orders.items() if who not in crew})


class Answer(Decision, Tagged, frozen=True):
    """The reply to a question. `always` makes it the standing answer to that topic."""

    choice: str | None = None
    always: bool = False


class Concede(Decision, Tagged, frozen=True):
    """Legal at any time."""

    side: Side


class HandOver(Decision, Tagged, frozen=True):
    """Give a crew member to another player. Legal at any time; past kills stay with the giver."""

    crew: CrewId
    player: Player


class Stand(Decision, Tagged, frozen=True):
    """Set a player's standing answer to a topic, or with no `choice` go back to being asked. Legal at any time."""

    topic: str
    player: Player
    choice: str | None = None


class Fault(Struct, frozen=True):
    """Why the rules refuse a decision. `piece` is the crew member, monster or placement index at fault."""

    reason: str
    piece: CrewId | int | None = None


class IllegalDecisionError(ValueError):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(faults)
        self.faults = faults

    def __str__(self) -> str:
        return "; ".join(fault.reason for fault in self.faults)
