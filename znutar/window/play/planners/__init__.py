"""What clicks mean while a person drafts a decision. Nothing here draws."""

from game.decisions import Answer, Attacks, Decision, Deployment, Growth, Moves, Orders, Outbreak
from znutar.window.play.planners.base import Marks, Planner
from znutar.window.play.planners.crew import CrewPlanner, DeploymentPlanner, QuestionPlanner
from znutar.window.play.planners.gm_setup import GrowthPlanner, OutbreakPlanner
from znutar.window.play.planners.gm_turn import AttacksPlanner, MovesPlanner
from znutar.window.play.planners.order_list import OrdersPlanner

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
