"""Sessions on small positions, played by written orders."""

import pytest

from tests.support.scripted import fixed
from userinput.errors import InputError
from znutar.records.orders import Letter
from znutar.records.seats import Seats
from znutar.session import Session
from znutar.session.post import PostedTurn


def table(crew, monsters, *, names=(), seed=0, loaded=(), **more) -> Session:
    """Humans in every seat. The arguments are those of `scripted.fixed`."""
    return Session.new(fixed(crew, monsters, **more), Seats.of(names=names, monsters="human"), seed, loaded)


def posted(session: Session, *texts: str) -> PostedTurn:
    return PostedTurn(session, [Letter.of(text, f"file{number}") for number, text in enumerate(texts, start=1)])


def refusal(session: Session, *texts: str) -> str:
    with pytest.raises(InputError) as refused:
        posted(session, *texts)
    return str(refused.value)
