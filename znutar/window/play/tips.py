"""Which tip the play screen shows."""

from contextlib import suppress
from typing import ClassVar

from game import drafts
from game.view import View
from levels import Blueprint
from levels.tips import first_time_tips
from userinput.errors import InputError
from znutar.storage.settings import Preferences


class TipsSeen(Preferences):
    """The first-time tips that have been shown, in any game."""

    file_name: ClassVar[str] = "tips.json"
    texts: list[str] = []


class TipGiver:
    """Gives each decision the first tip that fits it and has not been shown."""

    def __init__(self, blueprint: Blueprint) -> None:
        self._seen = TipsSeen.load()
        general = (tip for module in blueprint.level.modules for tip in first_time_tips(module.name))
        self._first_time = [tip for tip in general if tip.text not in self._seen.texts]
        self._waiting = [*blueprint.tips, *self._first_time]
        self._given: dict[tuple[int, str], str] = {}

    def tip(self, view: View) -> str:
        waiting, moment = drafts.waiting(view), (view.turn, view.phase)
        if waiting is None or view.question:
            return ""
        if moment not in self._given:
            tip = next((tip for tip in self._waiting if tip.fits(view, waiting.side)), None)
            self._given[moment] = tip.text if tip else ""
            if tip:
                self._waiting.remove(tip)
            if tip and tip in self._first_time:
                self._seen.texts.append(tip.text)
                with suppress(InputError):  # At worst it is shown again.
                    self._seen.save()
        return self._given[moment]
