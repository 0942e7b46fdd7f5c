"""What a throw of dice was for, and its chance, in the few words that fit beside it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from game.chance import chance_to_reach
from game.engine import events as e
from game.model.effects import KILL
from game.pieces import AreaId, WeaponId
from game.view import DiceGroup, View
from znutar.planning.tokens import TokenKey, crew_key, monster_key
from znutar.text import wording
from znutar.text.presenter import DiceResult, Presenter, RollOdds


class Blow(NamedTuple):
    """An attack, before its dice."""

    by: TokenKey | None
    weapon: WeaponId | None
    text: str


class TrayRow(NamedTuple):
    piece: TokenKey
    """Whom the dice are thrown for, or against."""
    area: AreaId
    name: str
    faces: e.Faces
    need: str
    verdict: str
    good: bool | None
    """Whether the verdict is good news for the crew. None if nothing comes of it."""
    groups: tuple[DiceGroup, ...] = ()
    """A rule module's dice, which stand in for `faces` and are not added up."""
    odds: RollOdds | None = None


def _against_monster(event: e.MonsterRolledFor, view: View) -> list[TrayRow]:
    monster, need = event.monster, f"{event.need}+ to {event.aim}"
    fate = wording.EFFECTS[event.aim].done
    verdict, good = (fate.title(), True) if sum(event.faces) >= event.need else ("Unharmed", None)
    odds = RollOdds(chance_to_reach(len(event.faces), event.need), fate.lower())
    return [
        TrayRow(monster_key(monster.number), monster.area, monster.name, event.faces, need, verdict, good, (), odds)
    ]


def _against_crew(event: e.Mauled | e.CrewRolledFor, view: View) -> list[TrayRow]:
    aim, fate = (KILL, "Eaten") if isinstance(event, e.Mauled) else (event.aim, wording.EFFECTS[event.aim].done.title())
    verdict, good = (fate, False) if sum(event.faces) >= event.need else ("Safe", True)
    need = f"{event.need}+ to {aim}"
    odds = RollOdds(chance_to_reach(len(event.faces), event.need), fate.lower(), feared=True)
    return [
        TrayRow(crew_key(event.crew), event.area, view.name(event.crew), event.faces, need, verdict, good, (), odds)
    ]


def _roll_off(event: e.GrabTied, view: View) -> list[TrayRow]:
    best = max(event.faces.values())
    top = "Tied" if list(event.faces.values()).count(best) > 1 else "First"
    return [
        TrayRow(crew_key(crew), view.crew[crew].area, view.name(crew), (face,), "highest grabs", *outcome)
        for crew, face in event.faces.items()
        for outcome in [(top, True) if face == best else ("Slower", None)]
    ]


ROLLS: dict[type[e.Event], Callable[[Any, View], list[TrayRow]]] = {
    e.MonsterRolledFor: _against_monster,
    e.Mauled: _against_crew,
    e.CrewRolledFor: _against_crew,
    e.GrabTied: _roll_off,
}
"""An event that is entered here is shown in the dice tray. It must give at least one roll."""


def _module_roll(result: DiceResult, view: View) -> TrayRow | None:
    piece = result.piece
    if isinstance(piece, str) and piece in view.crew:
        who = crew_key(piece), view.crew[piece].area, view.name(piece)
    elif isinstance(piece, int) and piece in view.monsters:
        who = monster_key(piece), view.monsters[piece].area, view.monsters[piece].name
    else:
        return None  # With no piece to show them by, the dice are left to the log.
    return TrayRow(*who, (), result.need, result.verdict, result.good, result.dice)


def module_rolls(presenter: Presenter, event: e.Event, view: View) -> list[TrayRow]:
    """The rolls that a rule module's presenter makes of an event."""
    return [roll for result in presenter.dice_results(event, view) if (roll := _module_roll(result, view))]


def rolls_of(presenter: Presenter, event: e.Event, view: View, earlier: Sequence[e.Event] = ()) -> list[TrayRow]:
    if rolls := module_rolls(presenter, event, view):
        return [roll._replace(odds=presenter.roll_odds(event, earlier)) for roll in rolls]
    return ROLLS[type(event)](event, view) if type(event) in ROLLS else []
