"""The field: ways in which people play, for the bots to be tuned against and measured by."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ai import crew as crew_bot
from ai import gm as gm_bot
from ai.baselines import RandomCrew, RandomGM
from ai.bot import Bot
from ai.crew import HeuristicCrew
from ai.gm import HeuristicGM
from game.chance import Dice
from game.decisions import Decision, Deployment, Outbreak
from game.pieces import AreaId, CrewId, Side
from game.view import View

_Merit: TypeAlias = Callable[[View, AreaId], float]


@dataclass(frozen=True)
class OwnSetUp:
    """One bot deploys or places the outbreak, and another plays the game."""

    sets_up: Bot
    plays: Bot

    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        bot = self.sets_up if isinstance(draft, Deployment | Outbreak) else self.plays
        return bot.complete(view, draft, crew, dice)


@dataclass(frozen=True)
class _Deployer:
    """Everyone starts in his area of most merit. A tie falls at random."""

    merit: _Merit

    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        assert isinstance(draft, Deployment)
        starts = {who: dice.shuffled(view.level.crew[who].start) for who in crew}
        merits = {area: self.merit(view, area) for area in view.level.ship.in_order(set().union(*starts.values()))}
        return Deployment({who: max(areas, key=merits.__getitem__) for who, areas in starts.items()} | draft.areas)


def _distance(view: View, area: AreaId) -> float:
    return view.level.ship.distance_to_nearest(monster.area for monster in view.monsters.values()).get(area, 0)


def _nearness(view: View, area: AreaId) -> float:
    return -_distance(view, area)


def _weapons(view: View, area: AreaId) -> float:
    return len(view.floor.get(area, ()))


def _crew(**weights: float) -> HeuristicCrew:
    return HeuristicCrew(crew_bot.Weights(**weights))  # type: ignore[arg-type]


def _gm(**weights: float) -> HeuristicGM:
    return HeuristicGM(gm_bot.Weights(**weights))  # type: ignore[arg-type]


_PLAIN = {"denial": 0.0, "dead_ends": 0.0}

STYLES: dict[Side, dict[str, Bot]] = {
    Side.CREW: {
        "bold": _crew(caution=0.0, caution_on_the_march=0.0, start_caution=0.1, first_strike=0.1, advance=0.1),
        "timid": _crew(caution=1.2, caution_on_the_march=3.0, first_strike=-0.03, curiosity=0.4),
        "turtle": _crew(rally=0.4, advance=0.002, caution=0.6, caution_on_the_march=2.0, huddle=0.5, fence=1.0),
        "near": OwnSetUp(_Deployer(_nearness), HeuristicCrew()),
        "far": OwnSetUp(_Deployer(_distance), HeuristicCrew()),
        "scattered": OwnSetUp(RandomCrew(), HeuristicCrew()),
        "armoury": OwnSetUp(_Deployer(_weapons), HeuristicCrew()),
    },
    Side.MONSTERS: {
        "bold": _gm(bite=0.6, exposure=-0.02, closing=0.3, strong_enough=0.0, boldness=0.5),
        "timid": _gm(bite=0.0, exposure=0.1, strong_enough=1.2, meal=0.2),
        "turtle": _gm(laying=1.0, hatching=0.7, massing=0.2, compactness=10.0, guarding=1.0),
        "near": _gm(boldness=1.0, compactness=0.0, **_PLAIN),
        "far": _gm(boldness=-1.0, compactness=1.0, hideout=0.0, **_PLAIN),
        "scattered": OwnSetUp(RandomGM(), HeuristicGM()),
        "armoury": _gm(boldness=0.0, compactness=0.3, denial=5.0),
    },
}

HELD_OUT = {Side.CREW: ("timid", "turtle", "far"), Side.MONSTERS: ("timid", "turtle", "near")}
"""No weight is tuned against these, no value is learnt from them, and no search imagines them."""

_USUAL: dict[Side, Bot] = {Side.CREW: HeuristicCrew(), Side.MONSTERS: HeuristicGM()}
SPARRING = {
    side: (_USUAL[side], *(bot for name, bot in styles.items() if name not in HELD_OUT[side]))
    for side, styles in STYLES.items()
}
"""The heuristic, and then the styles that are not held out."""
