"""The list of an area's or a stack's pieces, from which any one can be picked."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.pieces import AreaId
from userinput.errors import InputError
from znutar.window import looks
from znutar.window.board import Token
from znutar.window.play import phrases
from znutar.window.play.planners import OrdersPlanner
from znutar.window.play.planners.base import crew_among
from znutar.window.widgets import Row, numbered
from znutar.window.widgets.dialog import Dialog

if TYPE_CHECKING:
    from znutar.window.play.scene import PlayScene


def pointed_at(scene: "PlayScene") -> tuple[AreaId, Sequence[Token]] | None:
    """The area and the pieces under the mouse, or at the keyboard's cursor."""
    ui, board = scene.ui, scene.board
    if scene.playback or scene is not scene.app.scene or looks.wrecked(scene.view):
        return None
    if scene.lens.area and scene.lens.covers(ui.mouse):
        return scene.lens.area, scene.lens.pieces_at(ui.mouse)
    if not ui.by_keyboard and (stack := board.stack_at(ui.mouse)):
        return stack.area, stack.tokens
    area = scene.helm.cursor if ui.by_keyboard else board.area_at(ui.mouse)
    return (area, scene.pieces_in(area)) if area else None


def piece_rows(scene: "PlayScene", pieces: Sequence[Token]) -> dict[Token, Row]:
    """Like weapons share a row, since it makes no difference which of them is picked."""
    alike: dict[Row, list[Token]] = {}
    for piece in pieces:
        alike.setdefault(phrases.piece_row(scene.view, piece, scene.marks.odds.get(piece.key)), []).append(piece)
    return {pile[0]: row._replace(note=f"×{len(pile)}") if pile[1:] else row for row, pile in alike.items()}


def offer(scene: "PlayScene", area: AreaId, pieces: Sequence[Token]) -> None:
    planner, name = scene.planner, scene.board.ship.name(area)
    if not pieces:
        raise InputError(f"there is nothing to pick in {name}")
    rows = [
        row._replace(action=partial(scene.click, area, [piece])) if planner else row
        for piece, row in piece_rows(scene, pieces).items()
    ]
    if isinstance(planner, OrdersPlanner):
        if len(group := [crew for crew in crew_among(pieces) if crew in planner.squad]) > 1:
            pick_all = partial(planner.select, group)
            rows.append(Row(f"Pick all {len(group)} as a group", picture=("icon", "list"), action=pick_all))
        if planner.picked:
            rows.insert(0, Row("Move here", picture=("icon", "move"), action=partial(planner.go_to, area)))
    scene.app.push(Dialog(scene.app, name, numbered(rows), width=380))
