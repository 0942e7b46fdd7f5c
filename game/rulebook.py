"""The order of play for a level: the standard rules, as amended by its rule modules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import Any

from game import events
from game.decisions import (
    Action,
    Activate,
    Attacks,
    Deployment,
    Growth,
    Moves,
    Orders,
    Outbreak,
    Punch,
    SelfDestruct,
    Use,
)
from game.effects import EffectKind
from game.level import Level
from game.odds import Outlook
from game.phases import Automatic, Choice, Phase
from game.pieces import CrewId, Number, Side
from game.rules import (
    deployment,
    ending,
    grabs,
    growth,
    hits,
    maul,
    orders,
    outbreak,
    prowl,
    strikes,
    stun,
    volley,
    whole_turn,
)
from game.turn import Turn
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
    referee: Callable[[Turn], str | None] = ending.check_survivors
    """Looks for the end after each deadly phase. It may instead name the phase of the `epilogue` that comes first."""
    epilogue: list[Phase] = field(default_factory=list)
    """Each of these ends the game."""
    countdown: int = 0
    """How many more crew turns the ship lasts, once the self-destruct is set."""
    topics: dict[str, str] = field(default_factory=dict)
    """The `NO_OR_YES` questions that take a standing answer: the word for each in written orders, and its label."""
    outlooks: Callable[[View, Orders], dict[Number, Outlook]] | None = None
    maul_odds: Callable[[View, Attacks], dict[CrewId, float]] | None = None
    dangers: Callable[[View, Orders], dict[EffectKind, dict[CrewId, float]]] | None = None
    """These three stand in for their namesakes in `game.forecast`, when a module rolls fights its own way."""
    bites_apart: bool = False
    """Each monster's bite is a contest of its own, so a threat is counted in bites, and not in pooled dice."""

    def replace(self, name: str, *phases: Phase) -> None:
        """Put `phases` where the phase `name` is."""
        for phase_list in (self.setup, self.round):
            names = [phase.name for phase in phase_list]
            if name in names:
                phase_list[names.index(name) : names.index(name) + 1] = phases
                return
        raise KeyError(name)

    def find(self, name: str) -> Phase:
        return next(phase for phase in (*self.setup, *self.round) if phase.name == name)

    @cached_property
    def phases(self) -> dict[str, Phase]:
        return {phase.name: phase for phase in (*self.setup, *self.round, *self.epilogue)}

    @cached_property
    def after(self) -> dict[str, str]:
        order = (*self.setup, *self.round, self.round[0])
        return {phase.name: phase.then or following.name for phase, following in pairwise(order)}


def _begin_turn(turn: Turn) -> None:
    turn.turn += 1
    turn.tell(events.HalfBegan(turn.turn, MONSTERS))


def _begin_crew_half(turn: Turn) -> None:
    turn.turn = max(turn.turn, 1)  # A position may start here.
    turn.tell(events.HalfBegan(turn.turn, CREW))


def _setup(level: Level) -> list[Phase]:
    position = level.position
    phases: list[Phase] = []
    if position.monsters is None:
        phases.append(
            Choice(name="outbreak", side=MONSTERS, decision=Outbreak, faults=outbreak.faults, run=outbreak.place)
        )
    if position.crew is None:
        phases.append(
            Choice(name="deployment", side=CREW, decision=Deployment, faults=deployment.faults, run=deployment.deploy)
        )
    first = "crew_begin" if position.first is CREW else "monsters_begin"
    return [*phases, Automatic(name="ready", run=lambda turn: None, then=first)]


def _round(actions: orders.ActionRules, restrictions: list[orders.Restriction]) -> list[Phase]:
    order_faults = partial(orders.faults, actions, restrictions)
    return [
        Automatic(name="monsters_begin", run=_begin_turn),
        Choice(name="growth", side=MONSTERS, decision=Growth, faults=growth.faults, run=growth.grow_level),
        Choice(name="moves", side=MONSTERS, decision=Moves, faults=prowl.faults, run=prowl.move),
        Automatic(name="fences", run=hits.strike_fences, deadly=True),
        Choice(name="attacks", side=MONSTERS, decision=Attacks, faults=maul.faults, run=maul.attack, deadly=True),
        Automatic(name="monsters_wake", run=stun.wake_monsters),
        Automatic(name="crew_begin", run=_begin_crew_half),
        Choice(name="orders", side=CREW, decision=Orders, faults=order_faults, run=grabs.drop_grab_and_move),
        Automatic(name="volley", run=volley.attack, deadly=True),
        Automatic(name="activate", run=whole_turn.activate_fences),
        Automatic(name="self_destruct", run=whole_turn.self_destruct),
        Automatic(name="crew_wake", run=stun.wake_crew),
        Automatic(name="turn_limit", run=ending.check_turn_limit),
    ]


@lru_cache(maxsize=32)
def rulebook_of(level: Level) -> Rulebook:
    actions: dict[type[Action], orders.ActionRule[Any]] = {
        Punch: strikes.PUNCH,
        Use: strikes.USE,
        Activate: whole_turn.ACTIVATE,
        SelfDestruct: whole_turn.SELF_DESTRUCT,
    }
    restrictions: list[orders.Restriction] = []
    rulebook = Rulebook(level, _setup(level), _round(actions, restrictions), actions, restrictions)
    for module in level.modules:
        module.amend(rulebook)
    return rulebook
