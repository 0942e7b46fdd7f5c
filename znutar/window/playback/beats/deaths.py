"""Monsters splatter or burst, and crew are eaten."""

from collections.abc import Mapping

from pygame import Vector2

from game.engine import events as e
from game.model.words import listing
from znutar.planning.tokens import TokenKey, crew_key, monster_key
from znutar.text.wording import counted
from znutar.window.board.sprites import sprite
from znutar.window.playback import flourishes, tray
from znutar.window.playback.beat import ALL, Beat
from znutar.window.playback.frame import Frame, Pose
from znutar.window.playback.motion import smooth, span, swell
from znutar.window.toolkit import art, theme


class Splatter(Beat[e.MonsterDied | e.Burst]):
    seconds, lands, settles, most = 0.7, 0.2, 0.8, ALL
    aftermath = flashes = True
    sounds = [(lands, "splat")]

    def prepare(self) -> None:
        self._bursts = [event for event in self.events if isinstance(event, e.Burst)]
        if self._bursts:
            self.seconds = 1.4  # Time to read the dice.
        self.focus = self.events[0].monster.area
        self.fates = {monster_key(it.monster.number): "Burst" if it in self._bursts else "Killed" for it in self.events}
        self.origins = {
            monster_key(number): monster_key(it.monster.number) for it in self._bursts for number in it.fragments
        }

    def caption(self) -> str:
        bursts = self._bursts
        dead, fragments = len(self.events) - len(bursts), sum(len(burst.fragments) for burst in bursts)
        parts = (
            dead and f"{counted(dead, 'monster is', 'monsters are')} killed.",
            bursts and f"{counted(len(bursts), 'monster')} burst into {counted(fragments, 'Fragment')}.",
        )
        return self.sentences(self.events, " ".join(part for part in parts if isinstance(part, str)))

    def poses(self, frame: Frame) -> Mapping[TokenKey, Pose]:
        bloated = Pose(scale=1 + 0.5 * span(frame.share, 0, self.lands))
        return {monster_key(event.monster.number): bloated for event in self.events}

    def draw_over(self, frame: Frame) -> None:
        share = span(frame.share, self.lands, 1)
        for event in self.events:
            spot = frame.spot(monster_key(event.monster.number), event.monster.area)
            flourishes.flash(frame, "burst" if isinstance(event, e.Burst) else "splat", spot, share, 1.5)
            flourishes.spray(frame, spot, share, theme.MONSTER, frame.size * 1.6)
        first = self.events[0]
        word, colour = ("Splat!", theme.GOOD) if isinstance(first, e.MonsterDied) else ("Uh-oh!", theme.WARNING)
        flourishes.cry(frame, word, frame.spot(monster_key(first.monster.number), first.monster.area), share, colour)
        if self._bursts:
            faces = [face for burst in self._bursts for face in burst.faces]
            fragments = counted(sum(len(burst.fragments) for burst in self._bursts), "Fragment")
            foot = Vector2(frame.board.area_rect(self._bursts[0].monster.area).midbottom)
            tray.draw_small(frame, faces, fragments, foot, frame.pop(span(frame.share, 0, self.lands)))


class Demise(Beat[e.Event]):
    """His weapon falls, and his eater grows, as he goes down."""

    seconds, lands, settles, most = 1.2, 0.55, 0.9, ALL
    also = e.Dropped, e.Grew, e.Laid, e.Stunted
    aftermath = flashes = True

    def prepare(self) -> None:
        self._deaths = [event for event in self.events if isinstance(event, e.CrewDied)]
        self.sounds = [(0.2, "chomp" if self._deaths[0].eater else "splat")]
        self.focus = self._deaths[0].area
        self.fates = {crew_key(death.crew): "Eaten" if death.eater else "Killed" for death in self._deaths}

    def caption(self) -> str:
        names = listing(self.before.name(death.crew) for death in self._deaths)
        return self.sentences(self._deaths, f"{names} {'are eaten' if self._deaths[0].eater else 'die'}.")

    def poses(self, frame: Frame) -> Mapping[TokenKey, Pose]:
        gape = Pose(scale=1 + 0.6 * swell(span(frame.share, 0, self.settles)))
        poses = {monster_key(death.eater.number): gape for death in self._deaths if death.eater}
        # `draw_over` draws the victims, so that they pass in front of their eaters.
        alone = (key for it in self._deaths if (key := crew_key(it.crew)) in frame.old and not frame.old[key].keys[1:])
        return poses | dict.fromkeys(alone, Pose(scale=0))

    def draw_over(self, frame: Frame) -> None:
        gone = smooth(span(frame.share, 0.1, self.lands))
        for death in self._deaths:
            key = crew_key(death.crew)
            spot = frame.spot(key, death.area)
            maw = frame.spot(monster_key(death.eater.number), death.area) if death.eater else spot
            if not frame.calm and (stack := frame.old.get(key)):
                victim = sprite([token for token in stack.tokens if token.key == key], stack.rect.width)
                frame.stamp(victim, spot.lerp(maw, gone), 1 - gone**3, tilt=360 * gone)
            flourishes.flash(frame, "chomp" if death.eater else "flame", maw, span(frame.share, 0.3, 0.85), 1.5)
            ghost = span(frame.share, self.lands, 1)
            skull = art.icon("skull", frame.size * 0.8, theme.TEXT)
            frame.stamp(skull, spot - (0, ghost * frame.size * 0.6 * (not frame.calm)), opacity=swell(ghost))
        if eater := self._deaths[0].eater:
            maw = frame.spot(monster_key(eater.number), eater.area)
            flourishes.cry(frame, "Chomp!", maw, span(frame.share, 0.3, 1), theme.DANGER)
