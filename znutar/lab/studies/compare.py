"""`compare`: two setups on paired seeds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from game.model.endings import Result
from userinput.errors import InputError, quoted
from znutar.lab.games import Setup
from znutar.lab.stats import Estimate, Paired
from znutar.lab.studies.simulate import RESULTS, players_line
from znutar.lab.study import Findings, SetupOptions, Study, StudyRunner
from znutar.lab.summary import Intervals, Summary, Table


class Comparison:
    """One pairing of bots, as it is (A) and with the changes (B)."""

    def __init__(self, a: Setup, b: Setup, target: float) -> None:
        self.a, self.b, self.target = a, b, target
        self.results = {result: Paired() for result in Result}
        self.wins = self.results[Result.CREW]
        first, second = players_line(a), players_line(b)
        self.name = first if first == second else f"{first} in A, and {second} in B"

    @property
    def nearer(self) -> str | None:
        """`a` or `b`, if the games show it: they must differ, and the target must lie off their midpoint."""
        difference, midpoint = self.wins.difference, self.wins.midpoint
        if difference.low <= 0 <= difference.high or midpoint.low <= self.target <= midpoint.high:
            return None
        return "b" if (difference.value > 0) == (midpoint.value < self.target) else "a"

    @property
    def verdict(self) -> str:
        wanted, difference = f"{self.target:.0%}", self.wins.difference
        if self.nearer:
            return f"{self.nearer.upper()} is nearer to a crew win rate of {wanted}."
        if not self.wins.lost and not self.wins.gained:
            return "No difference: the crew won exactly the same games."
        if difference.low <= 0 <= difference.high:
            return f"Too close to call which is nearer to {wanted}: play more games."
        return f"They differ, but lie about equally far from {wanted}, on either side of it."

    def json(self) -> dict[str, Any]:
        def side(setup: Setup, which: str) -> dict[str, Any]:
            rates = {result: getattr(paired, which) for result, paired in self.results.items()}
            return {
                "bots": {"crew": setup.crew, "monsters": setup.monsters, "think": setup.think},
                "results": {result: rate.hits for result, rate in rates.items()},
                **rates[Result.CREW].estimate.json("crew_win_rate"),
            }

        return {
            "games": self.wins.first.trials,
            "a": side(self.a, "first"),
            "b": side(self.b, "second"),
            **self.wins.difference.json("difference"),
            "differences": {result: paired.difference.json("difference") for result, paired in self.results.items()},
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


def study(options: SetupOptions, games: range, changes: Sequence[str], pairings: Sequence[str], target: float) -> Study:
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
            for a, b in study_runner.play(sides(comparison), games):
                for result, paired in comparison.results.items():
                    paired.add(a.result is result, b.result is result)
        data = {"seed": options.seed, "changes": list(changes), "target": target, **comparisons[0].json()}
        return Findings(data | {"pairings": [one.json() for one in comparisons]}, _summary(comparisons, changes))

    setups = {label: setup for one in comparisons for label, setup in sides(one).items()}
    return Study(list(setups.values()), list(setups), games, len(games) * len(setups), run)


def _summary(comparisons: Sequence[Comparison], changes: Sequence[str]) -> Summary:
    first = comparisons[0]
    lines = [f"B is A with {', '.join(changes) or 'no change'}. Seed {first.a.seed}. Brackets hold 95% intervals."]
    rates: dict[str, Estimate] = {}
    for one in comparisons:
        a, b = one.wins.first.estimate, one.wins.second.estimate
        change = f"the crew win {a.value:.1%} in A and {b.value:.1%} in B, {one.wins.difference.points()} points"
        lines += [f"With {one.name}, {change}.", one.verdict]
        rates |= {f"A: {players_line(one.a)}": a, f"B: {players_line(one.b)}": b}
    chart = Intervals("Crew wins", "Crew win", rates, first.target)
    return Summary(first.a.blueprint.level.name, lines, [one.table() for one in comparisons], [chart])
