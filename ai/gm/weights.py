"""The GM's tastes. The unit is one crew member eaten."""

from msgspec import Struct


class Weights(Struct, frozen=True):
    # What one monster's growth is worth.
    hatching: float = 0.5
    """An Egg into a Baby."""
    mending: float = 0.35
    """A Fragment into a Baby."""
    maturing: float = 0.6
    """A Baby into an Adult."""
    laying: float = 0.4
    bite: float = 0.12
    """Each die that growth adds to this turn's attack."""

    # What a victim is worth, beyond the unit.
    fists: float = 0.3
    """Each of his dice."""
    armed: float = 0.6
    """A weapon in his hands that is known to hurt."""
    meal: float = 1.0
    """The eater's growth."""

    # Moving.
    massing: float = 0.02
    """Each die that ends in the same area."""
    closing: float = 0.1
    """Each link nearer to the crew."""
    exposure: float = 0.01
    """The cost of each crew die that is near enough to strike back."""
    fence: float = 1.0
    """The cost of ending in a live fence that is sure to kill."""

    # The outbreak.
    seclusion: float = 1.0
    """How much the group spreads away from the crew's start areas."""
    compactness: float = 0.0
    """How much it keeps near its origin."""
    adults_forward: float = 1.0
    """Above zero, Adults take the areas nearest the crew; below, Babies do."""
