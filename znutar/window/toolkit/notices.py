"""The warnings logged while files were read, held until the window can show them."""

import logging
from collections import deque

waiting: deque[str] = deque(maxlen=8)


class _Keeper(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage() not in waiting:
            waiting.append(record.getMessage())


_KEEPER = _Keeper(logging.WARNING)


def collect() -> None:
    for package in ("userinput", "znutar"):
        logging.getLogger(package).addHandler(_KEEPER)
