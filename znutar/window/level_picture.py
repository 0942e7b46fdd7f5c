"""A level as a picture, for its designer: the ship, and where everything may start."""

from collections.abc import Iterable
from dataclasses import replace
from textwrap import fill

import pygame

from game.pieces import STAGES, AreaId, Stage
from game.view import View
from levels.deck import Deck
from znutar.planning.tokens import Token, tokens_of
from znutar.text.level_outline import Outline, mix_in_words
from znutar.window.board.additions import Additions, BoardExtension
from znutar.window.board.poster import ICON, Entry, Poster
from znutar.window.toolkit import art, theme

_LETTERS_IN_A_LINE, _MOST_LINES = 31, 6
_START, _ORIGIN = theme.INFO, theme.DANGER


def level_png(additions: Additions[BoardExtension], view: View, deck: Deck) -> bytes:
    """`view` is the opening of any game on the level."""
    level, outline = view.level, Outline.of(view)
    board = Poster(deck, level.ship)
    additions.furnish(board, view)
    pieces = tokens_of(additions.presenter, view, areas={crew: areas[0] for crew, areas in outline.crew.items()})
    eggs = [Token(("origin", area), "monster", Stage.EGG.value, "Origin", area) for area in outline.origins]
    # What is known of a weapon may come from this one deal, so it is left off.
    board.show([*(replace(token, knowledge=None) for token in pieces), *eggs])
    starts = dict.fromkeys(area for areas in outline.crew.values() for area in areas)

    def draw(canvas: pygame.Surface) -> None:
        board.draw_ship(canvas)
        _frame(canvas, board, starts, _START)
        _frame(canvas, board, outline.origins, _ORIGIN)
        board.draw_names(canvas)
        board.draw_tokens(canvas)

    return board.png(level.name, outline.summary, _legend(outline), draw)


def _frame(canvas: pygame.Surface, board: Poster, areas: Iterable[AreaId], colour: theme.Colour) -> None:
    """Inside the walls, which rooms share and which hold the doors."""
    width = max(1, min(5, round(board.camera.scale / 5)))
    for area in areas:
        room = board.deck.rooms[area]
        floor = board.camera.rect(room.label).union(board.camera.rect(room.space))
        pygame.draw.rect(canvas, colour, floor.inflate(width, width), width, border_radius=3 * width)


def _legend(outline: Outline) -> dict[str, list[Entry]]:
    level, egg = outline.level, art.monster(Stage.EGG, ICON)
    crew = [_card(art.crew(one, ICON), level.crew[one].name, outline.either(at)) for one, at in outline.crew.items()]
    weapons = [_card(art.weapon(kind, ICON), stats.name, outline.homes(kind)) for kind, stats in level.weapons.items()]
    origins = [Entry(egg, level.ship.name(area), "The outbreak may start here") for area in outline.origins]
    origins += [Entry(egg, level.ship.name(area), "Never drawn: crew may start here") for area in outline.barred]
    mixes = [
        _card(art.monster(max(filter(mix.get, mix), key=STAGES.index), ICON), f"Mix {number}", mix_in_words(mix))
        for number, mix in enumerate(() if level.position.monsters else level.mixes, 1)
    ]
    return {
        "Crew, and their start areas (framed in blue; each stands in his first)": crew,
        "Weapons, and where they belong": weapons,
        "Origins (an egg, framed in red)": origins,
        "Outbreaks, of which one is drawn": mixes,
    }


def _card(picture: pygame.Surface, name: str, detail: str) -> Entry:
    return Entry(picture, name, fill(detail, _LETTERS_IN_A_LINE, max_lines=_MOST_LINES, placeholder=" and more"))
