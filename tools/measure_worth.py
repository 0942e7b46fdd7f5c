"""Measure each crew member's `worth`, his mean score in the games that the crew win, and print it as TOML.

    python -m tools.measure_worth skirmish

With `--judge`, it says instead how fairly the level's deal shares out the crown. Allies with one bot plan as one, so a
game hardly depends on its deal, and every win can be scored under every deal.
"""

import json
from argparse import ArgumentParser
from statistics import fmean
from typing import NamedTuple

import numpy as np

import levels
from game.chance import Dice
from game.model.endings import Result
from game.model.level import MAX_PLAYERS, Level
from game.pieces import CrewId
from game.rules.deal import deal_crew
from game.rules.worth import worths
from znutar.lab.games import Setup, play_game

Scores = dict[CrewId, float]


class Fairness(NamedTuple):
    """Shares of the crown, as multiples of a fair share."""

    by_crew: dict[CrewId, float]
    strongest_hand: float
    by_seat: list[float]
    different_deals: int
    """The same hands in other seats count as one deal."""


def winning_scores(blueprint: levels.Blueprint, games: int, seed: int) -> list[Scores]:
    setup = Setup.of(blueprint, "heuristic", "heuristic", think=0, seed=seed)
    records = (play_game(setup, game) for game in range(games))
    return [record.scores for record in records if record.result is Result.CREW]


def mean_scores(wins: list[Scores]) -> Scores:
    return {crew: round(fmean(scores[crew] for scores in wins), 1) for crew in wins[0]}


def judge(level: Level, wins: list[Scores], players: int, deals: int, seed: int) -> Fairness:
    worth = worths(level)
    scores = np.array([[win[crew] for crew in worth] for win in wins])
    by_crew, by_seat, strongest, seen = np.zeros(len(worth)), np.zeros(players), 0.0, set()
    for number in range(deals):
        owners = deal_crew(level, players, Dice.seeded(seed, "deal", number))
        holds = np.array([[owners[crew] == seat for crew in worth] for seat in range(1, players + 1)], float)
        totals = scores @ holds.T
        crowned = np.isclose(totals, totals.max(axis=1, keepdims=True))
        shares = (crowned / crowned.sum(axis=1, keepdims=True)).mean(axis=0) * players / deals
        by_crew += shares @ holds
        by_seat += shares
        strongest += shares[(holds @ list(worth.values())).argmax()]
        seen.add(frozenset(map(tuple, holds)))
    return Fairness(dict(zip(worth, by_crew.tolist(), strict=True)), strongest, by_seat.tolist(), len(seen))


def _print_fairness(level: Level, wins: list[Scores], deals: int, seed: int) -> None:
    print(f"Crowns as multiples of a fair share, over {len(wins):,} wins, each under {deals:,} deals.\n")
    print(
        "| Players | Best to own | Worst to own | Strongest hand | Each seat | Different deals |\n" + "|---" * 6 + "|"
    )
    for players in range(2, MAX_PLAYERS + 1):
        found = judge(level, wins, players, deals, seed)
        ranked = sorted(found.by_crew, key=found.by_crew.__getitem__)
        best, worst = (f"{found.by_crew[crew]:.2f}, {level.crew[crew].name}" for crew in (ranked[-1], ranked[0]))
        seats = ", ".join(f"{share:.2f}" for share in found.by_seat)
        print(f"| {players} | {best} | {worst} | {found.strongest_hand:.2f} | {seats} | {found.different_deals:,} |")


def main() -> None:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("level", help="a built-in level's name, or a file")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="such as system=stress")
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--judge", type=int, default=0, metavar="DEALS", help="judge this many deals for each table")
    asked = parser.parse_args()
    try:
        blueprint = levels.load(asked.level, asked.set)
    except levels.InputError as error:
        raise SystemExit(str(error)) from None
    if not (wins := winning_scores(blueprint, asked.games, asked.seed)):
        raise SystemExit(f"the crew won none of {asked.games} games, so there is nothing to measure")
    if asked.judge > 0:
        _print_fairness(blueprint.level, wins, asked.judge, asked.seed)
    else:
        print("[crew]")
        for crew, worth in mean_scores(wins).items():
            print(f"{json.dumps(crew, ensure_ascii=False)}.worth = {worth}")


if __name__ == "__main__":
    main()
