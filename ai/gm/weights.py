"""The GM's tastes. The unit is one crew member eaten."""

from msgspec import Struct


class Weights(Struct, frozen=True):
    # What one monster's growth is worth.
    hatching: float = 0.39
    """An Egg into a Baby."""
    mending: float = 0.4
    """A Fragment into a Baby."""
    maturing: float = 0.68
    """A Baby into an Adult."""
    laying: float = 0.58
    bite: float = 0.13
    """Each die that growth adds to this turn's attack."""

    # What a victim is worth, beyond the unit.
    fists: float = 0.34
    """Each of his dice."""
    armed: float = 0.83
    """A weapon in his hands that is known to hurt."""
    officer: float = 0.2
    """Knowing the self-destruct code, with which he could spoil a win."""
    meal: float = 0.9
    """The eater's growth."""

    # Moving.
    massing: float = 0.018
    """Each die that ends in the same area."""
    closing: float = 0.099
    """Each link nearer to the crew."""
    exposure: float = 0.013
    """The cost of each crew die that is near enough to strike back."""
    fence: float = 1.1
    """The cost of ending in a live fence that is sure to kill."""

    # The outbreak.
    boldness: float = 1.0
    """How much the group spreads towards the crew's start areas."""
    compactness: float = 3.0
    """How much it keeps near its origin."""
    babies_in_front: bool = True
    """Babies take the areas nearest the crew, so that they arrive together with the faster Adults."""
