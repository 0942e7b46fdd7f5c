"""`simulate`: one setup, summed up."""

from collections.abc import Mapping

from game.model.endings import Result
from znutar.lab.games import Setup
from znutar.lab.stats import Rate
from znutar.lab.story_totals import StoryTotals
from znutar.lab.study import Findings, SetupOptions, Study, StudyRunner
from znutar.lab.summary import Chart, Grid, Histogram, Intervals, ShipMap, Summary, Table
from znutar.lab.target import SCORE_MEANS
from znutar.lab.totals import Totals
from znutar.text.wording import counted

RESULTS = {
    Result.CREW: "Crew win",
    Result.MONSTERS: "Monsters win",
    Result.DRAW: "Draw",
    Result.UNFINISHED: "Unfinished",
}


def players_line(setup: Setup) -> str:
    think = f", think {setup.think:g}" if setup.think != 1 else ""
    players = f", {setup.players} players" if setup.players > 1 else ""
    return f"{setup.crew} crew against the {setup.monsters} GM{think}{players}"


def study(options: SetupOptions, games: range) -> Study:
    setup = options.setup()._replace(with_story=True)

    def run(study_runner: StudyRunner) -> Findings:
        totals, stories = Totals(setup), StoryTotals(setup.blueprint.level)
        for (record,) in study_runner.play({"": setup}, games, lambda: [totals.rate()]):
            totals.add(record)
            stories.add(record)
        return Findings(totals.json() | {"story": stories.json()}, _summary(totals, stories))

    return Study({"": setup}, games, len(games), run)


def _summary(totals: Totals, stories: StoryTotals) -> Summary:
    level, areas = totals.level, totals.level.ship.areas
    lines = [f"{counted(totals.games, 'game')}, {players_line(totals.setup)}."]
    if not totals.games:
        return Summary(level.name, lines, [])
    lines += [
        f"The crew win {totals.rate().percent()}. Brackets hold 95% intervals.",
        f"The monsters win {totals.rate(Result.MONSTERS).percent()}.",
        f"The crew score {totals.score().percent()}. {SCORE_MEANS}",
        f"A game lasts {totals.turns.estimate.plain()} turns; the median is {totals.median_turns}.",
        f"It leaves {totals.survivors.estimate.plain()} crew alive.",
    ]
    results = [
        (label, f"{totals.results[result]:,}", totals.rate(result).percent()) for result, label in RESULTS.items()
    ]
    origins = {areas[key].name if key in areas else key: rate for key, rate in totals.by_origin.items()}
    tables = [
        Table("Results", ("Result", "Games", "Rate"), results),
        _crew(totals),
        _wins("Crew wins by outbreak mix", "Mix", totals.by_mix),
        _wins("Crew wins by outbreak origin", "Origin", origins),
        _effects(totals),
    ]
    return (
        Summary(level.name, lines, tables, _charts(totals))
        .including(stories.section())
        .including(totals.crowns.section())
    )


def _charts(totals: Totals) -> list[Chart]:
    level, overall = totals.level, totals.rate().value
    by_effect = {
        (level.weapons[kind].name, effect): rates[effect].estimate
        for kind, rates in totals.by_effect.items()
        for effect in sorted(rates)
    }
    deaths = {area: count / totals.games for area, count in totals.deaths.items()}
    survival = {level.crew[crew].name: rate.estimate for crew, rate in totals.survival.items()}
    return [
        Intervals("Results", "Share of games", {label: totals.rate(result) for result, label in RESULTS.items()}),
        Histogram("Game length", "Turns", totals.lengths),
        Grid("Crew wins by each weapon's hidden effect", by_effect, overall),
        ShipMap("Where the crew die: deaths in a game, apart from the self-destruct", totals.setup.blueprint, deaths),
        Intervals("Who survives", "Survives", dict(sorted(survival.items(), key=lambda item: -item[1].value))),
        Intervals(
            "Crew wins by outbreak",
            "Crew win",
            {mix: rate.estimate for mix, rate in sorted(totals.by_mix.items())},
            overall,
        ),
    ]


def _crew(totals: Totals) -> Table:
    rows = [
        (
            totals.level.crew[crew].name,
            str(totals.level.crew[crew].band or ""),
            rate.estimate.percent(),
            totals.scores[crew].estimate.plain(),
        )
        for crew, rate in sorted(totals.survival.items(), key=lambda item: -item[1].hits)
    ]
    rows += [("Whole band", str(band), totals.bands[band].estimate.percent(), "") for band in sorted(totals.bands)]
    return Table("The crew", ("Crew member", "Band", "Survives", "Score"), rows)


def _wins(title: str, heading: str, rates: Mapping[str, Rate]) -> Table:
    ranked = sorted(rates.items(), key=lambda item: (-item[1].estimate.value, item[0]))
    rows = [(label, f"{rate.trials:,}", rate.estimate.percent()) for label, rate in ranked]
    return Table(title, (heading, "Games", "Crew win"), rows)


def _effects(totals: Totals) -> Table:
    effects = sorted({effect for rates in totals.by_effect.values() for effect in rates})
    rows = [
        (totals.level.weapons[kind].name, *(rates[it].estimate.stacked() if it in rates else "" for it in effects))
        for kind, rates in totals.by_effect.items()
    ]
    return Table("Crew wins by each weapon's hidden effect", ("Weapon", *effects), rows)
