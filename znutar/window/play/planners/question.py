"""While a question is open, the map and the banner show whom it is about. Its dialog takes the answer."""

from znutar.session import Session
from znutar.window.pieces import crew_key, tokens_of
from znutar.window.play.planners.base import Marks, Planner


class QuestionPlanner(Planner):
    task = "choose"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        if (question := self.view.question) and question.crew:
            self.seat, self.selected = self.view.owners[question.crew], (crew_key(question.crew),)

    def hint(self) -> str:
        return "The fight waits for your answer."

    def marks(self) -> Marks:
        return Marks(tokens_of(self.view, selected=self.selected))
