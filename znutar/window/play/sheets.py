"""A piece's whole sheet, as its rule module gives it."""

from collections.abc import Sequence
from functools import partial

from game.view import View
from znutar.planning import phrases
from znutar.planning.rows import Row, Tone
from znutar.planning.tokens import Token, tokens_of
from znutar.text.presenter import Piece, Presenter
from znutar.text.wording import capital
from znutar.window.toolkit.app import App
from znutar.window.toolkit.dialog import Dialog
from znutar.window.toolkit.widgets import numbered


def show(presenter: Presenter, app: App, view: View, pieces: Sequence[Token]) -> None:
    """One piece's sheet, or a list to pick it from. If none of `pieces` has a sheet, the list is of all that do."""
    found = _with_sheets(presenter, view, pieces) or _with_sheets(presenter, view, tokens_of(presenter, view))
    if len(found) == 1:
        ((token, sheet),) = found.items()
        rows = [phrases.piece_row(presenter, view, token)._replace(tone=Tone.ACCENT, heading=True)]
        for heading, line in sheet:
            rows += [Row(capital(heading), tone=Tone.INFO, heading=True), Row(capital(line))]
        app.push(Dialog(app, f"{token.name}'s sheet", rows, width=560))
    else:
        rows = [
            phrases.piece_row(presenter, view, token)._replace(action=partial(show, presenter, app, view, [token]))
            for token in found
        ]
        app.push(Dialog(app, "Whose sheet?", numbered(rows) or [Row("Nobody aboard has one yet.")]))


def _with_sheets(presenter: Presenter, view: View, tokens: Sequence[Token]) -> dict[Token, list[tuple[str, str]]]:
    """A weapon has none, and nor has a monster that is only in the GM's draft."""
    pieces: dict[Token, Piece] = {
        it: it.number or it.art for it in tokens if it.kind == "crew" or it.number in view.monsters
    }
    return {token: sheet for token, piece in pieces.items() if (sheet := presenter.sheet(view, piece))}
