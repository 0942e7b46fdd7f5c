"""The small game, with loaded dice, that the tutorial plays."""

from pathlib import Path

import levels
from game.pieces import ADULT, BABY, Stage
from game.view import View
from znutar.session import Session
from znutar.storage.seats import Seats

KIT = {"captain": "pistol", "sarge": "hypodermic"}
"""Who is to try which weapon."""
SCOUT, POST = "captain", "c4"
"""Who makes the first move, and where to."""

# The pistol's first shot kills, the first bite fails, and then the crew roll well. After that the dice are honest.
_DICE = (4, 5, 3, 6, 4, 3, 2, 4, 3, *(4, 3, 5, 4) * 3)


def new_session() -> Session:
    return Session.new(levels.load(Path(__file__).with_name("practice_game.toml")), Seats.of(names=["You"]), 1, _DICE)


def stage_to_grow(view: View) -> Stage | None:
    """Eggs hatch last, so that there are some to hunt. None leaves the choice to the AI."""
    awake = {monster.stage for monster in view.monsters.values() if not monster.stun}
    return next((stage for stage in (BABY, ADULT) if stage in awake), None)
