"""A side's turn, played from written orders."""

from collections.abc import Sequence

from game import machine
from game.decisions import Answer, Attacks, Concede, Decision, Deployment, Growth, Moves, Orders, Outbreak, Stand
from game.drafts import in_epilogue
from game.engine.events import Event
from game.engine.working_state import WorkingState
from game.forecast.cautions import cautions
from game.forecast.odds import PlanOdds
from game.pieces import Player, Side, Stage
from game.rules import monster_attacks
from game.rules.growth import growth_options
from game.rules.rulebook import rulebook_of
from userinput.errors import InputError
from znutar.mail.briefing import Briefing
from znutar.mail.corrections import correct
from znutar.mail.crew_orders import read_answer, read_crew
from znutar.mail.forecast import Forecast
from znutar.mail.gm_orders import GmTurn, read_gm_turn, read_outbreak
from znutar.mail.letter import Letter, Line
from znutar.mail.reading import Reading
from znutar.mail.requests import read_requests
from znutar.mail.verbs import Vocabulary
from znutar.session.halves import in_mid_fight
from znutar.session.loop import Session
from znutar.session.odds import SharedDraft, assumption, plan_danger, plan_odds
from znutar.session.rights import by_crew
from znutar.text.presenter import Presenter


class PostedTurn:
    """Reading the letters rolls nothing and changes nothing. A faulty line raises `InputError`."""

    def __init__(
        self, presenter: Presenter, vocabulary: Vocabulary, session: Session, letters: Sequence[Letter]
    ) -> None:
        self._session, self._sender = session, session.everyone()
        self.heard_from: set[Player] = set()
        self._gm = GmTurn()
        self._standing: list[Stand] = []
        view, seats, waiting = session.view, session.seats, session.waiting
        if waiting is None:
            raise InputError("the game is over, so it takes no more orders")
        self.side = waiting.side
        self.draft = session.draft
        ours = Briefing(presenter, vocabulary, session).every_wording
        self.reading = reading = Reading(presenter, vocabulary, letters, view, seats, self.side, ours)
        self._marks = self._fresh_marks()
        correct(reading)
        self._requests = read_requests(reading, self.side)
        self._goals = session.planning.goals
        if isinstance(self.draft, Answer) and in_epilogue(view):
            self.draft, self.heard_from = read_answer(reading, self.draft)
        elif isinstance(self.draft, Answer):
            if reading.statements or reading.faults or any(sent.requests for sent in reading.sent):
                raise InputError("the game stopped at a question in mid-fight: play an empty orders file to go on")
        elif isinstance(self.draft, Outbreak):
            self.draft = read_outbreak(reading, self.draft)
        elif waiting.side is Side.CREW:
            self.draft, self.heard_from, self._standing, self._goals = read_crew(reading, self.draft, self._goals)
        else:
            self._gm = read_gm_turn(reading, self._growths())
        self.heard_from |= self._requests.heard_from

    def _fresh_marks(self) -> list[str]:
        """The marks of the files that can be played only once. One that has been played already is refused."""
        played, topics = self._session.letters_played(), rulebook_of(self._session.view.level).topics
        # A standing answer holds until it is changed, so a file with nothing else passes the turn as an empty one does.
        once = [
            sent.letter
            for sent in self.reading.sent
            if sent.is_dated or sent.requests or any("".join(said.subject) not in topics for said in sent.statements)
        ]
        self.reading.faults += [
            (
                Line(letter.source, 0, ""),
                f"this file was played in turn {played[letter.mark]}, and has not changed since; "
                "to give the same orders again, save it again",
            )
            for letter in once
            if letter.mark in played
        ]
        return [letter.mark for letter in once if letter.mark]

    def _growths(self) -> list[Stage]:
        """The levels that may grow, with the likeliest choice first."""
        if not isinstance(self.draft, Growth):
            return []
        advised = self._session.advice(self.draft).run()
        assert isinstance(advised, Growth)
        return list(dict.fromkeys(filter(None, [advised.stage, *growth_options(self._session.view)])))

    def owing(self) -> list[Player]:
        """The human players with crew to order, from whom there is neither a file nor a drafted order."""
        session = self._session
        # A standing walk goes on by itself, so it is no sign of its player.
        ordered = by_crew(self.draft).keys() - self._goals.keys()
        drafted = {session.view.owners[crew] for crew in ordered}
        return sorted(set(session.deciding_people()) - self.heard_from - drafted - set(session.planning.ready))

    def absent(self) -> list[str]:
        """The names of those who are owing, the GM included."""
        seats = self._session.seats
        if self.side is Side.MONSTERS:
            return [seats.monsters.name] if seats.monsters.is_human and not self.reading.sent else []
        return [seats.player(player).name for player in self.owing()]

    def conceding(self) -> list[str]:
        """The names of those who offer to concede, if the game is to go on."""
        offers = () if self._requests.ends_the_game else sorted(self._requests.conceding)
        return [self._session.seats.player(player).name for player in offers]

    def passed_over(self) -> list[str]:
        """What will not be played: lines of the letters, and drafted orders that the letters have made illegal."""
        view, lapsed = self._session.view, by_crew(self._session.draft).keys() - by_crew(self.draft).keys()
        drafted = [f"{view.name(crew)}'s drafted order is dropped: it relied on another" for crew in sorted(lapsed)]
        return [*self.reading.passed_over(), *drafted]

    def forecast(self) -> Forecast:
        """Of the crew's orders or deployment, under the letters' standing answers."""
        if not isinstance(self.draft, Orders | Deployment):
            return Forecast(PlanOdds({}, {}), None, "", [])
        view = WorkingState.without_secrets(self._session.view)
        for stand in self._standing:
            machine.play(view, stand)
        danger = plan_danger(view, SharedDraft.of(self._session, self.draft))
        if isinstance(self.draft, Deployment):
            return Forecast(PlanOdds({}, {}), danger, assumption(view), [])
        odds = plan_odds(view, self.draft)
        return Forecast(odds, danger, assumption(view), [caution.text for caution in cautions(view, self.draft, odds)])

    def play(self, stand_in: str | None = None) -> list[Event]:
        """Play the turn, and run on to a person's next one. The bot `stand_in` plays for those who are owing."""
        session, turn = self._session, self._session.view.turn
        session.check_current(self._sender)
        if stand_in:
            session.trusted.add(stand_in)
        absent = [crew for player in self.owing() for crew in session.view.crew_of(player)]
        goals_before = session.planning.goals
        for aside in (*self._standing, *self._requests.gifts):
            _submit(session, aside)
        if self._requests.ends_the_game:
            _submit(session, Concede(self.side))
        elif isinstance(self.draft, Deployment | Orders):
            draft: Decision = self.draft
            session.set_draft(session.everyone(), draft, self._goals)
            if stand_in and absent:
                draft = session.advice(draft, absent, stand_in).run()
            _submit(session, session.bots_part(draft).run())
        elif isinstance(self.draft, Answer) and self.draft.choice:
            _submit(session, self.draft)
        elif isinstance(self.draft, Answer) and stand_in:
            _submit(session, session.advice(self.draft, who=stand_in).run())
        elif isinstance(self.draft, Outbreak | Answer):
            _submit(session, session.advice(self.draft).run())
        else:
            while (waiting := session.waiting) and session.view.turn == turn:
                if waiting.side is Side.CREW and not in_mid_fight(session.view):
                    break
                _submit(session, self._gm_decision(session.draft))
        run_on(session)
        session.note_letters(self._marks, goals_before)
        return session.events_since(self._sender.revision)

    def _gm_decision(self, drafted: Decision) -> Decision:
        session, written = self._session, self._gm
        if isinstance(drafted, Growth):
            return Growth(written.stage)
        if isinstance(drafted, Moves):
            return session.advice(Moves(drafted.areas | written.moves(session.view).areas)).run()
        if not isinstance(drafted, Attacks):
            return session.advice(drafted).run()
        attacks = written.attacks(session.view)
        eaters = {crew: number for crew, number in drafted.eaters.items() if number not in attacks.victims}
        advised = session.advice(Attacks(drafted.victims | attacks.victims, eaters | attacks.eaters)).run()
        assert isinstance(advised, Attacks)
        packs = monster_attacks.packs(session.view, advised)
        victims = {monster.number: crew for crew, pack in packs.items() for monster in pack}
        return written.with_eaters(Attacks(victims, advised.eaters))


def _submit(session: Session, decision: Decision) -> None:
    """Each line has been checked against its own letter's sender, and the GM plays them all together."""
    session.submit(session.everyone(), decision)


def run_on(session: Session) -> None:
    """Play to a person's next turn. A letter cannot answer in mid-fight, so the adviser does."""
    session.advance()
    while in_mid_fight(session.view):
        _submit(session, session.advice(Answer()).run())
        session.advance()
