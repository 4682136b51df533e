"""Runs a job on a Dask cluster. Each of its threads drives a worker process, just as a local run's do."""

from __future__ import annotations

import logging
import pickle
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count, islice
from threading import Event, Thread
from typing import Any

from ..core.errors import PluginError, PuzzleError
from .edition import edition
from .job import Item, Job, Result
from .stream import in_order
from .workers import Crew

_CONNECT_SECONDS = 10
#: How often, in seconds, the scheduler is asked whether it has workers.
_ROLL_CALL = 1.0
_ONE_DASK = "Install one version here, on the scheduler and on each worker."
_SAME = "Install the same one here and on each worker."
#: The most puzzles in a task, and the fewest and most tasks that are with the cluster at once.
_CHUNK, _FEWEST_TASKS, _MOST_TASKS = 32, 32, 1024


def rate_on_cluster(
    items: Iterable[Item], job: Job, address: str, warn: Callable[[str], None]
) -> Generator[Result, None, None]:
    """The items' results, from the workers of the scheduler at this address. Close the generator to leave."""
    client, over = _connect(address, warn), Event()
    try:
        threads = sum(client.nthreads().values())
        if not threads:
            warn(f"the scheduler at {address} has no workers yet. Waiting for one.")
        Thread(target=_watch, args=[client, threads, over, warn], daemon=True).start()
        tasks = min(max(_FEWEST_TASKS, 2 * threads), _MOST_TASKS)
        for results in in_order(partial(_on_cluster, client, job), _chunks(items, tasks), tasks, 4 * tasks):
            yield from results
    finally:
        over.set()
        client.close(timeout=_CONNECT_SECONDS)


def _watch(client: Any, threads: int, over: Event, warn: Callable[[str], None]) -> None:
    """Dask waits for workers in silence."""
    with suppress(Exception):  # If the scheduler has gone, the tasks say so.
        while not over.wait(_ROLL_CALL):
            before, threads = threads, sum(client.nthreads().values())
            if before and not threads and not over.is_set():
                warn("the cluster has lost its last worker. Waiting for another; Ctrl-C ends the run.")


def _connect(address: str, warn: Callable[[str], None]) -> Any:
    try:
        from distributed import Client
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        raise PuzzleError("--scheduler needs Dask. Install it with: pip install 'deduce-sudoku[dask]'") from None
    # Dask logs a traceback for each fault, and those that matter are reported here in a line.
    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    connect: Callable[..., Any] = Client
    try:
        with warnings.catch_warnings(record=True) as heard:
            warnings.simplefilter("always", VersionMismatchWarning)
            client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        if problem := _other_dask(address):
            raise PuzzleError(problem) from None
        advice = "Give the address that `dask scheduler` printed, such as tcp://127.0.0.1:8786."
        raise PuzzleError(f"cannot reach a Dask scheduler at {address} ({error}). {advice}") from None
    if any(warning.category is VersionMismatchWarning for warning in heard):
        warn(f"the cluster has other versions of Dask or its libraries than this machine, and may fail. {_ONE_DASK}")
    return client


def _other_dask(address: str) -> str:
    """What to say if a scheduler does answer at this address, and so fails for its version."""
    import asyncio
    from importlib.metadata import version

    import distributed

    async def ask() -> Any:
        call: Callable[..., Any] = distributed.rpc
        async with call(address, timeout=_CONNECT_SECONDS / 5) as scheduler:
            return await scheduler.versions()

    with suppress(Exception):
        theirs = asyncio.run(asyncio.wait_for(ask(), _CONNECT_SECONDS / 5))["packages"]["distributed"]
        if theirs != (ours := version("distributed")):
            return f"the scheduler at {address} has version {theirs} of Dask, and this machine has {ours}. {_ONE_DASK}"
    return ""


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

    # Dask would look inside a tuple for tasks, and another version of deduce could not unpack one.
    parcel = pickle.dumps((job, chunk))
    try:
        results: list[Result] = client.submit(rate_chunk, pickle.dumps(edition()), parcel, pure=False).result()
        return results
    except KilledWorker:
        if len(chunk) > 1:
            return [result for item in chunk for result in _on_cluster(client, job, [item])]
        return [job.failure(chunk[0], f"{chunk[0].place}: each Dask worker that was given this puzzle died")]
    except (PluginError, PuzzleError):
        raise
    except Exception as error:
        if client.scheduler and (problem := _other_dask(client.scheduler.address)):
            raise PuzzleError(problem) from None
        if isinstance(error, TypeError | ImportError | AttributeError):  # It does not know the task.
            raise PuzzleError(
                f"a Dask worker has another version of deduce than this, {edition()}, or none. {_SAME}"
            ) from None
        advice = "Check that the scheduler is up, and that it and its workers have this version of deduce."
        raise PuzzleError(f"the Dask cluster failed ({type(error).__name__}: {error}). {advice}") from None


def rate_chunk(ours: bytes, parcel: bytes) -> list[Result]:
    """The task that runs on the cluster. Each checks the edition, since a worker may join at any time."""
    asked = pickle.loads(ours)
    if not edition().matches(asked):
        raise PuzzleError(f"a Dask worker has another version of deduce, {edition()}, than this, {asked}. {_SAME}")
    job, chunk = pickle.loads(parcel)
    return list(map(_crew(job).rate, chunk))


@lru_cache(maxsize=8)
def _crew(job: Job) -> Crew[Item, Result]:
    """Kept from task to task. Its processes end by themselves when they have been idle for a while."""
    return Crew(job)
