"""What the crew's rolls come to: first the attacks, then the other actions, and last the panics."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.decisions import Activate, SelfDestruct
from game.engine.events import CrewMoved, Woke
from game.engine.working_state import WorkingState
from game.modules.stress import crew_attacks, events, panics, state
from game.modules.stress.actions import StressCommand, StressSneak, StressTreat, held_by_panic
from game.modules.stress.roll_terms import reloads
from game.modules.stress.settings import settings_of
from game.pieces import CrewId
from game.rules import stun
from game.tabletop.stress.rolls import Outcome


def carry_out(game: WorkingState, outcomes: Mapping[CrewId, Outcome]) -> None:
    state.update(game, busy=tuple(outcomes))
    for crew in game.orders:
        if reloads(game, crew) and (weapon := game.crew[crew].weapon):
            state.set_empty(game, weapon, False)
            game.tell(events.StressReloaded(crew, weapon.kind))
    crew_attacks.resolve(game, outcomes)
    for crew, outcome in outcomes.items():
        if crew in game.crew:
            (_succeed if outcome.success else _fail)(game, crew)
    panics.break_out(game, {crew: outcome.panic_roll for crew, outcome in outcomes.items() if outcome.panic_roll})


def _succeed(game: WorkingState, crew: CrewId) -> None:
    match game.orders[crew].action:
        case StressSneak(area=area):
            member = game.crew[crew]
            game.crew[crew] = replace(member, area=area)
            game.tell(events.StressSneaked(crew))
            game.tell(CrewMoved(crew, (member.area, area)))
        case StressCommand(crew=mate) if mate in game.crew and state.condition(game, mate).panic:
            game.tell(events.StressCommanded(mate, crew))
            if held_by_panic(game, mate):
                _wake(game, mate)
            state.set_panic(game, mate, None)
            state.add_stress(game, mate, -settings_of(game.level).command_relief)
        case StressTreat(crew=mate) if mate in game.crew and game.crew[mate].stun:
            game.tell(events.StressTreated(mate, crew))
            _wake(game, mate)


def _wake(game: WorkingState, crew: CrewId) -> None:
    stun.stun_crew(game, crew, 0)
    game.tell(Woke(crew=(crew,)))


def _fail(game: WorkingState, crew: CrewId) -> None:
    match action := game.orders[crew].action:
        case Activate() | SelfDestruct():
            # The standard phases come later, and carry out whatever is still ordered.
            game.orders[crew] = replace(game.orders[crew], action=None)
            game.tell(
                events.StressFenceFumbled(crew) if isinstance(action, Activate) else events.StressCodeFumbled(crew)
            )
        case StressSneak():
            game.tell(events.StressSpotted(crew))
        case StressCommand() | StressTreat():
            game.tell(events.StressInVain(crew))
