"""The sound device, opened when it is first needed."""

import pygame

from znutar.window.toolkit.waves import RATE

_FORMAT = RATE, -16, 1
_CHANNELS = 24

FAILURES = pygame.error, NotImplementedError
"""What is raised where there is no device. The second is from a pygame built without its mixer."""


def is_open() -> bool:
    return pygame.mixer.get_init() == _FORMAT


def sound(pcm: bytes) -> pygame.mixer.Sound:
    """The device is made to take our format, so that loading a long piece is a mere copy."""
    if not is_open():
        pygame.mixer.quit()
        pygame.mixer.init(*_FORMAT, buffer=1024, allowedchanges=0)
        pygame.mixer.set_num_channels(_CHANNELS)
    return pygame.mixer.Sound(buffer=pcm)
