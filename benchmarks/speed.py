"""How many turns of `heuristic` self-play fit in one four-player random game of Catanatron.

Run `python -m benchmarks.speed`, with the `bench` extra installed. Both run in this process and are timed by its
processor time, so the ratio can be compared between machines.
"""

import time
from argparse import ArgumentParser
from importlib.metadata import version

import levels
from benchmarks.timing import SelfPlay, count

try:
    from catanatron import Color, Game, RandomPlayer
except ModuleNotFoundError:
    raise SystemExit('this benchmark needs Catanatron: pip install -e ".[bench]"') from None

TARGET = 50
WARM_UP = 20


def catan_seconds(seed: int) -> float:
    began = time.process_time()
    Game([RandomPlayer(colour) for colour in Color], seed=seed).play()
    return time.process_time() - began


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=count, default=300, help="games of each (default: %(default)s)")
    parser.add_argument("--story", action="store_true", help="also judge every turn, as `simulate` does for its story")
    options = parser.parse_args()
    games, warm_up = options.games, min(options.games, WARM_UP)
    ours, theirs = SelfPlay.warmed_up(levels.load(), warm_up, with_story=options.story), 0.0
    for game in range(warm_up):
        catan_seconds(games + game + 1)
    for game in range(games):
        # Turn about, so that whatever else the machine is doing slows both alike.
        ours.play()
        theirs += catan_seconds(game + 1)  # It takes a seed of 0 for none.
    print(f"Znutar: {ours}")
    print(f"Catanatron {version('catanatron')}: {games} games, {theirs / games * 1e3:.1f} ms a game")
    print(f"ratio: {theirs / games / ours.per_turn:.1f} turns in one of its games (the target is at least {TARGET})")


if __name__ == "__main__":
    main()
