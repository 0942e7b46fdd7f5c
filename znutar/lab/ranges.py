"""The values that `sweep` and `tune` try, as they are typed."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice, product
from math import prod

from userinput.errors import InputError, quoted

MAX_POINTS = 400
_NUMBER = r"(-?[0-9]{1,9}(?:\.[0-9]{1,9})?)"
_SPAN = re.compile(rf"{_NUMBER}\s*\.\.\s*{_NUMBER}(?:\s*:\s*{_NUMBER})?")
# A quote in mid-word is only an apostrophe.
_TOKEN = re.compile(rf"""(?<!\w)"(?:\\.|[^"\\])*"|(?<!\w)'[^']*'|{_SPAN.pattern}|\w+|.""", re.DOTALL)


def _listed(text: str, values: str) -> list[list[str]]:
    """The tokens of each value. A comma inside a list, a table or a string parts nothing."""
    found: list[list[str]] = [[]]
    depth = 0
    for token in (match[0] for match in _TOKEN.finditer(values)):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "," and not depth:
            found.append([])
        else:
            found[-1].append(token)
    if depth:
        raise InputError(f"{quoted(text)}: its brackets do not match")
    if not all("".join(tokens).strip() for tokens in found):
        raise InputError(f"{quoted(text)}: a value is missing beside a comma")
    return found


def _spread(text: str, token: str) -> list[str]:
    span = _SPAN.fullmatch(token)
    if span is None:
        return [token]
    low, high, step = (Decimal(number or 1) for number in span.groups())
    if step <= 0 or high < low:
        raise InputError(f"{quoted(text)}: a range runs upwards, by a step above 0")
    return [str(low + step * place) for place in range(min(int((high - low) / step), MAX_POINTS) + 1)]


def _values(text: str, values: str) -> Iterator[str]:
    for tokens in _listed(text, values):
        for parts in product(*(_spread(text, token) for token in tokens)):
            yield "".join(parts).strip()


def settings_in(ranges: Sequence[str]) -> list[dict[str, str]]:
    """Every way to give each key one of its values."""
    axes = {}
    for text in ranges:
        key, _, values = text.partition("=")
        if not (key.strip() and values.strip()):
            raise InputError(f"{quoted(text)}: write KEY=LOW..HIGH, KEY=LOW..HIGH:STEP or KEY=A,B,C")
        axes[key.strip()] = list(islice(_values(text, values), MAX_POINTS + 1))
    if not 1 <= len(axes) == len(ranges) <= 2:
        raise InputError("give one key, or two different ones, such as monsters.adult.con=12..20")
    if prod(map(len, axes.values())) > MAX_POINTS:
        raise InputError(f"the ranges are past the limit of {MAX_POINTS} settings")
    return [dict(zip(axes, values, strict=True)) for values in product(*map(dict.fromkeys, axes.values()))]
