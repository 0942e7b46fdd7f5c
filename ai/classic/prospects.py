"""Whether to run, and whether to blow up the ship."""

from math import fsum, inf
from typing import NamedTuple

from ai.classic.routes import Berth, Routes
from ai.classic.voyage import chance_home
from ai.classic.weights import Weights
from ai.crew.briefing import Briefing
from ai.crew.last_resort import all_is_lost, strength_of
from game.arithmetic import power
from game.model.level import Trait
from game.modules.classic.settings import settings_of
from game.modules.classic.state import is_person, state_of
from game.pieces import AreaId, CrewId
from game.view import View


class Errand(NamedTuple):
    """An officer's way to the self-destruct."""

    turns: float
    officer: CrewId
    bridge: AreaId


class Escape(NamedTuple):
    berths: dict[CrewId, Berth]
    scuttler: Errand | None = None


def _chance_ahead(ours: float, theirs: float) -> float:
    """An S-curve in the ratio, of plain products so that every machine agrees on it."""
    ours, theirs = ours * ours * ours, theirs * theirs * theirs
    return ours * ours / (ours * ours + theirs * theirs) if ours else 0.0


def chance_in_fight(briefing: Briefing, weights: Weights) -> float:
    strength = fsum([strength_of(briefing, crew) for crew in briefing.view.crew])
    return _chance_ahead(weights.even_fight * strength, briefing.menace)


def chance_on_points(view: View, berths: dict[CrewId, Berth], need: float, weights: Weights) -> float:
    """The chance that those who have left, and those with `berths`, bring home more than `need`."""
    level = view.level
    boarding = {crew: 1.0 for crew in view.departed() if is_person(level, crew)}
    boarding |= {crew: power(weights.attrition, int(berth.turns - 1)) for crew, berth in berths.items()}
    cons = [(level.crew[crew].con, chance) for crew, chance in boarding.items()]
    arrives = chance_home(level)
    if not arrives or sum(con for con, _ in cons) <= need:
        return 0.0
    return arrives * _chance_ahead(fsum(con * chance * chance_home(level, con) for con, chance in cons) / arrives, need)


def plan_escape(briefing: Briefing, routes: Routes, officers: list[CrewId], weights: Weights) -> Escape | None:
    """None if the crew should fight on. Only `officers` can be sent to a bridge."""
    view, options = briefing.view, settings_of(briefing.level)
    if countdown := state_of(view).countdown:
        return Escape(routes.berths(countdown))
    fight = chance_in_fight(briefing, weights)
    if fight > weights.going_badly:
        return None
    plain, scuttled = Escape(routes.berths(inf)), _with_a_bang(view, routes, officers)
    if options.points is None:  # Then the boats win nothing, but the self-destruct is a draw.
        return (scuttled or plain) if all_is_lost(briefing) else None
    best, escape = chance_on_points(view, plain.berths, options.points.ship, weights), plain
    if scuttled and scuttled.scuttler:
        done = power(weights.attrition, int(scuttled.scuttler.turns))
        chance = done * chance_on_points(view, scuttled.berths, options.points.wreck, weights) + (1 - done) * best
        if chance > best + weights.worth_a_bang:
            best, escape = chance, scuttled
    # Boats that have left sail on even if the fight is lost. With no hope either way, lives are still worth saving.
    staying = fight + (1 - fight) * chance_on_points(view, {}, options.points.ship, weights)
    return escape if best > staying or all_is_lost(briefing) else None


def _with_a_bang(view: View, routes: Routes, officers: list[CrewId]) -> Escape | None:
    errands = [
        Errand(routes.turns(crew, bridge), crew, bridge)
        for crew in officers
        if Trait.DESTRUCT in view.level.crew[crew].traits
        for bridge in view.level.ship.bridges
    ]
    # He may not get away himself, so of the nearest it is the one who scores least.
    errand = min(errands, key=lambda errand: (errand.turns, view.level.crew[errand.officer].con), default=None)
    if errand is None or errand.turns == inf:
        return None
    berths = routes.berths(errand.turns + 1 + settings_of(view.level).countdown)
    if berth := berths.pop(errand.officer, None):
        bay = settings_of(view.level).boats[berth.boat].bay
        if routes.to(bay)[errand.bridge] <= settings_of(view.level).countdown * view.allowance(errand.officer):
            berths[errand.officer] = Berth(berth.boat, berth.turns + 2 * errand.turns + 1)
    return Escape(berths, errand)
