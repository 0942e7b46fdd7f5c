"""The GM's weights. The unit is one crew member eaten."""

from msgspec import Struct


class Weights(Struct, frozen=True):
    # What one monster's growth is worth.
    hatching: float = 0.34
    """An Egg into a Baby."""
    mending: float = 0.27
    """A Fragment into a Baby."""
    maturing: float = 1.7
    """A Baby into an Adult."""
    laying: float = 0.97
    bite: float = 0.18
    """Each die that growth adds to this turn's attack."""
    exposed_hatching: float = 0.31
    """What is added to `hatching` or `mending` for a monster that the crew can reach next turn."""
    exposed_maturing: float = 0.082
    exposed_laying: float = 0.14
    strike_range: int = 3
    """The links from which the crew are taken to reach a monster."""

    # What a victim is worth, beyond the unit.
    fists: float = 0.61
    """Each of his dice."""
    armed: float = 0.57
    """A weapon in his hands that is known to hurt."""
    officer: float = 0.13
    """Knowing the self-destruct code, with which he could spoil a win."""
    meal: float = 1.0
    """The eater's growth."""

    # Moving.
    massing: float = -0.056
    """Each die that ends in the same area."""
    closing: float = 0.099
    """Each link nearer to the crew."""
    exposure: float = 0.0036
    """The cost of each crew die that is near enough to strike back."""
    fence: float = 1.1
    """The cost of ending in a live fence that is sure to kill."""

    # Moving, where the level leaves it free.
    strong_enough: float = 0.7
    """The monsters lurk until they have this many dice for each of the crew's."""
    lurking: float = 0.15
    """While they lurk, each link further from the crew."""
    lurking_gap: int = 4
    """The links beyond which there is nothing more to gain."""
    mustering: float = 0.4
    """While they lurk, ending beside another monster."""
    seen: float = 0.1
    """The cost of ending in the crew's sight, with nobody to bite."""
    pursuit: float = 0.35
    """Once they are strong enough, each link nearer to the crew, on top of `closing`."""
    pack: float = 0.35
    """A monster's share of what all who can reach an area would eat there."""
    blast: float = 1.5
    """The cost of ending where fuel, or another weapon that hits everything, is sure to kill."""
    fists_in_reach: float = 0.01
    """The cost of each crew die that can walk there."""
    most_fists: int = 10
    """More dice than this add no danger."""
    guarding: float = 0.3
    """Each Egg within the crew's reach that gains a guard."""
    cutting_off: float = 2.4
    """Standing between all the crew and their way off the ship."""
    patience: int = 20
    """The turn by which all this has worn off, and the monsters only hunt."""

    # The outbreak.
    boldness: float = -1.9
    """How much the group spreads towards the crew's start areas."""
    compactness: float = -0.98
    """How much it keeps near its origin."""
    denial: float = 1.1
    """How much it spreads towards each weapon that lies in an area."""
    dead_ends: float = 0.76
    """How much it prefers an area for each link fewer that it has."""
    hideout: float = 2.4
    """How much an Egg prefers each link further from where any of the crew may start."""
    nest: float = 0.3
    """If the crew have deployed, the cost of each of their dice that can be expected at an Egg."""
    armoury: float = 0.1
    """If they have, each weapon that lies under a monster."""
    babies_in_front: bool = True
    """Babies take the areas nearest the crew, so that they arrive together with the faster Adults."""
