"""A Dask cluster, as an ordinary Executor that plays only on workers with the same code."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from types import ModuleType
from typing import Any, TypeVar

from userinput.errors import InputError, quoted
from znutar.lab.sources import fingerprints

T = TypeVar("T")
CONNECT_SECONDS = 10
DESERTED_SECONDS = 5
"""How long a cluster may have no workers. Dask needs a moment to restart one that has died."""


class ClusterError(InputError):
    """The cluster cannot be trusted with any more games."""


class Cluster(Executor):
    def __init__(self, client: Any, bots: tuple[str, ...]) -> None:
        self._client, self._bots = client, bots
        self._executor: Executor = client.get_executor(pure=False)
        self._code = fingerprints(bots)
        self._last_manned = time.monotonic()
        self.threads: int = sum(client.nthreads().values())
        """How many games the workers can play at once."""

    def check_code(self) -> None:
        for who, run_there, bots in (
            ("the scheduler", self._client.run_on_scheduler, ()),
            ("every worker", self._client.run, self._bots),
        ):
            try:
                run_there(_check_code, self._code, bots, who)
            except ClusterError:
                raise
            except Exception as error:
                raise ClusterError(f"--scheduler: {who} needs this version of Znutar installed: {error}") from None

    def submit(self, work: Callable[..., T], /, *arguments: Any, **_: Any) -> Future[T]:
        return self._executor.submit(_if_same_code, self._code, self._bots, work, *arguments)

    def check_workers(self) -> None:
        """Dask itself would wait for ever for a new one."""
        if self._client.nthreads():
            self._last_manned = time.monotonic()
        elif time.monotonic() - self._last_manned > DESERTED_SECONDS:
            raise ClusterError("--scheduler: the cluster's last worker has left")


def _check_code(wanted: Mapping[str, str], bots: tuple[str, ...], who: str) -> None:
    """Runs on the cluster. A machine without the package cannot even unpickle it."""
    try:
        found = fingerprints(bots)
    except InputError as error:
        raise ClusterError(f"--scheduler: {who} needs your bot: {error}") from None
    for part, code in found.items():
        if code != wanted[part]:
            raise ClusterError(
                f"--scheduler: {who} needs this version of {part}, but different code is running there: "
                "install the same, and restart it"
            )


def _if_same_code(wanted: Mapping[str, str], bots: tuple[str, ...], work: Callable[..., T], *arguments: Any) -> T:
    """Every batch checks, since a worker may join at any time."""
    _check_code(wanted, bots, "every worker")
    return work(*arguments)


@contextmanager
def connected(address: str, bots: tuple[str, ...]) -> Iterator[Cluster]:
    try:
        import distributed
    except ImportError:
        raise InputError('--scheduler needs Dask: in the checkout, run pip install ".[cluster]"') from None
    try:
        # The client itself would wait for ever on a port that accepts a connection and then says nothing.
        asyncio.run(asyncio.wait_for(_greet(distributed, address), CONNECT_SECONDS))
        connect: Any = distributed.Client
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise InputError(
            f"--scheduler: no Dask scheduler answers at {quoted(address)}: {str(error) or 'timed out'}"
        ) from None
    with client:
        cluster = Cluster(client, bots)
        if not cluster.threads:
            raise InputError(f"--scheduler: the scheduler at {quoted(address)} has no workers")
        cluster.check_code()
        yield cluster


async def _greet(distributed: ModuleType, address: str) -> None:
    async with distributed.rpc(address) as scheduler:
        await scheduler.identity()
