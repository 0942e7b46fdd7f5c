"""Sessions on small positions, played by written orders."""

import pytest

from tests.support.scripted import fixed
from userinput.errors import InputError
from znutar.mail.letter import Letter
from znutar.mail.posted_turn import PostedTurn
from znutar.modules import presenter_of, vocabulary_of
from znutar.session import Session
from znutar.storage.seats import Seats


def table(crew, monsters, *, names=(), seed=0, loaded=(), **more) -> Session:
    """Humans in every seat. The arguments are those of `scripted.fixed`."""
    return Session.new(fixed(crew, monsters, **more), Seats.of(names=names, monsters="human"), seed, loaded)


def submit(session: Session, decision) -> list:
    """Play a decision for the whole table. Returns its events."""
    session.submit(sender := session.everyone(), decision)
    return session.events_since(sender.revision)


def posted(session: Session, *texts: str) -> PostedTurn:
    return PostedTurn(
        presenter_of(session.view.level),
        vocabulary_of(session.view.level),
        session,
        [Letter.of(text, f"file{number}") for number, text in enumerate(texts, start=1)],
    )


def refusal(session: Session, *texts: str) -> str:
    with pytest.raises(InputError) as refused:
        posted(session, *texts)
    return str(refused.value)
