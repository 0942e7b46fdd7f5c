"""The self-play commands."""

from typing import Annotated

from typer import Argument, BadParameter, Option

from znutar.cli.game_options import BOTS
from znutar.cli.lab_options import LabOptions, RunOptions
from znutar.cli.lab_run import run_study
from znutar.terminal.options import sharing


def _rate(text: str) -> float:
    try:
        rate = float(text.rstrip("%"))
    except ValueError:
        rate = 0.5 if text == "even" else -1
    rate /= 100 if text.endswith("%") or rate > 1 else 1
    if not 0 <= rate <= 1:
        raise BadParameter("give a win rate, such as 0.6 or 60%")
    return rate


Target = Annotated[str, Option("--target", metavar="RATE", help="The crew win rate that is wanted.")]
Ranges = Annotated[
    list[str], Argument(metavar="KEY=RANGE", help="One or two keys, each with LOW..HIGH, LOW..HIGH:STEP or A,B,C.")
]
_ENTRANTS = f"{BOTS}.  [default: heuristic, easy and every style]"


@sharing(LabOptions)
def simulate(lab: LabOptions) -> None:
    """Play games between bots, without a window, and sum them up."""
    from znutar.lab.studies import simulate

    run_study(lab, simulate.study(lab.setup_options(), lab.numbers(1000)))


@sharing(LabOptions)
def compare(
    lab: LabOptions,
    changes: Annotated[
        list[str] | None,
        Argument(metavar="CHANGE", help="What B changes: KEY=VALUE of the level, level=, crew=, monsters= or think=."),
    ] = None,
    pairings: Annotated[
        list[str] | None, Option("--pairing", metavar="CREW,MONSTERS", help="Bots to compare under. Repeat it freely.")
    ] = None,
    target: Target = "50%",
) -> None:
    """Play a change against the game as it is, on paired seeds: compare monsters.adult.con=14"""
    from znutar.lab.studies import compare

    run_study(lab, compare.study(lab.setup_options(), lab.numbers(1000), changes or (), pairings or (), _rate(target)))


@sharing(LabOptions)
def draws(lab: LabOptions) -> None:
    """Force each weapon to each effect, on paired seeds, and rank the draws."""
    from znutar.lab.studies import draws

    run_study(lab, draws.study(lab.setup_options(), lab.numbers(200)))


@sharing(LabOptions)
def sweep(lab: LabOptions, ranges: Ranges) -> None:
    """Try one or two keys over their ranges: sweep monsters.adult.con=12..20:2"""
    from znutar.lab.studies import sweep

    run_study(lab, sweep.study(lab.setup_options(), lab.numbers(500), ranges))


@sharing(LabOptions)
def tune(lab: LabOptions, ranges: Ranges, target: Target = "50%") -> None:
    """Find the setting nearest a wanted win rate, and confirm it on fresh seeds: tune monsters.adult.con=12..24"""
    from znutar.lab.studies import tune

    run_study(lab, tune.study(lab.setup_options(), lab.numbers(1000), ranges, _rate(target)))


@sharing(RunOptions)
def league(
    lab: RunOptions,
    crew: Annotated[list[str] | None, Option("--crew", metavar="BOT,BOT", help=_ENTRANTS)] = None,
    monsters: Annotated[list[str] | None, Option("--monsters", metavar="BOT,BOT", help=_ENTRANTS)] = None,
) -> None:
    """Play every crew bot against every GM, and rate them: league --crew easy,bold

    --games is for each pairing, and every pairing plays the same seeds.
    """
    from znutar.lab.studies import league

    run_study(lab, league.study(lab.setup_options(), lab.numbers(100), crew, monsters))
