"""Processor time for each turn of self-play."""

import time
from dataclasses import dataclass

from levels import Blueprint
from znutar.lab.games import Setup, play_game

SEED = 1


@dataclass
class SelfPlay:
    """Plays one `heuristic` game after another, and keeps count."""

    setup: Setup
    games: int = 0
    turns: int = 0
    seconds: float = 0.0

    @classmethod
    def warmed_up(cls, blueprint: Blueprint, games: int, *, with_story: bool = False) -> "SelfPlay":
        """The first games fill the tables of odds and paths. They are neither counted nor played again."""
        warm = cls(Setup.of(blueprint, "heuristic", "heuristic", 1.0, SEED)._replace(with_story=with_story))
        warm.play(games)
        return cls(warm.setup._replace(seed=SEED + 1))

    def play(self, games: int = 1) -> None:
        for _ in range(games):
            began = time.process_time()
            record = play_game(self.setup, self.games)
            self.seconds += time.process_time() - began
            if record.error:
                raise SystemExit(f"the game with seed {record.seed} broke: {record.error}")
            self.games += 1
            self.turns += record.turns

    @property
    def per_turn(self) -> float:
        return self.seconds / self.turns

    def __str__(self) -> str:
        return f"{self.games} games, {self.turns} turns, {self.per_turn * 1e3:.2f} ms a turn"


def count(text: str) -> int:
    """A size on the command line."""
    if int(text) < 1:
        raise ValueError(text)
    return int(text)
