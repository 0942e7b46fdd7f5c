"""A View and an agent's own picks, as one array of fixed size. docs/designers/own-bots.md lists the columns."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias, TypeVar, get_args
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from game.model.effects import Effect, EffectKind
from game.model.level import Level
from game.pieces import STAGES, WeaponId
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.lab.zoo.picks import Pick, Topic
from znutar.lab.zoo.slots import Slots, monster_rows
from znutar.modules import presenter_of
from znutar.text.measures import Measure, Subject

T = TypeVar("T")
Array: TypeAlias = NDArray[np.int16]
HIGHEST = int(np.iinfo(np.int16).max)

_CREW_COLUMN = {Topic.DROP: 4, Topic.GRAB: 5, Topic.DEPLOY: 6, Topic.MOVE: 6, Topic.ACT: 7, Topic.EATER: 8}
_MONSTER_COLUMN = 3


def _codes(things: Iterable[T]) -> dict[T, int]:
    """From 1, which leaves 0 to mean none."""
    return {thing: code for code, thing in enumerate(things, 1)}


_STAGE, _EFFECT = _codes(STAGES), _codes(EffectKind)


class Observer:
    """The rule modules' tables and the secret `effects` come last, so the others lie in the same place in any array."""

    def __init__(self, level: Level, slots: Slots, *, modules: bool = False, secrets: bool = False) -> None:
        self._area, self._crew, self._weapon = _codes(level.ship.areas), _codes(level.crew), _codes(level.weapons)
        self._phase = _codes(rulebook_of(level).phases)
        self._shapes = {
            "game": (1, 3 + len(STAGES)),
            "pick": (1, 4),
            "crew": (len(self._crew), 9),
            "monsters": (slots.monsters, 4),
            "areas": (len(self._area), 2 + len(STAGES)),
            "floor": (len(self._area), len(self._weapon)),
            "weapons": (len(self._weapon), 3),
        }
        self._measures: dict[Subject, list[Measure]] = {}
        if modules:
            measures = [measure for module in presenter_of(level).modules for measure in module.measures(level)]
            for subject in get_args(Subject):
                self._measures[subject] = [measure for measure in measures if measure.of == subject]
                self._shapes[f"module_{subject}"] = self._shapes[subject][0], len(self._measures[subject])
        self.columns = {f"module_{of}": tuple(it.name for it in those) for of, those in self._measures.items()}
        if secrets:
            self._shapes["effects"] = len(self._weapon), 2
        self.size = sum(rows * columns for rows, columns in self._shapes.values())

    def tables(self, array: Array) -> dict[str, Array]:
        """The parts of `array` by name. They share its memory."""
        tables, start = {}, 0
        for name, (rows, columns) in self._shapes.items():
            tables[name] = array[start : start + rows * columns].reshape(rows, columns)
            start += rows * columns
        return tables

    def observe(self, view: View, pick: Pick | None, made: Sequence[tuple[Pick, int]]) -> Array:
        array = np.zeros(self.size, np.int16)
        tables = self.tables(array)
        self._game(tables, view)
        self._pieces(tables, view)
        self._weapons(tables, view)
        if self._measures:
            self._modules(tables, view)
        if pick:
            self._draft(tables, view, pick, made)
        return array

    def reveal(self, array: Array, effects: Mapping[WeaponId, Effect]) -> None:
        table = self.tables(array)["effects"]
        for kind, effect in effects.items():
            table[self._weapon[kind] - 1] = _EFFECT[effect.kind], effect.dice

    def _modules(self, tables: dict[str, Array], view: View) -> None:
        rows: dict[Subject, Mapping[int, object]] = {
            "game": {0: None},
            "crew": {self._crew[crew] - 1: crew for crew in view.survivors()},
            "monsters": dict(enumerate(view.monsters.values())),
            "weapons": dict(enumerate(self._weapon)),
        }
        for subject, measures in self._measures.items():
            for row, piece in rows[subject].items():
                tables[f"module_{subject}"][row] = [max(0, min(it.read(view, piece), HIGHEST)) for it in measures]

    def _game(self, tables: dict[str, Array], view: View) -> None:
        # Modules do not list their topics, so a hash tells one from another.
        topic = crc32(view.question.topic.encode()) % HIGHEST + 1 if view.question else 0
        mix = view.infestation.mix if view.infestation else {}
        tables["game"][0] = view.turn, self._phase[view.phase], topic, *(mix.get(stage, 0) for stage in STAGES)
        for origin in view.infestation.origins if view.infestation else ():
            tables["areas"][self._area[origin] - 1, 1] = 1

    def _pieces(self, tables: dict[str, Array], view: View) -> None:
        for crew, member in view.crew.items():
            weapon = self._weapon[member.weapon.kind] if member.weapon else 0
            tables["crew"][self._crew[crew] - 1, :4] = 1, self._area.get(member.area, 0), weapon, member.stun
        for row, monster in enumerate(view.monsters.values()):
            tables["monsters"][row, :3] = _STAGE[monster.stage], self._area[monster.area], monster.stun

    def _weapons(self, tables: dict[str, Array], view: View) -> None:
        for fence in view.fences:
            tables["areas"][self._area[fence.area] - 1, 0] += 1
        for area, lying in view.floor.items():
            for weapon in lying:
                tables["floor"][self._area[area] - 1, self._weapon[weapon.kind] - 1] += 1
        for kind, effect in view.known.items():
            tables["weapons"][self._weapon[kind] - 1, :2] = _EFFECT[effect.kind], effect.dice
        for weapon in view.spent:
            tables["weapons"][self._weapon[weapon.kind] - 1, 2] += 1

    def _draft(self, tables: dict[str, Array], view: View, pick: Pick, made: Sequence[tuple[Pick, int]]) -> None:
        rows = monster_rows(view)
        tables["pick"][0] = (
            pick.topic,
            self._crew[pick.crew] if pick.crew else 0,
            rows[pick.monster] + 1 if pick.monster else 0,
            _STAGE[pick.stage] if pick.stage else 0,
        )
        for earlier, slot in made:
            if earlier.stage:
                tables["areas"][self._area[earlier.options[slot]] - 1, 1 + _STAGE[earlier.stage]] += 1
            elif earlier.monster:
                tables["monsters"][rows[earlier.monster], _MONSTER_COLUMN] = slot + 1
            elif earlier.crew:
                tables["crew"][self._crew[earlier.crew] - 1, _CREW_COLUMN[earlier.topic]] = slot + 1
