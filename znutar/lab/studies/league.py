"""`league`: every crew bot against every GM, on the same seeds."""

from collections.abc import Sequence
from typing import TypeAlias

from ai.field import STYLES
from game.pieces import Side
from userinput.errors import InputError, quoted
from znutar.lab.games import Setup
from znutar.lab.ratings import ANCHOR
from znutar.lab.standings import Entrant, Standings
from znutar.lab.stats import Estimate, GroupedRate
from znutar.lab.study import Findings, SetupOptions, Study, StudyRunner
from znutar.lab.summary import Chart, Grid, Intervals, Summary, Table
from znutar.session.bots import checked_who
from znutar.text.wording import counted

MAX_PAIRINGS = 400
_TERMINAL_WIDTH = 100
_TITLES = {Side.CREW: "Crew", Side.MONSTERS: "GM"}
_Ranked: TypeAlias = Sequence[tuple[Entrant, Estimate]]


def _bots(lists: Sequence[str] | None, side: Side) -> list[str]:
    if lists is None:
        return ["heuristic", "easy", *STYLES[side]]
    text, bots = ",".join(lists), []
    for name in text.split(","):
        if not name.strip():
            raise InputError(f"--{side}: a name is missing in {quoted(text)}: list the bots, such as heuristic,easy")
        if (bot := checked_who(name, side, humans=False)) in bots:
            raise InputError(f"--{side}: {quoted(bot)} is listed twice")
        bots.append(bot)
    return bots


def study(options: SetupOptions, games: range, crew: Sequence[str] | None, monsters: Sequence[str] | None) -> Study:
    """`crew` and `monsters` hold names between commas. None stands for the usual entrants."""
    crews, gms = _bots(crew, Side.CREW), _bots(monsters, Side.MONSTERS)
    if len(crews) * len(gms) > MAX_PAIRINGS:
        raise InputError(f"{len(crews)} crew bots against {len(gms)} GMs are past the limit of {MAX_PAIRINGS} pairings")
    setup = options.setup()
    standings = Standings(setup, crews, gms)
    setups = {",".join(pair): totals.setup for pair, totals in standings.pairs.items()}

    def run(study_runner: StudyRunner) -> Findings:
        for played in study_runner.play(setups, games, lambda: (pair.rate() for pair in standings.pairs.values())):
            standings.add(played)
        return Findings({"seed": options.seed, **standings.json()}, _summary(standings, setup))

    return Study(setups, games, len(games) * len(setups), run)


def _name(entrant: Entrant) -> str:
    return entrant.bot + "*" * entrant.held_out


def _points(rating: Estimate, sign: str = "") -> str:
    return "{} ({} to {})".format(*(format(round(points), sign) for points in rating))


def _summary(standings: Standings, setup: Setup) -> Summary:
    title, seeds = setup.blueprint.level.name, standings.scores.seeds
    think = f", think {setup.think:g}" if setup.think != 1 else ""
    entrants = f"{counted(len(standings.crews), 'crew bot')} against {counted(len(standings.gms), 'GM')}"
    lines = [f"{entrants}, {counted(seeds, 'game')} for each pairing{think}."]
    if not seeds:
        return Summary(title, [*lines, "There are no ratings, because no seed was played out in every pairing."], [])
    ranks = {side: standings.ranked(side) for side in _TITLES}
    rivals = {side: ranked for side, ranked in ranks.items() if len(ranked) > 1}
    lines += [_leaders(side, ranked) for side, ranked in rivals.items()]
    lines += [
        f"Each side's ratings average {ANCHOR}, and 400 points are odds of ten to one.",
        f"Playing the crew is worth {_points(standings.scores.ratings().crew_advantage, '+')} points. "
        "Brackets hold 95% intervals.",
    ]
    if any(entrant.held_out for entrant in (*standings.crews, *standings.gms)):
        lines.append("A star marks a held-out style, against which no built-in bot is tuned.")
    cells = {
        (_name(crew), _name(gm)): standings.pairs[crew.bot, gm.bot].rate()
        for crew, _ in ranks[Side.CREW]
        for gm, _ in ranks[Side.MONSTERS]
    }
    grid = Grid("Crew wins in each pairing", cells, 0.5, ("Crew, best first", "GM, best first"))
    charts: list[Chart] = [grid]
    for side, ranked in rivals.items():
        ratings = {_name(entrant): rating for entrant, rating in ranked}
        charts.append(Intervals(f"{_TITLES[side]} ratings", "Rating", ratings, ANCHOR, percent=False))
    tables = [*(_ratings_table(side, ranked) for side, ranked in ranks.items()), *_pairing_tables(grid)]
    return Summary(title, lines, tables, charts)


def _leaders(side: Side, ranked: _Ranked) -> str:
    best = ranked[0][1]
    first, *level = (_name(entrant) for entrant, rating in ranked if rating.value == best.value)
    tie = f", level with {counted(len(level), 'other')}" if level else ""
    return f"{_TITLES[side]}: {first} is rated highest, at {_points(best)}{tie}."


def _ratings_table(side: Side, ranked: _Ranked) -> Table:
    def rates(*wins: GroupedRate) -> list[str]:
        return [rate.estimate.percent() for rate in wins if rate.games.trials]

    rows = [(_name(one), _points(rating), *rates(one.wins, one.wins_against_held_out)) for one, rating in ranked]
    columns = ("Bot", "Rating", "Wins", "Wins against the held-out")
    return Table(f"{_TITLES[side]} ratings", columns[: len(rows[0])], rows)


def _pairing_tables(grid: Grid) -> list[Table]:
    """The GMs are shared among as many tables as it takes for each to fit a terminal."""
    crews, gms = (list(dict.fromkeys(names)) for names in zip(*grid.cells, strict=True))

    def width(texts: Sequence[str]) -> int:
        return 2 + max(len(line) for text in texts for line in text.splitlines())

    blocks: list[list[str]] = []
    room = 0
    for gm in gms:
        needed = width([gm, *(grid.cells[crew, gm].stacked() for crew in crews)])
        if needed > room:
            blocks.append([])
            room = _TERMINAL_WIDTH - width(["Crew", *crews])
        blocks[-1].append(gm)
        room -= needed
    return [
        Table(
            "Crew wins against each GM" + f", part {part} of {len(blocks)}" * (len(blocks) > 1),
            ("Crew", *block),
            [(crew, *(grid.cells[crew, gm].stacked() for gm in block)) for crew in crews],
        )
        for part, block in enumerate(blocks, 1)
    ]
