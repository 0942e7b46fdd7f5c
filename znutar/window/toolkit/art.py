"""The drawings, rendered sharp at any size.

Every function returns a cached surface with alpha, shared between callers: copy it before changing it.
Pieces, chits and icons are squares of `size` pixels.
"""

import hashlib
import io
import re
from functools import lru_cache

import pygame

import assets
from znutar.window.toolkit import theme
from znutar.window.toolkit.theme import Colour, Face

# Zooming asks for ever new sizes, so the caches are bounded; big pictures are kept apart, and few of them.
_SMALL_KEPT = 1024
_LARGE_KEPT = 16
_LARGE_AREA = 256 * 256

_STAND_IN_PARTS = ("bodies", "heads", "faces", "hats")
_STAND_IN_COLOURS: tuple[Colour, ...] = (
    (255, 158, 181),
    (255, 169, 77),
    (255, 217, 102),
    (125, 203, 255),
    (185, 154, 240),
    (240, 110, 100),
    (110, 214, 220),
    (217, 168, 120),
)

# A drawing, and the colour that takes the place of its "currentColor".
_Layer = tuple[str, Colour]


def crew(crew_id: str, size: float) -> pygame.Surface:
    """A crew member's portrait. One that we have not drawn is put together from parts, always the same ones."""
    if crew_id in assets.names("crew"):
        return svg(f"crew/{crew_id}.svg", size)
    return _picture(_stand_in_alien(crew_id), size)


def monster(stage: str, size: float, stunned: bool = False) -> pygame.Surface:
    """An "egg", "fragment", "baby" or "adult". The smaller stages fill less of the square."""
    return svg(f"monsters/{stage}{'_stunned' if stunned else ''}.svg", size)


def weapon(weapon_id: str, size: float) -> pygame.Surface:
    """A kind of weapon. One that we have not drawn is a gadget that bears its initials."""
    if weapon_id in assets.names("weapons"):
        return svg(f"weapons/{weapon_id}.svg", size)
    shape, colour = _digest(weapon_id)[:2]
    return _picture(((_part("gadgets", shape), _stand_in_colour(colour)),), size, _initials(weapon_id))


def boat(boat_id: str, size: float | tuple[float, float]) -> pygame.Surface:
    """One that we have not drawn looks like the Cockboat."""
    return svg(f"ship/{boat_id if boat_id in assets.names('ship') else 'cockboat'}.svg", size)


def icon(name: str, size: float, colour: Colour | None = None) -> pygame.Surface:
    """One of `assets.names("icons")`, in one colour: the theme's TEXT unless another is given."""
    red, green, blue, _ = pygame.Color(theme.TEXT if colour is None else colour)
    return _picture(((f"icons/{name}.svg", (red, green, blue)),), size)


def die(face: int, size: float) -> pygame.Surface:
    """A die that shows 1 to 6."""
    return svg(f"dice/{face}.svg", size)


def effect(kind: str, size: float) -> pygame.Surface:
    """The chit for "kill", "stun", "grow", "shrink", "fragments", "none" or "unknown". "kill5" counts as "kill"."""
    name = kind.rstrip("0123456789")
    return svg(f"effects/{name if name in assets.names('effects') else 'unknown'}.svg", size)


def knowledge(known: str, size: float) -> pygame.Surface:
    """The mark for what is known of a weapon, one of `assets.names("knowledge")`."""
    return svg(f"knowledge/{known}.svg", size)


def fx(name: str, size: float) -> pygame.Surface:
    """An animation sprite, one of `assets.names("fx")`."""
    return svg(f"fx/{name}.svg", size)


def svg(path: str, size: float | tuple[float, float]) -> pygame.Surface:
    """The drawing at `path` under assets/, as large as fits in `size` with its proportions kept."""
    return _picture(((path, theme.TEXT),), size)


def _picture(layers: tuple[_Layer, ...], size: float | tuple[float, float], label: str = "") -> pygame.Surface:
    width, height = (max(1, round(side)) for side in (size if isinstance(size, tuple) else (size, size)))
    render = _render_large if width * height > _LARGE_AREA else _render_small
    return render(layers, (width, height), label)


def _render(layers: tuple[_Layer, ...], size: tuple[int, int], label: str) -> pygame.Surface:
    surface, *above = (_rasterise(path, colour, size) for path, colour in layers)
    for layer in above:
        surface.blit(layer, (0, 0))
    if label:
        text = _lettering(label, size[0] * 0.38)
        surface.blit(text, text.get_rect(center=(size[0] / 2, size[1] * 0.6)))
    return surface


_render_small = lru_cache(maxsize=_SMALL_KEPT)(_render)
_render_large = lru_cache(maxsize=_LARGE_KEPT)(_render)


def _lettering(label: str, width: float) -> pygame.Surface:
    """`label`, small enough for a gadget's plate: "WW" is far wider than "Li"."""
    ems = theme.font(Face.HEADING, 100).size(label)[0] / 100
    return theme.font(Face.HEADING, max(4, width / max(ems, 1.25))).render(label, True, theme.INK)


def _rasterise(path: str, colour: Colour, size: tuple[int, int]) -> pygame.Surface:
    source = assets.path(path).read_bytes().replace(b"currentColor", b"#%02x%02x%02x" % colour)
    drawn = pygame.image.load_sized_svg(io.BytesIO(source), size)
    # The loader may round a side up by a pixel, and its RGBA blits slowly. convert_alpha() would need a display.
    surface = pygame.Surface(drawn.get_rect().clip((0, 0), size).size, pygame.SRCALPHA)
    surface.blit(drawn, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return surface


@lru_cache(maxsize=_SMALL_KEPT)
def _stand_in_alien(crew_id: str) -> tuple[_Layer, ...]:
    skin, uniform, *shapes = _digest(crew_id)
    # The uniform never matches the skin.
    uniform = skin + 1 + uniform % (len(_STAND_IN_COLOURS) - 1)
    return tuple(
        (_part(folder, shape), _stand_in_colour(skin if folder == "heads" else uniform))
        for folder, shape in zip(_STAND_IN_PARTS, shapes, strict=False)
    )


def _digest(name: str) -> bytes:
    """Unlike hash(), this is the same in every process."""
    return hashlib.sha256(name.encode(errors="replace")).digest()


def _part(folder: str, number: int) -> str:
    choices = assets.names(f"parts/{folder}")
    return f"parts/{folder}/{choices[number % len(choices)]}.svg"


def _stand_in_colour(number: int) -> Colour:
    return _STAND_IN_COLOURS[number % len(_STAND_IN_COLOURS)]


def _initials(name: str) -> str:
    words: list[str] = re.findall(r"[A-Za-z]+|[0-9]", name)
    if len(words) > 1:
        return (words[0][0] + words[-1][0]).upper()
    return words[0][:2].capitalize() if words else "?"


@lru_cache(maxsize=256)
def plate(size: tuple[int, int], fill: Colour, radius: int, outline: float) -> pygame.Surface:
    """A smooth rounded box with an ink outline. It is shared: copy it before changing it."""
    fine = 4 if max(size) < 100 else 2
    big = pygame.Surface((size[0] * fine, size[1] * fine), pygame.SRCALPHA)
    big.fill((*theme.INK, 0))
    edge = round(outline * fine)
    pygame.draw.rect(big, theme.INK, big.get_rect(), border_radius=radius * fine)
    pygame.draw.rect(
        big, fill, big.get_rect().inflate(-2 * edge, -2 * edge), border_radius=max(0, radius * fine - edge)
    )
    return pygame.transform.smoothscale(big, size)
