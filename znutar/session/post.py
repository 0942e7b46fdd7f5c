"""A side's turn, played from written orders."""

from collections.abc import Sequence

from game.cautions import cautions
from game.decisions import Answer, Attacks, Decision, Deployment, Growth, Moves, Orders, Outbreak, Stand
from game.drafts import in_epilogue
from game.events import Event
from game.pieces import Player, Side, Stage
from game.rules import maul
from game.rules.growth import growth_options
from game.view import View
from levels import InputError
from znutar.records.orders import GmTurn, Letter, Reading, read_answer, read_crew, read_gm_turn, read_outbreak
from znutar.session.bots import by_crew
from znutar.session.loop import Session


class PostedTurn:
    """Reading the letters rolls nothing and changes nothing. A faulty line raises `InputError`."""

    def __init__(self, session: Session, letters: Sequence[Letter]) -> None:
        self._session = session
        self.reading = Reading(letters)
        self.heard_from: set[Player] = set()
        self._gm = GmTurn()
        self._standing: list[Stand] = []
        view, seats, waiting = session.view, session.seats, session.waiting
        if waiting is None:
            raise InputError("the game is over, so it takes no more orders")
        self.side = waiting.side
        self.draft = session.draft
        if isinstance(self.draft, Answer) and in_epilogue(view):
            self.draft, self.heard_from = read_answer(self.reading, view, seats, self.draft)
        elif isinstance(self.draft, Answer):
            if any(letter.lines for letter in letters):
                raise InputError("the game stopped at a question in mid-fight: play an empty orders file to go on")
        elif isinstance(self.draft, Outbreak):
            self.draft = read_outbreak(self.reading, view, seats, self.draft)
        elif waiting.side is Side.CREW:
            self.draft, self.heard_from, self._standing = read_crew(self.reading, view, seats, self.draft)
        else:
            self._gm = read_gm_turn(self.reading, view, seats, self._growths())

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
        drafted = {session.view.owners[crew] for crew in by_crew(self.draft)}
        wanted = {session.view.owners[crew] for crew in session.deciding_crew() if session.seat_of(crew).is_human}
        return sorted(wanted - self.heard_from - drafted - set(session.planning.ready))

    def cautions(self) -> list[str]:
        view = self._session.view
        return [caution.text for caution in cautions(view, self.draft)] if isinstance(self.draft, Orders) else []

    def play(self, stand_in: str | None = None) -> list[Event]:
        """Play the turn, and run on to a person's next one. The bot `stand_in` plays for those who are owing."""
        session, turn = self._session, self._session.view.turn
        if stand_in:
            session.trusted.add(stand_in)
        if isinstance(self.draft, Deployment | Orders):
            for stand in self._standing:
                session.commit(stand)
            draft: Decision = self.draft
            if stand_in and (absent := [crew for player in self.owing() for crew in session.view.crew_of(player)]):
                draft = session.advice(draft, absent, stand_in).run()
            events = session.commit(session.bots_part(draft).run())
        elif isinstance(self.draft, Answer) and self.draft.choice:
            events = session.commit(self.draft)
        elif isinstance(self.draft, Answer) and stand_in:
            events = session.commit(session.advice(self.draft, who=stand_in).run())
        elif isinstance(self.draft, Outbreak | Answer):
            events = session.commit(session.advice(self.draft).run())
        else:
            events = []
            while (waiting := session.waiting) and session.view.turn == turn:
                if waiting.side is Side.CREW and not _in_mid_fight(session.view):
                    break
                events += session.commit(self._gm_decision(session.draft))
        return events + run_on(session)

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
        packs = maul.packs(session.view, advised)
        victims = {monster.number: crew for crew, pack in packs.items() for monster in pack}
        return written.with_eaters(Attacks(victims, advised.eaters))


def _in_mid_fight(view: View) -> bool:
    return view.question is not None and not in_epilogue(view)


def run_on(session: Session) -> list[Event]:
    """Play to a person's next turn. A letter cannot answer in mid-fight, so the adviser does."""
    events = session.advance()
    while _in_mid_fight(session.view):
        events += session.commit(session.advice(Answer()).run()) + session.advance()
    return events
