"""Set up a position, and play decisions on it with scripted dice."""

from collections.abc import Iterable, Sequence
from functools import cache

import pytest
from msgspec.structs import replace

import levels
from game import machine
from game.chance import Stream
from game.decisions import Attacks, Decision, Growth, IllegalDecisionError, Moves, Order, Orders, Punch, Use
from game.engine.state import State
from game.pieces import Stage
from levels import layers


@cache
def _znutar() -> layers.Layer:
    return layers.Layer(levels.DEFAULT, {key: value for key, value in levels.load().table.items() if key != "deck"})


def blueprint(settings: Iterable[str] = (), **tables) -> levels.Blueprint:
    """The Znutar without its drawing, with `tables` laid over it and then the `--set` style `settings`."""
    stack = [_znutar(), layers.layer("test", tables), *map(layers.setting, settings)]
    return levels.Blueprint(layers.flatten(stack), stack)


def fixed(crew, monsters: str, *, first="crew", settings=(), **more) -> levels.Blueprint:
    """A start on the Znutar. `monsters` reads like "adult c2, egg lab stunned"; `more` is the rest of `[position]`."""
    words = [monster.split() for monster in monsters.split(",")]
    placed = [{"stage": stage, "area": area, "stunned": rest == ["stunned"]} for stage, area, *rest in words]
    return blueprint(settings, position={"first": first, "crew": crew, "monsters": placed, **more})


def position(crew, monsters: str, *, players=1, seed=0, **more) -> "Game":
    return Game(fixed(crew, monsters, **more), seed, players)


def punch(monster: int, **order) -> Order:
    return Order(action=Punch(monster), **order)


def use(target: int | str, **order) -> Order:
    """Aim the weapon at a monster's number, or at an area."""
    return Order(action=Use(target) if isinstance(target, int) else Use(area=target), **order)


class Game:
    """A game in progress. `events` are those of the last call that played something."""

    def __init__(self, source: levels.Blueprint, seed: int = 0, players: int = 1) -> None:
        self.state, self.events = machine.start(source.level, seed, players, source.effects)

    @property
    def view(self):
        return self.state.view

    def play(self, *decisions: Decision, dice: Sequence[int] | None = ()) -> "Game":
        """Play `decisions`, which must roll exactly `dice` between them. With `dice=None` the seed rolls."""
        if dice is not None:
            self._load((*dice, 1))  # The last face is a guard, which nothing may roll.
        self.events = []
        for decision in decisions:
            self.state, events = machine.step(self.state, decision)
            self.events += events
        if dice is not None:
            left = len(self.state.secrets.dice.loaded) - 1
            assert left == 0, f"{f'{left} dice were left over' if left > 0 else 'more dice were rolled'}: {self.events}"
            self._load(())
        return self

    def _load(self, faces: tuple[int, ...]) -> None:
        secrets = self.state.secrets
        self.state = State(self.view, replace(secrets, dice=Stream(secrets.dice.position, faces)))

    def orders(self, dice: Sequence[int] | None = (), **orders: Order) -> "Game":
        """The crew's whole turn."""
        return self.play(Orders(orders), dice=dice)

    def monsters_turn(self, dice: Sequence[int] | None = (), grow: str | None = None) -> "Game":
        """The monsters' whole turn, with default moves and attacks. Nothing grows unless `grow` names a stage."""
        growth = [Growth(Stage(grow))] if grow else []
        return self.skip_to("growth" if grow else "moves").play(*growth, Moves(), Attacks(), dice=dice)

    def skip_to(self, phase: str) -> "Game":
        """Jump to a phase that waits for a decision, without playing those before it."""
        self.state = State(replace(self.view, phase=phase), self.state.secrets)
        return self

    def refusal(self, decision: Decision | None = None, **orders: Order) -> str:
        """Why the rules refuse a decision, or these orders. The test fails if they do not."""
        with pytest.raises(IllegalDecisionError) as refused:
            machine.step(self.state, decision or Orders(orders))
        return str(refused.value)

    def told(self, kind: type) -> list:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def stages(self) -> dict[int, str]:
        return {number: monster.stage for number, monster in self.view.monsters.items()}

    @property
    def stunned(self) -> set[int | str]:
        return {name for name, piece in (self.view.monsters | self.view.crew).items() if piece.stun}

    @property
    def known(self) -> dict[str, str]:
        return {kind: str(effect) for kind, effect in self.view.known.items()}

    def area(self, piece: int | str) -> str:
        return (self.view.monsters if isinstance(piece, int) else self.view.crew)[piece].area

    def holds(self, crew: str) -> str | None:
        weapon = self.view.crew[crew].weapon
        return weapon.kind if weapon else None

    def floor(self, area: str) -> list[str]:
        return [weapon.kind for weapon in self.view.floor.get(area, ())]
