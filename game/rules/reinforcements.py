"""Pieces that come aboard in mid-game (rule 9.3)."""

from game.engine import events
from game.engine.working_state import WorkingState
from game.pieces import CrewMember
from game.rules import stun


def arrive(game: WorkingState) -> None:
    """Bring on all that are due in the turn that has just begun."""
    for wave in game.level.reinforcements:
        if wave.turn != game.turn:
            continue
        for due in wave.monsters:
            if game.counters_free(due.stage) > 0:
                # It sleeps through the turn that is beginning, as one stunned in the crew's last turn does.
                game.tell(events.Appeared(game.add_monster(due.stage, due.area, stun.IN_ENEMY_TURN * due.stunned)))
        for crew, area in wave.crew.items():
            game.crew[crew] = CrewMember(area)
            game.tell(events.Arrived(crew, area))
        game.crew = {crew: game.crew[crew] for crew in game.owners if crew in game.crew}  # The level's order.
