"""Printing. Names from users stay text: no markup or terminal escape in them takes effect."""

import errno
import json
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import TextIO

from userinput.errors import InputError

BOT_FAILED = 1
BAD_INPUT = 2
SIGNALLED = 128
"""The exit code is this plus the number of the signal."""
_READER_HAS_LEFT = (errno.EPIPE, errno.EIO, errno.EINVAL)
"""A closed pipe, a closed terminal, and a closed pipe on Windows."""


def printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "\ufffd", text)


def emit(as_json: bool, data: Mapping[str, object], text: str) -> None:
    show(f"{json.dumps(data) if as_json else printable(text)}\n")


def warn(text: str) -> None:
    with suppress(OSError):
        _write(sys.stderr, f"{printable(text)}\n")


def show(text: str) -> None:
    """A reader that leaves early, as `head` does, is no reason for the command to leave its work undone."""
    try:
        _write(sys.stdout, text)
    except OSError as error:
        if error.errno not in _READER_HAS_LEFT:
            raise InputError(f"the standard output cannot be written: {error.strerror}") from None


def _write(stream: TextIO, text: str) -> None:
    try:
        print(text, end="", file=stream, flush=True)
    except OSError:
        # Python would try the unwritten text again as it exits, and complain.
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        raise
