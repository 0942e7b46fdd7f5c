"""The odds of a draft, found by playing it with the rules' own code: every way if there are few, or by sampling."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from math import fsum
from typing import NamedTuple, TypeAlias, TypeVar

from game import machine
from game.chance import Dice
from game.decisions import STAND_STILL, Answer, Attacks, Orders
from game.engine import events
from game.engine.working_state import WorkingState
from game.forecast.every_roll import TooManyWaysError, every_way
from game.forecast.sampling import sampled
from game.pieces import STAGES, CrewId, Number
from game.rules.monster_attacks import packs
from game.rules.orders import stands_in
from game.rules.strikes import crew_caught, monster_hits, strikes
from game.view import View

T = TypeVar("T", bound=Hashable)
Answerer: TypeAlias = Callable[[View], Answer]
"""Decides a question in mid-fight for which there is no standing answer."""
_Outcome: TypeAlias = tuple[CrewId | Number, str | int]
"""A piece, and a field of `PieceOdds` or else the number of Fragments that it bursts into."""

TOLERANCE = 0.02
"""Sampling goes on until every figure is within this, by three standard errors."""
_MOST_WAYS = 2000


class PieceOdds(NamedTuple):
    kill: float = 0.0
    stun: float = 0.0
    backfire: float = 0.0
    """That a monster bursts, lays an Egg, or ends up bigger than it was."""


class Bursting(NamedTuple):
    chance: float = 0.0
    mean_fragments: float = 0.0
    """Over all games, those in which it does not burst included."""


class PlanOdds(NamedTuple):
    """A piece that is left out is in no danger. Under the crew's orders, `crew` is their own fuel and gas."""

    monsters: dict[Number, PieceOdds]
    crew: dict[CrewId, PieceOdds]
    bursts: dict[Number, Bursting] = {}

    def fragments(self, monsters: Iterable[Number]) -> int:
        """About how many Fragments these make between them, if they burst. One chit bursts all that it hits."""
        found = [self.bursts[number] for number in monsters if number in self.bursts]
        return round(fsum(it.mean_fragments for it in found) / max(it.chance for it in found)) if found else 0


def odds(view: View, draft: Orders | Attacks, answer: Answerer, tolerance: float = TOLERANCE) -> PlanOdds:
    """The same draft always gives the same figures. A large one takes seconds."""
    found: dict[CrewId | Number, PieceOdds]
    if isinstance(draft, Orders):
        found = {hit.monster: PieceOdds() for hit in monster_hits(view, strikes(view, draft.orders))}
    else:
        found = {victim: PieceOdds() for victim in packs(view, draft)}
    exposed = exposed_crew(view, draft) if isinstance(draft, Orders) else []

    def play(dice: Dice) -> list[_Outcome]:
        return list(fates(view, fought_out(view, draft, answer, dice), exposed))

    bursts: dict[CrewId | Number, Bursting] = defaultdict(Bursting)
    for (piece, fate), chance in chances_of(play, tolerance).items():
        if isinstance(fate, int):
            bursts[piece] = Bursting(bursts[piece].chance + chance, bursts[piece].mean_fragments + fate * chance)
        else:
            found[piece] = found.get(piece, PieceOdds())._replace(**{fate: round(chance, 12)})
    return PlanOdds(
        {number: found[number] for number in view.monsters if number in found},
        {crew: found[crew] for crew in view.crew if crew in found},
        {number: bursts[number] for number in view.monsters if number in bursts},
    )


def chances_of(play: Callable[[Dice], Iterable[T]], tolerance: float) -> dict[T, float]:
    """Of each outcome that `play` gives: exact if the dice can fall in few ways, and else sampled."""
    try:
        chances: dict[T, float] = defaultdict(float)
        for outcomes, chance in every_way(play, _MOST_WAYS):
            for outcome in outcomes:
                chances[outcome] += chance
    except TooManyWaysError:
        return sampled(play, tolerance)
    return chances


def fought_out(view: View, draft: Orders | Attacks, answer: Answerer, dice: Dice) -> WorkingState:
    """One way that the draft may go, as far as the end of its blows."""
    game = machine.suppose(view, dice)
    play = partial(machine.play, game, only_the_blows=True)
    play(draft)
    while game.question:
        play(answer(game))
    return game


def exposed_crew(view: View, draft: Orders) -> list[CrewId]:
    """Those whom the draft's own fuel or gas could reach, where it is aimed or where it is thrown from."""
    areas = {crew: stands_in(view, crew, draft.orders.get(crew, STAND_STILL)) for crew in view.crew}
    landings = (it for strike in strikes(view, draft.orders) for it in (strike, strike._replace(target=strike.area)))
    return list(dict.fromkeys(crew for strike in landings for crew in crew_caught(view, strike, areas)))


def fates(before: View, game: WorkingState, exposed: Iterable[CrewId] = ()) -> Iterator[_Outcome]:
    killed = {event.monster.number for event in game.events if isinstance(event, events.MonsterDied)}
    laid = {event.monster.number for event in game.events if isinstance(event, events.Laid)}
    yield from ((it.monster.number, len(it.fragments)) for it in game.events if isinstance(it, events.Burst))
    for number, was in before.monsters.items():
        now = game.monsters.get(number)
        if number in killed:
            yield number, "kill"
        elif now is None or number in laid or (now is not was and STAGES.index(now.stage) > STAGES.index(was.stage)):
            yield number, "backfire"
        if now and now.stun > was.stun:
            yield number, "stun"
    yield from ((crew, "kill") for crew in before.crew if crew not in game.crew)
    yield from (
        (crew, "stun") for crew in exposed if crew in game.crew and game.crew[crew].stun > before.crew[crew].stun
    )
