"""A review as text and as JSON, and the phrases that the window shares with those."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from game.model.words import percent
from game.pieces import Side
from znutar.review import plans
from znutar.review.curve import turning_points, views_of
from znutar.review.halves import Half, Shares
from znutar.review.headlines import headline, when
from znutar.session import RunningGame
from znutar.text.presenter import Presenter

_WIDTH = 100
_MOST_CHANGES = 4


def points(swing: float) -> str:
    return f"{round(100 * swing):+}" if round(100 * swing) else "0"


def from_to(before: float, after: float) -> str:
    return f"{percent(before)} to {percent(after)}"


def split(half: Half) -> str:
    whose = "crew's" if half.side is Side.CREW else "monsters'"
    dice = f"the dice {points(half.dice)}" if half.dice else "with no luck in it"
    return f"The {whose} decision {points(half.decision)}, {dice}"


def better_by(half: Half) -> str:
    return f"A better plan for the {half.side}, by {round(100 * half.missed)} points"


def luck(shares: Shares) -> str:
    return f"{shares.luck:.0%} luck, {1 - shares.luck:.0%} play"


def contributions(shares: Shares) -> dict[str, float]:
    return {"The dice": shares.dice, "The crew's play": shares.crew, "The monsters' play": shares.monsters}


def data(presenter: Presenter, game: RunningGame, halves: Sequence[Half]) -> dict[str, Any]:
    rows = [
        {key: getattr(half, key) for key in ("turn", "side", "before", "planned", "best", "after", "decision", "dice")}
        | {
            "story": headline(presenter, view, played, half.after - half.before, half.decision),
            "better_plan": plans.changes(presenter, half, played.decisions),
        }
        for view, played, half in zip(views_of(game), game.history[1:], halves, strict=False)
    ]
    chances = [*(half.before for half in halves[:1]), *(half.after for half in halves)]
    return {
        "result": game.view.result,
        "halves": rows,
        "turning_points": [place - 1 for place in turning_points(chances)],
        "shares": Shares.of(halves)._asdict(),
    }


def text(game: RunningGame, halves: Sequence[Half], found: dict[str, Any]) -> str:
    """`found` is the same review's `data`."""
    if not halves:
        return "Nothing has been played yet."
    shares, rows = Shares.of(halves), found["halves"]
    lines = [
        game.view.ending.text if game.view.ending else "The game is not over.",
        f"The crew's chance of winning went from {from_to(halves[0].before, halves[-1].after)}: {luck(shares)}.",
        *(f"  {name:<19}{points(swing):>5} points" for name, swing in contributions(shares).items()),
        "",
        *_table(halves),
    ]
    turns = found["turning_points"]
    missed = sorted(
        (n for n, half in enumerate(halves) if half.missed and n not in turns), key=lambda n: -halves[n].missed
    )
    for heading, numbers in (("Turning points", turns), ("Other missed chances", sorted(missed[:3]))):
        lines += ["", heading] * bool(numbers)
        lines += [line for n in numbers for line in _moment(halves[n], rows[n]["story"], rows[n]["better_plan"])]
    return "\n".join(lines)


def _table(halves: Sequence[Half]) -> Iterator[str]:
    row = "{:<10}{:<9}{:>7}{:>9}{:>7}{:>12}{:>6}{:>13}".format
    yield row("", "Side", "Before", "Planned", "After", "Decision", "Dice", "Better plan")
    for half in halves:
        chances, swings = map(percent, (half.before, half.planned, half.after)), map(points, (half.decision, half.dice))
        yield row(when(half.turn), half.side, *chances, *swings, percent(half.best) * bool(half.missed)).rstrip()


def _moment(half: Half, story: str, changes: Sequence[str]) -> Iterator[str]:
    yield f"  {story}."
    yield f"    From {from_to(half.before, half.after)}. {split(half)}."
    if changes:
        advice = f"{better_by(half)}. {plans.in_short(changes, _MOST_CHANGES)}"
        yield from textwrap.wrap(advice, _WIDTH, initial_indent="    ", subsequent_indent="      ")
