"""How a game can end."""

from enum import StrEnum
from typing import Any


class Result(StrEnum):
    CREW = "crew"
    MONSTERS = "monsters"
    DRAW = "draw"
    UNFINISHED = "unfinished"


class Ending(str):
    """Why a game ended. As a string it is the name that saves and JSON hold. An `EndCondition` may bring its own."""

    result: Result
    text: str

    def __new__(cls, name: str, result: Result, text: str) -> "Ending":
        ending = super().__new__(cls, name)
        ending.result, ending.text = result, text
        return ending

    def __getnewargs__(self) -> tuple[Any, ...]:
        return str(self), self.result, self.text


MONSTERS_DEAD = Ending("monsters_dead", Result.CREW, "The last monster is dead. The crew win!")
CREW_DEAD = Ending("crew_dead", Result.MONSTERS, "The last of the crew is gone. The monsters win!")
ALL_DEAD = Ending("all_dead", Result.DRAW, "Nothing is left alive aboard. It is a draw.")
TURN_LIMIT = Ending("turn_limit", Result.UNFINISHED, "The turn limit is reached. The game is unfinished.")
SELF_DESTRUCT = Ending(
    "self_destruct", Result.DRAW, "The ship blows up. It is a draw, and the GM claims a moral victory."
)
CREW_CONCEDED = Ending("crew_conceded", Result.MONSTERS, "The crew concede. The monsters win!")
MONSTERS_CONCEDED = Ending("monsters_conceded", Result.CREW, "The GM concedes. The crew win!")
