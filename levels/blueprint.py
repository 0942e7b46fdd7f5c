"""A loaded level: the rules' `Level`, with its secrets, its drawing and the table that it came from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property

from game.model.effects import STUN, Effect
from game.model.level import (
    CrewStats,
    Hold,
    Level,
    Objective,
    Options,
    Placement,
    Position,
    Rendezvous,
    StageStats,
    Trait,
    Wave,
    WeaponStats,
)
from game.model.mission import Medal, Mission
from game.model.ship import Area, Ship
from game.pieces import STAGES, WeaponId
from game.rules.rulebook import RuleModule
from levels.deck import Deck, deck_plan, misfits
from levels.layers import Layer, source_of, weapon_pieces
from levels.schema import LevelTable, MissionTable, ObjectiveTable, PlacementTable, WeaponTable
from levels.validation import LevelFaultsError, validate
from userinput.errors import InputError
from userinput.text import TomlTable


class Blueprint:
    """Raises `InputError` with every fault in `table`, each blamed on one of `layers`."""

    def __init__(self, table: TomlTable, layers: Sequence[Layer]) -> None:
        try:
            self._checked, modules = validate(table)
        except LevelFaultsError as error:
            raise InputError(*(f"{source_of(layers, fault.key)}: {fault}" for fault in error.problems)) from None
        self.table = table
        self.level = _level(self._checked, modules)
        self.about = self._checked.about
        self.tips = self._checked.tips
        self.system = self._checked.system
        self.effects = self._checked.position.effects
        """The effects that `[position]` fixes. They are secret, so the `Level` does not carry them."""

    @classmethod
    def of(cls, table: TomlTable, source: str = "level") -> "Blueprint":
        """The level in a table that is already merged, such as a save's."""
        return cls(table, [Layer(source, table)])

    def forcing(self, effects: Mapping[WeaponId, Effect]) -> "Blueprint":
        """The same level, with more of its deal fixed. It shares the `Level`, and so the tables built on that."""
        forced = copy(self)
        forced.effects = {**self.effects, **effects}
        return forced

    def dealt_like(self, other: "Blueprint") -> "Blueprint":
        """If this is a copy of `other` with weapons written in or deleted, the same level with `other`'s deal."""
        mine, theirs = self.level.weapons.keys(), other.level.weapons.keys()
        order = other.table.get("deal_order") or weapon_pieces(other.table)
        is_copy = self.level.ship.areas.keys() == other.level.ship.areas.keys() and mine & theirs
        own_order = self.table.get("deal_order") or weapon_pieces(self.table)
        if not is_copy or own_order[: len(order)] == order:
            return self
        new = Counter(weapon_pieces(self.table)) - Counter(order)
        return Blueprint.of(self.table | {"deal_order": [*order, *new.elements()]})

    @cached_property
    def deck(self) -> Deck:
        centres = {name: area.at for name, area in self._checked.areas.items() if area.at}
        return deck_plan(self.level.ship, self._checked.deck, centres, self._checked.map.bow)

    def drawing_notes(self) -> list[str]:
        """Why the level's own drawing gives way to the automatic map, if it does."""
        reasons = misfits(self.level.ship, self._checked.deck) if self._checked.deck else []
        return [f"the map is drawn automatically, because {why}" for why in reasons]


def _title(name: str | None, key: str) -> str:
    return name or key.replace("_", " ").title()


def _weapon(kind: str, table: WeaponTable) -> WeaponStats:
    is_gas = table.on_crew is not None and table.on_crew.kind is STUN
    spares = table.spares if table.spares is not None else (Trait.ROBOT,) if is_gas else ()
    return WeaponStats(
        _title(table.name, kind), table.reach, table.hits, table.after, table.start, table.on_crew, spares, table.uses
    )


def _placements(monsters: Sequence[PlacementTable]) -> tuple[Placement, ...]:
    return tuple(Placement(monster.stage, monster.area, monster.stunned) for monster in monsters)


def _objective(table: ObjectiveTable) -> Objective:
    hold = Hold(table.hold.area, table.hold.turns) if table.hold else None
    reach = Rendezvous(table.reach.crew, table.reach.area) if table.reach else None
    return Objective(table.survive, hold, reach, table.protect, table.deadline)


def _mission(table: MissionTable) -> Mission:
    return Mission(table.number, table.briefing, tuple(Medal(**medal.model_dump()) for medal in table.medals))


def _level(table: LevelTable, modules: tuple[RuleModule, ...]) -> Level:
    rules, links, position = table.rules, table.map, table.position
    placements = None if position.monsters is None else _placements(position.monsters)
    return Level(
        name=table.name,
        ship=Ship(
            {key: Area(_title(area.name, key), area.corridor) for key, area in table.areas.items()},
            hatches=[(one, other) for one, other in links.hatches],
            openings=[(one, other) for one, other in links.openings],
            lanes=links.lanes,
            bridges=links.bridges,
        ),
        options=Options(
            free_movement=rules.monster_movement == "free", **rules.model_dump(exclude={"monster_movement"})
        ),
        stages={stage: StageStats(**getattr(table.monsters, stage).model_dump()) for stage in STAGES},
        crew={
            key: CrewStats(
                _title(one.name, key), one.move, one.dice, one.con, one.start, one.band, one.traits, one.worth
            )
            for key, one in table.crew.items()
        },
        weapons={kind: _weapon(kind, weapon) for kind, weapon in table.weapons.items()},
        cup=tuple(effect for effect, count in table.effects.items() for _ in range(count)),
        mixes=table.outbreak.mixes,
        origins=table.outbreak.origins,
        position=Position(position.first, position.crew, position.holding, placements, position.fences, position.known),
        modules=modules,
        deal_order=table.deal_order,
        objective=_objective(table.objective),
        reinforcements=tuple(Wave(wave.turn, _placements(wave.monsters), wave.crew) for wave in table.reinforcements),
        mission=_mission(table.mission) if table.mission else None,
    )
