"""Answers the server's requests in processes of their own, since only a process can be stopped at any moment."""

from __future__ import annotations

import json
import multiprocessing
import signal
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import BoundedSemaphore
from time import monotonic

from ..core.registry import installed, load_plugin
from .api import answer, warm
from .request import MOST_SECONDS

_MOST_AT_ONCE = 4
#: In seconds: how often a silent job is heard from, and when one counts as hung.
_PULSE, _HUNG = 0.1, MOST_SECONDS * 1.5
_LOST = json.dumps({"reply": {"error": "The engine stopped before it had an answer. Try again."}})


def _work(pipe: Connection, plugins: Sequence[str], fetch: bool) -> None:
    """The inside of a worker. However the server ends, the pipe closes, and that ends this too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warm()
    for plugin in plugins:
        load_plugin(plugin)
    with suppress(EOFError, OSError):
        while True:
            reply = answer(pipe.recv(), lambda note: pipe.send((False, note)), fetch=fetch)
            pipe.send((True, reply))


class _Worker:
    def __init__(self, fetch: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_work, args=(far_end, installed().files, fetch), daemon=True)
        self.process.start()
        far_end.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Jobs:
    """One worker is kept ready. The one that answered last answers next, as it has that puzzle at hand."""

    def __init__(self, fetch: bool) -> None:
        self._fetch, self._room = fetch, BoundedSemaphore(_MOST_AT_ONCE)
        self._idle, self._open = [_Worker(fetch)], True

    def run(self, request: str) -> Generator[str, None, None]:
        """Lines of progress, empty ones while there is none, and last the reply. To close it is to cancel the job."""
        while not self._room.acquire(timeout=_PULSE):
            yield ""
        try:
            yield from self._run(self._take(), request)
        finally:
            self._room.release()

    def _take(self) -> _Worker:
        with suppress(IndexError):
            while not (worker := self._idle.pop()).process.is_alive():
                worker.stop()
            return worker
        return _Worker(self._fetch)

    def _run(self, worker: _Worker, request: str) -> Generator[str, None, None]:
        is_reply, text, deadline = False, "", monotonic() + _HUNG
        try:
            worker.pipe.send(request)
            while not is_reply and monotonic() < deadline:
                is_reply, text = worker.pipe.recv() if worker.pipe.poll(_PULSE) else (False, "")
                if not is_reply:
                    yield text and f'{{"progress": {text}}}'
        except (EOFError, OSError):
            pass
        finally:
            if is_reply:
                self._idle.append(worker)
            else:
                worker.stop()
                if self._open and not self._idle:
                    self._idle.append(_Worker(self._fetch))
        yield f'{{"reply": {text}}}' if is_reply else _LOST

    def close(self) -> None:
        """End the idle workers. Busy ones end with the program."""
        self._open = False
        while self._idle:
            self._idle.pop().stop()
