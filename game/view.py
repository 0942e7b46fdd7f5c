"""What everybody knows. Bots and the window see nothing else."""

from collections.abc import Iterable
from typing import Any, get_origin

from msgspec import Struct, structs

from game.decisions import Order
from game.model.effects import Effect
from game.model.endings import Ending, Result
from game.model.level import Level, Wave
from game.model.tagged import Family
from game.pieces import (
    STAGES,
    AreaId,
    CrewId,
    CrewMember,
    Fence,
    Monster,
    Number,
    Player,
    Side,
    Stage,
    Weapon,
    WeaponId,
)


class Infestation(Struct, frozen=True):
    """The drawn mix, and the origins that the GM may spread it from."""

    mix: dict[Stage, int]
    origins: tuple[AreaId, ...]


class Kill(Struct, frozen=True):
    """A dead monster's Con, and the player behind each crew member who shares it."""

    con: int
    by: dict[CrewId, Player]


class ModuleState(Family):
    """A rule module's own state. It must be immutable."""

    __slots__ = ()

    def departed(self) -> Iterable[CrewId]:
        """The crew whom the module has taken off the ship, and who still live."""
        return ()


class DiceGroup(Struct, frozen=True, omit_defaults=True):
    """Dice that are shown together. A face above six is a six that rolled up."""

    faces: tuple[int, ...]
    label: str = ""
    special: bool = False
    """Whether they are the system's own kind, such as stress dice, and so look different."""


def standing_key(topic: str, player: Player | None) -> str:
    """Each player has his own standing answers. None is the GM."""
    return topic if player is None else f"{topic}:{player}"


class Question(Struct, frozen=True):
    """A fight that waits for an answer. The first choice is the default."""

    topic: str
    side: Side
    prompt: str
    choices: tuple[str, ...]
    crew: CrewId | None = None
    fight: ModuleState | None = None
    """Whatever the asking phase needs in order to go on."""
    dice: tuple[DiceGroup, ...] = ()
    """What has been rolled so far, for the player to see."""


class Snapshot(Struct):
    """The public position, as a save stores it. Only a `WorkingState` is ever changed in place."""

    turn: int
    phase: str
    decisions: int
    players: int
    owners: dict[CrewId, Player]
    """Everyone who was dealt: living, dead or still to come."""
    crew: dict[CrewId, CrewMember]
    monsters: dict[Number, Monster]
    """In order of number."""
    last_number: Number
    floor: dict[AreaId, tuple[Weapon, ...]]
    fences: tuple[Fence, ...]
    spent: tuple[Weapon, ...]
    known: dict[WeaponId, Effect]
    kills: tuple[Kill, ...]
    infestation: Infestation | None
    orders: dict[CrewId, Order]
    """The committed orders, while the crew's turn is played out."""
    question: Question | None
    standing: dict[str, str]
    sections: dict[str, ModuleState]
    ending: Ending | None


_PUBLIC = len(Snapshot.__struct_fields__)
_TABLES = [place for place, field in enumerate(structs.fields(Snapshot)) if get_origin(field.type) is dict]


class View(Snapshot):
    level: Level

    @classmethod
    def of(cls, snapshot: Snapshot, level: Level) -> "View":
        """A View that shares no table with `snapshot`."""
        return View(*own_fields(snapshot), level)  # type: ignore[call-arg]

    def copy(self) -> "View":
        return View.of(self, self.level)

    def snapshot(self) -> Snapshot:
        return Snapshot(*own_fields(self))

    @property
    def result(self) -> Result | None:
        return self.ending.result if self.ending else None

    def name(self, crew: CrewId) -> str:
        return self.level.crew[crew].name

    def allowance(self, crew: CrewId) -> int:
        """How far he may move."""
        move = self.level.crew[crew].move - self.crew[crew].slowed
        return move if move > 0 else 0

    def standing_answer(self, topic: str, player: Player | None) -> str | None:
        return self.standing.get(standing_key(topic, player))

    def departed(self) -> list[CrewId]:
        """The crew who have left the ship, and still live."""
        return [crew for section in self.sections.values() for crew in section.departed()]

    def survivors(self) -> list[CrewId]:
        """The living, aboard or not."""
        return [*self.crew, *self.departed()]

    def waves_to_come(self) -> list[Wave]:
        return [wave for wave in self.level.reinforcements if wave.turn > self.turn]

    def crew_to_come(self) -> list[CrewId]:
        return [crew for wave in self.waves_to_come() for crew in wave.crew]

    def dead(self) -> list[CrewId]:
        living = {*self.survivors(), *self.crew_to_come()}
        return [crew for crew in self.owners if crew not in living]

    def is_wiped_out(self, side: Side) -> bool:
        """Whether it has no piece aboard, and none to come."""
        if side is Side.CREW:
            return not (self.crew or self.crew_to_come())
        return not (self.monsters or any(wave.monsters for wave in self.waves_to_come()))

    def absence(self, crew: CrewId, if_dead: str = "is dead") -> str:
        """Why he is not among the `crew`."""
        if crew in self.crew_to_come():
            return f"{self.name(crew)} has not arrived yet"
        return f"{self.name(crew)} {'has left the ship' if crew in self.departed() else if_dead}"

    def awake_crew(self) -> list[CrewId]:
        return [crew for crew, member in self.crew.items() if not member.stun]

    def crew_of(self, player: Player) -> list[CrewId]:
        return [crew for crew in self.crew if self.owners[crew] == player]

    def crew_by_area(self) -> dict[AreaId, list[CrewId]]:
        areas: dict[AreaId, list[CrewId]] = {}
        for crew, member in self.crew.items():
            areas.setdefault(member.area, []).append(crew)
        return areas

    def monsters_by_area(self) -> dict[AreaId, list[Monster]]:
        areas: dict[AreaId, list[Monster]] = {}
        for monster in self.monsters.values():
            areas.setdefault(monster.area, []).append(monster)
        return areas

    def monsters_in(self, areas: Iterable[AreaId]) -> list[Monster]:
        within = set(areas)
        return [monster for monster in self.monsters.values() if monster.area in within]

    def census(self) -> dict[Stage, int]:
        counts = dict.fromkeys(STAGES, 0)
        for monster in self.monsters.values():
            counts[monster.stage] += 1
        return counts

    def fenced(self) -> set[AreaId]:
        return {fence.area for fence in self.fences}

    def unseen_chits(self) -> list[Effect]:
        """The chits that an untried weapon may hold."""
        chits = list(self.level.cup)
        for effect in self.known.values():
            if effect in chits:
                chits.remove(effect)
        return chits


def own_fields(snapshot: Snapshot) -> list[Any]:
    """The public fields in order, with each table copied."""
    fields = list(structs.astuple(snapshot)[:_PUBLIC])
    for place in _TABLES:
        fields[place] = fields[place].copy()
    return fields
