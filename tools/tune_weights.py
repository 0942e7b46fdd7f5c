"""Tune one side's heuristic against the sparring styles, and print the weights that it finds.

    python -m tools.tune_weights crew --rounds 40

It is an evolution strategy: each round nudges the weights both ways along random directions, plays the same games with
each, and steps towards the winners.
"""

from argparse import ArgumentParser
from typing import Any

import numpy as np
from msgspec import structs

import levels
from ai import Bot
from ai.crew import HeuristicCrew
from ai.field import SPARRING
from ai.gm import HeuristicGM
from ai.playout import played_out
from game.chance import Dice, derive
from game.pieces import Side
from tools.self_play import new_game
from znutar.session.bots import make_bot
from znutar.session.workers import worker_pool

HEURISTICS: dict[Side, Any] = {Side.CREW: HeuristicCrew, Side.MONSTERS: HeuristicGM}
SPREAD = 0.3
"""A nudge, as a share of the weight itself."""
SIGNED = {
    "first_strike": 0.03,
    "fists_first": 0.02,
    "huddle": 0.08,
    "start_care_for_fists": 0.1,
    "exposed_hatching": 0.12,
    "exposed_maturing": 0.12,
    "exposed_laying": 0.12,
    "massing": 0.02,
    "exposure": 0.01,
    "boldness": 0.4,
    "compactness": 0.8,
    "denial": 1.0,
    "dead_ends": 0.8,
    "hideout": 2.0,
}
"""The weights that may have either sign, and the size of a nudge to each."""
SHARES = ("growth_chance", "screened", "far_fetching")
LEFT_ALONE = ("baby", "start_caution", "despair", "hopeless")
"""The units, and those that make play look sensible without changing who wins."""
STEP = 25.0


def nudged(weights: Any, names: list[str], nudges: Any) -> Any:
    changes = {}
    for name, nudge in zip(names, nudges.tolist(), strict=True):
        value = getattr(weights, name)
        changes[name] = value + SIGNED[name] * nudge if name in SIGNED else value * float(np.exp(SPREAD * nudge))
    return structs.replace(weights, **changes | {name: min(1.0, changes[name]) for name in SHARES if name in changes})


def win_rate(job: tuple[Side, Any, list[str], list[str], int, int]) -> float:
    side, weights, names, guests, seed, games = job
    opponents: list[Bot] = [*SPARRING[side.other], *(make_bot(guest, side.other, 1.0) for guest in guests)]
    wins = 0
    for game in range(games):
        bots = {side: HEURISTICS[side](weights), side.other: opponents[game % len(opponents)]}
        start = new_game(derive("tune", seed, game), names[(seed + game) % len(names)])
        wins += played_out(start, bots, Dice.seeded(seed, game)).result == side.value
    return wins / games


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("side", type=Side)
    parser.add_argument("--levels", nargs="*", default=[levels.DEFAULT], help="name one twice to play it more")
    parser.add_argument("--only", nargs="*", help="the weights to tune (default: all)")
    parser.add_argument("--also", nargs="*", default=[], help="more opponents, as module:factory")
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--directions", type=int, default=20)
    parser.add_argument("--games", type=int, default=30, help="for each nudge")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    asked = parser.parse_args()
    start, chance = HEURISTICS[asked.side]().weights, np.random.default_rng(asked.seed)
    names = asked.only or [it.name for it in structs.fields(start) if it.type is float and it.name not in LEFT_ALONE]
    place, trail = np.zeros(len(names)), []
    with worker_pool(asked.jobs) as pool:
        for number in range(asked.rounds):
            directions = chance.choice([-1.0, 1.0], (asked.directions, len(names)))
            jobs = [
                (asked.side, nudged(start, names, place + sign * way), asked.levels, asked.also, seed, asked.games)
                for way, seed in zip(directions, chance.integers(1 << 40, size=len(directions)).tolist(), strict=True)
                for sign in (1, -1)
            ]
            rates = np.array(list(pool.map(win_rate, jobs))).reshape(-1, 2)
            place = place + STEP * (rates[:, 0] - rates[:, 1]) @ directions / (2 * len(directions))
            trail.append(place)
            print(f"round {number + 1}: {rates.mean():.1%}", flush=True)
    found = nudged(start, names, np.mean(trail[len(trail) // 2 :], axis=0))  # The mean has less noise than the last.
    for name in names:
        print(f"{name} = {getattr(found, name):.3g}")


if __name__ == "__main__":
    main()
