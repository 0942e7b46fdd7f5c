"""`tune`: the setting nearest a wanted win rate, confirmed on fresh seeds."""

from collections.abc import Sequence

from znutar.lab.precision import Precision, more_games, more_in_words
from znutar.lab.stats import Estimate
from znutar.lab.studies import sweep
from znutar.lab.study import Findings, SetupOptions, Study, StudyRunner
from znutar.lab.summary import Summary
from znutar.lab.target import SCORE_MEANS, Target
from znutar.text.wording import counted

_FEWEST_GAMES = 100


def _heats(candidates: int, games: range) -> list[tuple[int, range]]:
    """Successive halving: how many settings stay in for each heat, and its games. No trend is assumed."""
    field = [candidates]
    while field[-1] > 2:
        field.append((field[-1] + 1) // 2)
    ends = [min(len(games), max(_FEWEST_GAMES, len(games) >> later)) for later in reversed(range(len(field)))]
    return [(count, games[start:end]) for count, start, end in zip(field, [0, *ends], ends, strict=False)]


def outcome(found: Estimate, target: Target) -> str:
    """Only the whole interval decides, so fewer games never confirm more."""
    low, high = target.value - target.tolerance, target.value + target.tolerance
    if low <= found.low and found.high <= high:
        return "confirmed"
    return "missed" if found.high < low or high < found.low else "unknown"


def study(
    options: SetupOptions, games: range, ranges: Sequence[str], target: Target, precision: Precision | None
) -> Study:
    points = sweep.points_of(options, ranges)
    search = games[: precision.games_for_a_rate] if precision else games
    heats, fresh = _heats(len(points), search), range(search.stop, search.stop + len(games))

    def miss(point: sweep.Point) -> float:
        return abs(point.measure(target).value - target.value) if point.totals.games else 2.0

    def run(study_runner: StudyRunner) -> Findings:
        field = points
        for count, heat in heats:
            field = field[:count]
            for point in field:
                point.play(study_runner, heat)
            field = sorted(field, key=miss)
        # The winner was picked partly for its luck, so its own games would flatter it.
        best = sweep.Point(options, field[0].values)
        best.play(study_runner, fresh, lambda: [*best.win_rates(), best.measure(target)])
        return _findings(points, best, target)

    total = sum(count * len(heat) for count, heat in heats) + len(fresh)
    return Study({point.label: point.setup for point in points}, range(games.start, fresh.stop), total, run)


def _findings(points: Sequence[sweep.Point], best: sweep.Point, target: Target) -> Findings:
    totals, found = best.totals, outcome(best.measure(target), target)
    more = (
        0
        if found != "unknown"
        else more_games(totals.games, lambda times: outcome(best.measure(target, times), target) != "unknown")
    )
    near = f"within {target.margin} of {target.name}"
    verdict = {
        "confirmed": f"Confirmed: the whole interval lies {near}.",
        "missed": f"Missed: none of the interval lies {near}. Try other settings.",
        "unknown": f"Not known yet: only part of the interval lies {near}. {more_in_words(more, 'fresh game')}",
    }[found]
    lines = [
        f"Nearest to {target.name} is {best.label}. {sweep.KEY}",
        f"On {counted(totals.games, 'fresh seed')} the crew win {totals.rate().percent()}.",
        *[f"They score {totals.score().percent()}. {SCORE_MEANS}"] * target.even,
        verdict,
    ]
    data = {
        "seed": best.setup.seed,
        **target.json(),
        "best": best.json(),
        "confirmed": found == "confirmed",
        "outcome": found,
        "more_games": more,
        "verdict": verdict,
        "points": [point.json() for point in points],
    }
    tables, charts = [sweep.table("The search", points)], [sweep.chart(points, target)]
    return Findings(data, Summary(sweep.title(points), lines, tables, charts))
