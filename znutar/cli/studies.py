"""The self-play commands."""

from typing import Annotated

from typer import Argument, BadParameter, Option

from znutar.cli.lab import LabOptions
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


@sharing(LabOptions)
def simulate(lab: LabOptions) -> None:
    """Play games between bots, without a window, and sum them up."""
    from znutar.lab.studies import simulate

    lab.run(simulate.study(lab.setup_options(), lab.numbers(1000)))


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

    lab.run(compare.study(lab.setup_options(), lab.numbers(1000), changes or (), pairings or (), _rate(target)))


@sharing(LabOptions)
def draws(lab: LabOptions) -> None:
    """Force each weapon to each effect, on paired seeds, and rank the draws."""
    from znutar.lab.studies import draws

    lab.run(draws.study(lab.setup_options(), lab.numbers(200)))


@sharing(LabOptions)
def sweep(lab: LabOptions, ranges: Ranges) -> None:
    """Try one or two keys over their ranges: sweep monsters.adult.con=12..20:2"""
    from znutar.lab.studies import sweep

    lab.run(sweep.study(lab.setup_options(), lab.numbers(500), ranges))


@sharing(LabOptions)
def tune(lab: LabOptions, ranges: Ranges, target: Target = "50%") -> None:
    """Find the setting nearest a wanted win rate, and confirm it on fresh seeds: tune monsters.adult.con=12..24"""
    from znutar.lab.studies import tune

    lab.run(tune.study(lab.setup_options(), lab.numbers(1000), ranges, _rate(target)))
