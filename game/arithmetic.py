"""Powers that come out the same on every machine.

A bot breaks a near tie on the last bit of a number, so one seed gives one game only if every machine agrees on that
bit. They agree on `+`, `-`, `*`, `/`, `sqrt` and `math.fsum`. They do not on `sum` of floats, which changed in Python
3.12, or on `**`, `exp` and `log`, which come from the system's C library.
"""

from decimal import Context, Decimal
from itertools import repeat
from math import prod


def power(base: float, exponent: int) -> float:
    """For an exponent of 0 or more."""
    return prod(repeat(base, exponent), start=1.0)


def root(value: float, degree: int) -> float:
    """It is slow, so keep the result."""
    context = Context(prec=30)
    return float(context.power(Decimal(value), context.divide(1, degree)))


def exp(exponent: float) -> float:
    """For an exponent of 0 or less, to five figures."""
    small = max(exponent, -64.0) / 1024
    value = 1 + small * (1 + small * (0.5 + small / 6))
    for _ in range(10):
        value *= value
    return value
