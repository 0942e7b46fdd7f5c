"""How one game went: when it was decided, how the lead moved, and what the weapons did."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

from msgspec import Struct

from ai import value
from game import drafts
from game.decisions import Growth
from game.engine import events
from game.model.endings import Result
from game.pieces import AreaId, CrewId, Side, Stage, WeaponId
from game.view import View

DECIDED = 0.9
"""A game is decided once its winner's chance stays at least this high."""
CLEAR_LEAD = 0.1
"""A side leads once its chance is this far above the other's, so that a level game's wavering is no change of lead."""
LONG_ODDS = 0.25
"""A win from a chance this low is a comeback."""
CURVE_TURNS = 20
HANDS = ""
"""Stands for bare hands among the weapons, none of which has an empty id."""


class Story(Struct, frozen=True):
    """A game that nobody won has no `decided_turn`."""

    decided_turn: int | None
    lead_changes: int | None
    """None, like `decided_turn`, if the game's chances were not judged."""
    comeback: bool
    curve: tuple[int, ...]
    """The crew's chance in percent, from the end of the set-up to the end of each of the first turns."""
    early_deaths: int
    """Of crew, before their first orders."""
    uses: dict[WeaponId, int]
    kills: dict[WeaponId, dict[Stage, int]]
    """A monster that several weapons killed together counts for each."""


def turn_ends(views: Iterable[View]) -> dict[int, value.Chances]:
    """The chances at the end of each turn, the set-up being turn 0. There alone, each is a single look-up."""
    found = {}
    for view in views:
        if view.ending:
            found[view.turn] = value.chances(view)
        elif (waiting := drafts.waiting(view)) and waiting.kind is Growth:
            found[view.turn - 1] = value.chances(view)
    return found


def story_of(chances: dict[int, value.Chances], happened: Sequence[events.Event], result: Result) -> Story:
    """`chances` are by turn, and the last is the result itself."""
    leaders = [it.crew > it.monsters for it in chances.values() if abs(it.crew - it.monsters) >= CLEAR_LEAD]
    won = result in (Result.CREW, Result.MONSTERS)
    winners = {turn: it.crew if result is Result.CREW else it.monsters for turn, it in chances.items() if won}
    unordered = takewhile(lambda event: event != events.HalfBegan(1, Side.CREW), happened)
    uses, kills = _weapons(happened)
    return Story(
        decided_turn=min(takewhile(lambda turn: winners[turn] >= DECIDED, reversed(winners)), default=None),
        lead_changes=sum(before != after for before, after in pairwise(leaders)) if chances else None,
        comeback=any(chance <= LONG_ODDS for chance in winners.values()),
        curve=tuple(round(100 * it.crew) for turn, it in chances.items() if turn <= CURVE_TURNS) * (0 in chances),
        early_deaths=sum(isinstance(event, events.CrewDied) for event in unordered),
        uses=uses,
        kills=kills,
    )


def _weapons(happened: Sequence[events.Event]) -> tuple[dict[WeaponId, int], dict[WeaponId, dict[Stage, int]]]:
    uses: Counter[WeaponId] = Counter()
    kills: dict[WeaponId, Counter[Stage]] = defaultdict(Counter)
    wielded: dict[CrewId, WeaponId] = {}
    fences: dict[AreaId, WeaponId] = {}
    for event in happened:
        match event:
            case events.HalfBegan():
                wielded, fences = {}, {}
            case events.Fired() | events.Punched():
                wielded[event.crew] = event.weapon if isinstance(event, events.Fired) else HANDS
                uses[wielded[event.crew]] += 1
            case events.FenceStruck():
                fences[event.area] = event.weapon
                uses[event.weapon] += 1
            case events.MonsterDied():
                killers = [wielded[crew] for crew in event.by if crew in wielded]
                # A fence's kill goes to whoever switched it on, or to nobody.
                if event.monster.area in fences and len(killers) < max(len(event.by), 1):
                    killers.append(fences[event.monster.area])
                for kind in dict.fromkeys(killers):
                    kills[kind][event.monster.stage] += 1
    return dict(uses), {kind: dict(stages) for kind, stages in kills.items()}
