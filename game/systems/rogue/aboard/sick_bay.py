"""The end of the crew's turn: the Sick Bay does its work, and the fallen stay down."""

from game.rules import stun
from game.systems.rogue.aboard import events, wounds
from game.systems.rogue.aboard.figures import figures_of
from game.systems.rogue.aboard.state import condition, health, kits, set_condition
from game.turn import Turn


def nurse(turn: Turn) -> None:
    figures = figures_of(turn.level)
    for crew, member in turn.crew.items():
        if member.area in figures.sick_bays:
            wounds.mend(turn, crew, figures.sick_bay_heals)
            if condition(turn, crew).power_failed:
                set_condition(turn, crew, power_failed=False)
            issued = figures.issued_kits(crew)
            if turn.level.crew[crew].has_hands and kits(turn, crew) < (full := max(issued, 1)):
                set_condition(turn, crew, kits_used=issued - full)
                turn.tell(events.RogueRestocked(crew, full))
        if member.stun and health(turn, crew) <= 0:
            stun.stun_crew(turn, crew, stun.IN_OWN_TURN)  # Outlast the wake-up step that comes next.
