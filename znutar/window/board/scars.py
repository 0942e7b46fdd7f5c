"""What the battle leaves on the floor: scorch marks, goo, and the caps of the dead."""

import random
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import pygame

import assets
from game.engine import events as e
from game.model.effects import KILL
from game.model.level import After, Level, Reach, Trait
from game.pieces import AreaId
from levels.deck import Room
from znutar.window.board.pen import Pen
from znutar.window.toolkit import art


class _Look(NamedTuple):
    size: float
    """In the deck's units."""
    alpha: int
    most: int
    """In one area. The oldest makes way."""


# From the bottom layer to the top.
LOOKS = {
    "soot": _Look(8.0, 150, 2),
    "scorch": _Look(4.2, 190, 3),
    "goo": _Look(4.6, 72, 4),
    "scrap": _Look(3.4, 160, 2),
    "collar": _Look(3.0, 160, 2),
    "cap": _Look(3.6, 160, 4),
}


class Scar(NamedTuple):
    kind: str
    number: int
    """Among those of its kind in its area. That alone settles its place, in whatever order fights are shown."""


Scars: TypeAlias = Mapping[AreaId, Sequence[Scar]]


def scars_of(level: Level, events: Iterable[e.Event]) -> Scars:
    counts: dict[AreaId, dict[str, int]] = {}
    for event in events:
        for area, kind in _left_by(level, event):
            counts.setdefault(area, dict.fromkeys(LOOKS, 0))[kind] += 1
    return {
        area: [Scar(kind, number) for kind, count in kinds.items() for number in range(count)[-LOOKS[kind].most :]]
        for area, kinds in counts.items()
    }


def _left_by(level: Level, event: e.Event) -> list[tuple[AreaId, str]]:
    match event:
        case e.MonsterDied() | e.Burst():
            return [(event.monster.area, "goo")]
        case e.CrewDied():
            traits = level.crew[event.crew].traits
            return [(event.area, "scrap" if Trait.ROBOT in traits else "collar" if Trait.MASCOT in traits else "cap")]
        case e.FenceStruck():
            return [(event.area, "scorch")]
        case e.Fired():
            weapon = level.weapons[event.weapon]
            if weapon.on_crew and weapon.on_crew.kind is KILL:
                return [(area, "soot") for area in level.blast(event.weapon, event.target)]
            if weapon.reach is not Reach.OWN and weapon.after is After.KEEP:
                return [(event.target, "scorch")]
    return []


def paint_scars(pen: Pen, area: AreaId, room: Room, scars: Sequence[Scar]) -> None:
    """Each lies wholly within the room's space for pieces, and so clear of its name and its doors."""
    space = pen.rect(room.space)
    for kind, number in scars:
        start, dice = random.Random(f"{area} {kind}"), random.Random(f"{area} {kind} {number}")
        drawing = dice.choice([name for name in assets.names("scars") if name.rstrip("0123456789") == kind])
        size = min(LOOKS[kind].size * pen.scale, *space.size) * dice.uniform(0.8, 1)
        picture = _picture(drawing, round(size), dice.randrange(-40, 40), LOOKS[kind].alpha)
        # These two strides spread any run of numbers evenly over the floor.
        across, down = (start.random() + 0.7549 * number) % 1, (start.random() + 0.5698 * number) % 1
        left, top = across * (space.width - picture.width), down * (space.height - picture.height)
        pen.surface.blit(picture, (space.left + round(left), space.top + round(top)))


@lru_cache(maxsize=512)
def _picture(drawing: str, size: int, tilt: int, alpha: int) -> pygame.Surface:
    """Every drawing keeps within a circle, so it can be turned inside its own square."""
    upright = art.svg(f"scars/{drawing}.svg", size)
    turned = pygame.transform.rotozoom(upright, tilt, 1)
    picture = turned.subsurface(upright.get_rect(center=turned.get_rect().center).clip(turned.get_rect())).copy()
    picture.set_alpha(alpha)
    return picture
