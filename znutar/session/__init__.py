"""The one game loop. It alone holds the State, the seats and the bots."""

from znutar.session.bots import BotError, Consultation
from znutar.session.loop import Session
from znutar.session.running_game import RunningGame
from znutar.session.self_play import BotGame

__all__ = ["BotError", "BotGame", "Consultation", "RunningGame", "Session"]
