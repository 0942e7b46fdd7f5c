"""The odds of a draft, found by playing it with the rules' own code: every way if there are few, or by sampling."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from game import machine
from game.chance import Dice, Stream, chance_to_reach
from game.decisions import STAND_STILL, Answer, Attacks, Orders
from game.engine import events
from game.engine.working_state import WorkingState
from game.pieces import STAGES, CrewId, Number
from game.rules.monster_attacks import packs
from game.rules.orders import stands_in
from game.rules.strikes import crew_caught, monster_hits, strikes
from game.view import View

T = TypeVar("T")
Answerer: TypeAlias = Callable[[View], Answer]
"""Decides a question in mid-fight for which there is no standing answer."""
_Outcome: TypeAlias = tuple[CrewId | Number, str]

TOLERANCE = 0.02
"""Sampling goes on until every figure is within this, by three standard errors."""
_MOST_WAYS = 2000
_BATCH = 250


class TooManyWaysError(Exception):
    pass


class _ScriptedDice(Dice):
    """Each draw is a fork. It takes the forks in `path`, and then the first of each new one."""

    def __init__(self, path: list[int], most: int) -> None:
        super().__init__(Stream(0))
        self.path, self.widths, self.chance, self._room = path, list[int](), 1.0, most

    def _fork(self, width: int) -> int:
        self._room //= width
        if not self._room:
            raise TooManyWaysError
        self.widths.append(width)
        self.path += [0] * (len(self.widths) - len(self.path))
        return self.path[len(self.widths) - 1]

    def below(self, bound: int) -> int:
        self.chance /= bound
        return self._fork(bound)

    def roll(self, dice: int) -> tuple[int, ...]:
        return tuple(self.die() for _ in range(dice))

    def roll_for(self, dice: int, need: int) -> tuple[int, ...]:
        odds = chance_to_reach(dice, need)
        succeeds = bool(self._fork(2) if 0 < odds < 1 else odds)
        self.chance *= odds if succeeds else 1 - odds
        return (6 if succeeds else 1,) * dice

    def pick(self, choices: Sequence[T]) -> T:
        kinds = list(Counter(choices).items())
        choice, count = kinds[self._fork(len(kinds))]
        self.chance *= count / len(choices)
        return choice


def every_way(play: Callable[[Dice], T], most: int) -> Iterator[tuple[T, float]]:
    """What `play` returns for each way that the dice can fall, with its chance. There may be `most` ways."""
    path: list[int] = []
    while True:
        dice = _ScriptedDice(path, most)
        yield play(dice), dice.chance
        while path and path[-1] + 1 == dice.widths[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1


class PieceOdds(NamedTuple):
    kill: float = 0.0
    stun: float = 0.0
    backfire: float = 0.0
    """That a monster bursts, lays an Egg, or ends up bigger than it was."""


class PlanOdds(NamedTuple):
    """A piece that is left out is in no danger. Under the crew's orders, `crew` is their own fuel and gas."""

    monsters: dict[Number, PieceOdds]
    crew: dict[CrewId, PieceOdds]


def odds(view: View, draft: Orders | Attacks, answer: Answerer, tolerance: float = TOLERANCE) -> PlanOdds:
    """The same draft always gives the same figures. A large one takes seconds."""
    found: dict[CrewId | Number, PieceOdds]
    if isinstance(draft, Orders):
        found = {hit.monster: PieceOdds() for hit in monster_hits(view, strikes(view, draft.orders))}
    else:
        found = {victim: PieceOdds() for victim in packs(view, draft)}
    exposed = exposed_crew(view, draft) if isinstance(draft, Orders) else []

    def play(dice: Dice) -> list[_Outcome]:
        return list(_outcomes(view, fought_out(view, draft, answer, dice), exposed))

    try:
        chances: dict[_Outcome, float] = defaultdict(float)
        for outcomes, chance in every_way(play, _MOST_WAYS):
            for outcome in outcomes:
                chances[outcome] += chance
    except TooManyWaysError:
        chances = sampled(play, tolerance)
    for (piece, fate), chance in chances.items():
        found[piece] = found.get(piece, PieceOdds())._replace(**{fate: round(chance, 12)})
    return PlanOdds(
        {number: found[number] for number in view.monsters if number in found},
        {crew: found[crew] for crew in view.crew if crew in found},
    )


def sampled(play: Callable[[Dice], list[_Outcome]], tolerance: float) -> dict[_Outcome, float]:
    """How often `play` gives each outcome, on dice that are the same every time."""
    counts, played = Counter[_Outcome](), 0
    batch = min(_BATCH, round(5 / tolerance))
    while True:
        for _ in range(batch):
            counts.update(play(Dice.seeded("odds", played := played + 1)))
        # Two made-up games each way keep an outcome that has not been seen yet from looking impossible.
        rates = [(count + 2) / (played + 4) for count in (0, *counts.values())]
        if 9 * max(rate * (1 - rate) for rate in rates) <= played * tolerance * tolerance:
            return {outcome: count / played for outcome, count in counts.items()}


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


def _outcomes(before: View, game: WorkingState, exposed: list[CrewId]) -> Iterator[_Outcome]:
    killed = {event.monster.number for event in game.events if isinstance(event, events.MonsterDied)}
    laid = {event.monster.number for event in game.events if isinstance(event, events.Laid)}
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
