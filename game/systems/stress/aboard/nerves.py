"""The crew's stress and the empty magazines, and how stress comes and goes between rolls."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct

from game.decisions import Attacks
from game.events import CrewDied
from game.pieces import CrewId, Weapon
from game.systems.stress.aboard.events import StressHorrified, StressUnwound
from game.systems.stress.aboard.numbers import numbers_of, sheets_of
from game.systems.stress.panic import MAX_STRESS, Panic, stressed
from game.systems.stress.sheet import Sheet
from game.turn import Turn
from game.values import Tagged
from game.view import Section, View

_KEY = "stress"


class Nerves(Struct, frozen=True, omit_defaults=True):
    stress: Annotated[int, Meta(ge=0, le=MAX_STRESS)] = 0
    panic: Panic | None = None
    """The panic that still grips him."""


class StressLog(Section, Tagged, frozen=True):
    crew: dict[CrewId, Nerves] = {}
    """Only those who are no longer as their sheets have them."""
    empty: tuple[int, ...] = ()
    """The numbers of the weapons that have run dry."""
    busy: tuple[CrewId, ...] = ()
    """Who has rolled in this crew turn."""


_FRESH = StressLog()


def log_of(view: View) -> StressLog:
    log = view.sections.get(_KEY)
    return log if isinstance(log, StressLog) else _FRESH


def nerves_of(view: View, crew: CrewId) -> Nerves:
    return log_of(view).crew.get(crew) or Nerves(sheets_of(view.level)[crew].stress)


def sheet_of(view: View, crew: CrewId) -> Sheet:
    """His sheet as he now is."""
    sheet, nerves = sheets_of(view.level)[crew], log_of(view).crew.get(crew)
    return replace(sheet, stress=nerves.stress, panic=nerves.panic) if nerves else sheet


def feels_stress(view: View, crew: CrewId) -> bool:
    return not sheets_of(view.level)[crew].android


def is_empty(view: View, weapon: Weapon | None) -> bool:
    return weapon is not None and weapon.number in log_of(view).empty


def set_empty(turn: Turn, weapon: Weapon, empty: bool) -> None:
    log = log_of(turn)
    others = tuple(number for number in log.empty if number != weapon.number)
    turn.sections[_KEY] = StressLog(log.crew, others + (weapon.number,) * empty, log.busy)


def set_busy(turn: Turn, crew: tuple[CrewId, ...]) -> None:
    log = log_of(turn)
    turn.sections[_KEY] = StressLog(log.crew, log.empty, crew)


def _set(turn: Turn, crew: CrewId, nerves: Nerves) -> None:
    log = log_of(turn)
    if feels_stress(turn, crew):
        turn.sections[_KEY] = StressLog(log.crew | {crew: nerves}, log.empty, log.busy)


def add_stress(turn: Turn, crew: CrewId, change: int) -> None:
    nerves = nerves_of(turn, crew)
    _set(turn, crew, Nerves(stressed(nerves.stress, change), nerves.panic))


def set_panic(turn: Turn, crew: CrewId, panic: Panic | None) -> None:
    _set(turn, crew, Nerves(nerves_of(turn, crew).stress, panic))


def watch_the_mauling(maul: Callable[[Turn, Attacks], None], turn: Turn, attacks: Attacks) -> None:
    """Each meal horrifies the waking crew who can see it."""
    start, horror, sight = len(turn.events), numbers_of(turn.level).horror, turn.level.ship.sight
    maul(turn, attacks)
    for meal in [event for event in turn.events[start:] if isinstance(event, CrewDied) and horror]:
        watching = (crew for crew in turn.awake_crew() if meal.area in sight[turn.crew[crew].area])
        if witnesses := tuple(crew for crew in watching if feels_stress(turn, crew)):
            turn.tell(StressHorrified(witnesses, horror))
            for crew in witnesses:
                add_stress(turn, crew, horror)


def unwind(turn: Turn) -> None:
    """A turn is quiet for those who rolled nothing, and end it with no waking monster in their area."""
    busy, relief = log_of(turn).busy, numbers_of(turn.level).quiet_relief
    prowled = {monster.area for monster in turn.monsters.values() if not monster.stun}
    eased = []
    for crew in turn.awake_crew():
        if nerves_of(turn, crew).panic not in (None, Panic.TREMBLE):  # He has just come round by himself.
            set_panic(turn, crew, None)
        if crew not in busy and turn.crew[crew].area not in prowled and nerves_of(turn, crew) != Nerves():
            _set(turn, crew, Nerves(stressed(nerves_of(turn, crew).stress, -relief)))
            eased.append(crew)
    set_busy(turn, ())
    if eased:
        turn.tell(StressUnwound(tuple(eased)))
