"""Keeps the ship's scars and the crew's lines in step with what has been shown of a game."""

from collections.abc import Sequence

from game.engine.events import Event
from game.model.level import Level
from znutar.text.presenter import Presenter
from znutar.window.board.scars import scars_of
from znutar.window.playback.director import Director
from znutar.window.playback.player import Playback
from znutar.window.playback.voices import Dialogue


class Chronicle:
    def __init__(self, presenter: Presenter, level: Level, director: Director) -> None:
        self._level, self._director = level, director
        self._dialogue = Dialogue(presenter, level)
        self._shown: tuple[int, list[int]] = 0, []

    def follow(self, events: Sequence[Event], shown: int, playback: Playback | None) -> None:
        """The first `shown` of the game's `events` have been shown, and any that `playback` has taken out of turn."""
        ahead = [shown + place for place in playback.shown_ahead] if playback else []
        if (shown, ahead) == self._shown:
            return
        (before, ahead_before), self._shown = self._shown, (shown, ahead)
        self._director.board.scars = scars_of(self._level, [*events[:shown], *(events[place] for place in ahead)])
        if not playback or shown < before:  # A skip, a load or a jump in a replay.
            self._director.bubble.hush()
            return
        self._dialogue.read(events)
        for place in (*range(before, shown), *ahead):
            if place not in ahead_before and (line := self._dialogue.lines.get(place)):
                self._director.bubble.say(line)
