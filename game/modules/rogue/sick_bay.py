"""The end of the crew's turn: the Sick Bay does its work, and the fallen stay down."""

from game.engine.working_state import WorkingState
from game.modules.rogue import events, wounds
from game.modules.rogue.settings import settings_of
from game.modules.rogue.state import condition, health, kits, set_condition
from game.rules import stun


def nurse(game: WorkingState) -> None:
    settings = settings_of(game.level)
    for crew, member in game.crew.items():
        if member.area in settings.sick_bays:
            wounds.mend(game, crew, settings.sick_bay_heals)
            if condition(game, crew).power_failed:
                set_condition(game, crew, power_failed=False)
            issued = settings.issued_kits(crew)
            if game.level.crew[crew].has_hands and kits(game, crew) < (full := max(issued, 1)):
                set_condition(game, crew, kits_used=issued - full)
                game.tell(events.RogueRestocked(crew, full))
        if member.stun and health(game, crew) <= 0:
            stun.stun_crew(game, crew, stun.IN_OWN_TURN)  # Outlast the wake-up step that comes next.
