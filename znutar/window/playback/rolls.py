"""What a throw of dice was for, in the few words that fit beside it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game import events as e
from game.effects import KILL, EffectKind
from game.ship import AreaId
from game.view import View
from znutar.window.board import TokenKey
from znutar.window.pieces import crew_key, monster_key


class Roll(NamedTuple):
    piece: TokenKey
    """Whom the dice are thrown for, or against."""
    area: AreaId
    name: str
    faces: e.Faces
    need: str
    verdict: str
    good: bool | None
    """Whether the verdict is good news for the crew. None if nothing comes of it."""


def _verdict(aim: EffectKind) -> str:
    return "Killed" if aim is KILL else "Stunned"


def _against_monster(event: e.MonsterRolledFor, view: View) -> list[Roll]:
    monster, need = event.monster, f"{event.need}+ to {event.aim}"
    verdict, good = (_verdict(event.aim), True) if sum(event.faces) >= event.need else ("Unharmed", None)
    return [Roll(monster_key(monster.number), monster.area, monster.name, event.faces, need, verdict, good)]


def _against_crew(event: e.Mauled | e.CrewRolledFor, view: View) -> list[Roll]:
    aim, fate = (KILL, "Eaten") if isinstance(event, e.Mauled) else (event.aim, _verdict(event.aim))
    verdict, good = (fate, False) if sum(event.faces) >= event.need else ("Safe", True)
    need = f"{event.need}+ to {aim}"
    return [Roll(crew_key(event.crew), event.area, view.name(event.crew), event.faces, need, verdict, good)]


def _roll_off(event: e.GrabTied, view: View) -> list[Roll]:
    best = max(event.faces.values())
    top = "Tied" if list(event.faces.values()).count(best) > 1 else "First"
    return [
        Roll(crew_key(crew), view.crew[crew].area, view.name(crew), (face,), "highest grabs", *outcome)
        for crew, face in event.faces.items()
        for outcome in [(top, True) if face == best else ("Slower", None)]
    ]


ROLLS: dict[type[e.Event], Callable[[Any, View], list[Roll]]] = {
    e.MonsterRolledFor: _against_monster,
    e.Mauled: _against_crew,
    e.CrewRolledFor: _against_crew,
    e.GrabTied: _roll_off,
}
"""An event that is entered here is shown in the dice tray. It must give at least one roll."""
