"""What became of each crew member, and who earned an award."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.decisions import Orders, SelfDestruct
from game.engine import events as e
from game.model.effects import KILL
from game.model.level import Level
from game.pieces import CrewId, Player
from game.view import View
from znutar.storage.contents import HalfTurn
from znutar.text.players import Owned, in_this_half, with_owners
from znutar.text.wording import counted


class Fate(NamedTuple):
    text: str
    alive: bool
    kills: int


class Award(NamedTuple):
    title: str
    players: tuple[Player, ...]
    why: str
    picture: tuple[str, str]


def cause_of_death(level: Level, death: e.CrewDied, happened: Sequence[e.Event]) -> str:
    """Such as "eaten by Adult 3", or nothing if `happened` does not tell."""
    if death.eater:
        return f"eaten by {death.eater.name}"
    blast = _blast(level, death, happened)
    return f"killed by {level.crew[blast.crew].name}'s {level.weapons[blast.weapon].name}" if blast else ""


def _blast(level: Level, death: e.CrewDied, happened: Sequence[e.Event]) -> e.Fired | None:
    fired = (it for it in happened if isinstance(it, e.Fired) and level.weapons[it.weapon].on_crew)
    return None if death.eater else next((it for it in fired if death.area in level.ship.section[it.target]), None)


def _happened(history: Sequence[HalfTurn]) -> list[Owned]:
    return list(with_owners(history[0].position.owners, (event for half in history for event in half.events)))


def fates(view: View, history: Sequence[HalfTurn]) -> dict[CrewId, Fate]:
    """Of everyone who came aboard."""
    happened = _happened(history)
    left_the_ship = [crew for half in history for crew in View.of(half.position, view.level).departed()]
    texts = dict.fromkeys(view.owners, "Went down with the ship")
    texts |= dict.fromkeys(view.crew_to_come(), "Had not yet arrived")
    texts |= dict.fromkeys(left_the_ship, "Left the ship, and never got home")
    for place, (event, turn, _) in enumerate(happened):
        if isinstance(event, e.CrewDied):
            cause = cause_of_death(view.level, event, in_this_half(happened, place)) or "died"
            texts[event.crew] = f"Turn {turn}: {cause} in {view.level.ship.name(event.area)}"
    texts |= dict.fromkeys(view.crew, "Survived") | dict.fromkeys(view.departed(), "Got away from the ship")
    kills, dead = Counter(crew for kill in view.kills for crew in kill.by), view.dead()
    return {crew: Fate(text, crew not in dead, kills[crew]) for crew, text in texts.items()}


def awards(view: View, history: Sequence[HalfTurn]) -> list[Award]:
    """Only those that somebody earned."""
    happened = _happened(history)
    return [
        *_blew_up(view, history),
        *_most_kills(view),
        *_discoveries(view, happened),
        *_friendly_fire(view, happened),
        *_no_losses(view),
    ]


def _leaders(counts: Counter[Player]) -> tuple[tuple[Player, ...], int]:
    most = max(counts.values(), default=0)
    return tuple(sorted(player for player in counts if counts[player] == most)), most


def _blew_up(view: View, history: Sequence[HalfTurn]) -> Iterator[Award]:
    """It goes by the orders, since a rule module may put a countdown between them and the bang."""
    for half in () if view.crew else history:
        orders = (it for decision in half.decisions if isinstance(decision, Orders) for it in decision.orders.items())
        if crew := next((crew for crew, order in orders if isinstance(order.action, SelfDestruct)), None):
            why = f"{view.name(crew)} set off the self-destruct in turn {half.turn}"
            yield Award("Blew up the ship", (half.position.owners[crew],), why, ("icon", "warning"))
            return


def _most_kills(view: View) -> Iterator[Award]:
    players, most = _leaders(Counter(player for kill in view.kills for player in set(kill.by.values())))
    if players and view.players > 1:
        yield Award("Most kills", players, f"A hand in {counted(most, 'kill')}", ("icon", "skull"))


def _discoveries(view: View, happened: Sequence[Owned]) -> Iterator[Award]:
    """A weapon is discovered by whoever used it last before its effect showed."""
    users: dict[str, tuple[CrewId, Player]] = {}
    found: list[tuple[e.Revealed, CrewId, Player]] = []
    for event, _, owners in happened:
        if isinstance(event, e.Fired | e.Activated):
            users[event.weapon] = event.crew, owners[event.crew]
        elif isinstance(event, e.Revealed) and event.weapon in users:
            found.append((event, *users[event.weapon]))
    good = sorted(found, key=lambda it: (it[0].effect.kind is not KILL, -it[0].effect.dice))
    for title, finds in (
        ("Best discovery", [it for it in good if it[0].effect.helpful]),
        ("Worst discovery", [it for it in found if it[0].effect.harmful]),
    ):
        for event, crew, player in finds[:1]:
            why = f"{view.name(crew)} tried the {view.level.weapons[event.weapon].name}: {event.effect.meaning}"
            yield Award(title, (player,), why, ("weapon", event.weapon))


def _friendly_fire(view: View, happened: Sequence[Owned]) -> Iterator[Award]:
    players, most = _leaders(
        Counter(
            owners[blast.crew]
            for place, (event, _, owners) in enumerate(happened)
            if isinstance(event, e.CrewDied) and (blast := _blast(view.level, event, in_this_half(happened, place)))
        )
    )
    if players:
        yield Award("With friends like these", players, f"Friendly fire killed {most} of the crew", ("icon", "target"))


def _no_losses(view: View) -> Iterator[Award]:
    bereaved = {view.owners[crew] for crew in view.dead()}
    if bereaved and (spared := sorted(set(view.owners.values()) - bereaved)):
        yield Award("Nobody left behind", tuple(spared), "Lost none of the crew", ("icon", "heart"))
