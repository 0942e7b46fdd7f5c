"""The crew's shared planning screen: seats taking turns, picking crew, the deployment and open questions."""

from collections.abc import Collection, Sequence
from functools import partial

from msgspec.structs import replace

from game.decisions import Deployment
from game.pieces import AreaId, CrewId, Player, Side
from game.rules.rulebook import rulebook_of
from userinput.errors import InputError
from znutar.session import Consultation, Session
from znutar.session.bots import by_crew
from znutar.text.presenter import Presenter
from znutar.window.board import Token
from znutar.window.board.pieces import crew_key, tokens_of
from znutar.window.play import phrases
from znutar.window.play.planners.base import Marks, Planner, crew_among
from znutar.window.toolkit.widgets import Row


class CrewPlanner(Planner):
    picks_pieces = True

    def __init__(self, presenter: Presenter, session: Session) -> None:
        super().__init__(presenter, session)
        deciding = {self.view.owners[crew] for crew in session.deciding_crew()}
        self.seats = [player for player in sorted(deciding) if session.seats.player(player).is_human]
        """The people who have something to decide."""
        self.seat = next(iter(self.unready or self.seats), None)

    @property
    def has_choice(self) -> bool:
        return bool(self.seats)

    @property
    def unready(self) -> list[Player]:
        return [player for player in self.seats if player not in self.session.planning.ready]

    @property
    def is_last(self) -> bool:
        """Whether everybody else is ready."""
        return set(self.unready) <= {self.seat}

    @property
    def squad(self) -> list[CrewId]:
        """The crew whom the player in turn can command."""
        return [crew for crew in self.session.deciding_crew() if self.view.owners[crew] == self.seat]

    @property
    def picked(self) -> list[CrewId]:
        return [crew for crew in self.view.crew if crew_key(crew) in self.selected]

    def ready(self) -> bool:
        if self.is_last or self.seat is None:
            return True
        planning, seat = self.session.planning, self.seat
        self._record(replace(planning, ready=(*planning.ready, seat)))
        self.seat, self.selected = min(self.unready, key=lambda player: (player < seat, player)), ()
        return False

    def take_turn(self, player: Player) -> None:
        """Give the screen to a player, and reopen his orders if he was ready."""
        seat, planning = self.session.seats.player(player), self.session.planning
        if player not in self.seats:
            raise InputError(f"{seat.name} {'has nobody awake' if seat.is_human else 'is played by the AI'}")
        self._record(replace(planning, ready=tuple(other for other in planning.ready if other != player)))
        self.seat, self.selected = player, ()

    def select(self, crew: Collection[CrewId]) -> None:
        for one in crew:
            if one not in self.squad:
                raise InputError(self._why_not(one))
        self.selected = tuple(map(crew_key, crew))

    def _why_not(self, crew: CrewId) -> str:
        name, seat = self.view.name(crew), self.session.seat_of(crew)
        if crew not in self.session.deciding_crew():
            return f"{name} is stunned, and misses this turn"
        if not seat.is_human:
            return f"{name} belongs to {seat.name}, who is played by the AI"
        return f"{name} belongs to {seat.name}: click that player's number in the panel to pass the turn"

    def select_next(self) -> None:
        """The next one who has no order, or simply the next if all have."""
        squad, decided = self.squad, by_crew(self.session.draft)
        after = squad.index(self.picked[-1]) + 1 if self.picked else 0
        queue = squad[after:] + squad[:after]
        self.select([next((crew for crew in queue if crew not in decided), queue[0])])

    def advice(self) -> Consultation:
        if set(self.squad) <= set(by_crew(self.session.draft)):
            raise InputError("all your crew have their orders: a suggestion fills in only the missing ones")
        return self.session.advice(self.session.draft, self.squad)


class DeploymentPlanner(CrewPlanner):
    task = "place your crew"
    finish = "Deploy"

    @property
    def areas(self) -> dict[CrewId, AreaId]:
        draft = self.session.draft
        assert isinstance(draft, Deployment)
        return {crew: self.view.level.crew[crew].start[0] for crew in self.view.crew} | draft.areas

    def hint(self) -> str:
        if self.picked:
            return f"Click a blue area to start {self.view.name(self.picked[0])} there."
        goal = rulebook_of(self.view.level).goal(self.view, Side.CREW)
        return f"{goal} They strike first, in the red areas. Move crew, or deploy as they stand."

    def marks(self) -> Marks:
        reach = [area for crew in self.picked for area in self.view.level.crew[crew].start]
        return Marks(tokens_of(self.presenter, self.view, selected=self.selected, areas=self.areas), reach)

    def rows(self) -> list[Row]:
        name = self.view.level.ship.name
        for crew in self.picked:
            starts = [
                Row(f"Start in {name(area)}", action=partial(self.place, crew, area), chosen=area == self.areas[crew])
                for area in self.view.level.crew[crew].start
            ]
            return [
                phrases.crew_card(self.presenter, self.view, crew),
                *starts,
                Row("Back to the crew", action=self.deselect),
            ]
        squad = [
            Row(self.view.name(crew), name(self.areas[crew]), "", ("crew", crew), partial(self.select, [crew]))
            for crew in self.squad
        ]
        shortcut = Row(
            "The others are ready too", "Their crew start as shown", "", ("icon", "tick"), self._ready_others
        )
        return squad if self.is_last else [*squad, shortcut]

    def _ready_others(self) -> None:
        self._record(replace(self.session.planning, ready=tuple(seat for seat in self.seats if seat != self.seat)))

    def click(self, area: AreaId, pieces: Sequence[Token] = ()) -> bool:
        crew = crew_among(pieces)
        if len(crew) == len(pieces) == 1:
            self.select([] if crew == self.picked else crew)
        elif self.picked and not crew:
            self.place(self.picked[0], area)
        elif len(pieces) == 1:
            raise InputError("pick one of your crew first")
        else:
            return False
        return True

    def place(self, crew: CrewId, area: AreaId) -> None:
        draft = self.session.draft
        assert isinstance(draft, Deployment)
        self.propose(Deployment(draft.areas | {crew: area}))
        self.deselect()


class QuestionPlanner(Planner):
    """The map and the banner show whom the question is about. Its dialog takes the answer."""

    task = "choose"

    def __init__(self, presenter: Presenter, session: Session) -> None:
        super().__init__(presenter, session)
        if (question := self.view.question) and question.crew:
            self.seat, self.selected = self.view.owners[question.crew], (crew_key(question.crew),)

    def hint(self) -> str:
        return "The fight waits for your answer."

    def marks(self) -> Marks:
        return Marks(tokens_of(self.presenter, self.view, selected=self.selected))
