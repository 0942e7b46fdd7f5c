"""Run as a program: plays games of every kind, and prints a fingerprint of each and every `sum` that added floats."""

import builtins
import json
import sys
from hashlib import sha256

from znutar.lab.games import play_game
from znutar.lab.study import SetupOptions

SYSTEMS = ("standard", "stress", "plot", "rogue")
RUNS = [
    *((SetupOptions("znutar", (f"system={system}",), seed=5), (9,)) for system in SYSTEMS),
    *((SetupOptions("skirmish", (f"system={system}",), "search", "search", 0.02), (0,)) for system in SYSTEMS),
    (SetupOptions("classic"), (0, 1)),
    (SetupOptions("classic", crew="easy"), (0, 1, 2)),
    (SetupOptions("last_stand", crew="random", monsters="easy"), (0,)),
    (SetupOptions("znutar", crew="easy", monsters="random"), (0,)),
]
float_sums = set()
real_sum = sum


def watched_sum(numbers, start=0):
    total, caller = real_sum(numbers, start), sys._getframe(1)
    if isinstance(total, float) and caller.f_globals["__name__"].startswith(("ai.", "game.")):
        float_sums.add(f"{caller.f_globals['__name__']}:{caller.f_lineno}")
    return total


if __name__ == "__main__":
    builtins.sum = watched_sum
    records = [play_game(options.setup(), game, keep=True) for options, games in RUNS for game in games]
    assert not any(record.error for record in records)
    games = [sha256(record.save).hexdigest() for record in records]
    print(json.dumps({"games": games, "float_sums": sorted(float_sums)}))
