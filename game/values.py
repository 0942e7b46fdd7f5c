"""Tagged values. Rule modules add their own actions, events and state, so these families are open."""

import re
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def _tag(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", class_name.rpartition(".")[2]).lower()


class Tagged(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="type", tag=_tag):
    """A value that is stored under its class's name, so renaming one changes the save format."""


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


def _member(family: type, data: Any) -> object:
    tag = data.get("type") if isinstance(data, dict) else None
    if not isinstance(tag, str):
        raise TypeError(f"expected a tagged {family.__name__.lower()}")
    if tag not in _MEMBERS.get(family, ()):
        _MEMBERS[family] = _members(family)
    if tag not in _MEMBERS[family]:
        raise ValueError(f"unknown {family.__name__.lower()} {tag!r}")
    return from_plain(data, _MEMBERS[family][tag])


def to_plain(value: object) -> Any:
    """`value` as dicts, lists, strings and numbers."""
    return msgspec.to_builtins(value, str_keys=True)


def from_plain(data: object, kind: type[T]) -> T:
    """The reverse of `to_plain`. It imports nothing, and raises `msgspec.ValidationError` on a misfit."""
    return msgspec.convert(data, kind, dec_hook=_member, str_keys=True)
