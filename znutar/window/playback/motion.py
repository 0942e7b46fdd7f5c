"""Curves that turn a share of a beat, from 0 to 1, into movement."""

from math import cos, pi, sin

_DRAWN_BACK, _HOLD = 0.3, 0.08


def span(share: float, start: float, end: float) -> float:
    """How far `share` has got through the stretch from `start` to `end`: 0 before it and 1 after."""
    return 1.0 if share >= end else max(0.0, (share - start) / (end - start)) if share > start else 0.0


def smooth(share: float) -> float:
    return share * share * (3 - 2 * share)


def swell(share: float) -> float:
    """Out and back again."""
    return sin(pi * share)


def spring(share: float) -> float:
    """Overshoots, then settles."""
    return 1 + 2.7 * (share - 1) ** 3 + 1.7 * (share - 1) ** 2


def strike(share: float, impact: float) -> float:
    """A blow: it draws back below 0, snaps to 1 at `impact`, sticks there for an instant, and eases home."""
    if share < impact:
        back, snap = smooth(span(share, 0, 0.65 * impact)), span(share, 0.7 * impact, impact) ** 2
        return -_DRAWN_BACK * back + (1 + _DRAWN_BACK) * snap
    return 1 - smooth(span(share, impact + _HOLD, min(1, impact + 0.45)))


def recoil(share: float, impact: float) -> float:
    """Knocked to 1 just after `impact`, it rocks back a little past its place, and settles."""
    away, back = span(share, impact, impact + _HOLD), span(share, impact + _HOLD, min(1, impact + 0.55))
    return (1 - (1 - away) ** 2) * cos(1.5 * pi * back) * (1 - back)


def presence(share: float, edge: float = 0.12) -> float:
    """Fades in, stays, and fades out."""
    return min(span(share, 0, edge), 1 - span(share, 1 - edge, 1))


def scatter(*seeds: int) -> float:
    """From 0 to 1. It looks random, but is the same in every frame."""
    return sin(sum(seed * (12.9898 + 65.2 * place) for place, seed in enumerate(seeds)) + 1) * 43758.5453 % 1
