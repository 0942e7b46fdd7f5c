"""How self-play scales with jobs, with the number of games, and with the size of the level.

Run `python -m benchmarks.scaling`, on Linux or macOS. `jobs` goes by the clock, so it needs two idle cores.
"""

import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.fleet import fleet
from benchmarks.timing import SEED, SelfPlay, count

MAIN = Path(__file__).parents[1] / "main.py"
JOBS_TARGET, MEMORY_TARGET, SIZE_TARGET = 0.9, 1.2, 16
SHIPS = 8

# A child's peak starts at its parent's, so a bare interpreter stands between this process and the run.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def simulate(games: int, jobs: int) -> list[str]:
    return [sys.executable, str(MAIN), "simulate", "--json", f"--games={games}", f"--jobs={jobs}", f"--seed={SEED}"]


def seconds_for(*commands: list[str]) -> float:
    """From starting them all at once until the last has ended."""
    began = time.perf_counter()
    runs = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    if any(codes := [run.wait() for run in runs]):
        raise SystemExit(f"simulate failed, with exit codes {codes}")
    return time.perf_counter() - began


def jobs(games: int) -> None:
    one_run, two_runs = [simulate(2 * games, 2)], [simulate(games, 1)] * 2
    # In mirrored order, so that a steady drift in load slows both alike.
    first, second, third, fourth = (seconds_for(*runs) for runs in (one_run, two_runs, two_runs, one_run))
    shared, apart = 4 * games / (first + fourth), 4 * games / (second + third)
    print(f"jobs: {shared:.1f} games a second with --jobs 2, and {apart:.1f} from two runs with --jobs 1")
    print(f"  share: {shared / apart:.0%} (the target is at least {JOBS_TARGET:.0%})")


def peak_bytes(command: list[str]) -> int:
    """Of the largest process in the run."""
    return int(subprocess.check_output([sys.executable, "-c", PEAK, *command]))


def memory(games: int) -> None:
    fewer = max(1, games // 5)
    for processes in (1, 2):
        small, large = (peak_bytes(simulate(size, processes)) / 1e6 for size in (fewer, 10 * fewer))
        print(f"memory with --jobs {processes}: {small:.1f} MB for {fewer} games, and {large:.1f} MB for {10 * fewer}")
        print(f"  ratio: {large / small:.2f} (the target is at most {MEMORY_TARGET})")


def size(games: int) -> None:
    rounds = max(1, games // 100)
    # A fleet's game has a long tail of cheap turns, so the crowded opening is also measured alone.
    for label, max_turns in (("whole games", 100), ("the first 5 turns", 5)):
        small = SelfPlay.warmed_up(fleet(1, max_turns), SHIPS * min(rounds, 2))
        large = SelfPlay.warmed_up(fleet(SHIPS, max_turns), min(rounds, 2))
        for _ in range(rounds):
            small.play(SHIPS)
            large.play()
        print(f"size, over {label}: one ship: {small}; {SHIPS} ships: {large}")
        print(f"  ratio: {large.per_turn / small.per_turn:.1f} (the target is at most {SIZE_TARGET})")


def main() -> None:
    parts = {part.__name__: part for part in (jobs, memory, size)}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=count, default=1000, help="scales every part (default: %(default)s)")
    parser.add_argument("--only", choices=list(parts))
    arguments = parser.parse_args()
    for name, part in parts.items():
        if arguments.only in (None, name):
            part(arguments.games)


if __name__ == "__main__":
    main()
