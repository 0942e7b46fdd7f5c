"""A piece's whole sheet, as its rule module gives it."""

from collections.abc import Sequence
from functools import partial

from game.view import View
from znutar.records import systems
from znutar.window import panels, theme
from znutar.window.app import App
from znutar.window.board import Token
from znutar.window.pieces import tokens_of
from znutar.window.play import phrases
from znutar.window.widgets import Row, numbered
from znutar.window.widgets.dialog import Dialog


def show(app: App, view: View, pieces: Sequence[Token]) -> None:
    """One piece's sheet, or a list to pick it from. If none of `pieces` has a sheet, the list is of all that do."""
    found = _with_sheets(view, pieces) or _with_sheets(view, tokens_of(view))
    if len(found) == 1:
        ((token, sheet),) = found.items()
        rows = [phrases.piece_row(view, token)._replace(colour=theme.ACCENT, heading=True)]
        for heading, line in sheet:
            rows += [Row(phrases.capital(heading), colour=theme.INFO, heading=True), Row(phrases.capital(line))]
        app.push(Dialog(app, f"{token.name}'s sheet", rows, width=560))
    else:
        rows = [phrases.piece_row(view, token)._replace(action=partial(show, app, view, [token])) for token in found]
        app.push(Dialog(app, "Whose sheet?", numbered(rows) or [Row("Nobody aboard has one yet.")]))


def _with_sheets(view: View, tokens: Sequence[Token]) -> dict[Token, list[tuple[str, str]]]:
    pieces = {token: piece for token in tokens if (piece := panels.piece_of(view, token)) is not None}
    return {token: sheet for token, piece in pieces.items() if (sheet := systems.sheet(view, piece))}
