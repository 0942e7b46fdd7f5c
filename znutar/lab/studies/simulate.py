"""`simulate`: one setup, summed up."""

from collections.abc import Mapping

from game.model.endings import Result
from znutar.lab.bench import Bench, Findings, Recipe, Study
from znutar.lab.games import Setup
from znutar.lab.sheet import Chart, Grid, Histogram, Intervals, Sheet, ShipMap, Table
from znutar.lab.stats import Rate
from znutar.lab.tally import Tally
from znutar.records.wording import counted

RESULTS = {
    Result.CREW: "Crew win",
    Result.MONSTERS: "Monsters win",
    Result.DRAW: "Draw",
    Result.UNFINISHED: "Unfinished",
}


def players_line(setup: Setup) -> str:
    think = f", think {setup.think:g}" if setup.think != 1 else ""
    return f"{setup.crew} crew against the {setup.monsters} GM{think}"


def study(recipe: Recipe, games: range) -> Study:
    setup = recipe.setup()

    def run(bench: Bench) -> Findings:
        tally = Tally(setup)
        for (record,) in bench.play({"": setup}, games):
            tally.add(record)
        return Findings(tally.json(), _sheet(tally))

    return Study([setup], [""], games, len(games), run)


def _sheet(tally: Tally) -> Sheet:
    level, areas = tally.level, tally.level.ship.areas
    lines = [f"{counted(tally.games, 'game')}, {players_line(tally.setup)}, seed {tally.setup.seed}."]
    if not tally.games:
        return Sheet(level.name, lines, [])
    lines += [
        f"The crew win {tally.rate().percent()}. Brackets hold 95% intervals.",
        f"A game lasts {tally.turns.estimate.plain()} turns; the median is {tally.median_turns}.",
        f"It leaves {tally.survivors.estimate.plain()} crew alive.",
    ]
    results = [(label, f"{tally.results[result]:,}", tally.rate(result).percent()) for result, label in RESULTS.items()]
    origins = {areas[key].name if key in areas else key: rate for key, rate in tally.by_origin.items()}
    tables = [
        Table("Results", ("Result", "Games", "Rate"), results),
        _crew(tally),
        _wins("Crew wins by outbreak mix", "Mix", tally.by_mix),
        _wins("Crew wins by outbreak origin", "Origin", origins),
        _effects(tally),
    ]
    return Sheet(level.name, lines, tables, _charts(tally))


def _charts(tally: Tally) -> list[Chart]:
    level, overall = tally.level, tally.rate().value
    by_effect = {
        (level.weapons[kind].name, effect): rates[effect].estimate
        for kind, rates in tally.by_effect.items()
        for effect in sorted(rates)
    }
    deaths = {area: count / tally.games for area, count in tally.deaths.items()}
    survival = {level.crew[crew].name: rate.estimate for crew, rate in tally.survival.items()}
    return [
        Intervals("Results", "Share of games", {label: tally.rate(result) for result, label in RESULTS.items()}),
        Histogram("Game length", "Turns", tally.lengths),
        Grid("Crew wins by each weapon's hidden effect", by_effect, overall),
        ShipMap("Where the crew die: deaths in a game, apart from the self-destruct", tally.setup.blueprint, deaths),
        Intervals("Who survives", "Survives", dict(sorted(survival.items(), key=lambda item: -item[1].value))),
        Intervals(
            "Crew wins by outbreak",
            "Crew win",
            {mix: rate.estimate for mix, rate in sorted(tally.by_mix.items())},
            overall,
        ),
    ]


def _crew(tally: Tally) -> Table:
    rows = [
        (
            tally.level.crew[crew].name,
            str(tally.level.crew[crew].band or ""),
            rate.estimate.percent(),
            tally.scores[crew].estimate.plain(),
        )
        for crew, rate in sorted(tally.survival.items(), key=lambda item: -item[1].hits)
    ]
    rows += [("Whole band", str(band), tally.bands[band].estimate.percent(), "") for band in sorted(tally.bands)]
    return Table("The crew", ("Crew member", "Band", "Survives", "Score"), rows)


def _wins(title: str, heading: str, rates: Mapping[str, Rate]) -> Table:
    ranked = sorted(rates.items(), key=lambda item: (-item[1].estimate.value, item[0]))
    rows = [(label, f"{rate.trials:,}", rate.estimate.percent()) for label, rate in ranked]
    return Table(title, (heading, "Games", "Crew win"), rows)


def _effects(tally: Tally) -> Table:
    """Each cell is a rate over its interval, so that the grid fits a terminal."""
    effects = sorted({effect for rates in tally.by_effect.values() for effect in rates})

    def cell(rate: Rate | None) -> str:
        return (
            "{:.0%}\n{:.0f}-{:.0f}".format(rate.estimate[0], *(100 * end for end in rate.estimate[1:])) if rate else ""
        )

    rows = [
        (tally.level.weapons[kind].name, *(cell(rates.get(effect)) for effect in effects))
        for kind, rates in tally.by_effect.items()
    ]
    return Table("Crew wins by each weapon's hidden effect", ("Weapon", *effects), rows)
