"""The boxed game's pages on F1, and its corrections to the others."""

from collections.abc import Sequence
from functools import partial

from game.model.level import Level
from game.model.words import listing
from game.modules.classic.settings import settings_of
from znutar.text import wording
from znutar.text.wording import counted
from znutar.window.screens.guide import MONSTERS_GOAL, Chapter, Figure
from znutar.window.toolkit import art


def amended(level: Level, chapters: list[Chapter]) -> list[Chapter]:
    goal, *rest, scoring, keys = chapters
    own = [Chapter("Boxed game", [], list(_rules(level))), _escape(level)]
    return [_goal(level, goal), *rest, _scoring(level, scoring), *(chapter for chapter in own if chapter.points), keys]


def _goal(level: Level, goal: Chapter) -> Chapter:
    rules, points = settings_of(level), dict(goal.points)
    if rules.points:
        points[MONSTERS_GOAL] = "Take the ship. They still lose if the crew who get home are worth more points."
    if rules.points or rules.countdown:
        run = ", and the crew can run for the boats" * bool(rules.boats)
        points["If all is lost"] = (
            f"An officer or pilot on a bridge can set the self-destruct{run}. "
            f"Turn {level.options.max_turns} is the last."
        )
    return goal._replace(points=list(points.items()))


def _scoring(level: Level, scoring: Chapter) -> Chapter:
    points = dict(scoring.points)
    if settings_of(level).points:
        points["The crown"] = (
            "goes to the player with the top score, if the crew win. Scores only rank the players: "
            "which side wins is decided by points (see Boxed game)."
        )
    return scoring._replace(points=list(points.items()))


def _escape(level: Level) -> Chapter:
    rules = settings_of(level)
    figures = [
        Figure(
            partial(art.boat, key),
            boat.name,
            f"{counted(boat.seats, 'seat') if boat.seats else 'any number'}, in {level.ship.name(boat.bay)}",
        )
        for key, boat in rules.boats.items()
    ]
    points = [
        ("Board", "Pick crew, and choose a boat in the panel. Boarding takes the place of an attack."),
        ("Launch", "One of them chooses Launch. The boat leaves that turn, with all who have boarded."),
        ("Turning back", "If the last monster dies, the boats come back, and everyone in them is safe."),
    ]
    if rules.voyage:
        points.append(("The voyage home", "Once the ship is empty, each boat rolls its way home. Not all arrive."))
    return Chapter("Boats", figures, points if figures else [])


def _rules(level: Level) -> Sequence[tuple[str, str]]:
    rules = settings_of(level)
    boats = [
        f"the {boat.name} ({f'{boat.seats} seats' if boat.seats else 'any number'})" for boat in rules.boats.values()
    ]
    worth = rules.points
    entries = {
        "Discovery": rules.discovery
        and f"Before turn 1, up to {rules.discovery} of the crew walk in on the monsters, and may punch them.",
        "Close quarters": rules.close_quarters
        and "Who walks in on an awake Baby or Adult may attack only in that area.",
        "The Robot": rules.robot
        and "Monsters in its area can attack only it. Its eater takes a random chit's effect instead of growing.",
        "Boats": boats
        and f"Each leaves once, with all who have boarded: {listing(boats)}. "
        "The Robot and the Mascot need no seat, and cannot pilot.",
        "Self-destruct": rules.countdown
        and f"Once it is set, the crew have {counted(rules.countdown, 'more turn')} before the ship blows up.",
        "Points": worth
        and f"The monsters score {wording.points(worth.ship)} for the ship, "
        f"or {wording.points(worth.wreck)} if it blows up. "
        "The crew score the Con of the people who survive. The side with more points wins.",
    }
    return [(heading, text) for heading, text in entries.items() if isinstance(text, str)]
