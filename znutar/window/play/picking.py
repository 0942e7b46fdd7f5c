"""The list of an area's or a stack's pieces, from which any one can be picked."""

from collections.abc import Sequence
from functools import partial

from game.pieces import AreaId
from userinput.errors import InputError
from znutar.planning import OrdersPlanner, phrases
from znutar.planning.planner import crew_among
from znutar.planning.rows import Row
from znutar.planning.tokens import Token
from znutar.window.play.board_input import Click
from znutar.window.play.on_show import OnShow
from znutar.window.toolkit.app import App
from znutar.window.toolkit.dialog import Dialog
from znutar.window.toolkit.widgets import numbered


def piece_rows(scene: OnShow, pieces: Sequence[Token]) -> dict[Token, Row]:
    """Like weapons share a row, since it makes no difference which of them is picked."""
    alike: dict[Row, list[Token]] = {}
    presenter = scene.controller.additions.presenter
    for piece in pieces:
        row = phrases.piece_row(presenter, scene.view, piece)
        if isinstance(planner := scene.planner, OrdersPlanner) and piece.has_order and piece.kind == "crew":
            row = row._replace(detail=f"{row.detail}\nOrder: {planner.order_text(piece.art)}")
        alike.setdefault(row, []).append(piece)
    return {pile[0]: row._replace(note=f"×{len(pile)}") if pile[1:] else row for row, pile in alike.items()}


def piece_list(app: App, scene: OnShow, area: AreaId, pieces: Sequence[Token], click: Click) -> Dialog:
    planner, name = scene.planner, scene.board.ship.name(area)
    if not pieces:
        raise InputError(f"there is nothing to pick in {name}")
    rows = [
        row._replace(action=partial(click, area, [piece])) if planner else row
        for piece, row in piece_rows(scene, pieces).items()
    ]
    if isinstance(planner, OrdersPlanner):
        if len(group := [crew for crew in crew_among(pieces) if crew in planner.squad]) > 1:
            pick_all = partial(planner.select, group)
            rows.append(Row(f"Pick all {len(group)} as a group", picture=("icon", "list"), action=pick_all))
        if planner.picked:
            rows.insert(0, Row("Move here", picture=("icon", "move"), action=partial(planner.go_to, area)))
    return Dialog(app, name, numbered(rows), width=380)
