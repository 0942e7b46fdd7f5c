"""What a finished game has meant for the player's progress, as the end screen tells it."""

from game.rules.medals import medals_earned
from znutar.session import Session, bests, results
from znutar.window.screens import missions, records
from znutar.window.screens.medals import draw_awards
from znutar.window.toolkit.widgets import Ui


class Achievement:
    def __init__(self, session: Session) -> None:
        games, wanted = records.recall()[0].games, results.game_id(session)
        self._view, self.level = session.view, results.level_key(session.blueprint)
        self._game = game = next((it for it in games if it.id == wanted), None)
        self.news = records.news(games, game) if game else ""
        self.caveat = records.no_best(game) if game else ""
        self.daily = game.daily if game else None
        self._held = bests.medals(games[: games.index(game)] if game else games, self.level)
        self.next_mission = missions.following(self.level)
        self.in_campaign = bool(self._view.level.mission) and not self.level.startswith("#")

    @property
    def footer(self) -> str:
        game = self._game
        if not any(medals_earned(self._view)):
            return "A medal is earned only in a mission that the crew win. They need not all come from one game."
        if not game:
            return "This game is not in your history, so its medals are not kept."
        if game.caveats:
            return f"These medals are not kept: {records.CAVEATS[game.caveats[0]]}."
        if not bests.keeps_medals(game):
            return "Medals are kept only when you command the crew against the Normal or the Hard AI."
        if self.in_campaign and not self.next_mission:
            return "That was the last mission. Any medals that you lack are still there to be won."
        return "Medals are yours to keep, and need not all come from one game."

    def draw_medals(self, ui: Ui) -> None:
        mission = self._view.level.mission
        assert mission
        draw_awards(ui, mission.medals, medals_earned(self._view), self._held, self.footer)
