"""Fit the search bot's value function to self-play, and rewrite ai/search/coefficients.py.

python -m benchmarks.fit_value play GAMES.pickle --seed 1 --games 4000
python -m benchmarks.fit_value fit GAMES.pickle [MORE.pickle ...]
"""

import argparse
import pickle
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import ai
import levels
from ai.crew import HeuristicCrew
from ai.search.features import FeatureFinder, Features, scales
from ai.search.variations import STYLES, other_orders
from game import drafts, machine
from game.chance import Dice, derive
from game.decisions import Orders, SelfDestruct
from game.model.level import Level
from game.pieces import Side
from game.rules.orders import Plan
from game.view import View

Game = tuple[list[Features], str]
Array = NDArray[np.float64]
TABLES = {"CREW_WIN": "crew", "MONSTERS_WIN": "monsters"}
UNFITTED = ("burnt", "gassed", "menace", "fists_far")
"""Set by hand, or sums of other features."""
HINDSIGHT = 0.5
"""The lambda of TD(lambda). Leaning on the next turn's value is far less noisy than waiting for the result."""
RIDGE = 2e-5


def with_random_changes(view: View, orders: Orders, changes: int, dice: Dice) -> Orders:
    """`orders` with some changed at random."""
    for crew in dice.shuffled(orders.orders)[:changes]:
        orders = orders.with_order(crew, next(other_orders(Plan(view, orders), crew, dice), orders.orders[crew]))
    return orders


def play(level: Level, seed: int, think: float) -> Game:
    """The crew's play is varied, so that the fit sees what poor orders cost."""
    state, dice = machine.start(level, seed)[0], Dice.seeded(seed, "variety")
    gm, positions = ai.make("heuristic", Side.MONSTERS), []
    while wanted := drafts.waiting(view := state.view):
        if wanted.side is Side.MONSTERS:
            decision = gm.complete(view, wanted.kind(), (), dice)
        else:
            bot = ai.make("search", Side.CREW, think) if think else HeuristicCrew(dice.pick(STYLES))
            decision = bot.complete(view, wanted.kind(), view.awake_crew(), dice)
        if isinstance(decision, Orders) and SelfDestruct() not in [order.action for order in decision.orders.values()]:
            if not think and not dice.below(3):
                decision = with_random_changes(view, decision, 1 + dice.below(8), dice)
            positions.append(dict(FeatureFinder(view).features(decision.orders)))
        state, _ = machine.step(state, decision)
    return positions[:40], str(view.result)


def fit(games: list[Game], rows: Array, winner: str) -> Array:
    spread = np.sqrt((rows * rows).mean(axis=0)) + 1e-9
    rows, weights = rows / spread, np.zeros(rows.shape[1])
    ridge = RIDGE * len(rows) * np.eye(len(weights))
    for sweep in range(16):
        guess = 1 / (1 + np.exp(-np.clip(rows @ weights, -30, 30)))
        guesses, targets, hindsight = guess.tolist(), list[float](), HINDSIGHT if sweep > 4 else 1.0
        for positions, result in reversed(games):
            target = float(result == winner)
            for _ in positions:
                targets.append(target)
                target = hindsight * target + (1 - hindsight) * guesses.pop()
        slope = rows.T @ (np.array(targets[::-1]) - guess) - ridge @ weights
        weights += np.linalg.solve((rows.T * (guess * (1 - guess))) @ rows + ridge, slope)
    return np.asarray(weights / spread)


def write(games: list[Game]) -> None:
    positions = [facts for played, _ in games for facts in played]
    names = sorted({name for facts in positions for name in facts} - set(UNFITTED))
    plain = np.array([[facts.get(name, 0.0) for name in names] for facts in positions])
    rows = (plain[:, :, None] * np.array([scales(facts) for facts in positions])[:, None, :]).reshape(len(plain), -1)
    lines = ['"""Log-odds of each feature and scale in features.py. Written by benchmarks/fit_value.py."""', ""]
    for table, winner in TABLES.items():
        lines.append(f"{table}: dict[str, tuple[float, float, float]] = {{")
        for name, three in zip(names, fit(games, rows, winner).reshape(-1, 3).round(4).tolist(), strict=True):
            lines.append(f'    "{name}": {tuple(three)},')
        lines.append("}")
    (Path(ai.__file__).parent / "search" / "coefficients.py").write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=("play", "fit"))
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--think", type=float, default=0, help="let the search bot play the crew, with this budget")
    asked = parser.parse_args()
    if asked.job == "fit":
        write([game for file in asked.files for game in pickle.loads(file.read_bytes())])
        return
    level = levels.load().level
    games = [play(level, derive("fit", asked.seed, game), asked.think) for game in range(asked.games)]
    asked.files[0].write_bytes(pickle.dumps(games))


if __name__ == "__main__":
    main()
