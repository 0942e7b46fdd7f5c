"""The self-play commands."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from znutar.cli.game_options import BOTS
from znutar.cli.lab_options import LabOptions, RunOptions, sensible_points
from znutar.cli.lab_run import run_study
from znutar.terminal.options import sharing

if TYPE_CHECKING:
    from znutar.lab.target import Target

_TOLERANCE = 5.0  # A thousand games can show this much, and hardly less.


def _target(text: str, tolerance: float) -> "Target":
    from znutar.lab.target import Target

    if text.strip().casefold() == "even":
        return Target(None, tolerance / 100)
    try:
        rate = float(text.rstrip("%"))
    except ValueError:
        rate = -1
    rate /= 100 if text.endswith("%") or rate > 1 else 1
    if not 0 <= rate <= 1:
        raise BadParameter("give a win rate, such as 0.6 or 60%, or the word even", param_hint="--target")
    return Target(rate, tolerance / 100)


Wanted = Annotated[
    str, Option("--target", metavar="RATE", help="The crew win rate wanted, or even: both sides win equally often.")
]
Tolerance = Annotated[
    float, Option("--tolerance", metavar="POINTS", callback=sensible_points, help="How near counts as the same.")
]
Ranges = Annotated[
    list[str],
    Argument(
        metavar="KEY=RANGE",
        help="One or two keys, each with LOW..HIGH, LOW..HIGH:STEP or A,B,C, which may be lists or tables.",
    ),
]
_ENTRANTS = f"{BOTS}.  [default: heuristic, easy and every style]"


@sharing(LabOptions)
def simulate(lab: LabOptions) -> None:
    """Play games between bots, without a window, and sum them up."""
    from znutar.lab.studies import simulate

    run_study(lab, simulate.study(lab.setup_options(), lab.numbers(1000)), ["simulate"])


@sharing(LabOptions)
def compare(
    lab: LabOptions,
    changes: Annotated[
        list[str] | None,
        Argument(
            metavar="CHANGE",
            help="What B changes: KEY=VALUE of the level, level=, crew=, monsters=, think= or players=.",
        ),
    ] = None,
    pairings: Annotated[
        list[str] | None, Option("--pairing", metavar="CREW,MONSTERS", help="Bots to compare under. Repeat it freely.")
    ] = None,
    target: Wanted = "even",
    tolerance: Tolerance = _TOLERANCE,
) -> None:
    """Play a change against the game as it is, on paired seeds: compare monsters.adult.con=14"""
    from znutar.lab.studies import compare

    wanted = _target(target, tolerance)
    study = compare.study(lab.setup_options(), lab.numbers(1000), changes or (), pairings or (), wanted)
    run_study(
        lab, study, ["compare", *(changes or ())], {"--pairing": pairings, "--target": target, "--tolerance": tolerance}
    )


@sharing(LabOptions)
def draws(lab: LabOptions) -> None:
    """Force each weapon to each effect, on paired seeds, and rank the draws."""
    from znutar.lab.studies import draws

    run_study(lab, draws.study(lab.setup_options(), lab.numbers(200)), ["draws"])


@sharing(LabOptions)
def sweep(lab: LabOptions, ranges: Ranges) -> None:
    """Try one or two keys over their ranges: sweep monsters.adult.con=12..20:2"""
    from znutar.lab.studies import sweep

    run_study(lab, sweep.study(lab.setup_options(), lab.numbers(500), ranges), ["sweep", *ranges])


@sharing(LabOptions)
def tune(lab: LabOptions, ranges: Ranges, target: Wanted = "even", tolerance: Tolerance = _TOLERANCE) -> None:
    """Find the setting nearest a wanted balance, and confirm it on fresh seeds: tune monsters.adult.con=12..24"""
    from znutar.lab.studies import tune

    study = tune.study(lab.setup_options(), lab.numbers(1000), ranges, _target(target, tolerance), lab.precision)
    run_study(lab, study, ["tune", *ranges], {"--target": target, "--tolerance": tolerance})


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

    study = league.study(lab.setup_options(), lab.numbers(100), crew, monsters)
    run_study(lab, study, ["league"], {"--crew": crew, "--monsters": monsters})
