"""What clicks mean while a person drafts a decision. Nothing here draws. A rule module adds its own by its `Look`."""

from game.decisions import Answer, Attacks, Decision, Deployment, Growth, Moves, Orders, Outbreak
from znutar.session import Session
from znutar.window import looks
from znutar.window.play.planners.base import Marks, Planner
from znutar.window.play.planners.crew import CrewPlanner, DeploymentPlanner
from znutar.window.play.planners.gm_setup import GrowthPlanner, OutbreakPlanner
from znutar.window.play.planners.gm_turn import AttacksPlanner, MovesPlanner
from znutar.window.play.planners.orders import OrdersPlanner
from znutar.window.play.planners.question import QuestionPlanner

__all__ = ["PLANNERS", "CrewPlanner", "Marks", "OrdersPlanner", "Planner", "planner_for"]

PLANNERS: dict[type[Decision], type[Planner]] = {
    Outbreak: OutbreakPlanner,
    Deployment: DeploymentPlanner,
    Growth: GrowthPlanner,
    Moves: MovesPlanner,
    Attacks: AttacksPlanner,
    Orders: OrdersPlanner,
    Answer: QuestionPlanner,
}


def planner_for(session: Session) -> Planner:
    own = next(filter(None, (look.planner(session) for look in looks.of(session.view.level))), None)
    return own or PLANNERS.get(type(session.draft), Planner)(session)
