"""A level: every number that the rules use. It holds no secret, so any player or bot may read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, Protocol

from msgspec import Struct

from game.model.effects import Effect
from game.model.mission import Mission
from game.model.ship import Ship
from game.pieces import AreaId, CrewId, Side, Stage, WeaponId

MAX_PLAYERS = 7


class Trait(StrEnum):
    DESTRUCT = "destruct"
    ROBOT = "robot"
    MASCOT = "mascot"


class Reach(StrEnum):
    OWN = "own"
    ADJACENT = "adjacent"
    SIGHT = "sight"
    STATIC = "static"


class Hits(StrEnum):
    ONE = "one"
    AREA = "area"
    SECTION = "section"


class After(StrEnum):
    KEEP = "keep"
    RESTOCK = "restock"
    LAND = "land"
    SPENT = "spent"


class Options(Struct, frozen=True):
    max_turns: int
    survivor_points: int
    monsters_must_exceed: bool
    free_movement: bool
    eggs_grow_with_fragments: bool
    grow_weapon_lays_egg: bool


class StageStats(Struct, frozen=True):
    move: int
    dice: int
    con: int
    supply: int


class CrewStats(Struct, frozen=True):
    name: str
    move: int
    dice: int
    con: int
    start: tuple[AreaId, ...]
    band: int | None = None
    traits: tuple[Trait, ...] = ()
    worth: float | None = None
    """His mean score in the games that the crew win, if the level gives it."""

    @property
    def has_hands(self) -> bool:
        return not self.traits or Trait.MASCOT not in self.traits


class WeaponStats(Struct, frozen=True):
    name: str
    reach: Reach
    hits: Hits
    after: After
    start: tuple[tuple[AreaId, ...], ...]
    """For each piece, the areas that its start is picked from."""
    on_crew: Effect | None = None
    spares: tuple[Trait, ...] = ()
    """Crew with any of these traits are safe from `on_crew`."""
    uses: int | None = None
    """How many attacks each piece lasts."""

    @property
    def is_fence(self) -> bool:
        return self.reach is Reach.STATIC


class Placement(Struct, frozen=True, omit_defaults=True):
    stage: Stage
    area: AreaId
    stunned: bool = False


class Position(Struct, frozen=True):
    """A fixed start. Each part that is given replaces its set-up step."""

    first: Side = Side.MONSTERS
    crew: Mapping[CrewId, AreaId] | None = None
    holding: Mapping[CrewId, WeaponId] = {}
    monsters: tuple[Placement, ...] | None = None
    fences: tuple[AreaId, ...] = ()
    known: tuple[WeaponId, ...] = ()


class Hold(Struct, frozen=True):
    area: AreaId
    turns: int


class Rendezvous(Struct, frozen=True):
    crew: tuple[CrewId, ...]
    area: AreaId


class Objective(Struct, frozen=True):
    """More ways for the crew to win, and then more for the monsters."""

    survive: int | None = None
    hold: Hold | None = None
    reach: Rendezvous | None = None
    protect: tuple[CrewId, ...] = ()
    deadline: int | None = None

    @property
    def offers_a_win(self) -> bool:
        """Whether the crew can win with monsters still aboard."""
        return bool(self.survive or self.hold or self.reach)

    @property
    def areas(self) -> list[AreaId]:
        """Those that are to be held or reached."""
        return [part.area for part in (self.hold, self.reach) if part]

    def __bool__(self) -> bool:
        return bool(self.offers_a_win or self.protect or self.deadline)


class Wave(Struct, frozen=True):
    """Reinforcements, which arrive as `turn` begins."""

    turn: int
    monsters: tuple[Placement, ...] = ()
    crew: Mapping[CrewId, AreaId] = {}


class NamedModule(Protocol):
    """A rule module, as a level carries it. `game.rules.rulebook.RuleModule` says what it can do."""

    name: ClassVar[str]


@dataclass(frozen=True, eq=False)
class Level:
    name: str
    ship: Ship
    options: Options
    stages: Mapping[Stage, StageStats]
    crew: Mapping[CrewId, CrewStats]
    weapons: Mapping[WeaponId, WeaponStats]
    cup: tuple[Effect, ...]
    mixes: tuple[Mapping[Stage, int], ...]
    origins: tuple[AreaId | None, ...]
    """None lets the GM pick among the others."""
    position: Position = field(default_factory=Position)
    modules: tuple[NamedModule, ...] = ()
    deal_order: tuple[WeaponId, ...] = ()
    """The kind of each piece that draws first, even if it has been taken out. The rest follow in the level's order."""
    objective: Objective = field(default_factory=Objective)
    reinforcements: tuple[Wave, ...] = ()
    mission: Mission | None = None

    @property
    def is_scripted(self) -> bool:
        """Whether there is more to the game than a fight to the last between those aboard."""
        return bool(self.objective or self.reinforcements)

    def arriving_crew(self) -> list[CrewId]:
        return [crew for wave in self.reinforcements for crew in wave.crew]

    def dealt_crew(self) -> list[CrewId]:
        """The crew whom the players share."""
        return [*self.starting_crew(), *self.arriving_crew()]

    def starting_crew(self) -> list[CrewId]:
        """The crew who start aboard: a fixed position may leave some out."""
        late = self.arriving_crew()
        return [crew for crew in (self.crew if self.position.crew is None else self.position.crew) if crew not in late]

    def in_reach(self, weapon: WeaponId, area: AreaId) -> tuple[AreaId, ...]:
        """The areas that `weapon` can be aimed at from `area`."""
        reach = self.weapons[weapon].reach
        if reach is Reach.SIGHT:
            return self.ship.sight[area]
        if reach is Reach.ADJACENT:
            return self.ship.adjacent[area]
        return (area,) if reach is Reach.OWN else ()

    def blast(self, weapon: WeaponId, target: AreaId) -> tuple[AreaId, ...]:
        """The areas in which `weapon` hits monsters, when it is aimed at `target`."""
        return self.ship.section[target] if self.weapons[weapon].hits is Hits.SECTION else (target,)
