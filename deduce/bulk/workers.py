"""Worker processes, each given one puzzle at a time, so that one which hangs or dies costs only that puzzle.

They are plain subprocesses: `multiprocessing` cannot stop one task of a pool, nor start inside a Dask worker.
"""

from __future__ import annotations

import pickle
import subprocess
import sys
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import Any, Generic

from ..core.errors import PluginError
from .serve import Errand, R, T

#: In seconds: how far past the time limit a worker counts as hung, how long one may take to start, how long
#: one is kept with nothing to do, and how often each is looked at.
_GRACE, _START_UP, _IDLE, _TICK = 3.0, 120.0, 30.0, 0.25
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from deduce.bulk.serve import serve; serve()"


class Worker:
    """One process, and a thread that ends it when it outstays its welcome."""

    def __init__(self) -> None:
        # In a session of its own it does not hear the terminal's Ctrl-C, which is its parent's business.
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        #: Seconds left, counted down rather than read off a clock, so that a suspended run loses nothing.
        self._patience = _START_UP
        self._lock, self._stopped = Lock(), Event()
        self.overdue = False
        Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while not self._stopped.wait(_TICK):
            with self._lock:
                self._patience -= _TICK
                if self._patience < 0:
                    self.overdue = True
                    return self.stop()

    def claim(self, seconds: float) -> bool:
        """Give it this long from now, unless it has already ended."""
        with self._lock:
            self._patience = seconds
            return not self._stopped.is_set() and self._process.poll() is None

    def ask(self, request: object) -> Any:
        """Its answer, or None if it ends first."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        try:
            requests.write(pickle.dumps(request))
            requests.flush()
            return pickle.load(answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            return None

    def stop(self) -> None:
        self._stopped.set()
        self._process.kill()
        self._process.wait()

    def bury(self) -> str:
        """Release what it held, and say how it ended."""
        self.stop()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()
        status = self._process.returncode
        return f"killed by signal {-status}" if status < 0 else f"exit status {status}"


class Crew(Generic[T, R]):
    """The workers of one job. Any thread may call `rate`, and there are as many workers as callers at once."""

    def __init__(self, job: Errand[T, R]) -> None:
        self._job = job
        self._allowed = job.longest + _GRACE
        self._idle: list[Worker] = []
        self._all: set[Worker] = set()
        self._lock, self._closed = Lock(), False

    def rate(self, item: T) -> R:
        """The item's result. Raises `PluginError` only if no worker can be started."""
        worker = self._take()
        result: R | None = worker.ask(item)
        if result is not None:
            worker.claim(_IDLE)
            self._idle.append(worker)
            return result
        ending = self._dismiss(worker)
        if worker.overdue:
            return self._job.failure(item, "its worker hung past the time limit, and was stopped", "timeout")
        return self._job.failure(item, f"the worker died while rating this puzzle ({ending})")

    def _take(self) -> Worker:
        while True:
            try:
                worker = self._idle.pop()
            except IndexError:
                worker = self._hire()
            if worker.claim(self._allowed):
                return worker
            self._dismiss(worker)

    def _hire(self) -> Worker:
        """A worker that is ready. One that dies as it starts may have been unlucky, so there are three tries."""
        for _ in range(3):
            with self._lock:
                if self._closed:
                    raise PluginError("the run has ended")
                worker = Worker()
                self._all.add(worker)
            problem = worker.ask(self._job)
            if problem == "":
                return worker
            ending = self._dismiss(worker)
            if problem:
                break
        raise PluginError(f"a worker could not start: {problem or ending}")

    def _dismiss(self, worker: Worker) -> str:
        with self._lock:
            self._all.discard(worker)
        return worker.bury()

    def close(self) -> None:
        """End every worker at once, busy or not."""
        with self._lock:
            self._closed = True
            for worker in self._all:
                worker.stop()
