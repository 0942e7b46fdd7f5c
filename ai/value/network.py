"""The small network that turns a position's features into each side's chance. `tools.train_value` writes its data."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import fsum
from typing import Any, NamedTuple

from game.arithmetic import exp

DATA = "network.json"
BITS = 14
"""Every weight and activation is a whole number of 2 ** -BITS. Whole numbers add up the same on every processor."""
LARGEST_INPUT = 12.0
"""In standard deviations. A level far from those that it learnt on is judged as the nearest that it knows."""


class Chances(NamedTuple):
    """Of winning. What is left over is a draw, or an unfinished game."""

    crew: float
    monsters: float


class Network:
    def __init__(self, data: Mapping[str, Any]) -> None:
        import numpy as np  # Most commands never need it.

        self._np, self._names = np, data["features"]
        self._mean, self._scale = np.array(data["mean"]), np.array(data["scale"]) * (1 << BITS)
        self._layers = [(np.array(it["weights"], np.int64), np.array(it["bias"], np.int64)) for it in data["layers"]]

    def chances(self, facts: Mapping[str, float]) -> Chances:
        np, most = self._np, LARGEST_INPUT * (1 << BITS)
        inputs = with_roots(np.array([facts.get(name, 0.0) for name in self._names]))
        signal = ((inputs - self._mean) * self._scale).clip(-most, most).astype(np.int64)
        for weights, bias in self._layers[:-1]:
            signal = np.maximum((weights.dot(signal) >> BITS) + bias, 0)
        weights, bias = self._layers[-1]
        scores = ((weights.dot(signal) >> BITS) + bias).tolist()
        crew, monsters, neither = (exp((score - max(scores)) / (1 << BITS)) for score in scores)
        total = fsum((crew, monsters, neither))
        return Chances(crew / total, monsters / total)


def with_roots(features: Any) -> Any:
    """Each feature and its square root, since one more monster matters most when there are few."""
    import numpy as np

    return np.concatenate((features, np.sqrt(np.abs(features))), axis=-1)


@cache
def network() -> Network:
    return Network(json.loads(files(__package__).joinpath(DATA).read_bytes()))
