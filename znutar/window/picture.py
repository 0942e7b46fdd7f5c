"""A position as a picture, for those who play by post. It needs no display, and shows only what the View knows."""

from collections.abc import Sequence

from game.pieces import STAGES, UNPLACED, AreaId, CrewId, Stage
from game.rules.ending import scores
from game.view import View
from levels.deck import Deck
from znutar.planning import phrases
from znutar.planning.tokens import monster_key, survivors_of, tokens_of
from znutar.text.presenter import Presenter
from znutar.text.wording import counted, points
from znutar.window.board import Board
from znutar.window.board.additions import Additions, BoardExtension
from znutar.window.board.poster import ICON, Entry, Poster
from znutar.window.board.sprites import MEANINGS
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.lettering import words
from znutar.window.toolkit.theme import Face

_LEGIBLE = 56  # a smaller token has a number that is hard to read, or none
_NUMBERS_IN_A_LINE = 8


def png(additions: Additions[BoardExtension], view: View, deck: Deck, names: Sequence[str]) -> bytes:
    """`names` are the players', in seat order."""
    board = Poster(deck, view.level.ship)
    additions.furnish(board, view)
    board.show(tokens_of(additions.presenter, view))
    legend = {
        "Players": _players(view, names),
        "Monsters": _census(view),
        **_crews(additions.presenter, view, names),
        "Monsters in crowds, by number": _stacked(additions.presenter, view, board),
        "Known weapons": _known_weapons(view),
        "Marks on weapons": _marks(board),
    }
    title = f"{view.level.name}: {f'Turn {view.turn}' if view.turn else 'Setting up'}"
    standing = f"{len(view.crew)} crew against {counted(len(view.monsters), 'monster')}"
    state = view.ending.text if view.ending else standing
    return board.png(title, state, legend, lambda canvas: additions.draw_still(canvas, board, view))


def _players(view: View, names: Sequence[str]) -> list[Entry]:
    entries = []
    for player, score in scores(view).items():
        colour = theme.player(player - 1)
        badge = plate((ICON, ICON), colour.fill, ICON, 3).copy()
        number = words(str(player), Face.HEADING, ICON * 0.6, colour.text)
        badge.blit(number, number.get_rect(center=badge.get_rect().center))
        name = names[player - 1] if player <= len(names) else f"Player {player}"
        entries.append(Entry(badge, name, f"Score {points(score)}, {len(survivors_of(view, player))} crew alive"))
    return entries


def _census(view: View) -> list[Entry]:
    census = view.census()
    return [
        Entry(
            art.monster(stage, ICON),
            counted(census[stage], stage.title(), stage.plural.title()),
            phrases.stage_brief(view, stage),
        )
        for stage in STAGES
    ]


def _crews(presenter: Presenter, view: View, names: Sequence[str]) -> dict[str, list[Entry]]:
    """Each face with its name and place, by player. A gauge says here what its number means."""

    def entry(crew: CrewId) -> Entry:
        member, gauge = view.crew[crew], presenter.gauge(view, crew)
        place = "Not yet placed" if member.area == UNPLACED else view.level.ship.name(member.area)
        lines = [place + ", stunned" * bool(member.stun), *([str(gauge)] if gauge else [])]
        return Entry(art.crew(crew, ICON), view.name(crew), "\n".join(lines))

    return {
        f"Crew {player}: {name}" if view.players > 1 else "Crew": [entry(crew) for crew in view.crew_of(player)]
        for player, name in enumerate(names, start=1)
    }


def _stacked(presenter: Presenter, view: View, board: Board) -> list[Entry]:
    """Written orders name monsters by number, and a stack shows none."""
    hidden = {key for stack in board.stacks if stack.keys[1:] or stack.rect.width < _LEGIBLE for key in stack.keys}
    crowds: dict[tuple[AreaId, Stage, bool, str], list[str]] = {}
    for number, monster in view.monsters.items():
        if monster_key(number) in hidden:
            gauge = presenter.gauge(view, number)
            state = f" · {gauge}" if gauge else ""
            crowds.setdefault((monster.area, monster.stage, bool(monster.stun), state), []).append(str(number))
    return [
        Entry(art.monster(stage, ICON, stunned), view.level.ship.name(area) + state, ", ".join(line))
        for (area, stage, stunned, state), numbers in sorted(crowds.items())
        for line in (numbers[first:][:_NUMBERS_IN_A_LINE] for first in range(0, len(numbers), _NUMBERS_IN_A_LINE))
    ]


def _known_weapons(view: View) -> list[Entry]:
    return [
        Entry(art.weapon(kind, ICON), view.level.weapons[kind].name, effect.meaning.capitalize())
        for kind, effect in view.known.items()
    ]


def _marks(board: Board) -> list[Entry]:
    shown = {token.knowledge for stack in board.stacks for token in stack.tokens}
    return [
        Entry(art.knowledge(known, ICON), known.title(), meaning.capitalize())
        for known, meaning in MEANINGS.items()
        if known in shown
    ]
