"""The crew's weights in the boxed game."""

from msgspec import Struct


class Weights(Struct, frozen=True):
    # The discovery, where the unit is what a Baby is worth.
    discovery_caution: float = 1.2
    """The cost of being eaten."""
    discovery_weapon: float = 0.5
    """How much he misses the weapon that he walks away from."""

    # When to run.
    even_fight: float = 3.1
    """The fight is a toss-up when the monsters outweigh the crew this many times over."""
    going_badly: float = 0.3
    """With a better chance than this of winning the fight, nobody thinks of running."""
    attrition: float = 0.85
    """The chance to live through each turn on the way to a boat."""
    worth_a_bang: float = 0.02
    """The least gain in the chance of winning for which the ship is blown up."""

    # The way to the boats, where the unit is one link.
    blocked: int = 2
    """An area that ends the move."""
    caution: float = 4.0
    """Being eaten."""

    # Launching.
    bite: float = 2.0
    """The Con that the passengers lose by waiting, for each monster die that can get at them."""

    # The voyage, where the unit is a win.
    homecoming: float = 0.1
    """Bringing the whole party home, whatever the points."""
