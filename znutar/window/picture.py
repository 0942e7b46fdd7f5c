"""A position as a picture, for those who play by post. It needs no display, and shows only what the View knows."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import pygame

from game.pieces import STAGES, AreaId, Stage
from game.rules.ending import scores
from game.view import View
from levels.deck import Deck
from znutar.planning import phrases
from znutar.planning.tokens import monster_key, survivors_of, tokens_of
from znutar.text.presenter import Presenter
from znutar.text.wording import counted, points
from znutar.window.board import Board
from znutar.window.board.additions import Additions, BoardExtension
from znutar.window.board.sprites import MEANINGS
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.lettering import words
from znutar.window.toolkit.theme import Face

_WIDTH, _MARGIN, _HEADING = 2400, 40, 120
_COLUMNS, _ROW, _ICON, _SECTION = 5, 84, 64, 70
_BOARD_HEIGHTS = 900, 2400
_LEGIBLE = 56  # a smaller token has a number that is hard to read, or none
_NUMBERS_IN_A_LINE = 8


class _Entry(NamedTuple):
    picture: pygame.Surface
    name: str
    detail: str


class _Poster(Board):
    """A picture can be zoomed but not hovered over, so it keeps pieces apart where a big screen would stack them."""

    @property
    def magnify(self) -> float:
        return 1.0

    @property
    def token_size(self) -> int:
        return max(1, min(110, round(5 * self.camera.scale)))


def png(additions: Additions[BoardExtension], view: View, deck: Deck, names: Sequence[str]) -> bytes:
    """`names` are the players', in seat order."""
    height = pygame.math.clamp(_WIDTH * deck.bounds.height / deck.bounds.width, *_BOARD_HEIGHTS)
    board = _Poster(deck, view.level.ship, pygame.Rect(0, _HEADING, _WIDTH, height))
    additions.furnish(board, view)
    board.show(tokens_of(additions.presenter, view))
    legend = {
        "Players": _players(view, names),
        "Monsters": _census(view),
        "Crew": _crew(additions.presenter, view),
        "Monsters in crowds, by number": _stacked(additions.presenter, view, board),
        "Known weapons": _known_weapons(view),
        "Marks on weapons": _marks(board),
    }
    sections = [_section(title, entries) for title, entries in legend.items() if entries]
    top = board.camera.viewport.bottom
    canvas = pygame.Surface((_WIDTH, top + sum(section.height for section in sections) + _MARGIN))
    canvas.fill(theme.PANEL)
    additions.draw_still(canvas, board, view)
    _heading(canvas, view)
    for section in sections:
        top = canvas.blit(section, (_MARGIN, top)).bottom
    file = io.BytesIO()
    pygame.image.save(canvas, file, "png")
    return file.getvalue()


def _heading(canvas: pygame.Surface, view: View) -> None:
    when = f"Turn {view.turn}" if view.turn else "Setting up"
    title = words(f"{view.level.name}: {when} ", Face.TITLE, 76, theme.ACCENT, _WIDTH * 0.45)
    canvas.blit(title, title.get_rect(midleft=(_MARGIN, _HEADING / 2)))
    standing = f"{len(view.crew)} crew against {counted(len(view.monsters), 'monster')}"
    state = words(view.ending.text if view.ending else standing, Face.HEADING, 44, theme.TEXT, _WIDTH * 0.5)
    canvas.blit(state, state.get_rect(midright=(_WIDTH - _MARGIN, _HEADING / 2)))


def _players(view: View, names: Sequence[str]) -> list[_Entry]:
    entries = []
    for player, score in scores(view).items():
        colour = theme.player(player - 1)
        badge = plate((_ICON, _ICON), colour.fill, _ICON, 3).copy()
        number = words(str(player), Face.HEADING, _ICON * 0.6, colour.text)
        badge.blit(number, number.get_rect(center=badge.get_rect().center))
        name = names[player - 1] if player <= len(names) else f"Player {player}"
        entries.append(_Entry(badge, name, f"Score {points(score)}, {len(survivors_of(view, player))} crew alive"))
    return entries


def _census(view: View) -> list[_Entry]:
    census = view.census()
    return [
        _Entry(
            art.monster(stage, _ICON),
            counted(census[stage], stage.title(), stage.plural.title()),
            phrases.stage_brief(view, stage),
        )
        for stage in STAGES
    ]


def _crew(presenter: Presenter, view: View) -> list[_Entry]:
    """Those with a gauge, which says here what its number means, and which a stack would hide."""
    return [
        _Entry(art.crew(crew, _ICON), view.name(crew), f"{gauge}")
        for crew in view.crew
        if (gauge := presenter.gauge(view, crew))
    ]


def _stacked(presenter: Presenter, view: View, board: Board) -> list[_Entry]:
    """Written orders name monsters by number, and a stack shows none."""
    hidden = {key for stack in board.stacks if stack.keys[1:] or stack.rect.width < _LEGIBLE for key in stack.keys}
    crowds: dict[tuple[AreaId, Stage, bool, str], list[str]] = {}
    for number, monster in view.monsters.items():
        if monster_key(number) in hidden:
            gauge = presenter.gauge(view, number)
            state = f" · {gauge}" if gauge else ""
            crowds.setdefault((monster.area, monster.stage, bool(monster.stun), state), []).append(str(number))
    return [
        _Entry(art.monster(stage, _ICON, stunned), view.level.ship.name(area) + state, ", ".join(line))
        for (area, stage, stunned, state), numbers in sorted(crowds.items())
        for line in (numbers[first:][:_NUMBERS_IN_A_LINE] for first in range(0, len(numbers), _NUMBERS_IN_A_LINE))
    ]


def _known_weapons(view: View) -> list[_Entry]:
    return [
        _Entry(art.weapon(kind, _ICON), view.level.weapons[kind].name, effect.meaning.capitalize())
        for kind, effect in view.known.items()
    ]


def _marks(board: Board) -> list[_Entry]:
    shown = {token.knowledge for stack in board.stacks for token in stack.tokens}
    return [
        _Entry(art.knowledge(known, _ICON), known.title(), meaning.capitalize())
        for known, meaning in MEANINGS.items()
        if known in shown
    ]


def _section(title: str, entries: Sequence[_Entry]) -> pygame.Surface:
    rows = (len(entries) + _COLUMNS - 1) // _COLUMNS
    section = pygame.Surface((_WIDTH - 2 * _MARGIN, _SECTION + rows * _ROW))
    section.fill(theme.PANEL)
    section.blit(words(title, Face.HEADING, 36, theme.ACCENT), (0, 20))
    column = section.width // _COLUMNS
    for place, entry in enumerate(entries):
        card = pygame.Rect(place % _COLUMNS * column, _SECTION + place // _COLUMNS * _ROW, column - 10, _ROW - 8)
        pygame.draw.rect(section, theme.PANEL_RAISED, card, border_radius=14)
        section.blit(entry.picture, entry.picture.get_rect(midleft=(card.left + 8, card.centery)))
        left, room = card.left + _ICON + 20, card.width - _ICON - 30
        section.blit(words(entry.name, Face.BOLD, 28, theme.TEXT, room), (left, card.top + 3))
        section.blit(words(entry.detail, Face.BODY, 26, theme.TEXT_DIM, room), (left, card.top + 38))
    return section
