"""The options that several commands share."""

from collections.abc import Callable
from inspect import Signature, signature
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

if TYPE_CHECKING:
    from game.chance import Dice


def _storable_seed(seed: int | None) -> int | None:
    if seed is not None and not -(2**63) <= seed < 2**63:
        raise typer.BadParameter("it must fit in 64 bits, with its sign")
    return seed


HELP = {"help_option_names": ["-h", "--help"]}
Seed = Annotated[
    int | None,
    Option("--seed", metavar="N", callback=_storable_seed, help="Fixes the deal and the dice.  [default: fresh]"),
]
Times = Annotated[int | None, Option("--times", metavar="N", min=1, max=10**7, help="Repeat, and give the rates.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]


def dice(seed: int | None) -> "Dice":
    """Dice for a roll at the table."""
    import secrets

    from game.chance import Dice

    return Dice.seeded(secrets.randbits(64) if seed is None else seed, "table")


def sharing(shared: type) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the fields of the dataclass `shared` as options. It gets them as its first argument."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        common = signature(shared).parameters
        parameters = [*list(signature(command).parameters.values())[1:], *common.values()]

        def run(**values: Any) -> None:
            command(shared(**{name: values.pop(name) for name in common}), **values)

        run.__name__, run.__doc__ = command.__name__, command.__doc__
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        return run

    return decorate
