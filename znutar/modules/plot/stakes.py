"""What hangs on a re-roll."""

from game.forecast.answers import Aftermath
from game.modules.plot import events, state
from game.modules.plot.monster_attacks import PlotBiting
from game.modules.plot.settings import fighters_of
from game.pieces import CrewId
from game.view import View
from znutar.text.stakes import Stake, Stakes, attack_stakes, death_stake, events_of
from znutar.text.wording import counted


def _price(view: View, crew: CrewId) -> str:
    return f"costs 1 of his {state.points(view, crew)} plot points"


def shot_stakes(view: View, crew: CrewId, shot: events.AttackRoll) -> Stakes:
    def hits(end: Aftermath) -> bool:
        return bool(next(it for it in end.events if isinstance(it, events.PlotAttacked)).shot.struck)

    outcomes, risks = attack_stakes(view, [mark.monster.number for mark in shot.marks])
    loss = counted(fighters_of(view.level).settings.fumble_cost, "point") + " and his weapon" * bool(shot.weapon)
    fumble = Stake(lambda end: bool(events_of(end, events.PlotFumbled, crew)), f"to fumble (losing {loss})")
    prices = {"no": "costs nothing", "yes": _price(view, crew)}
    return Stakes([Stake(hits, "to hit", "he misses"), *outcomes], [fumble, *risks], prices)


def bite_stakes(view: View, crew: CrewId, fight: PlotBiting) -> Stakes:
    points = state.points(view, crew)
    loss = fight.loss(points, fight.exchange.damage)

    def gain(end: Aftermath) -> int:
        """Over taking the bite as it is. The point that he pays is counted."""
        left = next(it.left for it in end.events if isinstance(it, events.PlotBitten | events.PlotRanAway))
        return left - (points - loss)

    better = Stake(lambda end: gain(end) > 0, f"to lose less than {loss} in all", f"he loses {loss} of {points}")
    worse = Stake(lambda end: gain(end) < 0, "to lose more")
    fatal = [death_stake(crew)] if fight.bites[0].eater else []
    return Stakes([better, worse, *fatal], [], {"no": "costs nothing more", "yes": _price(view, crew)})
