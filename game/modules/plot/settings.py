"""What a level's `[systems.plot]` table holds, and the fighters that it makes of the crew and the monsters."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field

from game.model.level import After, CrewStats, Level, Reach, WeaponStats
from game.pieces import STAGES, CrewId, Stage, WeaponId
from game.tabletop.plot.combat import Range
from game.tabletop.plot.reactions import Feeling, Reaction
from game.tabletop.plot.sheet import MOST_POINTS, SKILL_POINTS, STARTING_POINTS, Sheet
from game.tabletop.plot.shticks import Count, Modifier
from game.tabletop.plot.skills import BRA, CON, DEX, EXP, SPE, STR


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


class Fighter(NamedTuple):
    sheet: Sheet
    abilities: dict[WeaponId | None, int]
    """With each weapon, and with bare hands."""
    dodge: int
    run: int
    soak: int


class Fighters(NamedTuple):
    settings: Settings
    crew_sheets: dict[CrewId, Fighter]


@lru_cache(maxsize=32)
def fighters_of(level: Level) -> Fighters:
    settings = next(module for module in level.modules if isinstance(module, Settings))
    sheets = {crew: settings.sheets.get(crew.casefold()) or fair_sheet(stats) for crew, stats in level.crew.items()}
    return Fighters(settings, {crew: _fighter(level, sheet) for crew, sheet in sheets.items()})


def _fighter(level: Level, sheet: Sheet) -> Fighter:
    abilities: dict[WeaponId | None, int] = {None: sheet.best_at("hit", "kick", "grapple")}
    needs = {kind: _skills_for(stats) for kind, stats in level.weapons.items()}
    best = {skills: sheet.best_at(*skills) if sheet.stat(DEX) else 0 for skills in set(needs.values())}
    abilities |= {kind: best[skills] for kind, skills in needs.items()}
    speed = sheet.stat(SPE)
    return Fighter(sheet, abilities, speed, max(speed, sheet.ability("run")), sheet.stat(CON) + sheet.armour)


def _skills_for(weapon: WeaponStats) -> tuple[str, ...]:
    if weapon.reach is Reach.OWN:
        return "hit", "slash", "stab"
    return ("fire weapon",) if weapon.after is After.KEEP else ("throw",)


def fair_sheet(stats: CrewStats) -> Sheet:
    """A legal sheet that is as strong, quick and tough as his counter, so far as ten points allow."""
    strength = max(1, min(3, stats.dice))
    speed = 2 if stats.move > 2 else 1
    con = 2 if stats.con > 15 else 1
    spare = 7 - strength - speed - con
    skills = {"hit (anything)": min(3, stats.dice), "fire weapon (anything)": 2, "throw": 2}
    return Sheet(
        name=stats.name,
        starting_points=max(STARTING_POINTS[0], min(STARTING_POINTS[-1], 12 + stats.con * 2 // 3)),
        stats={STR: strength, DEX: 1 + min(spare, 1), BRA: 1, SPE: speed, CON: con, EXP: 1 + max(0, spare - 1)},
        skills=skills | {"run": SKILL_POINTS - sum(skills.values())},
    )
