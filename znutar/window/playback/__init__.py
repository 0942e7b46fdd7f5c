"""Plays events out on the board.

`script` cuts the events into beats, `position` works out the View after each, and `player` runs them.
A screen's `Director` paces the camera and the flashes in real time, and holds the fight panel.
Its `Chronicle` turns the events shown so far into scars on the floor and the crew's lines.
To animate a new event, subclass `Beat` and enter it in `BEATS`; one that only rolls dice needs just `ROLLS`.
"""

from znutar.window.playback.beat import Beat
from znutar.window.playback.chronicle import Chronicle
from znutar.window.playback.director import Director
from znutar.window.playback.mood import mood_of
from znutar.window.playback.player import Playback
from znutar.window.playback.rolls import ROLLS, TrayRow
from znutar.window.playback.script import BEATS

__all__ = ["BEATS", "ROLLS", "Beat", "Chronicle", "Director", "Playback", "TrayRow", "mood_of"]
