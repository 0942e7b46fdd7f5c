"""Writing and reading a save: versioned, plain JSON that opens without running any rule or bot."""

import json
import logging
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from game.model.tagged import from_plain, to_plain
from game.rules.rulebook import rulebook_of
from levels import Blueprint
from userinput.errors import InputError
from userinput.text import MEGABYTE, read_bytes
from znutar.storage import contents, files
from znutar.storage.contents import FORMAT, KIND, Planning, Save
from znutar.storage.soundness import UnsoundError, check_draft, check_sound

PACKED_FORMAT = 2
"""The same, but for a history that is packed because it would not fit otherwise."""
MAX_MEGABYTES = 50
MAX_UNPACKED_MEGABYTES = 1000

_log = logging.getLogger(__name__)


class DamagedSaveError(InputError):
    """`previous` is the save before this one, if that one opens."""

    previous: Path | None = None


class Opened(NamedTuple):
    save: Save
    blueprint: Blueprint
    data: bytes
    """The file as it was read."""


def encode(save: Save) -> bytes:
    limit, rest = MAX_MEGABYTES * MEGABYTE, to_plain(structs.replace(save, history=()))
    halves, size = [], 0
    for half in save.history:
        halves.append(msgspec.Raw(msgspec.json.encode(to_plain(half))))
        if (size := size + len(halves[-1])) > limit:
            break
    data = msgspec.json.encode(rest | {"history": halves})
    if len(data) >= limit:
        packed = contents.pack(save.history, MAX_UNPACKED_MEGABYTES * MEGABYTE)
        data = msgspec.json.encode(rest | {"format": PACKED_FORMAT, "history": packed})
        if packed is None or len(data) >= limit:
            raise InputError(f"even packed, this game is past a save's limit of {MAX_MEGABYTES} MB")
    return data + b"\n"


def opens(path: Path) -> bool:
    try:
        return bool(_read(path))
    except InputError:
        return False


def read(path: Path) -> Opened:
    try:
        opened, dropped = _read(path)
    except DamagedSaveError as damage:
        earlier = files.previous(path.resolve())
        try:
            turn = _read(earlier)[0].save.history[-1].position.turn
        except InputError:
            raise damage from None
        offer = DamagedSaveError(
            *damage.problems, f"The previous save, from turn {turn}, is whole. To go on, copy {earlier} over it."
        )
        offer.previous = earlier
        raise offer from None
    if dropped:
        _log.warning("%s: its draft orders were dropped, because the rules do not allow them: %s", path, dropped)
    return opened


def _plain(path: Path, data: bytes) -> dict[str, Any]:
    try:
        plain = json.loads(data)
    except (ValueError, RecursionError) as error:
        cause = "it is not in UTF-8" if data.strip() and isinstance(error, UnicodeError) else "it is not JSON"
        if isinstance(error, json.JSONDecodeError):
            cause = f"its JSON breaks off at character {error.pos:,}" if data.strip() else "it is empty"
        raise DamagedSaveError(f"{path}: this save is damaged, or is no save: {cause}") from None
    if not isinstance(plain, dict) or plain.get("kind") != KIND:
        raise DamagedSaveError(f'{path}: this is not a Znutar save, or it is damaged: it lacks "kind": "{KIND}"')
    version = plain.get("format")
    if type(version) is int and version > PACKED_FORMAT:
        raise InputError(
            f"{path}: this save is from a newer version of Znutar "
            f"(format {version}; this one reads up to {PACKED_FORMAT})"
        )
    return plain


def _read(path: Path) -> tuple[Opened, str]:
    """Also says why the draft was dropped, if it was."""
    data = read_bytes(path, MAX_MEGABYTES)
    plain = _plain(path, data)
    version, planning = plain.pop("format", None), plain.get("planning")
    draft = planning.pop("draft", None) if isinstance(planning, dict) else None
    try:
        if version not in (FORMAT, PACKED_FORMAT):
            raise UnsoundError("it has no known format number")
        if version == PACKED_FORMAT:
            packed = from_plain(plain.get("history"), str)
            plain["history"] = list(contents.unpack(packed, MAX_UNPACKED_MEGABYTES * MEGABYTE))
        # The level comes first, since its rule modules define some of the values in the rest.
        blueprint = Blueprint.of(from_plain(plain.get("level"), dict[str, Any]), "its level")
        save = from_plain(plain, Save, rulebook_of(blueprint.level).endings)
        check_sound(save, blueprint.level)
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        raise DamagedSaveError(f"{path}: this save is damaged: {str(error)[:500]}") from None
    if version == PACKED_FORMAT:
        save = structs.replace(save, history=tuple(contents.with_all_kills(save.history)))
    dropped = ""
    try:
        planning = structs.replace(save.planning, draft=from_plain({"draft": draft}, Planning).draft)
        check_draft(planning.draft, save.history[-1].position, blueprint.level)
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        planning, dropped = Planning(goals=save.planning.goals), str(error)[:200]
    return Opened(structs.replace(save, planning=planning), blueprint, data), dropped
