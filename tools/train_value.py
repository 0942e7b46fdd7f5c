"""Learn the value of a position by self-play against the sparring styles, and rewrite ai/value/network.json.

python -m tools.train_value play games.npz --games 75000
python -m tools.train_value fit games.npz
"""

import json
from argparse import ArgumentParser
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

import ai.value
from ai.value.network import BITS, DATA, LARGEST_INPUT, with_roots
from tools import self_play
from znutar.session.workers import worker_pool

HIDDEN = (48, 24)
HINDSIGHT = 0.6
"""The lambda of TD(lambda), for each half-turn. The next position's value is far less noisy than the result."""
EPOCHS, BATCH, RATE, DECAY = 14, 1024, 3e-3, 0.02
HELD_BACK = 0.05
Layers = list[tuple[Any, Any]]


def play(file: Path, games: int, seed: int, jobs: int) -> None:
    with worker_pool(jobs) as pool:
        batches = list(pool.map(self_play.batch, [(seed, first) for first in range(0, games, self_play.BATCH)]))
    save(file, batches)


def save(file: Path, batches: list[self_play.Positions]) -> None:
    np.savez(file, **joined(batches)._asdict())


def joined(batches: list[self_play.Positions]) -> self_play.Positions:
    names = sorted({name for batch in batches for name in batch.names})
    tables = []
    for batch in batches:
        tables.append(np.zeros((len(batch.features), len(names)), np.float32))
        tables[-1][:, [names.index(name) for name in batch.names]] = batch.features
    results, to_go = (np.concatenate([getattr(batch, name) for batch in batches]) for name in ("results", "to_go"))
    return self_play.Positions(names, np.concatenate(tables), results, to_go)


def forward(layers: Layers, inputs: Any) -> list[Any]:
    """Each layer's output. The last is the three results' chances."""
    outputs = [inputs]
    for weights, bias in layers[:-1]:
        outputs.append(np.maximum(outputs[-1] @ weights + bias, 0))
    scores = outputs[-1] @ layers[-1][0] + layers[-1][1]
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return [*outputs, odds / odds.sum(axis=1, keepdims=True)]


def slopes(layers: Layers, inputs: Any, targets: Any) -> Layers:
    outputs = forward(layers, inputs)
    error, found = (outputs.pop() - targets) / len(inputs), []
    for (weights, _), signal in zip(reversed(layers), reversed(outputs), strict=True):
        found.append((signal.T @ error, error.sum(axis=0)))
        error = (error @ weights.T) * (signal > 0) if signal is not inputs else error
    return found[::-1]


def td_targets(guesses: Any, results: Any, to_go: Any) -> Any:
    """Each position leans on the one after it, and the last of a game on the result."""
    targets = results.copy()
    for steps in range(1, to_go.max() + 1):
        rows = np.flatnonzero(to_go == steps)
        targets[rows] = HINDSIGHT * targets[rows + 1] + (1 - HINDSIGHT) * guesses[rows + 1]
    return targets


def fit(inputs: Any, positions: self_play.Positions, hidden: tuple[int, ...]) -> Layers:
    """By Adam, with the rate falling to nothing."""
    chance, sizes = np.random.default_rng(0), (inputs.shape[1], *hidden, 3)
    layers = [
        (chance.normal(0, a**-0.5, (a, b)).astype(np.float32), np.zeros(b, np.float32)) for a, b in pairwise(sizes)
    ]
    parts = [part for layer in layers for part in layer]
    speeds, sizes_seen = ([np.zeros_like(part) for part in parts] for _ in range(2))
    results, learnt = np.eye(3, dtype=np.float32)[positions.results], int(len(inputs) * (1 - HELD_BACK))
    targets, step, steps = results, 0, EPOCHS * (learnt // BATCH)
    for epoch in range(EPOCHS):
        for rows in chance.permutation(learnt)[: learnt // BATCH * BATCH].reshape(-1, BATCH):
            rate = RATE * min((step := step + 1) / 200, 1 - step / steps)
            found = [part for layer in slopes(layers, inputs[rows], targets[rows]) for part in layer]
            for part, slope, speed, size in zip(parts, found, speeds, sizes_seen, strict=True):
                speed += 0.1 * (slope - speed)
                size += max(0.001, 1 / step) * (slope * slope - size)
                part -= rate * (speed / (np.sqrt(size) + 1e-8) + DECAY * part)
        guesses = np.concatenate([forward(layers, it)[-1] for it in np.array_split(inputs, 100)])
        loss = -np.log((guesses * results).sum(axis=1)[learnt:] + 1e-9).mean()
        print(f"epoch {epoch + 1}: log loss {loss:.4f} on the games held back", flush=True)
        targets = td_targets(guesses, results, positions.to_go)
    return layers


def train(files: list[Path], hidden: tuple[int, ...], to: Path) -> None:
    positions = joined([self_play.Positions(**np.load(file)) for file in files])
    inputs = with_roots(positions.features)
    mean, scale = inputs.mean(axis=0, dtype=float).round(4), (1 / (inputs.std(axis=0, dtype=float) + 0.05)).round(4)
    inputs -= mean.astype(np.float32)
    inputs *= scale.astype(np.float32)
    layers = fit(inputs.clip(-LARGEST_INPUT, LARGEST_INPUT, out=inputs), positions, hidden)
    whole = [
        [np.rint(part * (1 << BITS)).astype(int).tolist() for part in (weights.T, bias)] for weights, bias in layers
    ]
    data = {"features": list(map(str, positions.names)), "mean": mean.tolist(), "scale": scale.tolist()}
    data["layers"] = [{"weights": weights, "bias": bias} for weights, bias in whole]
    to.write_text(json.dumps(data, separators=(",", ":")).replace("],", "],\n") + "\n")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("play", "fit"))
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--games", type=int, default=75_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--hidden", type=int, nargs="*", default=HIDDEN, help="layer sizes; none is a linear model")
    parser.add_argument("--to", type=Path, default=Path(ai.value.__file__).with_name(DATA))
    asked = parser.parse_args()
    if asked.job == "play":
        play(asked.files[0], asked.games, asked.seed, asked.jobs)
    else:
        train(asked.files, tuple(asked.hidden), asked.to)


if __name__ == "__main__":
    main()
