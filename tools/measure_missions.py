"""Print the table of docs/players/missions.md: python -m tools.measure_missions [--games N] [MISSION ...]"""

import argparse
from statistics import mean

import levels
from game.model.endings import Result
from game.rules.medals import medals_earned
from game.view import View
from znutar.lab.games import Setup
from znutar.session.self_play import BotGame
from znutar.storage.seats import Seats


def endings(blueprint: levels.Blueprint, crew: str, games: int) -> list[View]:
    """The last positions of the games that `simulate --seed 1` plays."""
    setup, views = Setup.of(blueprint, crew, "heuristic", 1.0, 1), []
    for number in range(games):
        game = BotGame(blueprint, Seats.of(1, crew=crew, monsters="heuristic"), setup.game_seed(number))
        game.play()
        views.append(game.views[-1])
    return views


def row(name: str, games: int) -> str:
    blueprint = levels.load(name)
    skilled, aimless = endings(blueprint, "heuristic", games), endings(blueprint, "random", games // 5)
    wins = [f"{mean(view.result is Result.CREW for view in views):.0%}" for views in (skilled, aimless)]
    earned = [medals_earned(view) for view in skilled if view.result is Result.CREW]
    medals = ", ".join(f"{mean(medal):.0%}" for medal in zip(*earned, strict=True))
    return f"| `{name}` | {' | '.join(wins)} | {mean(view.turn for view in skilled):.1f} | {medals} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("missions", nargs="*", default=[mission.name for mission in levels.campaign()])
    options = parser.parse_args()
    for mission in options.missions:
        print(row(mission, options.games), flush=True)
