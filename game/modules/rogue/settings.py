"""The settings in `[systems.rogue]`, and the sheet of everybody aboard."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from game.model.level import CrewStats, Level, Trait
from game.pieces import STAGES, AreaId, CrewId, Stage
from game.tabletop import legal_sheet
from game.tabletop.rogue.combat import DAMAGE, Range, Rating
from game.tabletop.rogue.sheet import GIFTS, Archetype, Attributes, Score, Sheet

Small = Annotated[int, Field(strict=True, ge=0, le=99)]
Rated = Annotated[Rating, BeforeValidator(lambda word: word.upper() if isinstance(word, str) else word)]


@dataclass(frozen=True, kw_only=True)
class MonsterSheet:
    """One stage of monster."""

    hit_points: Annotated[Small, Field(ge=1)]
    fighting: Score
    empathy: Score
    bite: Rated
    protection: Small


def _every_stage(monster_sheets: dict[Stage, MonsterSheet]) -> dict[Stage, MonsterSheet]:
    if missing := [stage for stage in STAGES if stage not in monster_sheets]:
        raise ValueError(f"it lacks {', '.join(missing)}")
    return monster_sheets


@dataclass(frozen=True, kw_only=True)
class Settings:
    """levels/systems/rogue.toml explains each."""

    __pydantic_config__ = {"extra": "forbid"}  # It holds for the tables inside too.
    ratings: Annotated[tuple[Rated, ...], Field(min_length=1)]
    ranges: Annotated[tuple[Range, ...], Field(min_length=1)]
    hatch_cover: Annotated[int, Field(strict=True, ge=0, le=100)]
    helpless_target: Small
    dodge_target: Small
    heal_target: Small
    power_target: Small
    fetch_reach: Small
    suggestion_steps: Small
    sick_bays: tuple[AreaId, ...]
    sick_bay_heals: Small
    kits: dict[CrewId, Small]
    warrior_con: Small
    rogue_con: Small
    monsters: Annotated[dict[Stage, MonsterSheet], AfterValidator(_every_stage)]
    sheets: dict[CrewId, Annotated[Sheet, AfterValidator(legal_sheet)]]

    def rating(self, dice: int) -> Rating:
        """The class of damage that stands in for some dice to kill or to stun."""
        return self.ratings[min(dice, len(self.ratings)) - 1]

    def damage(self, dice: int) -> int:
        return DAMAGE[self.rating(dice)] if dice else 0

    def issued_kits(self, crew: CrewId) -> int:
        return self.kits.get(crew.casefold(), 0)

    def range_at(self, steps: int) -> Range:
        return self.ranges[min(steps, len(self.ranges) - 1)]


@lru_cache(maxsize=32)
def settings_of(level: Level) -> Settings:
    return next(module for module in level.modules if isinstance(module, Settings))


@lru_cache(maxsize=32)
def sheets_of(level: Level) -> dict[CrewId, Sheet]:
    """Everybody comes aboard rested, whatever his last adventure did to him."""
    settings = settings_of(level)
    sheets = {
        crew: settings.sheets.get(crew.casefold()) or _derived(settings, stats) for crew, stats in level.crew.items()
    }
    return {crew: replace(sheet, wounds=0, luck_spent=0, power_failed=False) for crew, sheet in sheets.items()}


def _derived(settings: Settings, stats: CrewStats) -> Sheet:
    """A sheet to match his counter: Con gives the archetype, and his dice give Fighting."""
    archetype = Archetype.ROGUE if stats.con >= settings.rogue_con else Archetype.TECHNICIAN
    archetype = Archetype.WARRIOR if stats.con >= settings.warrior_con else archetype
    gifts, machine = GIFTS[archetype], Trait.ROBOT in stats.traits
    return Sheet(
        name=stats.name,
        archetype=archetype,
        speciality=gifts.specialities[0],
        hit_points=gifts.hit_points,
        armour="military field" if machine else "none",
        luck=0 if machine else 1,
        sentient=not machine,
        attributes=Attributes(fighting=min(stats.dice - 1, 2)).raised(gifts.specialities[0]),
    )
