"""Pieces come aboard and move about."""

from collections.abc import Mapping

from game.engine import events as e
from znutar.planning.tokens import TokenKey, crew_key, monster_key
from znutar.text.wording import counted
from znutar.window.playback import flourishes
from znutar.window.playback.beat import ALL, Beat
from znutar.window.playback.frame import Frame, Pose
from znutar.window.playback.motion import swell
from znutar.window.toolkit import theme


def piece_of(event: e.Appeared | e.Deployed | e.Arrived | e.MonsterMoved | e.CrewMoved) -> TokenKey:
    return monster_key(event.monster.number) if isinstance(event, e.Appeared | e.MonsterMoved) else crew_key(event.crew)


class Arrival(Beat[e.Appeared | e.Deployed | e.Arrived]):
    seconds, settles, most = 1.1, 0.5, ALL
    flashes = True
    sounds = [(0, "pop")]

    def prepare(self) -> None:
        self._of_crew = not isinstance(self.events[0], e.Appeared)

    def caption(self) -> str:
        if self.before.turn:
            return self.sentences(self.events, "Reinforcements arrive!")
        outbreak = f"{len(self.events)} Awful Green Things are loose aboard!"
        return self.sentences(self.events, "The crew take their posts." if self._of_crew else outbreak)

    def draw_under(self, frame: Frame) -> None:
        colour = theme.INFO if self._of_crew else theme.MONSTER
        for event in self.events:
            flourishes.ring(frame, frame.spot(piece_of(event)), frame.share, colour)


class Walk(Beat[e.MonsterMoved | e.CrewMoved]):
    most = ALL

    def prepare(self) -> None:
        self.seconds = min(2.0, 0.5 + 0.22 * max(len(event.path) for event in self.events))
        self._of_crew = isinstance(self.events[0], e.CrewMoved)
        self.sounds = [(0, "steps" if self._of_crew else "slither")]
        self.focus = self.events[0].path[-1] if len(self.events) == 1 else None
        self.paths = {piece_of(event): event.path for event in self.events}

    def caption(self) -> str:
        movers = len(self.events)
        return self.sentences(self.events, f"{movers} crew move." if self._of_crew else f"{movers} monsters close in.")


class Waking(Beat[e.Woke]):
    seconds, lands, settles = 0.7, 0.3, 0.7
    sounds = [(lands, "wake")]

    def caption(self) -> str:
        woken = len(self._sleepers())
        if woken <= 3:
            return super().caption()
        return f"{counted(woken, 'monster') if self.events[0].monsters else f'{woken} crew'} wake up."

    def poses(self, frame: Frame) -> Mapping[TokenKey, Pose]:
        return dict.fromkeys(self._sleepers(), Pose((0, -0.3 * frame.size * swell(frame.share))))

    def _sleepers(self) -> list[TokenKey]:
        woke = self.events[0]
        return [*map(crew_key, woke.crew), *(monster_key(monster.number) for monster in woke.monsters)]
