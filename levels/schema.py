"""The tables of a level file. docs/designers/levels.md is their reference."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, ValidationInfo, model_validator

from game.model.effects import MAX_DICE, Effect
from game.model.level import After, Hits, Reach, Trait
from game.pieces import Side, Stage
from levels.deck import DeckTable
from levels.fields import AnyCase, AreaRef, CrewRef, Flag, Name, Strict, WeaponRef, Whole
from levels.layers import fold
from levels.tips import Tip
from userinput.errors import nearest

MAX_AREAS = 500
MAX_CREW = 200
MAX_PIECES = 500
MAX_SUPPLY = 500
MAX_TURNS = 1_000
MEDALS = 3
ANY_ORIGIN = "any"


def _effect(value: object) -> Effect:
    text = fold(str(value))[:80]
    try:
        effect = Effect.parse(text)
    except ValueError as error:
        hint = nearest(text, ["fragments", "grow", "shrink", "none", "kill4", "stun5"])
        raise ValueError(f"{error}{'' if 'limit' in str(error) else hint}") from None
    # A second spelling would silently replace the first one's count in the cup.
    if str(effect) != text:
        raise ValueError(f"{text!r} has a leading zero: write it as {str(effect)!r}")
    return effect


def _rolled(effect: Effect) -> Effect:
    if not effect.dice:
        raise ValueError("a weapon's effect on crew must be killN or stunN")
    return effect


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _any_origin(value: object) -> object:
    return None if isinstance(value, str) and fold(value) == ANY_ORIGIN else value


def _all_weapons(value: object, info: ValidationInfo) -> object:
    is_all = isinstance(value, str) and fold(value) == "all"
    return list((info.context or {})["weapons"]) if is_all else _listed(value)


def _once_each(ids: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ids))


def _two_areas(link: tuple[str, ...]) -> tuple[str, ...]:
    if len(link) != 2 or link[0] == link[1]:
        raise ValueError("a link joins two different areas")
    return link


EffectName = Annotated[Effect, PlainValidator(_effect)]
Dice = Annotated[Whole, Field(le=MAX_DICE)]
Move = Annotated[Whole, Field(le=MAX_AREAS)]
Con = Annotated[int, Field(strict=True, ge=1, le=1_000_000)]
Supply = Annotated[Whole, Field(le=MAX_SUPPLY)]
Areas = Annotated[tuple[AreaRef, ...], BeforeValidator(_listed), Field(max_length=MAX_AREAS)]
Link = Annotated[tuple[AreaRef, ...], AfterValidator(_two_areas)]
Origin = Annotated[AreaRef | None, BeforeValidator(_any_origin)]
Traits = Annotated[tuple[Annotated[Trait, AnyCase], ...], BeforeValidator(_listed)]
Turn = Annotated[int, Field(strict=True, ge=1, le=MAX_TURNS)]
Count = Annotated[Whole, Field(le=1_000_000)]
SomeCrew = Annotated[tuple[CrewRef, ...], BeforeValidator(_listed), AfterValidator(_once_each)]
Coordinate = Annotated[float, Field(strict=True, ge=-10_000, le=10_000)]


class RulesTable(Strict):
    max_turns: Turn
    survivor_points: Count
    monsters_must_exceed: Flag
    monster_movement: Annotated[Literal["nearest", "free"], AnyCase]
    eggs_grow_with_fragments: Flag
    grow_weapon_lays_egg: Flag


class AreaTable(Strict):
    name: Name | None = None
    corridor: Flag = False
    at: tuple[Coordinate, Coordinate] | None = None


class MapTable(Strict):
    hatches: Annotated[tuple[Link, ...], Field(max_length=10 * MAX_AREAS)] = ()
    openings: Annotated[tuple[Link, ...], Field(max_length=10 * MAX_AREAS)] = ()
    lanes: Annotated[tuple[Areas, ...], Field(max_length=MAX_AREAS)] = ()
    bridges: Areas = ()
    bow: AreaRef | None = None


class StageTable(Strict):
    move: Move
    dice: Dice
    con: Con
    supply: Supply


class MonstersTable(Strict):
    egg: StageTable
    fragment: StageTable
    baby: StageTable
    adult: StageTable


class OutbreakTable(Strict):
    mixes: tuple[dict[Stage, Supply], ...] = ()
    origins: Annotated[tuple[Origin, ...], BeforeValidator(_listed)] = ()


class CrewTable(Strict):
    name: Name | None = None
    move: Move
    dice: Dice
    con: Con
    band: Annotated[Whole, Field(le=MAX_CREW)] | None = None
    worth: Annotated[float, Field(strict=True, ge=0, le=10_000_000, allow_inf_nan=False)] | None = None
    start: Areas = ()
    traits: Traits = ()


class WeaponTable(Strict):
    name: Name | None = None
    reach: Annotated[Reach, AnyCase]
    hits: Annotated[Hits, AnyCase]
    after: Annotated[After, AnyCase]
    on_crew: Annotated[EffectName, AfterValidator(_rolled)] | None = None
    spares: Traits | None = None
    uses: Annotated[int, Field(strict=True, ge=1, le=1_000_000)] | None = None
    start: Annotated[tuple[Annotated[Areas, Field(min_length=1)], ...], BeforeValidator(_listed)]


class PlacementTable(Strict):
    stage: Annotated[Stage, AnyCase]
    area: AreaRef
    stunned: Flag = False


class PositionTable(Strict):
    first: Annotated[Side, AnyCase] = Side.MONSTERS
    crew: dict[CrewRef, AreaRef] | None = None
    holding: dict[CrewRef, WeaponRef] = {}
    monsters: tuple[PlacementTable, ...] | None = None
    fences: Areas = ()
    effects: dict[WeaponRef, EffectName] = {}
    known: Annotated[tuple[WeaponRef, ...], BeforeValidator(_all_weapons)] = ()


class HoldTable(Strict):
    area: AreaRef
    turns: Turn


class ReachTable(Strict):
    crew: Annotated[tuple[CrewRef, ...], Field(min_length=1), BeforeValidator(_listed), AfterValidator(_once_each)]
    area: AreaRef


class ObjectiveTable(Strict):
    survive: Turn | None = None
    hold: HoldTable | None = None
    reach: ReachTable | None = None
    protect: SomeCrew = ()
    deadline: Turn | None = None


class WaveTable(Strict):
    turn: Turn
    monsters: Annotated[tuple[PlacementTable, ...], Field(max_length=4 * MAX_SUPPLY)] = ()
    crew: dict[CrewRef, AreaRef] = {}

    @model_validator(mode="after")
    def _brings_something(self) -> Self:
        if not (self.monsters or self.crew):
            raise ValueError("give the monsters or the crew who arrive")
        return self


class MedalTable(Strict):
    text: Name
    by_turn: Turn | None = None
    most_losses: Count | None = None
    alive: SomeCrew = ()
    kills: Count | None = None
    kills_by: dict[CrewRef, Count] = {}
    most_left: Count | None = None
    most_seen: Count | None = None
    tested: Count | None = None
    untried: Annotated[tuple[WeaponRef, ...], BeforeValidator(_listed)] = ()


class MissionTable(Strict):
    number: Annotated[int, Field(strict=True, ge=1, le=1_000)]
    briefing: Annotated[str, Field(strict=True, max_length=2_000), AfterValidator(str.strip)]
    medals: Annotated[tuple[MedalTable, ...], Field(min_length=MEDALS, max_length=MEDALS)]


class LevelTable(Strict):
    format: Annotated[int, Field(strict=True, ge=1)]
    name: Name
    about: Annotated[str, Field(strict=True, max_length=500)] = ""
    system: Annotated[str, Field(strict=True), AnyCase] = "standard"
    rules: RulesTable
    areas: Annotated[dict[Name, AreaTable], Field(min_length=1)]
    map: MapTable = Field(default_factory=MapTable)
    monsters: MonstersTable
    outbreak: OutbreakTable = Field(default_factory=OutbreakTable)
    crew: Annotated[dict[Name, CrewTable], Field(min_length=1)]
    weapons: dict[Name, WeaponTable] = {}
    deal_order: Annotated[tuple[Name, ...], Field(max_length=10 * MAX_PIECES)] = ()
    effects: dict[EffectName, Annotated[Whole, Field(le=MAX_PIECES)]]
    position: PositionTable = Field(default_factory=PositionTable)
    objective: ObjectiveTable = Field(default_factory=ObjectiveTable)
    reinforcements: Annotated[tuple[WaveTable, ...], Field(max_length=MAX_TURNS)] = ()
    mission: MissionTable | None = None
    tips: Annotated[tuple[Tip, ...], Field(max_length=100)] = ()
    systems: dict[str, dict[str, Any]] = {}
    deck: DeckTable | None = None
