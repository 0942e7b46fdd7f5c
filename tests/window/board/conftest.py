import tomllib
from pathlib import Path

import pygame
import pytest

import levels
from game.model.ship import Area, Ship
from levels.deck import DeckTable, deck_plan
from znutar.planning.tokens import Token
from znutar.window.board import Board

LEVEL = tomllib.loads(Path(levels.__file__).with_name("znutar.toml").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def ship():
    areas = {area: Area(about["name"], about.get("corridor", False)) for area, about in LEVEL["areas"].items()}
    return Ship(areas, *([tuple(link) for link in LEVEL["map"][kind]] for kind in ("hatches", "openings")))


@pytest.fixture(scope="session")
def deck(ship):
    return deck_plan(ship, DeckTable.model_validate(LEVEL["deck"]), {})


@pytest.fixture
def board(deck, ship):
    """The board of the smallest window, away from the surface's corner."""
    return Board(deck, ship, pygame.Rect(20, 30, 980, 670))


@pytest.fixture
def screen():
    return pygame.Surface((1280, 720))


@pytest.fixture
def worst_crowd():
    """Makes every piece of the game, all in one area: 22 crew, 71 monsters and 29 weapons, one a live fence."""

    def crowd(area):
        crew = [
            Token(member, "crew", member, member, area, owner=n % 7 + 1, stunned=n % 5 == 0, held="knife")
            for n, member in enumerate(LEVEL["crew"])
        ]
        monsters = [
            Token((stage, n), "monster", stage, stage, area, stunned=n % 3 == 0, number=n + 1)
            for stage, about in LEVEL["monsters"].items()
            for n in range(about["supply"])
        ]
        weapons = [
            Token((kind, n), "fence" if kind == "fence" else "weapon", kind, kind, area, live=(kind, n) == ("fence", 0))
            for kind, about in LEVEL["weapons"].items()
            for n in range(len(about["start"]))
        ]
        return [*crew, *monsters, *weapons]

    return crowd
