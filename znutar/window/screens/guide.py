"""The words and pictures of the rules on F1. Every number comes from the level."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

import pygame

from game.model.level import Level
from game.pieces import STAGES, Side, Stage
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.text import wording
from znutar.text.knowledge import Knowledge
from znutar.text.presenter import Presenter
from znutar.text.wording import counted
from znutar.window.board.sprites import MEANINGS
from znutar.window.toolkit import art, theme

Picture: TypeAlias = Callable[[float], pygame.Surface]
_OWN_PAGE = "Dice"
MONSTERS_GOAL = "The monsters' goal"


class Figure(NamedTuple):
    picture: Picture
    name: str
    caption: str = ""


class Chapter(NamedTuple):
    """A strip of figures, and then a few points. With `arrows`, the figures are steps."""

    title: str
    figures: list[Figure]
    points: list[tuple[str, str]]
    arrows: bool = False


def _icon(name: str) -> Picture:
    return lambda size: art.icon(name, size * 0.7, theme.INK)


def _monster(stage: str, *, stunned: bool = False) -> Picture:
    return partial(art.monster, stage, stunned=stunned)


def chapters(presenter: Presenter, view: View) -> list[Chapter]:
    level, own_dice = view.level, presenter.has_own_dice
    dice = [Chapter(_OWN_PAGE, [], presenter.dice_guide)] * own_dice
    rest = _monsters(level), _weapons(level), _marks(), _stun(), _scoring(level), _keys(own_dice)
    return [_goal(view), _turn(own_dice), *dice, *rest]


def _unless_own_dice(own: bool, standard: str, otherwise: str) -> str:
    return f"{otherwise} The {_OWN_PAGE} page says how it is rolled." if own else standard


def _goal(view: View) -> Chapter:
    level, goal = view.level, rulebook_of(view.level).goal
    figures = [
        Figure(partial(art.crew, "captain"), f"{len(level.starting_crew())} crew", "shared among the players"),
        Figure(partial(art.weapon, "pistol"), counted(len(level.weapons), "weapon"), "and no instructions"),
        Figure(_monster("adult"), "The green things", "moved by the GM"),
    ]
    last = level.options.max_turns
    points = [
        ("The crew's goal", f"{goal(view, Side.CREW)} The players are allies."),
        (MONSTERS_GOAL, f"{goal(view, Side.MONSTERS)} They multiply every turn, so do not dawdle."),
        ("The catch", "Nobody knows what a weapon does until it hits a monster. Some make things much worse."),
        (
            "If all is lost",
            f"An officer or pilot on a bridge can blow up the ship, for a draw. Turn {last} is the last.",
        ),
    ]
    return Chapter("The goal", figures, points)


def _turn(own_dice: bool) -> Chapter:
    figures = [
        Figure(_monster("egg"), "Grow", "first the monsters"),
        Figure(_monster("baby"), "Move", "the monsters"),
        Figure(_monster("adult"), "Bite", "the monsters"),
        Figure(partial(art.crew, "cook"), "Grab", "then the crew"),
        Figure(partial(art.crew, "marine1"), "Move", "the crew"),
        Figure(partial(art.crew, "sarge"), "Attack", "the crew"),
    ]
    points = [
        (
            "Plan, then roll",
            "Each crew member may grab, move and attack, in that order. No die falls until you end the turn, so "
            "change your mind freely.",
        ),
        ("Grab", "He can take a weapon only from the area where his turn begins, and he carries one at a time."),
        ("Move", "One step for each hatch or opening. Walking in on an awake Baby or Adult ends his move."),
        (
            "Attack",
            _unless_own_dice(
                own_dice,
                "He uses his weapon, or punches. All the dice on one monster add up, and kill it if they reach "
                "its Con (its toughness). So gang up!",
                "He uses his weapon, or punches.",
            ),
        ),
    ]
    return Chapter("A turn", figures, points, arrows=True)


def _monsters(level: Level) -> Chapter:
    def figure(stage: Stage) -> Figure:
        stats = level.stages[stage]
        fights = "" if rulebook_of(level).bites_apart else f" · {counted(stats.dice, 'die', 'dice')} · Con {stats.con}"
        caption = f"Move {stats.move}{fights}\n{stats.supply} at most"
        return Figure(_monster(stage), stage.title(), caption)

    options = level.options
    young = "Eggs and Fragments together" if options.eggs_grow_with_fragments else "Eggs, or Fragments"
    roam = "go where the GM likes" if options.free_movement else "must head for the closest crew"
    beats = "beats" if options.monsters_must_exceed else "reaches"
    points = [
        (
            "Each turn one kind grows",
            f"The GM picks Adults, Babies, or {young}. Every one of them that is awake grows.",
        ),
        ("Growing up", "Eggs and Fragments become Babies. Babies become Adults. Each Adult lays an Egg."),
        (
            "They hunt",
            f"Monsters that can move {roam}, and stop when they meet any. Green arrows show their likely moves.",
        ),
        (
            "They eat",
            _unless_own_dice(
                rulebook_of(level).bites_apart,
                f"All the dice on one victim add up. If the total {beats} his Con he is eaten, and the eater grows.",
                "They attack the crew in their area, and an eater grows.",
            ),
        ),
    ]
    return Chapter("Monsters", [figure(stage) for stage in STAGES], points)


def _weapons(level: Level) -> Chapter:
    cup = Counter(chit.kind for chit in level.cup)
    figures = [
        Figure(partial(art.effect, kind), words.name, f"{words.summary}\n{cup[kind]} in the cup")
        for kind, words in wording.EFFECTS.items()
        if cup[kind]
    ]
    points = [
        (
            "A secret chit",
            f"Each kind of weapon is dealt one of {len(level.cup)} chits, face down. Not even the GM has seen it.",
        ),
        ("Try it and see", "The first hit on a monster turns the chit up for good. The Weapons page keeps the notes."),
        ("One at a time", "Two untried kinds in one area interfere: they act as a random chit, and you learn nothing."),
        (
            "Mind your friends",
            "Fuel and gas fill a whole room or corridor, and catch any crew in it, even the thrower.",
        ),
    ]
    return Chapter("Weapons", figures, points)


def _marks() -> Chapter:
    figures = [Figure(partial(_mark, known), known.title(), meaning) for known, meaning in MEANINGS.items()]
    points = [
        ("On a weapon", "These marks say what is known of a weapon, whether it lies on the floor or is carried."),
        (
            "On a crew member",
            "The number is his chance in 100 of being eaten next turn. An amber rim is a warning, and a red glow "
            "is a grave one.",
        ),
        ("On a monster", "The slanted tag is the chance that your plan kills it or, if it is blue, stuns it."),
        (
            "In a crowd",
            "A pile shows how many are in it, and its gravest chance. A faint figure marks where a move begins.",
        ),
    ]
    return Chapter("Marks", figures, points)


def _mark(known: Knowledge, size: float) -> pygame.Surface:
    return art.knowledge(known, size * 0.7)


def _stun() -> Chapter:
    figures = [
        Figure(_monster("adult", stunned=True), "Stunned", "misses its next turn"),
        Figure(partial(art.weapon, "gas"), "Gas", "stuns crew too, but not robots"),
        Figure(partial(art.weapon, "fence"), "Fence", "hits every monster that walks in"),
    ]
    points = [
        (
            "Out cold",
            "A stunned piece sits out its side's next turn: it does not move or attack, and the GM cannot grow it.",
        ),
        (
            "Tiptoe past",
            "Crew walk freely past stunned monsters, Eggs and Fragments. Stun makes nothing easier to kill.",
        ),
        ("Switch it on", "Activating a fence takes a crew member's whole turn. It stays live until somebody grabs it."),
        (
            "A fence has a chit too",
            "It stops whoever walks in, and hits the monsters there before they bite. It never hurts crew.",
        ),
    ]
    return Chapter("Stun and fences", figures, points)


def _scoring(level: Level) -> Chapter:
    bonus = level.options.survivor_points
    figures = [
        Figure(partial(art.crew, "doc"), f"Score Con + {bonus}", "for each survivor"),
        *(Figure(_monster(stage), f"Score {level.stages[stage].con}", f"for each {stage.title()}") for stage in STAGES),
    ]
    points = [
        ("Stay alive", f"Each of your crew who lives to the end earns his Con, and {bonus} more."),
        (
            "Kill things",
            "A kill earns the monster's Con, shared equally by all who joined in. Bursting one earns nothing.",
        ),
        ("The crown", "goes to the top player, but only if the crew win. Save the ship first, and squabble later."),
        ("Rematch", "keeps the seats, and adds up the scores from game to game."),
    ]
    return Chapter("Scoring", figures, points)


def _keys(own_dice: bool) -> Chapter:
    figures = [
        Figure(_icon("person"), "Click a crew member"),
        Figure(_icon("move"), "Click where to go"),
        Figure(_icon("target"), "Click a monster"),
        Figure(_icon("tick"), "End the turn"),
    ]
    sheet = " · I: a piece's sheet" * own_dice
    points = [
        (
            "Anywhere",
            "Tab and Enter: pick a button · Esc: back, or the menu\nCtrl+S: save · Ctrl+Q: save and quit\n"
            "F1: these rules · F11 or Alt+Enter: full screen",
        ),
        (
            "On the map",
            "Arrows and Enter: point and click\nSpace: list the pieces there, or skip\n"
            "+, - and 0: zoom · Shift and arrows: pan",
        ),
        (
            "Orders",
            "N: next piece · G: group · B: fall back · Delete: cancel\n1 to 9: choose from the panel\n"
            "(Ctrl+)Z: undo · (Ctrl+)Y: redo · S: suggest · E: end turn",
        ),
        ("Looking", "O: orders · C: crew · W: weapons · L: log\nT: threats\nP: pause" + sheet),
    ]
    return Chapter("Keys", figures, points, arrows=True)
