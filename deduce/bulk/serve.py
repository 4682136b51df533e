"""The inside of a worker process: it reads pickled puzzles from its parent, and answers each in turn."""

from __future__ import annotations

import os
import pickle
import signal
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO, Protocol, TypeVar

from ..core.errors import PluginError
from ..core.registry import installed, load_plugin

#: If compiled code hangs, no thread can hear the parent go. An alarm ends the worker this long past the time limit.
_ORPHAN_GRACE = 60

T = TypeVar("T", contravariant=True)
R = TypeVar("R", covariant=True)


class Errand(Protocol[T, R]):
    """What workers are sent once, and then apply to each item. `Job` is one, and explains the members."""

    @property
    def plugins(self) -> tuple[tuple[str, bytes], ...]: ...

    @property
    def longest(self) -> float: ...

    def rate(self, item: T) -> R: ...

    def failure(self, item: T, message: str, status: str = "error") -> R: ...


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move aside, so that a plugin which prints or reads cannot disturb them.
    requests, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    asked: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=[requests, asked], daemon=True).start()
    with suppress(BrokenPipeError):
        job: Errand[Any, Any] = asked.get()
        _send(answers, _prepare(job))
        while True:
            item = asked.get()
            _alarm(0 if job.longest > 1e8 else int(job.longest) + _ORPHAN_GRACE)
            result = job.rate(item)
            _alarm(0)
            _send(answers, result)
    os._exit(0)


def _listen(requests: BinaryIO, asked: SimpleQueue[Any]) -> None:
    """However the parent ends, its pipe closes, and that ends the worker in the midst of any puzzle."""
    try:
        while True:
            asked.put(pickle.load(requests))
    finally:
        os._exit(0)


def _send(answers: BinaryIO, answer: object) -> None:
    answers.write(pickle.dumps(answer))
    answers.flush()


def _alarm(seconds: int) -> None:
    if sys.platform != "win32":
        signal.alarm(seconds)


def _prepare(job: Errand[Any, Any]) -> str:
    """Load the rules and techniques, and say what went wrong, if anything."""
    try:
        installed()
        for name, content in job.plugins:
            _load(name, content)
    except PluginError as error:
        return str(error)
    return ""


def _load(name: str, content: bytes) -> None:
    """Load a plugin from its own file or, on a machine that lacks that file, from a copy."""
    with suppress(OSError), open(name, "rb") as file:
        if file.read() == content:
            return load_plugin(name)
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="deduce-") as folder:
        copy = os.path.join(folder, os.path.basename(name))
        with open(copy, "wb") as draft:
            draft.write(content)
        load_plugin(copy)
