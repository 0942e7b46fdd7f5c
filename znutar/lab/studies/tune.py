"""`tune`: the setting nearest a wanted win rate, confirmed on fresh seeds."""

from collections.abc import Sequence

from znutar.lab.studies import sweep
from znutar.lab.studies.simulate import players_line
from znutar.lab.study import Findings, SetupOptions, Study, StudyRunner
from znutar.lab.summary import Summary

_FEWEST_GAMES = 100


def _heats(candidates: int, games: range) -> list[tuple[int, range]]:
    """Successive halving: how many settings stay in for each heat, and its games. No trend is assumed."""
    field = [candidates]
    while field[-1] > 2:
        field.append((field[-1] + 1) // 2)
    ends = [min(len(games), max(_FEWEST_GAMES, len(games) >> later)) for later in reversed(range(len(field)))]
    return [(count, games[start:end]) for count, start, end in zip(field, [0, *ends], ends, strict=False)]


def study(options: SetupOptions, games: range, ranges: Sequence[str], target: float) -> Study:
    points = sweep.points_of(options, ranges)
    heats, fresh = _heats(len(points), games), range(games.stop, games.stop + len(games))

    def miss(point: sweep.Point) -> float:
        return abs(point.totals.rate().value - target) if point.totals.games else 2.0

    def run(study_runner: StudyRunner) -> Findings:
        field = points
        for count, heat in heats:
            field = field[:count]
            for point in field:
                point.play(study_runner, heat)
            field = sorted(field, key=miss)
        # The winner was picked partly for its luck, so its own games would flatter it.
        best = sweep.Point(options, field[0].values)
        best.play(study_runner, fresh)
        rate = best.totals.rate()
        confirmed = best.totals.games > 0 and rate.low <= target <= rate.high
        lines = [
            f"Played by {players_line(best.setup)}, seed {options.seed}. Brackets hold 95% intervals.",
            f"Nearest to {target:.0%} is {best.label}.",
            f"On {best.totals.games:,} fresh seeds the crew win {rate.percent()}, "
            + ("which agrees with the target." if confirmed else "which does not confirm the target."),
        ]
        data = {"seed": options.seed, "target": target, "best": best.json(), "confirmed": confirmed}
        summary = Summary(
            best.totals.level.name, lines, [sweep.table("The search", points)], [sweep.chart(points, target)]
        )
        return Findings(data | {"points": [point.json() for point in points]}, summary)

    setups, labels = [point.setup for point in points], [point.label for point in points]
    total = sum(count * len(heat) for count, heat in heats) + len(fresh)
    return Study(setups, labels, range(games.start, fresh.stop), total, run)
