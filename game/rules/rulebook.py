"""The order of play for a level: the standard rules, as amended by its rule modules."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import Any, Protocol, runtime_checkable

from game.decisions import Action, Attacks, Deployment, Growth, Moves, Orders, Outbreak
from game.engine import events
from game.engine.phases import Automatic, Choice, Phase
from game.engine.working_state import WorkingState
from game.model.effects import Effect
from game.model.endings import CREW_CONCEDED, MONSTERS_CONCEDED, SELF_DESTRUCT, Ending
from game.model.level import Level, NamedModule
from game.pieces import Side, Weapon, WeaponId
from game.rules import (
    crew_attacks,
    crew_moves,
    effect_table,
    ending,
    growth,
    monster_attacks,
    monster_moves,
    objectives,
    orders,
    outbreak,
    reinforcements,
    strikes,
    stun,
    whole_turn,
)
from game.view import View

CREW, MONSTERS = Side.CREW, Side.MONSTERS
NO_OR_YES = ("no", "yes")


@dataclass
class Rulebook:
    """The set-up phases run once, and then the round's phases repeat. Saves store a phase by its name."""

    level: Level
    setup: list[Phase]
    round: list[Phase]
    actions: dict[type[Action], orders.ActionRule[Any]]
    restrictions: list[orders.Restriction]
    end_conditions: list[ending.EndCondition]
    epilogue: list[Phase] = field(default_factory=list)
    """Each of these ends the game."""
    countdown: int = 0
    """How many more crew turns the ship lasts, once the self-destruct is set."""
    topics: dict[str, str] = field(default_factory=dict)
    """The `NO_OR_YES` questions that take a standing answer: the word for each in written orders, and its label."""
    may_hold: Callable[[View, WeaponId, Effect], bool] = lambda view, weapon, chit: True
    """Whether an untried weapon may hold a chit, for a module that gives hints."""
    is_empty: Callable[[View, Weapon | None], bool] | None = None
    """Whether a piece cannot be fired until it is reloaded, for a module in which weapons run dry."""
    bites_apart: bool = False
    """Each monster's bite is a contest of its own, so a threat is counted in bites, and not in pooled dice."""
    save_checks: list[Callable[[View, Sequence[events.Event]], Iterable[str]]] = field(default_factory=list)
    """Each says why its module's part of a saved position, or of the events that led to it, cannot be right."""

    def replace(self, name: str, *phases: Phase) -> None:
        """Put `phases` where the phase `name` is."""
        for phase_list in (self.setup, self.round):
            names = [phase.name for phase in phase_list]
            if name in names:
                phase_list[names.index(name) : names.index(name) + 1] = phases
                return
        raise KeyError(name)

    def replace_condition(self, old: type[ending.EndCondition], new: ending.EndCondition) -> None:
        """Raises `ValueError` if another module has replaced it already."""
        self.end_conditions[[type(condition) for condition in self.end_conditions].index(old)] = new

    def goal(self, view: View, side: Side) -> str:
        return " ".join(filter(None, (condition.goal(view, side) for condition in self.end_conditions)))

    @property
    def endings(self) -> list[Ending]:
        own = (one for condition in self.end_conditions for one in condition.endings)
        return [SELF_DESTRUCT, CREW_CONCEDED, MONSTERS_CONCEDED, *own]

    def find(self, name: str) -> Phase:
        return next(phase for phase in (*self.setup, *self.round) if phase.name == name)

    @cached_property
    def phases(self) -> dict[str, Phase]:
        return {phase.name: phase for phase in (*self.setup, *self.round, *self.epilogue)}

    @cached_property
    def after(self) -> dict[str, str]:
        order = (*self.setup, *self.round, self.round[0])
        return {phase.name: phase.then or following.name for phase, following in pairwise(order)}


@runtime_checkable
class RuleModule(NamedModule, Protocol):
    """More rules: a dataclass of its own settings, which changes the rulebook of each level that carries it."""

    def amend(self, rulebook: Rulebook) -> None: ...


def _begin_turn(game: WorkingState) -> None:
    game.turn += 1
    game.tell(events.HalfBegan(game.turn, MONSTERS))
    reinforcements.arrive(game)


def _begin_crew_half(game: WorkingState) -> None:
    opens_the_game = game.turn == 0  # A position may start here.
    game.turn += opens_the_game
    game.tell(events.HalfBegan(game.turn, CREW))
    if opens_the_game:
        reinforcements.arrive(game)


def _setup(level: Level) -> list[Phase]:
    position = level.position
    phases: list[Phase] = []
    if position.monsters is None:
        phases.append(
            Choice(name="outbreak", side=MONSTERS, decision=Outbreak, faults=outbreak.faults, run=outbreak.place)
        )
    if position.crew is None:
        phases.append(
            Choice(
                name="deployment",
                side=CREW,
                decision=Deployment,
                faults=crew_moves.deployment_faults,
                run=crew_moves.deploy,
            )
        )
    first = "crew_begin" if position.first is CREW else "monsters_begin"
    return [*phases, Automatic(name="ready", run=lambda game: None, then=first)]


def _round(
    level: Level,
    actions: orders.ActionRules,
    restrictions: list[orders.Restriction],
    conditions: list[ending.EndCondition],
) -> list[Phase]:
    order_faults = partial(orders.faults, actions, restrictions)
    return [
        # The last monsters to come may find no counter free, which ends the game.
        Automatic(name="monsters_begin", run=_begin_turn, deadly=bool(level.reinforcements)),
        Choice(name="growth", side=MONSTERS, decision=Growth, faults=growth.faults, run=growth.grow_level),
        Choice(name="moves", side=MONSTERS, decision=Moves, faults=monster_moves.faults, run=monster_moves.move),
        Automatic(name="fences", run=effect_table.strike_fences, deadly=True),
        Choice(
            name="attacks",
            side=MONSTERS,
            decision=Attacks,
            faults=monster_attacks.faults,
            run=monster_attacks.attack,
            deadly=True,
        ),
        Automatic(name="monsters_wake", run=stun.wake_monsters),
        Automatic(name="crew_begin", run=_begin_crew_half, deadly=bool(level.reinforcements)),
        Choice(name="orders", side=CREW, decision=Orders, faults=order_faults, run=crew_moves.drop_grab_and_move),
        Automatic(name="volley", run=crew_attacks.attack, deadly=True),
        Automatic(name="activate", run=whole_turn.activate_fences),
        Automatic(name="self_destruct", run=whole_turn.self_destruct),
        Automatic(name="crew_wake", run=stun.wake_crew),
        Automatic(name="turn_limit", run=partial(ending.end_round, conditions)),
    ]


@lru_cache(maxsize=32)
def rulebook_of(level: Level) -> Rulebook:
    actions = {**strikes.RULES, **whole_turn.RULES}
    restrictions: list[orders.Restriction] = []
    conditions = objectives.end_conditions(level)
    rulebook = Rulebook(
        level, _setup(level), _round(level, actions, restrictions, conditions), actions, restrictions, conditions
    )
    for module in level.modules:
        assert isinstance(module, RuleModule)
        module.amend(rulebook)
    return rulebook
