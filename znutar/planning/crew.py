"""The crew's shared planning screen: seats taking turns, picking crew, the deployment and open questions."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from game import drafts
from game.decisions import Decision, Deployment, Orders
from game.model.words import listing
from game.pieces import AreaId, CrewId, Player, Side
from game.rules.rulebook import rulebook_of
from userinput.errors import InputError
from znutar.planning import phrases
from znutar.planning.marks import Marks, Preview
from znutar.planning.planner import Planner, crew_among
from znutar.planning.previews import danger_lines
from znutar.planning.rows import Row, Tone
from znutar.planning.tokens import Token, crew_key, tokens_of
from znutar.session import RunningGame
from znutar.session.forecaster import Forecaster
from znutar.session.odds import advised_for
from znutar.session.rights import by_crew, other_owner
from znutar.storage.seats import Seat
from znutar.text.presenter import Presenter

T = TypeVar("T")


class CrewPlanner(Planner):
    picks_pieces = True

    def __init__(self, presenter: Presenter, game: RunningGame, forecaster: Forecaster) -> None:
        super().__init__(presenter, game, forecaster)
        self.seats = game.deciding_people()
        """The people who have something to decide, in the order of their goes."""
        self.seat = next(iter(self.unready or self.seats), None)

    def share(self, together: bool) -> None:
        """People who plan `together` take no goes, and any of them may command anyone's crew."""
        if len(self.seats) > 1 and together != (self.seat is None):
            self.seat, self.selected = None if together else (self.unready or self.seats)[0], ()
            self._undo.clear()

    @property
    def has_choice(self) -> bool:
        return bool(self.seats)

    @property
    def unready(self) -> list[Player]:
        return [player for player in self.seats if player not in self.game.planning.ready]

    @property
    def is_last(self) -> bool:
        """Whether everybody else is ready."""
        return self.seat is None or set(self.unready) <= {self.seat}

    @property
    def squad(self) -> list[CrewId]:
        """The crew whom the player in turn can command."""
        return [crew for crew in self.game.deciding_crew() if not self._other_owner(crew)]

    def _other_owner(self, crew: CrewId) -> Seat | None:
        return other_owner(self.view, self.game.seats, crew, self.sender.seats)

    @property
    def picked(self) -> list[CrewId]:
        return [crew for crew in self.view.crew if crew_key(crew) in self.selected]

    def names(self, crew: Iterable[CrewId]) -> str:
        return listing(map(self.view.name, crew))

    def ready(self) -> bool:
        if self.is_last or self.seat is None:
            return True
        after = self.seats.index(self.seat)
        self._tick([self.seat], True)
        self.seat = next(player for player in self.seats[after:] + self.seats[:after] if player in self.unready)
        self.selected = ()
        return False

    def _tick(self, players: Iterable[Player], ready: bool) -> None:
        self.game.set_ready(self._as(players), ready)

    def _restore(self, draft: Decision, goals: Mapping[CrewId, AreaId]) -> None:
        """Only his own part. His friends may have changed theirs since."""
        squad, now = self.squad, self.game.draft

        def merged(present: Mapping[CrewId, T], earlier: Mapping[CrewId, T]) -> dict[CrewId, T]:
            theirs = {crew: it for crew, it in present.items() if crew not in squad}
            return theirs | {crew: it for crew, it in earlier.items() if crew in squad}

        if isinstance(draft, Orders) and isinstance(now, Orders):
            draft = drafts.without_faults(self.view, Orders(merged(now.orders, draft.orders)))
        elif isinstance(draft, Deployment) and isinstance(now, Deployment):
            draft = Deployment(merged(now.areas, draft.areas))
        super()._restore(draft, merged(self.game.planning.goals, goals))

    def take_turn(self, player: Player) -> None:
        """Give the screen to a player, and reopen his orders if he was ready."""
        seat = self.game.seats.player(player)
        if player not in self.seats:
            raise InputError(f"{seat.name} {'has nobody awake' if seat.is_human else 'is played by the AI'}")
        if self.seat is None:
            raise InputError("you are giving the orders together, so anyone's crew can be picked")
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
        return f"{name} belongs to {seat.name}: click that player's name in the panel to give them their go"

    def select_next(self) -> None:
        """The next one who has no order, or simply the next if all have."""
        squad, decided = self.squad, by_crew(self.game.draft)
        after = squad.index(self.picked[-1]) + 1 if self.picked else 0
        queue = squad[after:] + squad[:after]
        self.select([next((crew for crew in queue if crew not in decided), queue[0])])

    def _with_danger(self, row: Row, crew: CrewId) -> Row:
        if not (found := self.shown_danger()):
            return row._replace(note=phrases.AWAITED, note_tone=Tone.DIM)
        eaten = found.value.dies.get(crew, 0)
        note = phrases.chance(eaten, found.rough) if eaten >= phrases.NEGLIGIBLE else "safe"
        return row._replace(note=note, note_tone=phrases.danger_tone(eaten))

    def _risks(self, crew: CrewId, drafts: Mapping[AreaId, Decision]) -> dict[AreaId, float]:
        """His danger under the draft for each area, as far as it is known yet."""
        found = {area: self.danger(draft, rough=True) for area, draft in drafts.items()}
        return {area: it.value.dies.get(crew, 0) for area, it in found.items() if it}


class DeploymentPlanner(CrewPlanner):
    task = "place your crew"
    finish = "Deploy"

    def __init__(self, presenter: Presenter, game: RunningGame, forecaster: Forecaster) -> None:
        super().__init__(presenter, game, forecaster)
        # Someone who has just come back has no places yet, though his friends have.
        drafted = self.draft.areas
        if unplaced := [it for it in self.view.crew if self.view.owners[it] in self.seats and it not in drafted]:
            areas = self.areas
            game.set_draft(self._as(self.seats), Deployment(drafted | {crew: areas[crew] for crew in unplaced}))

    @property
    def draft(self) -> Deployment:
        draft = self.game.draft
        assert isinstance(draft, Deployment)
        return draft

    @property
    def areas(self) -> dict[CrewId, AreaId]:
        """The bots' crew are shown where the adviser would put them."""
        whole = advised_for(self.view, self.draft, [crew for crew in self.view.crew if crew not in self.draft.areas])
        assert isinstance(whole, Deployment)
        return whole.areas

    def _placing(self, crew: CrewId, area: AreaId) -> Deployment:
        return Deployment(self.draft.areas | {crew: area})

    def hint(self) -> str:
        if self.picked:
            return f"Click a lit area to start {self.view.name(self.picked[0])} there."
        level = self.view.level
        goal = "" if level.is_scripted else f"{rulebook_of(level).goal(self.view, Side.CREW)} "  # It has its own card.
        danger = "They strike first: a red figure is his chance of being eaten. " * (
            level.position.first is not Side.CREW
        )
        return f"{goal}{danger}Move crew, or deploy."

    def marks(self) -> Marks:
        marks = Marks(tokens_of(self.presenter, self.view, selected=self.selected, areas=self.areas))
        marks.danger = self.shown_danger()
        for crew in self.picked:
            marks.reach = self.view.level.crew[crew].start
            marks.risks = self._risks(crew, {area: self._placing(crew, area) for area in marks.reach})
        return marks

    def preview(self, area: AreaId, pieces: Sequence[Token]) -> Preview | None:
        for crew in self.picked:
            if area in self.view.level.crew[crew].start and not crew_among(pieces):
                return Preview(area, list(danger_lines(self, self._placing(crew, area), {crew: area})))
        return None

    def rows(self) -> list[Row]:
        name, areas = self.view.level.ship.name, self.areas
        for crew in self.picked:
            card = phrases.crew_card(self.presenter, self.view, crew)
            starts = [self._start_row(crew, area) for area in self.view.level.crew[crew].start]
            return [card, *starts, Row("Back to the crew", action=self.deselect)]
        squad = [
            self._with_danger(
                Row(self.view.name(crew), name(areas[crew]), "", ("crew", crew), partial(self.select, [crew])), crew
            )
            for crew in self.squad
        ]
        shortcut = Row(
            "The others are ready too", "Their crew start as shown", "", ("icon", "tick"), self._ready_others
        )
        return squad if self.is_last else [*squad, shortcut]

    def _start_row(self, crew: CrewId, area: AreaId) -> Row:
        (line,) = danger_lines(self, self._placing(crew, area), {crew: area})
        lying = dict.fromkeys(self.view.level.weapons[it.kind].name for it in self.view.floor.get(area, ()))
        return line._replace(
            text=f"Start in {self.view.level.ship.name(area)}",
            detail=", ".join(lying) or "No weapon lies there",
            action=partial(self.place, crew, area),
            chosen=area == self.draft.areas.get(crew),
        )

    def to_advise(self) -> tuple[Decision, Collection[CrewId]]:
        crew = self.picked or self.squad
        return Deployment({one: area for one, area in self.draft.areas.items() if one not in crew}), crew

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
        self.propose(self._placing(crew, area))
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
