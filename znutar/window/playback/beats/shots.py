"""The attacks of one fight: fists, thrown things, rays, clouds and fences."""

from collections.abc import Mapping
from typing import TypeAlias

from pygame import Vector2

from game.engine import events as e
from game.model.effects import KILL
from game.model.level import After, Hits, Reach
from game.model.words import listing
from game.pieces import AreaId
from znutar.planning.tokens import TokenKey, crew_key, monster_key
from znutar.window.board import overlays
from znutar.window.board.pen import Pen
from znutar.window.playback import flourishes
from znutar.window.playback.beat import ALL, Beat
from znutar.window.playback.blows import lunging, reeling
from znutar.window.playback.fights import area_of
from znutar.window.playback.frame import Frame, Pose
from znutar.window.playback.motion import span, swell
from znutar.window.playback.rolls import Blow
from znutar.window.toolkit import art, theme

_Attack: TypeAlias = e.Fired | e.Punched | e.FenceStruck
_RELEASE, _IMPACT = 0.2, 0.45
"""When a shot or a throw leaves the hand, and when it lands."""
# Each manner of attack is named after its sound. These fill whole areas, with an fx drawing and a tint.
_CLOUDS = {"blaze": ("flame", theme.WARNING), "hiss": ("gas", theme.INFO)}
_HEARD_AT = {"spark": 0, "ray": _RELEASE, "throw": _RELEASE}


class Shots(Beat[_Attack]):
    seconds, lands, settles, most = 0.7, _IMPACT, _IMPACT, ALL
    flashes = True

    def prepare(self) -> None:
        self._attacks = [event for event in self.events if not isinstance(event, e.FenceStruck)]
        if any(self._manner(event) in _CLOUDS for event in self.events):
            self.seconds = 1.3
        manners = set(map(self._manner, self.events))
        self.sounds = [(_HEARD_AT.get(manner, _IMPACT), manner) for manner in manners]
        self.focus = area_of(self.events[0])
        self.battlefield = list(dict.fromkeys([self.focus, *self._covered()]))
        self.blows = [self._blow(event) for event in self.events]
        self.fighters = {
            *(crew_key(event.crew) for event in self._attacks),
            *(monster_key(event.monster.number) for event in self._attacks if event.monster),
            *(monster_key(monster.number) for monster in self.before.monsters_in(self._covered())),
        }

    def _blow(self, event: _Attack) -> Blow:
        by = None if isinstance(event, e.FenceStruck) else crew_key(event.crew)
        return Blow(by, None if isinstance(event, e.Punched) else event.weapon, self.presenter.sentence(event))

    def _manner(self, event: _Attack) -> str:
        """Worked out from the weapon's numbers, so that a level's own weapons look right too."""
        if not isinstance(event, e.Fired):
            return "punch" if isinstance(event, e.Punched) else "spark"
        weapon = self.level.weapons[event.weapon]
        if weapon.on_crew and weapon.on_crew.kind is KILL:
            return "blaze"
        if weapon.hits is Hits.SECTION or (weapon.hits is Hits.AREA and weapon.reach is not Reach.SIGHT):
            return "hiss"
        if weapon.reach is Reach.OWN:
            return "punch"
        return "ray" if weapon.after is After.KEEP else "throw"

    def caption(self) -> str:
        if len(self._attacks) < 2:
            return self.sentences(self.events[:1])
        names = [self.before.name(event.crew) for event in self._attacks]
        who = listing(names) if len(names) <= 4 else f"{len(names)} crew"
        arms = (self.level.weapons[it.weapon].name if isinstance(it, e.Fired) else "fists" for it in self._attacks)
        return f"{who} attack in {self.level.ship.name(area_of(self.events[0]))} with {listing(dict.fromkeys(arms))}."

    def poses(self, frame: Frame) -> Mapping[TokenKey, Pose]:
        poses = {}
        for monster in self.before.monsters_in(self._covered()):
            key, middle = monster_key(monster.number), frame.spot(None, monster.area)
            poses[key] = reeling(frame, middle, frame.spot(key, monster.area), _IMPACT)
        for event in self._attacks:
            (start, end), manner = self._line(frame, event), self._manner(event)
            if event.monster:
                poses[monster_key(event.monster.number)] = reeling(frame, start, end, _IMPACT)
            if manner == "punch":
                pose = lunging(frame, start, end, _IMPACT)
            elif manner == "ray":
                pose = reeling(frame, end, start, _RELEASE, force=0.7)
            else:
                pose = lunging(frame, start, start.move_towards(end, frame.size), _RELEASE)
            poses[crew_key(event.crew)] = pose
        return poses

    def draw_under(self, frame: Frame) -> None:
        alpha = frame.glow(span(frame.share, _IMPACT, 1))
        for area, manner in self._covered().items():
            colour = _CLOUDS[manner][1] if manner in _CLOUDS else theme.ACCENT
            overlays.tint_area(frame.surface, frame.board, area, colour, alpha)

    def draw_over(self, frame: Frame) -> None:
        aftermath = span(frame.share, _IMPACT, 1)
        for area, manner in self._covered().items():
            if manner in _CLOUDS:
                flourishes.fill(frame, _CLOUDS[manner][0], area, aftermath)
            elif manner == "spark":
                flourishes.crackle(frame, area, frame.share)
        for event in self._attacks:
            start, end = self._line(frame, event)
            manner = self._manner(event)
            if not frame.flashes:
                overlays.attack_line(frame.surface, frame.board, (start.x, start.y), (end.x, end.y))
                continue
            if manner == "ray":
                _ray(frame, start, end)
            elif isinstance(event, e.Fired) and _RELEASE < frame.share < _IMPACT:
                _weapon(frame, event.weapon, start, end)
            if manner not in _CLOUDS:
                flourishes.flash(
                    frame, "burst", end.move_towards(start, frame.size * 0.4), span(aftermath, 0, 0.7), 0.6
                )

    def _covered(self) -> dict[AreaId, str]:
        """The areas in which every monster is hit, with the manner of it."""
        covered: dict[AreaId, str] = {}
        for event in self.events:
            if isinstance(event, e.FenceStruck) or (isinstance(event, e.Fired) and not event.monster):
                covered |= dict.fromkeys(self.level.blast(event.weapon, area_of(event)), self._manner(event))
        return covered

    def _line(self, frame: Frame, event: e.Fired | e.Punched) -> tuple[Vector2, Vector2]:
        target = monster_key(event.monster.number) if event.monster else None
        return frame.spot(crew_key(event.crew)), frame.spot(target, area_of(event))


def _ray(frame: Frame, start: Vector2, end: Vector2) -> None:
    start = start.move_towards(end, frame.size * 0.4)
    tail, head = (start.lerp(end, span(frame.share, lag + _RELEASE, lag + _IMPACT)) for lag in (0.35, 0))
    if tail != head:
        for colour, width in ((theme.INK, 0.26), (theme.DANGER, 0.19), (theme.TEXT, 0.07)):
            Pen(frame.surface).stroke(colour, ((tail.x, tail.y), (head.x, head.y)), frame.size * width)


def _weapon(frame: Frame, kind: str, start: Vector2, end: Vector2) -> None:
    """It arcs through the air, and spins if it goes far."""
    flight, distance = span(frame.share, _RELEASE, _IMPACT), start.distance_to(end)
    place = start.lerp(end, flight) - (0, swell(flight) * max(frame.size * 0.5, distance * 0.2))
    frame.stamp(art.weapon(kind, frame.size * 0.75), place, tilt=-flight * min(540, 120 * distance / frame.size))
