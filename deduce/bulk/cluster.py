"""Runs a job on a Dask cluster. Each of its threads drives a worker process, just as a local run's do."""

from __future__ import annotations

import logging
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import lru_cache, partial
from itertools import count, islice
from typing import Any

from ..core.errors import PluginError, PuzzleError
from .job import Item, Job, Result
from .stream import in_order
from .workers import Crew

_CONNECT_SECONDS = 10
#: The most puzzles in a task, and the fewest and most tasks that are with the cluster at once.
_CHUNK, _FEWEST_TASKS, _MOST_TASKS = 32, 32, 1024


def rate_on_cluster(
    items: Iterable[Item], job: Job, address: str, warn: Callable[[str], None]
) -> Generator[Result, None, None]:
    """The items' results, from the workers of the scheduler at this address. Close the generator to leave."""
    client = _connect(address)
    try:
        threads = sum(client.nthreads().values())
        if not threads:
            warn(f"the scheduler at {address} has no workers yet. Waiting for one.")
        tasks = min(max(_FEWEST_TASKS, 2 * threads), _MOST_TASKS)
        for results in in_order(partial(_on_cluster, client, job), _chunks(items, tasks), tasks, 4 * tasks):
            yield from results
    finally:
        client.close(timeout=_CONNECT_SECONDS)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise PuzzleError("--scheduler needs Dask. Install it with: pip install 'deduce-sudoku[dask]'") from None
    # Dask logs a traceback for each fault, and those that matter are reported here in a line.
    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    connect: Callable[..., Any] = Client
    try:
        return connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        advice = "Give the address that `dask scheduler` printed, such as tcp://127.0.0.1:8786."
        raise PuzzleError(f"cannot reach a Dask scheduler at {address} ({error}). {advice}") from None


def _chunks(items: Iterable[Item], tasks: int) -> Iterator[list[Item]]:
    """Chunks that start as single puzzles and double each round, so that a short file spreads over the cluster."""
    source = iter(items)
    for number in count():
        chunk = list(islice(source, min(_CHUNK, 2 ** min(number // tasks, _CHUNK))))
        if not chunk:
            return
        yield chunk


def _on_cluster(client: Any, job: Job, chunk: list[Item]) -> list[Result]:
    """Dask moves a lost worker's tasks to others. If it gives up on one, its puzzles are tried singly."""
    from distributed import KilledWorker

    try:
        results: list[Result] = client.submit(rate_chunk, _Parcel(job, chunk), pure=False).result()
        return results
    except KilledWorker:
        if len(chunk) > 1:
            return [result for item in chunk for result in _on_cluster(client, job, [item])]
        return [job.failure(chunk[0], f"{chunk[0].place}: each Dask worker that was given this puzzle died")]
    except PluginError:
        raise
    except Exception as error:
        advice = "Check that the scheduler is up, and that it and its workers have this version of deduce."
        raise PuzzleError(f"the Dask cluster failed ({type(error).__name__}: {error}). {advice}") from None


class _Parcel:
    """Dask looks inside tuples and lists for tasks. It passes this on unopened."""

    def __init__(self, job: Job, chunk: list[Item]) -> None:
        self.job, self.chunk = job, chunk


def rate_chunk(parcel: _Parcel) -> list[Result]:
    """The task that runs on the cluster."""
    return list(map(_crew(parcel.job).rate, parcel.chunk))


@lru_cache(maxsize=8)
def _crew(job: Job) -> Crew:
    """Kept from task to task. Its processes end by themselves when they have been idle for a while."""
    return Crew(job)
