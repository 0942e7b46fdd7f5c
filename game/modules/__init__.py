"""The one list of rule modules. The standard rules import none of them."""

from game.modules.classic import Classic
from game.modules.plot import Plot
from game.modules.rogue import Rogue
from game.modules.stress import Stress
from game.rules.rulebook import RuleModule

STANDARD = "standard"

SYSTEMS: dict[str, type[RuleModule]] = {system.name: system for system in (Stress, Plot, Rogue)}
"""The other ways to fight, of which a level chooses one. Each is filled in from the level's `[systems.NAME]`."""

VARIANTS: dict[str, type[RuleModule]] = {variant.name: variant for variant in (Classic,)}
"""Rules that combine with any system. A level has those whose `[NAME]` table it gives."""
