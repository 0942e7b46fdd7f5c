"""Rogue Space: 2d6 plus an attribute, with hit points, armour and psionics. See docs/players/systems/rogue.md."""
