"""What the level's rule modules show of themselves. The window knows no module by name."""

from game.decisions import Action
from game.engine.events import Event
from game.model.level import Level
from game.pieces import CrewId, Player
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.records import systems
from znutar.records.systems import Gauge, Piece, Throw
from znutar.window.board import Token
from znutar.window.board.sprites import reading


def guide(level: Level) -> list[tuple[str, str]]:
    """Of the dice systems, which are the modules that give pieces a sheet."""
    dice_systems = (panel for panel in systems.panels(level) if type(panel).sheet is not systems.Panel.sheet)
    return [point for panel in dice_systems for point in panel.guide(level)]


def has_own_dice(level: Level) -> bool:
    """If so, whatever describes the standard dice would mislead."""
    return bool(guide(level))


def has_own_bites(level: Level) -> bool:
    """If not, monsters still roll their standard dice against Con, so those numbers still matter."""
    return rulebook_of(level).bites_apart


def throws(event: Event, view: View) -> list[Throw]:
    return [throw for panel in systems.panels(view.level) for throw in panel.throws(event, view)]


def piece_of(view: View, token: Token) -> Piece | None:
    """None for a weapon, and for a monster that is only in the GM's draft."""
    return token.art if token.kind == "crew" else token.number if token.number in view.monsters else None


def summary(view: View, piece: Piece) -> str:
    """The sheet's first line, passing over one that is about the gauge, which stands beside the name already."""
    gauge = systems.gauge(view, piece)
    lines = (
        f"{heading}: {line}" for heading, line in systems.sheet(view, piece) if not gauge or heading != gauge.label
    )
    return next(lines, "")


def gauged(name: str, gauge: Gauge | None) -> str:
    return f"{name} · {gauge.label} {reading(gauge)}" if gauge else name


def survivors_of(view: View, player: Player) -> list[CrewId]:
    """Aboard or not."""
    return [crew for crew in view.survivors() if view.owners[crew] == player]


def about(view: View, crew: CrewId, action: Action) -> str:
    return " ".join(filter(None, (panel.about(view, crew, action) for panel in systems.panels(view.level))))
