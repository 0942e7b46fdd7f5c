"""`compare`: two setups on paired seeds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from game.model.endings import Result
from userinput.errors import InputError, quoted
from znutar.lab.games import Setup
from znutar.lab.precision import Precision, more_games, more_in_words
from znutar.lab.provenance import Stamp
from znutar.lab.stats import Estimate, Mean, Paired
from znutar.lab.studies.simulate import RESULTS, players_line
from znutar.lab.study import Findings, SetupOptions, Study, StudyRunner
from znutar.lab.summary import Intervals, Summary, Table
from znutar.lab.target import SCORE_MEANS, Target, crew_score


class Comparison:
    """One pairing of bots, as it is (A) and with the changes (B)."""

    def __init__(self, a: Setup, b: Setup, target: Target) -> None:
        self.a, self.b, self.target = a, b, target
        self.results = {result: Paired() for result in Result}
        self.wins, self.losses = self.results[Result.CREW], self.results[Result.MONSTERS]
        # Of the measure that the target is for. Each starts with half a pair in each of the four ways that two games
        # can be won and lost, so that a few pairs that happen to agree prove little.
        self._rise, self._midpoint = Mean(2, 0.0, 1.0), Mean(2, 1.0, 0.75)
        first, second = players_line(a), players_line(b)
        self.name = first if first == second else f"{first} in A, and {second} in B"

    def add(self, a: Result | None, b: Result | None) -> None:
        for result, paired in self.results.items():
            paired.add(a is result, b is result)
        self._rise.add(self.target.score(b) - self.target.score(a))
        self._midpoint.add((self.target.score(a) + self.target.score(b)) / 2)

    def main(self) -> list[Estimate]:
        return [self.wins.difference]

    def outcome(self, times: float = 1) -> str:
        """Both sides' wins are judged, since a change may only turn one side's into draws."""
        changes, tolerance = [self.wins.foretold(times), self.losses.foretold(times)], self.target.tolerance
        if all(-tolerance <= change.low and change.high <= tolerance for change in changes):
            return "same"
        return "differs" if any(change.low > 0 or change.high < 0 for change in changes) else "unknown"

    @property
    def more_games(self) -> int | None:
        if self.outcome() != "unknown":
            return 0
        return more_games(self.wins.first.trials, lambda times: self.outcome(times) != "unknown")

    def _either_way(self) -> str:
        """Intervals no wider than the tolerance give a verdict wherever they lie, even if the rates were a fluke."""

        def narrow(times: float) -> bool:
            changes = [self.wins.foretold(times), self.losses.foretold(times)]
            return Precision(self.target.tolerance / 2).met_by(changes)

        most = more_games(self.wins.first.trials, narrow)
        return f" About {most:,} would settle it whatever the difference is." if most else ""

    @property
    def nearer(self) -> str | None:
        """`a` or `b`, if the games show it: they must differ, and the target must lie off their midpoint."""
        rise, midpoint, wanted = self._rise.estimate, self._midpoint.estimate, self.target.value
        if self.outcome() != "differs" or rise.low <= 0 <= rise.high or midpoint.low <= wanted <= midpoint.high:
            return None
        return "b" if (rise.value > 0) == (midpoint.value < wanted) else "a"

    @property
    def verdict(self) -> str:
        outcome, margin, wanted = self.outcome(), self.target.margin, self.target.name
        if outcome == "same":
            return f"The same within {margin}: neither side's win rate moves by more than that."
        if outcome == "unknown":
            more = more_in_words(self.more_games, "pair") + self._either_way()
            return f"Not known yet whether they differ, or are the same within {margin}. {more}"
        if self.nearer:
            return f"They differ, and {self.nearer.upper()} is nearer to {wanted}."
        return f"They differ, but these games do not show which is nearer to {wanted}."

    def score(self, which: str) -> Estimate:
        wins, losses = getattr(self.wins, which), getattr(self.losses, which)
        return crew_score(wins.hits, losses.hits, wins.trials)

    def json(self) -> dict[str, Any]:
        def side(setup: Setup, which: str) -> dict[str, Any]:
            rates = {result: getattr(paired, which) for result, paired in self.results.items()}
            return {
                "bots": {"crew": setup.crew, "monsters": setup.monsters, "think": setup.think},
                "results": {result: rate.hits for result, rate in rates.items()},
                **rates[Result.CREW].estimate.json("crew_win_rate"),
                "crew_score": self.score(which).json(),
            }

        return {
            "games": self.wins.first.trials,
            "a": side(self.a, "first"),
            "b": side(self.b, "second"),
            "setups": {"a": Stamp.of(self.a).json(), "b": Stamp.of(self.b).json()},
            **self.wins.difference.json("difference"),
            "differences": {result: paired.difference.json("difference") for result, paired in self.results.items()},
            "outcome": self.outcome(),
            "more_games": self.more_games,
            "nearer": self.nearer,
            "verdict": self.verdict,
        }

    def table(self) -> Table:
        rows = [
            (
                RESULTS[result],
                paired.first.estimate.percent(),
                paired.second.estimate.percent(),
                paired.difference.points(),
            )
            for result, paired in self.results.items()
        ]
        return Table(
            f"{self.name}: {self.wins.first.trials:,} pairs", ("Result", "A", "B", "B less A, in points"), rows
        )


def _paired_with(options: SetupOptions, pairing: str) -> SetupOptions:
    bots = pairing.split(",")
    if len(bots) != 2:
        raise InputError(f"--pairing {quoted(pairing)}: write it as CREW,MONSTERS, such as heuristic,random")
    return replace(options, crew=bots[0], monsters=bots[1])


def study(
    options: SetupOptions, games: range, changes: Sequence[str], pairings: Sequence[str], target: Target
) -> Study:
    """With no `changes`, the options's own settings are what is tried."""
    if not changes:
        options, changes = replace(options, settings=()), options.settings
    all_options = [_paired_with(options, pairing) for pairing in dict.fromkeys(pairings)] or [options]
    # Two spellings of one pairing are one comparison.
    pairs = dict.fromkeys((one.setup(), one.changed(*changes).setup()) for one in all_options)
    comparisons = [Comparison(a, b.dealt_like(a), target) for a, b in pairs]

    def sides(comparison: Comparison) -> dict[str, Setup]:
        bots = f"{comparison.a.crew},{comparison.a.monsters} " * (len(comparisons) > 1)
        return {f"{bots}a": comparison.a, f"{bots}b": comparison.b}

    def run(study_runner: StudyRunner) -> Findings:
        for comparison in comparisons:
            for a, b in study_runner.play(sides(comparison), games, comparison.main):
                comparison.add(a.result, b.result)
        data = {"seed": options.seed, "changes": list(changes), **target.json(), **comparisons[0].json()}
        return Findings(data | {"pairings": [one.json() for one in comparisons]}, _summary(comparisons, changes))

    setups = {label: setup for one in comparisons for label, setup in sides(one).items()}
    return Study(setups, games, len(games) * len(setups), run)


def _summary(comparisons: Sequence[Comparison], changes: Sequence[str]) -> Summary:
    first = comparisons[0]
    lines = [f"B is A with {', '.join(changes) or 'no change'}. Brackets hold 95% intervals."]
    target = first.target
    rates: dict[str, Estimate] = {}
    moves: dict[str, Estimate] = {}
    for one in comparisons:
        a, b = one.wins.first.estimate, one.wins.second.estimate
        change = f"the crew win {a.value:.1%} in A and {b.value:.1%} in B, {one.wins.difference.points()} points"
        lines.append(f"With {one.name}, {change}.")
        if target.even:
            a, b = one.score("first"), one.score("second")
            lines.append(f"They score {a.value:.1%} in A and {b.value:.1%} in B. {SCORE_MEANS}")
        lines.append(one.verdict)
        rates |= {f"A: {players_line(one.a)}": a, f"B: {players_line(one.b)}": b}
        bots = f": {one.a.crew},{one.a.monsters}" * (len(comparisons) > 1)
        moves |= {RESULTS[side] + bots: one.results[side].difference for side in (Result.CREW, Result.MONSTERS)}
    measure = "Crew score" if target.even else "Crew win rate"
    charts = [
        Intervals(f"B less A, against the tolerance of {target.margin}", "Change", moves, 0, margin=target.tolerance),
        Intervals(measure, measure, rates, target.value),
    ]
    return Summary(first.a.blueprint.level.name, lines, [one.table() for one in comparisons], charts)
