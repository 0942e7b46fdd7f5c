"""What a level's `[systems.plot]` table holds."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from game.pieces import STAGES, Stage
from game.tabletop.plot.combat import Range
from game.tabletop.plot.reactions import Feeling, Reaction
from game.tabletop.plot.sheet import MOST_POINTS, Sheet
from game.tabletop.plot.shticks import Count, Modifier


@dataclass(frozen=True)
class MonsterSheet:
    """A stage's sheet. Monsters are not designed on a budget, so it has only what a fight needs."""

    points: Annotated[int, Field(strict=True, ge=1, le=MOST_POINTS)]
    spe: Count
    con: Count
    bite: Count
    modifier: Modifier


@dataclass(frozen=True)
class Sway:
    """What a reaction does to a crew member: his points at once, and the rest whenever he fights that stage."""

    points: Modifier = 0
    attack: Modifier = 0
    defence: Modifier = 0
    damage: Modifier = 0


UNMOVED = Sway()


@dataclass(frozen=True, eq=False)
class Settings:
    __pydantic_config__ = {"extra": "forbid"}  # It holds for the tables inside too.

    ranges: Annotated[tuple[Range, ...], Field(min_length=1, max_length=99)]
    weapon_modifier: Modifier
    fence_ability: Count
    fumble_cost: Count
    discovery: Count
    strong_reaction: Count
    monsters: dict[Stage, MonsterSheet]
    reactions: dict[Feeling, Sway]
    sheets: dict[str, Sheet]

    def __post_init__(self) -> None:
        faults = [f"monsters.{stage}: this is missing" for stage in STAGES if stage not in self.monsters]
        for crew, sheet in self.sheets.items():
            faults += [f"sheets.{crew}.{fault}" for fault in sheet.faults()]
            if not sheet.points:
                faults.append(f"sheets.{crew}.plot_points: with none left, it is dead")
        if faults:
            raise ValueError("; ".join(faults))

    def sway(self, reaction: Reaction) -> Sway:
        """What `reaction` does, at its strength."""
        if reaction.feeling is None:
            return UNMOVED
        base = self.reactions.get(reaction.feeling, UNMOVED)
        times = 2 if reaction.strength >= self.strong_reaction else 1
        return Sway(base.points * reaction.strength, base.attack * times, base.defence * times, base.damage * times)
