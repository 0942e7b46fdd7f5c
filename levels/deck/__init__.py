"""The deck plan: where a ship's areas, walls and doors are. Pure geometry, in the drawing's own units."""

from collections.abc import Mapping

from game.model.ship import Ship
from game.pieces import AreaId
from levels.deck.drawn import drawn_deck, misfits
from levels.deck.geometry import Box, Point, Polygon
from levels.deck.plan import NAME_HEIGHT, Deck, Door, Room
from levels.deck.table import DeckTable, Floor

__all__ = [
    "NAME_HEIGHT",
    "Box",
    "Deck",
    "DeckTable",
    "Door",
    "Floor",
    "Point",
    "Polygon",
    "Room",
    "deck_plan",
    "misfits",
]


def deck_plan(
    ship: Ship, drawing: DeckTable | None, centres: Mapping[AreaId, Point], bow: AreaId | None = None
) -> Deck:
    """The level's own drawing if it fits the ship, or else an automatic map near `centres`, with `bow` in front."""
    if drawing is not None and not misfits(ship, drawing):
        return drawn_deck(ship, drawing)
    # Imported late: it loads numpy, which a drawn deck never needs.
    from levels.deck.automatic import automatic_deck

    return automatic_deck(ship, centres, bow)
