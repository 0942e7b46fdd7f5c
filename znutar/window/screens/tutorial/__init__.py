"""The tutorial: a small real game on the play screen, with a coach."""

from znutar.window.screens.tutorial.scene import start

__all__ = ["start"]
