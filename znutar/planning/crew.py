"""The crew's shared planning screen: seats taking turns, picking crew, the deployment and open questions."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from game.decisions import Decision, Deployment
from game.pieces import AreaId, CrewId, Player, Side
from game.rules.rulebook import rulebook_of
from userinput.errors import InputError
from znutar.planning import phrases
from znutar.planning.planner import Marks, Planner, crew_among
from znutar.planning.rows import Row
from znutar.planning.tokens import Token, crew_key, tokens_of
from znutar.session import RunningGame
from znutar.session.forecaster import Forecaster
from znutar.session.rights import by_crew, other_owner
from znutar.storage.seats import Seat
from znutar.text.presenter import Presenter


class CrewPlanner(Planner):
    picks_pieces = True

    def __init__(self, presenter: Presenter, game: RunningGame, forecaster: Forecaster) -> None:
        super().__init__(presenter, game, forecaster)
        self.seats = game.deciding_people()
        """The people who have something to decide."""
        self.seat = next(iter(self.unready or self.seats), None)

    @property
    def has_choice(self) -> bool:
        return bool(self.seats)

    @property
    def unready(self) -> list[Player]:
        return [player for player in self.seats if player not in self.game.planning.ready]

    @property
    def is_last(self) -> bool:
        """Whether everybody else is ready."""
        return set(self.unready) <= {self.seat}

    @property
    def squad(self) -> list[CrewId]:
        """The crew whom the player in turn can command."""
        return [crew for crew in self.game.deciding_crew() if not self._other_owner(crew)]

    def _other_owner(self, crew: CrewId) -> Seat | None:
        return other_owner(self.view, self.game.seats, crew, [self.seat])

    @property
    def picked(self) -> list[CrewId]:
        return [crew for crew in self.view.crew if crew_key(crew) in self.selected]

    def ready(self) -> bool:
        if self.is_last or self.seat is None:
            return True
        self._tick([seat := self.seat], True)
        self.seat, self.selected = min(self.unready, key=lambda player: (player < seat, player)), ()
        return False

    def _tick(self, players: Iterable[Player], ready: bool) -> None:
        with self._undoable():
            self.game.set_ready(self._as(players), ready)

    def take_turn(self, player: Player) -> None:
        """Give the screen to a player, and reopen his orders if he was ready."""
        seat = self.game.seats.player(player)
        if player not in self.seats:
            raise InputError(f"{seat.name} {'has nobody awake' if seat.is_human else 'is played by the AI'}")
        self._tick([player], False)
        self.seat, self.selected = player, ()

    def select(self, crew: Collection[CrewId]) -> None:
        for one in crew:
            if one not in self.squad:
                raise InputError(self._why_not(one))
        self.selected = tuple(map(crew_key, crew))

    def _why_not(self, crew: CrewId) -> str:
        name, seat = self.view.name(crew), self.game.seat_of(crew)
        if crew not in self.game.deciding_crew():
            return f"{name} is stunned, and misses this turn"
        if not seat.is_human:
            return f"{name} belongs to {seat.name}, who is played by the AI"
        return f"{name} belongs to {seat.name}: click that player's number in the panel to pass the turn"

    def select_next(self) -> None:
        """The next one who has no order, or simply the next if all have."""
        squad, decided = self.squad, by_crew(self.game.draft)
        after = squad.index(self.picked[-1]) + 1 if self.picked else 0
        queue = squad[after:] + squad[:after]
        self.select([next((crew for crew in queue if crew not in decided), queue[0])])

    def to_advise(self) -> tuple[Decision, Collection[CrewId]]:
        if set(self.squad) <= set(by_crew(self.game.draft)):
            raise InputError("all your crew have their orders: a suggestion fills in only the missing ones")
        return self.game.draft, self.squad


class DeploymentPlanner(CrewPlanner):
    task = "place your crew"
    finish = "Deploy"

    @property
    def areas(self) -> dict[CrewId, AreaId]:
        draft = self.game.draft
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
        self._tick((player for player in self.seats if player != self.seat), True)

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
        draft = self.game.draft
        assert isinstance(draft, Deployment)
        self.propose(Deployment(draft.areas | {crew: area}))
        self.deselect()


class QuestionPlanner(Planner):
    """The map and the banner show whom the question is about. Its dialog takes the answer."""

    task = "choose"

    def __init__(self, presenter: Presenter, game: RunningGame, forecaster: Forecaster) -> None:
        super().__init__(presenter, game, forecaster)
        if (question := self.view.question) and question.crew:
            self.seat, self.selected = self.view.owners[question.crew], (crew_key(question.crew),)

    def hint(self) -> str:
        return "The fight waits for your answer."

    def marks(self) -> Marks:
        return Marks(tokens_of(self.presenter, self.view, selected=self.selected))
