"""A Dask cluster, as an ordinary Executor."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from levels import InputError
from levels.problems import quoted

CONNECT_SECONDS = 10


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """Yields the executor, and how many games the workers can play at once."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError('--scheduler needs Dask: in the checkout, run pip install ".[cluster]"') from None
    try:
        # The client itself would wait for ever on a port that accepts a connection and then says nothing.
        asyncio.run(asyncio.wait_for(_greet(distributed, address), CONNECT_SECONDS))
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise InputError(
            f"--scheduler: no Dask scheduler answers at {quoted(address)}: {str(error) or 'timed out'}"
        ) from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise InputError(f"--scheduler: the scheduler at {quoted(address)} has no workers")
        for who, run_there in (("the scheduler", client.run_on_scheduler), ("every worker", client.run)):
            try:
                run_there(_has_znutar)
            except Exception as error:
                raise InputError(f"--scheduler: {who} needs this version of Znutar installed: {error}") from None
        yield client.get_executor(pure=False), threads


async def _greet(distributed: ModuleType, address: str) -> None:
    async with distributed.rpc(address) as scheduler:
        await scheduler.identity()


def _has_znutar() -> None:
    """A scheduler or a worker without the package cannot even unpickle this."""
