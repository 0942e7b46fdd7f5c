"""The crew choose where to start (rule 2.4)."""

from game.decisions import Deployment, Fault
from game.engine import events
from game.engine.working_state import WorkingState
from game.pieces import CrewMember
from game.view import View


def faults(view: View, deployment: Deployment) -> list[Fault]:
    found = []
    for crew, area in deployment.areas.items():
        if crew not in view.crew:
            found.append(Fault(f"{crew!r} is not aboard", crew))
        elif area not in view.level.crew[crew].start:
            starts = " or ".join(map(view.level.ship.name, view.level.crew[crew].start))
            found.append(Fault(f"{view.name(crew)} must start in {starts}", crew))
    return found


def deploy(game: WorkingState, deployment: Deployment) -> None:
    for crew, member in game.crew.items():
        area = deployment.areas.get(crew, game.level.crew[crew].start[0])
        game.crew[crew] = CrewMember(area, member.weapon, member.stun, member.slowed)
        game.tell(events.Deployed(crew, area))
