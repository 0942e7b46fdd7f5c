"""The crew's stress and the empty magazines, and how stress comes and goes between rolls."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct

from game.decisions import Attacks
from game.engine.events import CrewDied
from game.engine.section import Section
from game.engine.working_state import WorkingState
from game.model.tagged import Tagged
from game.modules.stress.events import StressHorrified, StressUnwound
from game.modules.stress.settings import settings_of, sheets_of
from game.pieces import CrewId, Weapon
from game.tabletop.stress.panic import MAX_STRESS, Panic, stressed
from game.tabletop.stress.sheet import Sheet
from game.view import ModuleState, View


class Condition(Struct, frozen=True, omit_defaults=True):
    stress: Annotated[int, Meta(ge=0, le=MAX_STRESS)] = 0
    panic: Panic | None = None
    """The panic that still grips him."""


class StressState(ModuleState, Tagged, frozen=True, tag="stress_log"):
    crew: dict[CrewId, Condition] = {}
    """Only those who are no longer as their sheets have them."""
    empty: tuple[int, ...] = ()
    """The numbers of the weapons that have run dry."""
    busy: tuple[CrewId, ...] = ()
    """Who has rolled in this crew turn."""


_SECTION = Section("stress", StressState())
state_of, update = _SECTION.state_of, _SECTION.update


def condition(view: View, crew: CrewId) -> Condition:
    return state_of(view).crew.get(crew) or Condition(sheets_of(view.level)[crew].stress)


def sheet_of(view: View, crew: CrewId) -> Sheet:
    """His sheet as he now is."""
    sheet, now = sheets_of(view.level)[crew], state_of(view).crew.get(crew)
    return replace(sheet, stress=now.stress, panic=now.panic) if now else sheet


def feels_stress(view: View, crew: CrewId) -> bool:
    return not sheets_of(view.level)[crew].android


def is_empty(view: View, weapon: Weapon | None) -> bool:
    return weapon is not None and weapon.number in state_of(view).empty


def set_empty(game: WorkingState, weapon: Weapon, empty: bool) -> None:
    others = tuple(number for number in state_of(game).empty if number != weapon.number)
    update(game, empty=others + (weapon.number,) * empty)


def _set(game: WorkingState, crew: CrewId, now: Condition) -> None:
    if feels_stress(game, crew):
        update(game, crew=state_of(game).crew | {crew: now})


def add_stress(game: WorkingState, crew: CrewId, change: int) -> None:
    now = condition(game, crew)
    _set(game, crew, Condition(stressed(now.stress, change), now.panic))


def set_panic(game: WorkingState, crew: CrewId, panic: Panic | None) -> None:
    _set(game, crew, Condition(condition(game, crew).stress, panic))


def attack_before_witnesses(
    standard_attack: Callable[[WorkingState, Attacks], None], game: WorkingState, attacks: Attacks
) -> None:
    """Each meal horrifies the waking crew who can see it."""
    start, horror, sight = len(game.events), settings_of(game.level).horror, game.level.ship.sight
    standard_attack(game, attacks)
    for meal in [event for event in game.events[start:] if isinstance(event, CrewDied) and horror]:
        watching = (crew for crew in game.awake_crew() if meal.area in sight[game.crew[crew].area])
        if witnesses := tuple(crew for crew in watching if feels_stress(game, crew)):
            game.tell(StressHorrified(witnesses, horror))
            for crew in witnesses:
                add_stress(game, crew, horror)


def unwind(game: WorkingState) -> None:
    """A turn is quiet for those who rolled nothing, and end it with no waking monster in their area."""
    busy, relief = state_of(game).busy, settings_of(game.level).quiet_relief
    infested = {monster.area for monster in game.monsters.values() if not monster.stun}
    eased = []
    for crew in game.awake_crew():
        if condition(game, crew).panic not in (None, Panic.TREMBLE):  # He has just come round by himself.
            set_panic(game, crew, None)
        if crew not in busy and game.crew[crew].area not in infested and condition(game, crew) != Condition():
            _set(game, crew, Condition(stressed(condition(game, crew).stress, -relief)))
            eased.append(crew)
    update(game, busy=())
    if eased:
        game.tell(StressUnwound(tuple(eased)))
