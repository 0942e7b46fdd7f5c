"""Monsters hatch, grow, lay and shrink."""

from collections import Counter
from collections.abc import Mapping
from math import sin
from typing import TypeAlias

from game.engine import events as e
from game.pieces import BABY, EGG
from znutar.planning.tokens import TokenKey, monster_key
from znutar.text.wording import counted
from znutar.window.playback import flourishes
from znutar.window.playback.beat import ALL, Beat
from znutar.window.playback.frame import Frame, Pose
from znutar.window.playback.motion import span, swell
from znutar.window.toolkit import theme

_Change: TypeAlias = e.Grew | e.Laid | e.Shrank | e.Stunted


class Growth(Beat[e.GrowthChosen | _Change]):
    seconds, lands, settles, most = 0.9, 0.4, 0.8, ALL
    aftermath = flashes = True

    def prepare(self) -> None:
        self._changes = [event for event in self.events if not isinstance(event, e.GrowthChosen)]
        kinds = set(map(type, self._changes))
        if kinds <= {e.Stunted}:
            self.sounds = [(self.lands, "miss")]
        else:
            self.sounds = [(0, "shrink" if e.Shrank in kinds else "grow"), (self.lands, "pop")]
        areas = {event.monster.area for event in self._changes}
        self.focus = areas.pop() if len(areas) == 1 else None
        laid = (event for event in self.events if isinstance(event, e.Laid))
        self.origins = {monster_key(event.egg): monster_key(event.monster.number) for event in laid}

    def caption(self) -> str:
        tally = Counter(map(_deed, self._changes))
        summary = " ".join(counted(count, *deed) for deed, count in tally.items())
        return self.sentences(self._changes or self.events, summary)

    def poses(self, frame: Frame) -> Mapping[TokenKey, Pose]:
        """It shudders, and then it pops."""
        strain = span(frame.share, 0, self.lands) if frame.share < self.lands else 0
        pop, tilt = 0.4 * swell(span(frame.share, self.lands, self.settles)), 14 * strain * sin(frame.share * 55)
        pops = {e.Grew: pop, e.Laid: pop / 2, e.Shrank: -pop}
        return {
            monster_key(it.monster.number): Pose(scale=1 + pops.get(type(it), 0), tilt=tilt) for it in self._changes
        }

    def draw_under(self, frame: Frame) -> None:
        share = span(frame.share, self.lands, 1)
        # One flourish for each stack, however many in it have changed.
        spots = {tuple(frame.spot(monster_key(it.monster.number), after=True)): it for it in self._changes}
        for event in spots.values():
            spot = frame.spot(monster_key(event.monster.number), event.monster.area, after=True)
            if isinstance(event, e.Grew) and event.monster.stage is EGG:
                flourishes.spray(frame, spot, share, theme.CREAM, frame.size * 1.2, drops=7)
            elif not isinstance(event, e.Stunted):
                flourishes.ring(frame, spot, share, theme.INFO if isinstance(event, e.Shrank) else theme.MONSTER)


def _deed(event: _Change) -> tuple[str, str]:
    """What happened, said of one monster and of several."""
    stage = event.monster.stage
    match event:
        case e.Laid():
            one, many = "lays an Egg", "lay Eggs"
        case e.Shrank():
            one, many = "shrinks", "shrink"
        case e.Stunted() if event.stage is EGG:
            one, many = "cannot lay", "cannot lay"
        case e.Stunted():
            one, many = "has no counter to grow into", "have no counters to grow into"
        case e.Grew() if stage is EGG:
            one, many = "hatches", "hatch"
        case _:
            one, many = "grows up" if stage is BABY else "grows", "grow up" if stage is BABY else "grow"
    return f"{stage.title()} {one}.", f"{stage.plural.title()} {many}."
