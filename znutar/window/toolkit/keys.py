"""What a key press means, whatever the keyboard's layout: a plain key, a command, or nothing."""

from enum import Enum, auto

import pygame


class Command(Enum):
    SAVE = auto()
    UNDO = auto()
    REDO = auto()
    PASTE = auto()
    QUIT = auto()
    FULL_SCREEN = auto()
    HELP = auto()


_CHORDS = {
    pygame.K_s: Command.SAVE,
    pygame.K_z: Command.UNDO,
    pygame.K_y: Command.REDO,
    pygame.K_v: Command.PASTE,
    pygame.K_q: Command.QUIT,
}
_FUNCTION_KEYS = {pygame.K_F1: Command.HELP, pygame.K_F11: Command.FULL_SCREEN}
_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI
_ALT = pygame.KMOD_ALT | pygame.KMOD_MODE

_TWINS = {
    **{getattr(pygame, f"K_KP_{digit}"): ord(digit) for digit in "0123456789"},
    pygame.K_KP_ENTER: pygame.K_RETURN,
    pygame.K_KP_MINUS: pygame.K_MINUS,
    pygame.K_KP_PLUS: pygame.K_EQUALS,
    pygame.K_PLUS: pygame.K_EQUALS,
}
# Scancodes name a key's place, by what an American keyboard has there.
_DIGIT_PLACES = {getattr(pygame, f"KSCAN_{digit}"): ord(digit) for digit in "0123456789"}
_LETTER_PLACES = {pygame.KSCAN_A + place: pygame.K_a + place for place in range(26)}
_ZOOM_PLACES = {pygame.KSCAN_MINUS: pygame.K_MINUS, pygame.KSCAN_EQUALS: pygame.K_EQUALS}
_LAST_ASCII = 127
_NOT_A_CHARACTER = 1 << 30
"""SDL sets this bit in the codes of the arrows, the function keys and their like."""


def plain_key(press: pygame.Event) -> int:
    """A Latin letter goes by its label. The digit row, and the letters of other alphabets, go by their place."""
    key: int = _TWINS.get(press.key, press.key)
    place = getattr(press, "scancode", 0)
    if place in _DIGIT_PLACES:
        return _DIGIT_PLACES[place]
    if key & _NOT_A_CHARACTER or pygame.K_a <= key <= pygame.K_z or key in _ZOOM_PLACES.values():
        return key
    if place in _LETTER_PLACES and not 0 < key <= _LAST_ASCII:
        return _LETTER_PLACES[place]
    return _ZOOM_PLACES.get(place, key)


def is_plain(mod: int) -> bool:
    """Whether a key that is pressed with these modifiers acts as itself. What AltGr types arrives as text."""
    return not mod & (_CONTROL | _ALT)


def is_chord(mod: int) -> bool:
    """Windows reports AltGr as Ctrl and Alt together, and AltGr+Q is a German's @."""
    return bool(mod & _CONTROL and not mod & _ALT)


def command(key: int, mod: int) -> Command | None:
    if is_plain(mod):
        return _FUNCTION_KEYS.get(key)
    if not is_chord(mod):
        return Command.FULL_SCREEN if key == pygame.K_RETURN else None
    found = _CHORDS.get(key)
    return Command.REDO if found is Command.UNDO and mod & pygame.KMOD_SHIFT else found
