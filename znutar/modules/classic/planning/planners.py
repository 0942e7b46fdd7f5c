"""Which of the boxed game's decisions need a planner of their own, and those of the set-up."""

from game import drafts
from game.decisions import Deployment, Orders
from game.forecast.cautions import Risk
from game.model.words import listing
from game.modules.classic import discovery
from game.modules.classic.settings import settings_of
from game.modules.classic.voyage import COURSE
from game.pieces import AreaId
from game.view import View
from znutar.modules.classic.planning.boarding import BoatsPlanner
from znutar.planning import Marks, OrdersPlanner, Planner
from znutar.planning.crew import DeploymentPlanner, QuestionPlanner
from znutar.planning.rows import Row


def is_discovery(view: View) -> bool:
    return view.phase == discovery.PHASE and not view.turn


def awaits_choice(view: View) -> bool:
    return bool(view.question and view.question.topic == COURSE and not view.ending)


def planner_for(view: View) -> type[Planner] | None:
    draft = drafts.empty_draft(view)
    if isinstance(draft, Orders):
        return DiscoveryPlanner if view.phase == discovery.PHASE else BoatsPlanner
    if isinstance(draft, Deployment) and not view.monsters:
        return BlindDeploymentPlanner
    return CoursePlanner if awaits_choice(view) else None


class BlindDeploymentPlanner(DeploymentPlanner):
    def hint(self) -> str:
        if self.picked:
            return super().hint()
        return "You deploy first. The monsters then hatch wherever you are not. Move crew, or deploy as they stand."


class DiscoveryPlanner(OrdersPlanner):
    task = "find the monsters"
    finish = "Go in"

    @property
    def has_choice(self) -> bool:
        plan, owners = self.plan, self.view.owners
        return any(discovery.finds(plan, crew) for crew in self.view.awake_crew() if owners[crew] in self.seats)

    def _party_is_full(self) -> bool:
        """Without those who are picked, who may still be sent elsewhere."""
        sent = discovery.discoverers(self.view, self.draft.without(*self.picked).orders)
        return len(sent) >= settings_of(self.view.level).discovery

    def hint(self) -> str:
        if self._party_is_full():
            party = listing(map(self.view.name, discovery.discoverers(self.view, self.draft.orders)))
            return f"{party} will go in, and no more may. To send somebody else, first cancel an order."
        if not self.picked:
            limit = settings_of(self.view.level).discovery
            return f"Discovery: up to {limit} of the crew walk in on the monsters, unarmed. Click one to send him."
        if not self._finds():
            return "No monsters are within his move. Pick somebody else."
        return "Click a lit area to walk in, or a ringed monster to walk in and punch it."

    def _finds(self) -> list[AreaId]:
        return [area for crew in self.picked for area in discovery.finds(self.plan, crew)]

    def marks(self) -> Marks:
        marks = super().marks()
        marks.reach, marks.grabs = () if self._party_is_full() else self._finds(), ()
        return marks

    def rows(self) -> list[Row]:
        rows = super().rows()
        if self.picked:
            return [row for row in rows if not (row.picture and row.picture[0] == "weapon")]
        able = [crew for crew in self.squad if discovery.finds(self.plan, crew)]
        note = "These can reach the monsters." if able else "None of your crew can reach the monsters."
        lead = Row(f"{note} If nobody is sent, the safest volunteer goes.")
        return [lead, *(row for row in rows if row.picture and row.picture[1] in able)]

    def cautions(self) -> list[str]:
        """Nearly everyone must stand idle."""
        return [caution.text for caution in self.risks() if caution.risk is not Risk.IDLE]


class CoursePlanner(QuestionPlanner):
    task = "steer the boat"

    def hint(self) -> str:
        return "Choose on the picture. Only those who get home count."
