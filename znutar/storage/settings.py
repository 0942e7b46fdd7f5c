"""The player's preferences, which last from one run to the next."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Annotated, ClassVar, Self

import msgspec
from msgspec import Meta, Struct

from userinput.errors import InputError
from userinput.text import decode
from znutar.storage import files

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
TEXT_SIZES = {1.0: "Normal", 1.2: "Large", 1.4: "Largest"}
_log = logging.getLogger(__name__)


class Preferences(Struct):
    """Values that are kept in a JSON file of the user's folder."""

    file_name: ClassVar[str]

    @classmethod
    def path(cls) -> Path:
        return files.home() / cls.file_name

    @classmethod
    def load(cls) -> Self:
        """A missing or damaged file gives the defaults: preferences are never worth refusing to start for."""
        path = cls.path()
        try:
            text = decode(path.read_bytes(), path)
            return msgspec.convert(cls._completed(msgspec.json.decode(text, type=dict)), cls)
        except OSError:
            return cls()
        except (ValueError, RecursionError, InputError, msgspec.MsgspecError) as damage:
            with suppress(OSError):
                kept = files.set_aside(path)
                _log.warning(
                    "%s cannot be read (%s), so the defaults are used. It is kept as %s.", path.name, damage, kept
                )
            return cls()

    @classmethod
    def _completed(cls, values: dict[str, object]) -> dict[str, object]:
        """With whatever an older file lacks, where the default will not do."""
        return values

    def save(self) -> None:
        files.write(files.made_ready(self.path()), msgspec.json.format(msgspec.json.encode(self)) + b"\n")


class Settings(Preferences):
    file_name: ClassVar[str] = "settings.json"
    speed: Annotated[float, Meta(ge=SPEEDS[0], le=SPEEDS[-1])] = 1.0
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.6
    music_volume: Annotated[float, Meta(ge=0, le=1)] = 0.6
    muted: bool = False
    full_screen: bool = False
    reduced_motion: bool = False
    follow_action: bool = True
    shared_orders: bool = False
    text_size: Annotated[float, Meta(ge=min(TEXT_SIZES), le=max(TEXT_SIZES))] = 1.0

    @classmethod
    def _completed(cls, values: dict[str, object]) -> dict[str, object]:
        """Someone who had turned the game down before it had music wants that turned down too."""
        return {"music_volume": values["volume"], **values} if "volume" in values else values
