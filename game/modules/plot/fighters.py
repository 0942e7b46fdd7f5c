"""Everyone's sheet, boiled down to the numbers that a fight aboard uses."""

from functools import lru_cache
from typing import NamedTuple

from game.model.level import After, CrewStats, Level, Reach, WeaponStats
from game.modules.plot.settings import Settings
from game.pieces import CrewId, WeaponId
from game.tabletop.plot.sheet import SKILL_POINTS, STARTING_POINTS, Sheet
from game.tabletop.plot.skills import BRA, CON, DEX, EXP, SPE, STR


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
