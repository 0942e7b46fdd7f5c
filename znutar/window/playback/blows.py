"""How a piece moves when it strikes, and when it is struck."""

from pygame import Vector2

from znutar.window.playback.frame import Frame, Pose
from znutar.window.playback.motion import recoil, strike

# In tokens. A lunge stops short, so that both pieces stay in sight.
_GAP, _SHORTEST, _LONGEST, _KNOCK, _WIND_UP = 1.0, 0.15, 1.5, 0.24, 0.9


def lunging(frame: Frame, start: Vector2, target: Vector2, impact: float) -> Pose:
    """With `impact` as the moment of the blow. One who throws leans just as far as one who punches a neighbour."""
    way, thrust = _way(start, target), strike(frame.share, impact)
    reach = min(_LONGEST, max(_SHORTEST, start.distance_to(target) / frame.size - _GAP))
    shift = way * frame.size * thrust * (reach if thrust > 0 else _WIND_UP)
    return Pose((shift.x, shift.y), 1 + 0.12 * thrust, -22 * way.x * thrust)


def reeling(frame: Frame, blow_from: Vector2, spot: Vector2, impact: float, force: float = 1) -> Pose:
    way, knock = _way(blow_from, spot), force * recoil(frame.share, impact)
    shift = way * frame.size * _KNOCK * knock
    return Pose((shift.x, shift.y), 1 - 0.14 * knock, -20 * way.x * knock)


def _way(start: Vector2, end: Vector2) -> Vector2:
    return (end - start).normalize() if start != end else Vector2(1, 0)
