"""How much more often some bots win than the first of them, against the held-out styles.

    python -m benchmarks.strength monsters heuristic search@0.2 search@0.2+play --games 200

`@` gives a bot's `think`, and `+play` leaves its set-up to `heuristic`. A search plays slowly, so most of the luck is
taken out of each result: at every roll, the value of what came up, less the mean value of a few imagined rolls. That
averages nothing whatever the value's faults, so the figures stay unbiased, and they need as few as half the games.
"""

import time
from argparse import ArgumentParser
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

import ai
import levels
from ai import value
from ai.field import HELD_OUT, OwnSetUp
from ai.playout import next_decision
from game import drafts, machine
from game.chance import Dice, derive
from game.decisions import Attacks, Orders
from game.engine.working_state import WorkingState
from game.pieces import Side
from tools.self_play import new_game
from znutar.session.bots import make_bot
from znutar.session.workers import worker_pool

IMAGINED_ROLLS = 5


class Outcome(NamedTuple):
    won: bool
    luck: float
    slowest_turn: float
    """The most processor time that the bot took in any one turn."""


def seated(spec: str, side: Side) -> ai.Bot:
    name, _, think = spec.removesuffix("+play").partition("@")
    bot = make_bot(name, side, float(think or 1))
    return OwnSetUp(value.HEURISTICS[side], bot) if spec.endswith("+play") else bot


def play(job: tuple[Side, str, str, str, int]) -> Outcome:
    side, spec, opponent, level, seed = job
    bots, dice = {side: seated(spec, side), side.other: seated(opponent, side.other)}, Dice.seeded(seed, "bots")
    game, luck, seconds = new_game(seed, level), 0.0, dict[int, float]()

    def worth(position: WorkingState) -> float:
        return value.chances(position, samples=1)[side is Side.MONSTERS]

    while waiting := drafts.waiting(game):
        began = time.process_time()
        decision = next_decision(view := game.copy(), bots, dice)
        seconds[view.turn] = seconds.get(view.turn, 0.0) + (time.process_time() - began) * (waiting.side is side)
        assert decision
        machine.play(game, decision)
        if isinstance(decision, Orders | Attacks):
            imagined = [machine.suppose(view, Dice.seeded(seed, view.decisions, it)) for it in range(IMAGINED_ROLLS)]
            for position in imagined:
                machine.play(position, decision)
            luck += worth(game) - fmean(map(worth, imagined))
    return Outcome(game.result == side.value, luck, max(seconds.values()))


def with_interval(values: list[float]) -> str:
    return f"{100 * fmean(values):+5.1f} ±{196 * stdev(values) / sqrt(len(values)):.1f}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("side", type=Side)
    parser.add_argument("bots", nargs="+")
    parser.add_argument("--against", nargs="+", help="default: the other side's held-out styles")
    parser.add_argument("--level", default=levels.DEFAULT)
    parser.add_argument("--games", type=int, default=200, help="against each")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--jobs", type=int, default=2)
    asked = parser.parse_args()
    opponents = asked.against or HELD_OUT[asked.side.other]
    games = [(opponent, derive(asked.seed, opponent, game)) for opponent in opponents for game in range(asked.games)]
    before: list[tuple[str, list[float]]] = []
    with worker_pool(asked.jobs) as pool:
        for spec in asked.bots:
            jobs = [(asked.side, spec, opponent, asked.level, seed) for opponent, seed in games]
            outcomes = list(pool.map(play, jobs, chunksize=4))
            scores = [it.won - it.luck for it in outcomes]
            print(
                f"{spec}: wins {fmean(it.won for it in outcomes):.1%}, or {with_interval(scores)} without its luck; "
                f"its slowest turn took {max(it.slowest_turn for it in outcomes):.2f} s"
            )
            for earlier, theirs in before:
                gains = [ours - it for ours, it in zip(scores, theirs, strict=True)]
                each = (
                    f"{name} {with_interval(gains[n * asked.games :][: asked.games])}"
                    for n, name in enumerate(opponents)
                )
                print(f"  over {earlier}: {with_interval(gains)} ({', '.join(each)})", flush=True)
            before.append((spec, scores))


if __name__ == "__main__":
    main()
