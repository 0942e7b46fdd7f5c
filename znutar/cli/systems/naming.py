"""Finding a skill, a weapon or the like from what was typed."""

from collections.abc import Collection

from game.tabletop.rogue.sheet import spelt
from userinput.errors import InputError, nearest, quoted


def one_of(flag: str, word: str, choices: Collection[str]) -> str:
    """The choice that `word` is, or else the only one that holds it as whole words."""
    wanted, names = spelt(word), [str(choice) for choice in choices]
    fits = [it for it in names if it == word] or [it for it in names if spelt(it) == wanted]
    fits = fits or [it for it in names if f" {wanted} " in f" {spelt(it)} "]
    if len(fits) > 1:
        raise InputError(f"{flag}: which does {quoted(word)} mean: {' or '.join(fits)}?")
    if not fits:
        raise InputError(f"{flag}: {quoted(word)} is not one of {', '.join(names)}{nearest(wanted, names)}")
    return fits[0]
