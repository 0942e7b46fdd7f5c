"""What clicks mean while a person drafts a decision. It is all plain data, and none of it needs pygame."""

from game.decisions import Answer, Attacks, Decision, Deployment, Growth, Moves, Orders, Outbreak
from znutar.planning.crew import CrewPlanner, DeploymentPlanner, QuestionPlanner
from znutar.planning.gm_setup import GrowthPlanner, OutbreakPlanner
from znutar.planning.gm_turn import AttacksPlanner, MovesPlanner
from znutar.planning.marks import Marks
from znutar.planning.order_list import OrdersPlanner
from znutar.planning.planner import Planner

__all__ = ["PLANNERS", "CrewPlanner", "Marks", "OrdersPlanner", "Planner"]

PLANNERS: dict[type[Decision], type[Planner]] = {
    Outbreak: OutbreakPlanner,
    Deployment: DeploymentPlanner,
    Growth: GrowthPlanner,
    Moves: MovesPlanner,
    Attacks: AttacksPlanner,
    Orders: OrdersPlanner,
    Answer: QuestionPlanner,
}
