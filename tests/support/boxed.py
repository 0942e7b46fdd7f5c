"""Positions under the boxed game's rules."""

from functools import cache

import levels
from game.decisions import Order
from game.modules.classic.boats import Board, Launch
from tests.support.scripted import Game, blueprint


@cache
def boxed_rules() -> dict:
    return levels.load("classic").table["classic"]


def boxed_start(crew, monsters="egg sensor1", *, settings=(), first="crew", rules=None, **more) -> levels.Blueprint:
    """As `scripted.fixed`, with the `[classic]` table `rules`: by default, all the box's but its set-up."""
    words = [monster.split() for monster in monsters.split(",")]
    placed = [{"stage": stage, "area": area, "stunned": bool(rest)} for stage, area, *rest in words]
    rules = boxed_rules() | {"discovery": 0} if rules is None else rules
    return blueprint(settings, classic=rules, position={"first": first, "crew": crew, "monsters": placed, **more})


def boxed(*where, **how) -> Game:
    return Game(boxed_start(*where, **how))


def board(boat: str, **order) -> Order:
    return Order(action=Board(boat), **order)


def launch(boat: str, **order) -> Order:
    return Order(action=Launch(boat), **order)
