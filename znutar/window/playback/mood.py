"""How the game stands, for the music. It reads only the position on show, and so gives nothing away."""

from game.model.endings import Result
from game.view import View
from znutar.window.toolkit.music import Mood

# Each is the monsters for every crew member aboard, and the share of the crew who have died. Either is enough.
_DIRE = 3.0, 0.6
_TENSE = 1.5, 0.25


def mood_of(view: View) -> Mood:
    if view.ending:
        return Mood.WON if view.result is Result.CREW else Mood.LOST
    swarm = len(view.monsters) / max(1, len(view.crew))
    losses = 1 - len(view.survivors()) / max(1, len(view.owners))
    if swarm >= _DIRE[0] or losses >= _DIRE[1]:
        return Mood.DIRE
    manned = {member.area for member in view.crew.values()}
    met = any(monster.area in manned and not monster.stun for monster in view.monsters.values())
    return Mood.TENSE if met or swarm >= _TENSE[0] or losses >= _TENSE[1] else Mood.CALM
