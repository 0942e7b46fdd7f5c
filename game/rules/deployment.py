"""The crew choose where to start (rule 2.4)."""

from game import events
from game.decisions import Deployment, Fault
from game.pieces import CrewMember
from game.turn import Turn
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


def deploy(turn: Turn, deployment: Deployment) -> None:
    for crew, member in turn.crew.items():
        area = deployment.areas.get(crew, turn.level.crew[crew].start[0])
        turn.crew[crew] = CrewMember(area, member.weapon, member.stun, member.slowed)
        turn.tell(events.Deployed(crew, area))
