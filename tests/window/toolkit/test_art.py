import os
import subprocess
import sys
import zlib
from itertools import combinations

import numpy as np
import pygame
import pytest

import assets
from znutar.window.toolkit import art, theme

STAGES = ("egg", "fragment", "baby", "adult")
SPRITE_FOLDERS = ("crew", "monsters", "weapons", "effects", "dice", "fx", "icons")


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def coverage(surface):
    return pygame.surfarray.array_alpha(surface).mean() / 255


def on_cream(surface):
    ground = pygame.Surface(surface.get_size())
    ground.fill(theme.CREAM)
    ground.blit(surface, (0, 0))
    return pygame.surfarray.array3d(ground).astype(int)


@pytest.mark.parametrize("folder", SPRITE_FOLDERS)
def test_every_sprite_draws_something_and_is_not_cut_off(folder):
    for name in assets.names(folder):
        sprite = art.svg(f"{folder}/{name}.svg", 128)
        alpha = pygame.surfarray.array_alpha(sprite)
        assert coverage(sprite) > 0.08, name
        assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) < 255, name


def test_sprites_are_exactly_the_size_asked_for():
    for size in range(1, 100):
        assert art.monster("baby", size).get_size() == (size, size)
    assert art.weapon("mop", 0).get_size() == (1, 1)
    assert art.crew("cook", 47.6).get_size() == (48, 48)


def test_a_picture_keeps_its_proportions():
    assert art.svg("title.svg", (320, 320)).get_size() == (320, 180)


@pytest.mark.parametrize("folder", ["crew", "weapons", "effects"])
def test_sprites_differ_plainly_at_24_pixels(folder):
    sprites = {name: on_cream(art.svg(f"{folder}/{name}.svg", 24)) for name in assets.names(folder)}
    for one, other in combinations(sprites, 2):
        changed = np.abs(sprites[one] - sprites[other]).max(axis=2) > 48
        assert changed.mean() > 0.25, (one, other)


def test_monsters_get_bigger_as_they_grow():
    egg, fragment, baby, adult = (coverage(art.monster(stage, 64)) for stage in STAGES)
    assert 1.2 * max(egg, fragment) < baby < adult / 1.5


@pytest.mark.parametrize("stage", STAGES)
def test_a_stunned_monster_looks_different(stage):
    assert pixels(art.monster(stage, 24, stunned=True)) != pixels(art.monster(stage, 24))


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_shows_its_number_of_pips(face):
    not_white = pygame.mask.from_threshold(art.die(face, 96), (255, 255, 255), (80, 80, 80))
    not_white.invert()
    # One of the patches is the outline.
    assert len(not_white.connected_components(20)) - 1 == face


def test_an_icon_takes_the_colour_given():
    assert art.icon("plus", 32, theme.DANGER).get_at((16, 16)) == (*theme.DANGER, 255)
    assert art.icon("plus", 32).get_at((16, 16)) == (*theme.TEXT, 255)
    assert art.icon("plus", 32).get_at((0, 0)).a == 0


def test_a_misspelt_icon_is_named_in_the_error():
    with pytest.raises(FileNotFoundError, match="tikc"):
        art.icon("tikc", 32)


def test_effects_ignore_their_dice_and_fall_back_to_unknown():
    assert art.effect("kill5", 32) is art.effect("kill", 32)
    assert art.effect("teleport", 32) is art.effect("unknown", 32)
    assert art.effect("kill", 32) is not art.effect("unknown", 32)


@pytest.mark.parametrize("draw", [art.crew, art.weapon])
def test_stand_ins_differ_from_one_another(draw):
    assert len({pixels(draw(f"extra{number}", 32)) for number in range(10)}) == 10


@pytest.mark.parametrize("draw", [art.crew, art.weapon])
@pytest.mark.parametrize("piece", ["../app", "", "a\0b", "光線銃", "x" * 300])
def test_any_id_gets_a_stand_in_and_never_another_file(draw, piece):
    sprite = draw(piece, 32)
    assert coverage(sprite) > 0.3
    assert pixels(sprite) != pixels(art.svg("app.svg", 32))


def test_a_stand_in_is_the_same_in_another_process():
    script = (
        "import pygame, zlib; from znutar.window.toolkit import art;"
        "print(zlib.crc32(pygame.image.tobytes(art.crew('stowaway', 32), 'RGBA')))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    output = subprocess.check_output([sys.executable, "-c", script], cwd=assets.ROOT.parent, env=environment)
    assert int(output.split()[-1]) == zlib.crc32(pixels(art.crew("stowaway", 32)))


def test_big_pictures_are_forgotten_without_pushing_out_the_small():
    small, big = art.crew("cook", 40), art.icon("minus", 300)
    assert art.icon("minus", 300) is big
    for size in range(301, 330):
        art.icon("minus", size)
    assert art.icon("minus", 300) is not big
    assert art.crew("cook", 40) is small
