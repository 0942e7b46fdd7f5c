"""What hangs on a question in mid-fight, as a rule module words it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from game.engine.events import Event
from game.forecast.answers import Aftermath
from game.model.words import percent
from game.pieces import CrewId, Number
from game.view import View

E = TypeVar("E", bound=Event)


class Stake(NamedTuple):
    """One thing that may come of an answer."""

    happens: Callable[[Aftermath], bool]
    words: str
    """They follow its chance, as in "to hit"."""
    never: str = ""
    """What to say if it cannot happen."""


class Stakes(NamedTuple):
    outcomes: Sequence[Stake]
    risks: Sequence[Stake]
    """Lesser things, which are told beside the price."""
    prices: Mapping[str, str]
    """What is certain, for each choice."""


def told(stakes: Sequence[Stake], chances: Sequence[float]) -> list[str]:
    said = (f"{percent(chance)} {it.words}" if chance else it.never for it, chance in zip(stakes, chances, strict=True))
    return list(filter(None, said))


def events_of(end: Aftermath, kind: type[E], crew: CrewId) -> list[E]:
    return [event for event in end.events if isinstance(event, kind) and getattr(event, "crew", None) == crew]


def attack_stakes(view: View, monsters: Sequence[Number]) -> tuple[list[Stake], list[Stake]]:
    """The outcomes and the risks of an attack on them. The mates' attacks count too."""

    def befalls(fate: str) -> Callable[[Aftermath], bool]:
        return lambda end: any(piece in monsters and its == fate for piece, its in end.fates)

    if not monsters:
        return [], []
    name = "a monster" if monsters[1:] else view.monsters[monsters[0]].name
    kill = Stake(befalls("kill"), f"that {name} dies", "no monster dies" if monsters[1:] else f"{name} lives")
    stun = Stake(befalls("stun"), f"that {'one' if monsters[1:] else 'it'} is stunned")
    return [kill, stun], [Stake(befalls("backfire"), "of a backfire")]


def death_stake(crew: CrewId) -> Stake:
    return Stake(lambda end: crew not in end.view.crew, "that he dies")
