"""Checked fields for files that people write, and plain words for what pydantic finds wrong with them."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Annotated, Any, NamedTuple, TypeAlias, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, ValidationInfo
from pydantic_core import ErrorDetails, PydanticCustomError

from levels.layers import fold
from userinput.errors import MAX_SHOWN, nearest, quoted

MAX_NAME = 80
Key: TypeAlias = tuple[str | int, ...]


class Problem(NamedTuple):
    key: Key
    cause: str

    def __str__(self) -> str:
        parts = (f"[{part + 1}]" if isinstance(part, int) else f".{quoted(part)[1:-1]}" for part in self.key)
        return f"{''.join(parts).lstrip('.') or 'top level'}: {self.cause}"


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def plain_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name:
        raise ValueError("a name cannot be empty")
    if len(name) > MAX_NAME:
        raise ValueError(f"the name is past the limit of {MAX_NAME} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError("a name cannot hold control characters")
    return name


def _folded(value: object) -> object:
    return fold(value) if isinstance(value, str) else value


def _defined(table: str, noun: str) -> Callable[[str, ValidationInfo], str]:
    """Looks an id up in the context, which maps each table's folded ids to their spelling."""

    def resolve(word: str, info: ValidationInfo) -> str:
        ids: Mapping[str, str] = (info.context or {})[table]
        if fold(word) not in ids:
            raise PydanticCustomError("unknown_id", "{noun}", {"noun": noun, "table": table})
        return ids[fold(word)]

    return resolve


Name = Annotated[str, Field(strict=True), AfterValidator(plain_name)]
Flag = Annotated[bool, Field(strict=True)]
Whole = Annotated[int, Field(strict=True, ge=0)]
AnyCase = BeforeValidator(_folded)
AreaRef = Annotated[str, Field(strict=True), AfterValidator(_defined("areas", "area"))]
CrewRef = Annotated[str, Field(strict=True), AfterValidator(_defined("crew", "crew member"))]
WeaponRef = Annotated[str, Field(strict=True), AfterValidator(_defined("weapons", "weapon"))]

_WANTED = {
    "int_type": "a whole number",
    "float_type": "a number",
    "float_parsing": "a number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "tuple_type": "a list",
    "list_type": "a list",
    "dict_type": "a table",
    "model_type": "a table",
    "dataclass_type": "a table",
}


def _keys_at(kind: Any, key: Key) -> Iterator[str]:
    """The keys that `kind` allows in the table at `key`."""
    if get_origin(kind) is None and isinstance(kind, type) and (issubclass(kind, BaseModel) or is_dataclass(kind)):
        hints = get_type_hints(kind)
        names = list(kind.model_fields) if issubclass(kind, BaseModel) else [field.name for field in fields(kind)]
        if not key:
            yield from names
        elif key[0] in names:
            yield from _keys_at(hints[str(key[0])], key[1:])
    else:
        inside = key[1:] if get_origin(kind) in (dict, tuple, list, Mapping) else key
        for argument in get_args(kind):
            yield from _keys_at(argument, inside)


def _cause(error: ErrorDetails, kind: Any, ids: Mapping[str, Mapping[str, str]]) -> str:
    fault, given, details = error["type"], error["input"], error.get("ctx", {})
    if fault in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"unknown key{nearest(str(error['loc'][-1]), _keys_at(kind, error['loc'][:-1]))}"
    if fault == "unknown_id":
        return f"there is no {details['noun']} {quoted(given)}{nearest(given, ids[details['table']].values())}"
    if fault in ("enum", "literal_error"):
        choices = [choice.strip(" '") for choice in details["expected"].replace(" or ", ",").split(",")]
        return f"{quoted(given)} is not one of {', '.join(choices)}{nearest(str(given), choices)}"
    if fault in _WANTED:
        return f"must be {_WANTED[fault]}, not {quoted(given)}"
    return {
        "missing": "this is missing",
        "less_than_equal": f"{quoted(given)[1:-1]} is past the limit of {details.get('le', 0):,}",
        "greater_than_equal": f"must be at least {details.get('ge')}, not {quoted(given)[1:-1]}",
        "too_short": f"must have at least {details.get('min_length')} in it",
        "too_long": f"has {details.get('actual_length')} in it, past the limit of {details.get('max_length')}",
    }.get(fault) or error["msg"].removeprefix("Value error, ")


def problems_in(
    error: ValidationError, kind: Any, under: Iterable[str] = (), ids: Mapping[str, Mapping[str, str]] | None = None
) -> list[Problem]:
    """What is wrong with a value of type `kind`, which stands at the key `under`."""
    found = error.errors(include_url=False)
    # A list whose items failed is also said to be too short.
    parents = {fault["loc"][:-1] for fault in found}
    real = [fault for fault in found if fault["type"] != "too_short" or fault["loc"] not in parents]
    return [
        Problem((*under, *(part for part in fault["loc"] if part != "[key]")), _cause(fault, kind, ids or {}))
        for fault in real[:MAX_SHOWN]
    ]
