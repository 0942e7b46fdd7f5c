"""The level's `[systems.stress]` table. levels/systems/stress.toml says what each setting means."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field, StrictBool

from game.model.level import Level, Trait
from game.pieces import CrewId, Stage
from game.tabletop import legal_sheet
from game.tabletop.stress.sheet import Sheet
from game.tabletop.stress.skills import Attribute, Skill

Count = Annotated[int, Field(strict=True, ge=0, le=20)]
Modifier = Annotated[int, Field(strict=True, ge=-10, le=10)]


@dataclass(frozen=True)
class GearBonus:
    """A weapon as gear."""

    bonus: Modifier = 0
    magazine: StrictBool = False
    falls_short: StrictBool = False


@dataclass(frozen=True)
class Settings:
    __pydantic_config__ = {"extra": "forbid"}  # It holds for the tables inside too.

    range: Annotated[tuple[Modifier, ...], Field(min_length=1, max_length=20)]
    bare_hands: Modifier
    helpless_target: Modifier
    damage_dice: Count
    push_hits: StrictBool
    horror: Count
    quiet_relief: Count
    command_relief: Count
    gas_turns: Annotated[int, Field(strict=True, ge=1, le=20)]
    catatonic_turns: Annotated[int, Field(strict=True, ge=1, le=20)]
    fence_skill: Skill
    self_destruct_skill: Skill
    alertness: dict[Stage, Count]
    gear: dict[str, GearBonus]
    sheets: dict[str, Annotated[Sheet, AfterValidator(legal_sheet)]]

    def gear_bonus(self, weapon: str | None) -> GearBonus:
        return self.gear.get(weapon.casefold(), GearBonus()) if weapon else GearBonus(self.bare_hands)


@lru_cache(maxsize=32)
def settings_of(level: Level) -> Settings:
    return next(module for module in level.modules if isinstance(module, Settings))


@lru_cache(maxsize=32)
def sheets_of(level: Level) -> dict[CrewId, Sheet]:
    """Everyone's sheet as he comes aboard."""
    given, sheets = settings_of(level).sheets, {}
    for crew, stats in level.crew.items():
        sheet = given.get(crew.casefold()) or _all_rounder(stats.name, stats.dice)
        android = sheet.android or Trait.ROBOT in stats.traits
        sheets[crew] = replace(sheet, android=android, stress=0 if android else sheet.stress, panic=None)
    return sheets


def _all_rounder(name: str, fists: int) -> Sheet:
    """A legal sheet for a stranger. The harder he punches, the more of it goes on fighting hand to hand."""
    brawn = min(max(fists, 1), 3)
    skills = {Skill.CLOSE_COMBAT: brawn + 1, Skill.RANGED_COMBAT: 2, Skill.MOBILITY: 1, Skill.COMTECH: 4 - brawn}
    attributes = dict(zip(Attribute, (2 + brawn, 4, 5 - brawn, 3), strict=True))
    return Sheet(name, attributes, skills | {Skill.COMMAND: 1, Skill.MEDICAL_AID: 1})
