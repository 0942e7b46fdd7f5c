"""`draws`: force each weapon to each effect, on paired seeds, and rank what that does."""

from game.model.effects import Effect
from game.model.endings import Result
from game.pieces import WeaponId
from userinput.errors import InputError
from znutar.lab.games import Setup
from znutar.lab.stats import Paired, Rate
from znutar.lab.studies.simulate import players_line
from znutar.lab.study import Findings, SetupOptions, Study, StudyRunner
from znutar.lab.summary import Grid, Intervals, Summary, Table

Draw = tuple[WeaponId, Effect]
_EXTREMES = 8


def study(options: SetupOptions, games: range) -> Study:
    base = options.setup()
    level = base.blueprint.level
    draws = {(kind, effect): Paired() for kind in level.weapons for effect in sorted(set(level.cup), key=str)}
    if not draws:
        raise InputError(f"{level.name} has no weapon that draws a chit")
    setups = {"dealt": base} | {f"{kind}={effect}": base._replace(forced=((kind, effect),)) for kind, effect in draws}

    def run(study_runner: StudyRunner) -> Findings:
        for dealt, *forced in study_runner.play(setups, games, lambda: (one.difference for one in draws.values())):
            for paired, record in zip(draws.values(), forced, strict=True):
                paired.add(dealt.result is Result.CREW, record.result is Result.CREW)
        ranked = dict(sorted(draws.items(), key=lambda item: item[1].difference.value))
        usual = next(iter(draws.values())).first
        rows = [
            {
                "weapon": kind,
                "effect": str(effect),
                **paired.second.estimate.json("crew_win_rate"),
                "change": paired.difference.json("difference"),
            }
            for (kind, effect), paired in ranked.items()
        ]
        data = {"games": usual.trials, "seed": base.seed, **usual.estimate.json("crew_win_rate"), "draws": rows}
        return Findings(data, _summary(base, usual, draws, ranked))

    return Study(setups, games, len(games) * len(setups), run)


def _summary(base: Setup, usual: Rate, draws: dict[Draw, Paired], ranked: dict[Draw, Paired]) -> Summary:
    level = base.blueprint.level
    named = {f"{level.weapons[kind].name}: {effect}": paired for (kind, effect), paired in ranked.items()}
    worst, best = next(iter(named)), next(reversed(named))
    lines = [
        f"{usual.trials:,} paired games for each of {len(draws)} draws, {players_line(base)}.",
        f"As dealt, the crew win {usual.estimate.percent()}. Brackets hold 95% intervals.",
        f"Worst for the crew is {worst}, at {named[worst].difference.points()} points.",
        f"Best for the crew is {best}, at {named[best].difference.points()} points.",
        "The ends of a long ranking owe something to luck: confirm one with `compare position.effects.WEAPON=EFFECT`.",
    ]
    rows = [(name, paired.second.estimate.percent(), paired.difference.points()) for name, paired in named.items()]
    ends = [*list(named)[:_EXTREMES], *list(named)[-_EXTREMES:]]
    cells = {
        (level.weapons[kind].name, str(effect)): paired.second.estimate for (kind, effect), paired in draws.items()
    }
    charts = (
        Grid("Crew wins with each draw forced", cells, usual.estimate.value),
        Intervals("The draws that matter most", "Change in crew wins", {end: named[end].difference for end in ends}, 0),
    )
    return Summary(
        level.name, lines, [Table("Draws, worst first", ("Draw", "Crew win", "Change, in points"), rows)], charts
    )
