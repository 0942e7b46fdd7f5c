"""Names that Windows would not keep as a file: a device such as NUL swallows it, and `a:b` hides it inside `a`."""

import sys
from pathlib import Path

from userinput.errors import InputError, quoted

ON_WINDOWS = sys.platform == "win32"


def check_name(name: str) -> None:
    """For a name that should work on any machine."""
    import pathvalidate  # Slow to import, and only Windows needs it for every file.

    try:
        pathvalidate.validate_filename(name, platform="Windows")
    except pathvalidate.ReservedNameError as error:
        raise InputError(f"Windows keeps the name {error.reserved_name} for a device: choose another") from None
    except pathvalidate.ValidationError as error:
        if error.reason is not pathvalidate.ErrorReason.INVALID_LENGTH:  # The disk is the judge of that.
            rule = 'have any of < > : " | ? *, or a space or a full stop at its end'
            raise InputError(f"on Windows, a name such as {quoted(name)} cannot {rule}") from None


def check_path(path: Path) -> None:
    """For a path on this machine."""
    for part in path.parts[bool(path.anchor) :] if ON_WINDOWS else ():
        try:
            if part != "..":
                check_name(part.lstrip())
        except InputError as fault:
            raise InputError(f"{path}: cannot be written: {fault}") from None
