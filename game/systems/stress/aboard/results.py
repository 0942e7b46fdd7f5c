"""What the crew's rolls come to: first the attacks, then the other actions, and last the panics."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.decisions import Activate, SelfDestruct
from game.events import CrewMoved, Woke
from game.pieces import CrewId
from game.rules import stun
from game.systems.stress.aboard import attack, events, nerves, panics
from game.systems.stress.aboard.actions import StressCommand, StressSneak, StressTreat, held_by_panic
from game.systems.stress.aboard.numbers import numbers_of
from game.systems.stress.aboard.tasks import reloads
from game.systems.stress.rolls import Outcome
from game.turn import Turn


def carry_out(turn: Turn, outcomes: Mapping[CrewId, Outcome]) -> None:
    nerves.set_busy(turn, tuple(outcomes))
    for crew in turn.orders:
        if reloads(turn, crew) and (weapon := turn.crew[crew].weapon):
            nerves.set_empty(turn, weapon, False)
            turn.tell(events.StressReloaded(crew, weapon.kind))
    attack.resolve(turn, outcomes)
    for crew, outcome in outcomes.items():
        if crew in turn.crew:
            (_succeed if outcome.success else _fail)(turn, crew)
    panics.break_out(turn, {crew: outcome.panic_roll for crew, outcome in outcomes.items() if outcome.panic_roll})


def _succeed(turn: Turn, crew: CrewId) -> None:
    match turn.orders[crew].action:
        case StressSneak(area=area):
            member = turn.crew[crew]
            turn.crew[crew] = replace(member, area=area)
            turn.tell(events.StressSneaked(crew))
            turn.tell(CrewMoved(crew, (member.area, area)))
        case StressCommand(crew=mate) if mate in turn.crew and nerves.nerves_of(turn, mate).panic:
            turn.tell(events.StressCommanded(mate, crew))
            if held_by_panic(turn, mate):
                _wake(turn, mate)
            nerves.set_panic(turn, mate, None)
            nerves.add_stress(turn, mate, -numbers_of(turn.level).command_relief)
        case StressTreat(crew=mate) if mate in turn.crew and turn.crew[mate].stun:
            turn.tell(events.StressTreated(mate, crew))
            _wake(turn, mate)


def _wake(turn: Turn, crew: CrewId) -> None:
    stun.stun_crew(turn, crew, 0)
    turn.tell(Woke(crew=(crew,)))


def _fail(turn: Turn, crew: CrewId) -> None:
    match action := turn.orders[crew].action:
        case Activate() | SelfDestruct():
            # The standard phases come later, and carry out whatever is still ordered.
            turn.orders[crew] = replace(turn.orders[crew], action=None)
            turn.tell(
                events.StressFenceFumbled(crew) if isinstance(action, Activate) else events.StressCodeFumbled(crew)
            )
        case StressSneak():
            turn.tell(events.StressSpotted(crew))
        case StressCommand() | StressTreat():
            turn.tell(events.StressInVain(crew))
