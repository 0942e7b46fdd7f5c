"""The players in words: what stands for each on a token, and whose deed each event was."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from game.engine import events as e
from game.pieces import CrewId, Player
from game.rules import ending
from game.view import Kill, View
from userinput.letters import as_seen, is_invisible
from znutar.text.wording import points


class Score(NamedTuple):
    for_survivors: Fraction = Fraction()
    for_kills: Fraction = Fraction()


class Owned(NamedTuple):
    """An event, with its turn and with who owned whom just then."""

    event: e.Event
    turn: int
    owners: Mapping[CrewId, Player]


def initials(names: Sequence[str]) -> list[str]:
    """A letter or two for each, and no two alike. A name that ends in a number, as Player 3 does, goes by that."""
    options = [list(_abbreviations(name)) for name in names]
    firsts, chosen = [as_seen(its[0]) for its in options], list[str]()
    for player, its in enumerate(options, start=1):
        shared = firsts.count(as_seen(its[0])) > 1
        spare = map(str, [player, *range(1, len(names) + 1)])
        taken = [as_seen(it) for it in chosen]
        chosen.append(next(it for it in (*its[shared:], its[0], *spare) if as_seen(it) not in taken))
    return chosen


def _abbreviations(name: str) -> Iterator[str]:
    words = [letters for word in unicodedata.normalize("NFC", name).split() if (letters := _visible(word))] or ["?"]
    if words[-1].isdecimal() and len(words[-1]) <= 2:
        yield words[-1]
    yield (first := words[0][0].upper())
    yield from (first + word[0].upper() for word in words[1:])
    yield from (first + letter.upper() for letter in words[0][1:])


def _visible(word: str) -> str:
    return "".join(filter(str.isalnum, word)) or "".join(letter for letter in word if not is_invisible(letter))


def score_parts(view: View) -> dict[Player, Score]:
    total, unearned = ending.scores(view), ending.scores(replace(view, kills=()))
    return {player: Score(unearned[player], total[player] - unearned[player]) for player in total}


def credit(view: View, kills: Iterable[Kill]) -> dict[Player, Fraction]:
    """The points that `kills` bring, to those who get any."""
    parts = score_parts(replace(view, kills=tuple(kills)))
    return {player: score.for_kills for player, score in parts.items() if score.for_kills}


def credit_line(earned: Mapping[Player, Fraction], names: Sequence[str]) -> str:
    return ", ".join(f"{names[player - 1]} +{points(gain)}" for player, gain in earned.items())


def kill_of(view: View, death: e.MonsterDied, owners: Mapping[CrewId, Player]) -> Kill:
    return Kill(view.level.stages[death.monster.stage].con, {crew: owners[crew] for crew in death.by})


def with_owners(dealt: Mapping[CrewId, Player], happened: Iterable[e.Event]) -> Iterator[Owned]:
    """`happened` runs from the start of the game, when the crew were `dealt`."""
    turn, owners = 0, dealt
    for event in happened:
        if isinstance(event, e.HalfBegan):
            turn = event.turn
        yield Owned(event, turn, owners)
        if isinstance(event, e.HandedOver):
            owners = {**owners, event.crew: event.player}


def in_this_half(happened: Sequence[Owned], place: int) -> list[e.Event]:
    """The events of its half-turn that led up to the one at `place`."""
    start = next((at for at in range(place, 0, -1) if isinstance(happened[at].event, e.HalfBegan)), 0)
    return [it.event for it in happened[start:place]]
