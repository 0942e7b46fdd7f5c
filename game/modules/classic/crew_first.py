"""The crew deploy first, and the monsters then take any connected areas without crew."""

from game.engine.phases import Automatic
from game.engine.working_state import WorkingState
from game.rules.outbreak import open_areas, spread_from
from game.rules.rulebook import Rulebook
from game.view import Infestation


def amend(rulebook: Rulebook) -> None:
    position = rulebook.level.position
    if position.monsters is not None:
        return
    outbreak = [Automatic(name="open_ship", run=_open_ship), rulebook.find("outbreak")]
    if position.crew is None:
        rulebook.replace("outbreak")
        rulebook.replace("deployment", rulebook.find("deployment"), *outbreak)
    else:
        rulebook.replace("outbreak", *outbreak)


def _open_ship(game: WorkingState) -> None:
    """Any area is an origin, unless the crew have it so hemmed in that the monsters would have to double up."""
    assert game.infestation
    mix, free = game.infestation.mix, open_areas(game)
    room = {area: len(spread_from(game.level.ship, [area], free)) for area in free}
    enough = min(sum(mix.values()), max(room.values()))
    game.infestation = Infestation(mix, tuple(area for area in free if room[area] >= enough))
