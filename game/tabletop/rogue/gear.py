"""The lists of weapons and armour."""

from typing import NamedTuple

from game.chance import Dice
from game.tabletop.rogue.combat import DAMAGE, PROTECTION, Rating

L, M, V, X = Rating
FISTS = "fists"
NO_ARMOUR = "none"


class Weapon(NamedTuple):
    rating: Rating | None
    """None is the missile's 2d6."""
    ranged: bool = False
    modern: bool = False
    lethal: bool = True

    def damage(self, dice: Dice) -> int:
        return DAMAGE[self.rating] if self.rating else sum(dice.roll(2))


class Armour(NamedTuple):
    rating: Rating | None
    archaic: bool = False

    def protection(self, modern: bool) -> int:
        return 0 if self.rating is None or (self.archaic and modern) else PROTECTION[self.rating]


def _modern(rating: Rating | None) -> Weapon:
    return Weapon(rating, ranged=True, modern=True)


WEAPONS = {
    FISTS: Weapon(L, lethal=False),
    "knife": Weapon(L),
    "axe": Weapon(L),
    "whip": Weapon(L),
    "sword": Weapon(M),
    "spear": Weapon(M),
    "club": Weapon(M),
    "hammer": Weapon(M),
    "mace": Weapon(M),
    "bow": Weapon(L, ranged=True),
    "crossbow": Weapon(M, ranged=True),
    "pistol": _modern(L),
    "submachine gun": _modern(M),
    "rifle": _modern(V),
    "military rifle": _modern(V),
    "heavy machine gun": _modern(X),
    "grenade": _modern(V),
    "rocket grenade": _modern(X),
    "missile": _modern(None),
}
ARMOUR = {
    NO_ARMOUR: Armour(None),
    "leather": Armour(L, archaic=True),
    "chain mail": Armour(M, archaic=True),
    "scale mail": Armour(V, archaic=True),
    "plate mail": Armour(X, archaic=True),
    "ballistic cloth": Armour(L),
    "flak vest": Armour(M),
    "vacc suit": Armour(M),
    "military field": Armour(V),
    "heavy combat": Armour(X),
}
