"""The one list of rule modules. The core imports none of them."""

from game.level import RuleModule

STANDARD = "standard"

SYSTEMS: dict[str, type[RuleModule]] = {}
"""The other ways to fight. Each is a dataclass, filled in from the level's `[systems.NAME]` table."""
