"""The pieces during a beat, on their way from where they stood to where they will stand."""

from dataclasses import replace
from math import sin
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.engine.events import Event
from game.model.ship import Path
from game.view import View
from znutar.planning.tokens import Token, TokenKey, crew_key, weapon_key
from znutar.window.board import Board, Stack, overlays
from znutar.window.board.sprites import sprite
from znutar.window.playback.beat import Beat, PlaybackAdditions
from znutar.window.playback.frame import Frame, Pose
from znutar.window.playback.motion import smooth, span, spring, swell

_STILL = Pose()


class _Glide(NamedTuple):
    """Pieces that leave one square for another together. With no `start`, they appear where they are."""

    tokens: list[Token]
    start: pygame.Rect | None
    end: pygame.Rect
    path: Path
    stays: bool


class MovingPieces:
    def __init__(self, additions: PlaybackAdditions, board: Board, beat: Beat[Event]) -> None:
        self._additions, self._board = additions, board
        self._beat = beat
        self._tokens = beat.tokens
        self._placed_for: object = None
        self._origin = board.camera.origin
        self._old: dict[TokenKey, Stack] = {}
        self._new: dict[TokenKey, Stack] = {}
        self._glides: list[_Glide] = []

    def frame(self, surface: pygame.Surface, share: float, *, calm: bool, flashes: bool) -> Frame:
        board = self._board
        camera = board.camera.scale, board.magnify
        if camera != self._placed_for:
            self._old, self._new = self._places(landed=False), self._places(landed=True)
            self._glides = self._plan_glides()
            self._placed_for = camera
        elif board.camera.origin != self._origin:
            self._shift(Vector2(board.camera.origin) - self._origin)
        self._origin = board.camera.origin
        self._show(landed=share >= self._beat.lands)
        return Frame(surface, board, share, self._old, self._new, calm, flashes)

    def draw(self, frame: Frame) -> None:
        beat = self._beat
        poses = {} if frame.calm else beat.poses(frame)
        if beat.lands <= frame.share < beat.settles:
            for glide in self._glides:
                pose = next((poses[token.key] for token in glide.tokens if token.key in poses), _STILL)
                self._draw_glide(frame, glide, span(frame.share, beat.lands, beat.settles), pose)
            return
        places = self._old if frame.share < beat.lands else self._new
        posed = {places[key].rect.topleft: (places[key], pose) for key, pose in poses.items() if key in places}
        frame.board.draw_tokens(frame.surface, {key for stack, _ in posed.values() for key in stack.keys})
        for stack, pose in posed.values():
            picture = sprite(stack.tokens, stack.rect.width)
            frame.stamp(picture, Vector2(stack.rect.center) + pose.shift, pose.scale, pose.tilt)

    def _shift(self, by: Vector2) -> None:
        """In a pan every piece keeps its place in its room, and need not be arranged again."""
        self._old, self._new = (
            {key: replace(stack, rect=stack.rect.move(by)) for key, stack in places.items()}
            for places in (self._old, self._new)
        )
        self._glides = [it._replace(start=it.start and it.start.move(by), end=it.end.move(by)) for it in self._glides]

    def _show(self, *, landed: bool) -> None:
        self._additions.furnish(self._board, self._beat.after if landed else self._beat.before)
        self._board.show(self._tokens[landed])

    def _places(self, *, landed: bool) -> dict[TokenKey, Stack]:
        self._show(landed=landed)
        return {key: stack for stack in self._board.stacks for key in stack.keys}

    def _plan_glides(self) -> list[_Glide]:
        beat, old, new = self._beat, self._old, self._new
        paths, origins, holders = beat.paths, {**_holders(beat.before), **beat.origins}, _holders(beat.after)
        grabbed = [token for token in self._tokens[0] if holders.get(token.key) in new]
        glides: dict[object, _Glide] = {}
        for token in (*self._tokens[1], *grabbed):
            key = token.key
            source, end = old.get(key) or old.get(origins.get(key)), (new.get(key) or new[holders[key]]).rect
            glide = _Glide([], source.rect if source else None, end, paths.get(key, ()), key in new)
            alike = source and source.rect.topleft, end.topleft, glide.path, glide.stays
            glides.setdefault(alike, glide).tokens.append(token)
        # Walkers pass in front of those who stand.
        return sorted(glides.values(), key=lambda glide: bool(glide.path))

    def _draw_glide(self, frame: Frame, glide: _Glide, share: float, pose: Pose) -> None:
        start, end, gone = glide.start, glide.end, smooth(share)
        centre = Vector2(end.center)
        if start is None:
            scale = 1.0 if frame.calm else spring(share)
        else:
            scale = pygame.math.lerp(start.width / end.width, glide.stays or 0.4, gone)
            centre = Vector2(start.center).lerp(centre, gone)
        if start and glide.path:
            line = frame.board.walk(glide.path, start.center, end.center)
            centre = Vector2(overlays.along(line, gone))
            centre.y -= (not frame.calm) * abs(sin(share * 16 + end.x)) * swell(share) * frame.size * 0.16
        frame.stamp(sprite(glide.tokens, end.width), centre + pose.shift, scale * pose.scale, pose.tilt)


def _holders(view: View) -> dict[TokenKey, TokenKey]:
    """A held weapon has no token of its own, so it flies from its holder and to him."""
    return {weapon_key(view, member.weapon): crew_key(crew) for crew, member in view.crew.items() if member.weapon}
