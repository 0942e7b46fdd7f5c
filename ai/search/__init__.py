"""The `search` bots, which look ahead."""

from ai.search.crew import SearchCrew
from ai.search.gm import SearchGM

__all__ = ["SearchCrew", "SearchGM"]
