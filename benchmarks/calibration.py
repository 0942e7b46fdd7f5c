"""Whether the chances of `review` come true, in fresh games between bots.

Run `python -m benchmarks.calibration`. The positions of one game share its result, so the intervals come from
resampling whole games.
"""

from argparse import ArgumentParser

import numpy as np
from numpy.typing import NDArray

import levels
from benchmarks.timing import count
from game.chance import derive
from game.model.endings import Result
from userinput.errors import InputError
from znutar.review.curve import curve
from znutar.session import Session
from znutar.session.loop import fresh_seed
from znutar.storage.seats import Seats

BINS = 10
RESAMPLES = 1000


def tally(session: Session) -> NDArray[np.float64]:
    """For each bin: the positions, their chances, their wins and their squared errors. The last position is no test."""
    session.advance()
    won, sums = float(session.view.result is Result.CREW), np.zeros((BINS, 4))
    for chance in curve(session)[:-1]:
        sums[min(BINS - 1, int(chance * BINS))] += 1, chance, won, (chance - won) ** 2
    return sums


def report(games: NDArray[np.float64]) -> None:
    picks = np.random.default_rng(0).multinomial(len(games), [1 / len(games)] * len(games), RESAMPLES)
    resampled, total = np.tensordot(picks, games, 1), games.sum(axis=0)
    print(f"{'chance':<12}{'positions':>10}{'predicted':>11}{'actual':>8}   95% interval")
    for number, (positions, predicted, wins, _) in enumerate(total):
        if positions:
            filled = resampled[resampled[:, number, 0] > 0, number]
            low, high = np.quantile(filled[:, 2] / filled[:, 0], [0.025, 0.975])
            span = f"{number / BINS:.0%} to {(number + 1) / BINS:.0%}"
            rates = f"{predicted / positions:>11.1%}{wins / positions:>8.1%}"
            print(f"{span:<12}{positions:>10,.0f}{rates}   {low:.1%} to {high:.1%}")
    positions, predicted, wins, squares = total.sum(axis=0)
    error, rate = np.abs(total[:, 1] - total[:, 2]).sum() / positions, wins / positions
    print(f"mean error over the bins: {100 * error:.1f} points; bias: {100 * (predicted - wins) / positions:+.1f}")
    print(f"Brier score: {squares / positions:.3f}, against {rate * (1 - rate):.3f} for the best constant, {rate:.1%}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=count, default=1000, help="(default: %(default)s)")
    parser.add_argument("--level", default="znutar", help="(default: %(default)s)")
    parser.add_argument("--system", help="a dice system (default: the level's own)")
    parser.add_argument("--crew", default="heuristic", help="(default: %(default)s)")
    parser.add_argument("--monsters", default="heuristic", help="(default: %(default)s)")
    parser.add_argument("--think", type=float, default=1.0, help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=fresh_seed(), help="(default: fresh)")
    asked = parser.parse_args()
    try:
        blueprint = levels.load(asked.level, [f"system={asked.system}"] if asked.system else [])
        seats = Seats.of(crew=asked.crew, monsters=asked.monsters, think=asked.think)
        seeds = (derive(asked.seed, "calibration", game) for game in range(asked.games))
        games = np.array([tally(Session.new(blueprint, seats, seed)) for seed in seeds])
    except InputError as error:
        parser.error(str(error))
    print(f"{asked.games:,} games of {asked.level}, {asked.crew} crew against {asked.monsters}, seed {asked.seed}")
    report(games)


if __name__ == "__main__":
    main()
