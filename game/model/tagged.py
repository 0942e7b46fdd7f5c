"""Tagged values. Rule modules add their own actions, events and state, so these families are open."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec

from game.model.endings import Ending

T = TypeVar("T")


def _tag(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", class_name.rpartition(".")[2]).lower()


class Tagged(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="type", tag=_tag):
    """A value that is stored under its class's name. One that is renamed keeps its old `tag`, for the saves."""


class Family:
    """The base of a family of `Tagged` values. A field of such a type holds any member."""

    __slots__ = ()


def _members(family: type) -> dict[object, type]:
    members: dict[object, type] = {}
    subclasses: list[type] = family.__subclasses__()
    for member in subclasses:
        if issubclass(member, Tagged):
            members[member.__struct_config__.tag] = member
        members |= _members(member)
    return members


_MEMBERS: dict[type, dict[object, type]] = {}


def _member(family: type, data: Any) -> type:
    tag = data.get("type") if isinstance(data, dict) else None
    if not isinstance(tag, str):
        raise TypeError(f"expected a tagged {family.__name__.lower()}")
    if tag not in _MEMBERS.get(family, ()):
        _MEMBERS[family] = _members(family)
    if tag not in _MEMBERS[family]:
        raise ValueError(f"unknown {family.__name__.lower()} {tag!r}")
    return _MEMBERS[family][tag]


def _name(value: object) -> str:
    if not isinstance(value, Ending):
        raise NotImplementedError(f"a save cannot hold {type(value).__name__}")
    return str(value)


def to_plain(value: object) -> Any:
    """`value` as dicts, lists, strings and numbers."""
    return msgspec.to_builtins(value, str_keys=True, enc_hook=_name)


def from_plain(data: object, kind: type[T], endings: Iterable[Ending] = ()) -> T:
    """The reverse of `to_plain`, in a game with these `endings`. It raises `msgspec.ValidationError` on a misfit."""

    def value_of(wanted: type, plain: Any) -> object:
        if wanted is not Ending:
            return msgspec.convert(plain, _member(wanted, plain), dec_hook=value_of, str_keys=True)
        if found := [ending for ending in endings if ending == plain]:
            return found[0]
        raise ValueError(f"unknown ending {plain!r}")

    return msgspec.convert(data, kind, dec_hook=value_of, str_keys=True)
