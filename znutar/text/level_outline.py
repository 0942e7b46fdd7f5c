"""Where a level's crew, weapons and monsters may start. It holds nothing that is dealt, and no secret."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from game.model.level import Level
from game.pieces import STAGES, AreaId, CrewId, Side, Stage, WeaponId
from game.rules.outbreak import open_areas
from game.view import View
from znutar.text.goal import goal_lines
from znutar.text.wording import counted


class Outline(NamedTuple):
    level: Level
    crew: dict[CrewId, tuple[AreaId, ...]]
    origins: list[AreaId]
    barred: list[AreaId]
    """Origins that are never drawn, because crew may start there."""
    goal: list[str]

    @classmethod
    def of(cls, view: View) -> "Outline":
        """`view` is the opening of any game on the level."""
        level, free = view.level, open_areas(view)
        placed = level.position.crew or {}
        crew = {one: (placed[one],) if placed else level.crew[one].start for one in view.crew}
        fixed = level.position.monsters is not None
        named = [] if fixed else [area for area in dict.fromkeys(level.origins) if area]
        origins = [area for area in named if area in free] if named or fixed else free
        return cls(level, crew, origins, [area for area in named if area not in free], goal_lines(view, Side.CREW))

    @property
    def summary(self) -> str:
        pieces = sum(len(stats.start) for stats in self.level.weapons.values())
        return f"{counted(len(self.level.ship.areas), 'area')}, {len(self.crew)} crew and {counted(pieces, 'weapon')}"

    @property
    def mixes(self) -> tuple[Mapping[Stage, int], ...]:
        fixed = self.level.position.monsters
        return (Counter(monster.stage for monster in fixed),) if fixed is not None else self.level.mixes

    def either(self, areas: Iterable[AreaId]) -> str:
        return " or ".join(map(self.level.ship.name, areas))

    def homes(self, kind: WeaponId) -> str:
        pieces = Counter(self.level.weapons[kind].start)
        return ", ".join(f"{count} in {self.either(areas)}" for areas, count in pieces.items()) or "None aboard"

    def text(self) -> str:
        level = self.level
        parts = {
            "Briefing": level.mission.briefing.splitlines() if level.mission else [],
            "Goal": self.goal,
            "Medals": [medal.text for medal in level.mission.medals] if level.mission else [],
            "Crew": [f"{level.crew[crew].name}: {self.either(areas)}" for crew, areas in self.crew.items()],
            "Weapons": [f"{stats.name}: {self.homes(kind)}" for kind, stats in level.weapons.items()],
            "Monsters": [mix_in_words(mix) for mix in self.mixes],
            "Origins": [level.ship.name(area) for area in self.origins]
            + [f"{level.ship.name(area)}: never drawn, because crew may start there" for area in self.barred],
        }
        blocks = ["\n  ".join([heading, *lines]) for heading, lines in parts.items() if lines]
        return "\n\n".join([f"{level.name} has {self.summary}.", *blocks])

    def json(self) -> dict[str, Any]:
        return {
            "level": self.level.name,
            "areas": list(self.level.ship.areas),
            "starts": self.crew,
            "weapons": {kind: stats.start for kind, stats in self.level.weapons.items()},
            "mixes": [dict(mix) for mix in self.mixes],
            "origins": self.origins,
        }


def mix_in_words(mix: Mapping[Stage, int]) -> str:
    return ", ".join(counted(mix[stage], stage.title(), stage.plural.title()) for stage in STAGES if mix.get(stage))
