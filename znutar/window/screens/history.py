"""The history screen: every finished game, and the personal bests. Each is one click from its replay."""

from functools import partial

from game.pieces import Side
from userinput.errors import InputError
from znutar.planning.rows import Row, Tone
from znutar.session import bests
from znutar.storage.progress import PastGame
from znutar.text.wording import counted
from znutar.window.screens import load, records
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.page import NOTE, Page, backdrop, card, centred, place
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, label, scroll_list

_PICTURES = {Side.CREW: ("crew", "captain"), Side.MONSTERS: ("monster", "adult"), None: ("icon", "eye")}
_NO_BESTS = "A game counts here if you play one side of it yourself, from a fresh deal to the end."


class HistoryScene(Page):
    def __init__(self, app: GameWindow) -> None:
        progress, self._trouble = records.recall()
        super().__init__(app, focus="games:0" if progress.games else "Back")
        self.games = [self._game_row(game) for game in reversed(progress.games)]
        self.bests = sorted(map(self._best_row, bests.bests(progress.games).values()), key=lambda row: row[:2])

    def _game_row(self, game: PastGame) -> Row:
        name = records.level_name(game)
        medals = f"{sum(game.medals)} of {len(game.medals)} medals" if game.medals and game.won else ""
        facts = filter(None, (records.matchup(game), records.figures(game), medals))
        notes = filter(None, (_when(game), records.no_best(game)))
        return Row(
            f"Daily challenge, {records.day_name(game.daily)}: {name}" if game.daily else name,
            f"{' · '.join(facts)}\n{' · '.join(notes)}",
            records.outcome(game),
            _PICTURES[game.side],
            partial(replay, self.app, game),
            note_tone=Tone.DIM if game.caveats else Tone.GOOD if game.won else Tone.WARNING,
        )

    def _best_row(self, best: bests.Best) -> Row:
        shown = best.highest or best.fastest or best.games[-1]
        detail = f"{records.matchup(shown)}\n{records.best_figures(best)}"
        picture = records.best_picture(best)
        return Row(records.level_name(shown), detail, picture=picture, action=partial(replay, self.app, shown))

    def draw(self, ui: Ui) -> None:
        backdrop(ui, "History")
        self.draw_back(ui)
        if not self.games:
            card(ui, place(ui, 40, 84, 1200, 552), "")
            centred(ui, art.monster("egg", ui.px(170)), place(ui, 40, 190, 1200, 170))
            heading = "Your history will not open" if self._trouble else "No games yet"
            label(ui, place(ui, 40, 374, 1200, 44), heading, Style(30, theme.TEXT, Face.HEADING, "centre"))
            hint = self._trouble or "Every game that you finish is kept here, with its replay and your bests."
            label(ui, place(ui, 200, 420, 880, 70), hint, Style(16, theme.TEXT_DIM, align="centre"))
            return
        heading = f"{counted(len(self.games), 'game')}, the latest first"
        scroll_list(ui, card(ui, place(ui, 40, 84, 730, 552), heading), "games", self.games)
        space = card(ui, place(ui, 782, 84, 458, 552), "Personal bests")
        scroll_list(ui, space, "bests", self.bests or [Row(_NO_BESTS, tone=Tone.DIM)])
        label(ui, place(ui, 210, 650, 1030, 48), "Choose a game or a best to replay it", NOTE._replace(align="right"))


def _when(game: PastGame) -> str:
    try:
        local = game.finished.astimezone()
    except (OverflowError, OSError, ValueError):  # Some systems have no local time for a far-off date.
        local = game.finished
    return f"{local:%d %b %Y, %H:%M}"


def replay(app: GameWindow, game: PastGame) -> None:
    if not game.replay.exists():
        raise InputError(f"this game's replay is gone from {game.replay.parent}")
    load.replay(app, game.replay)
