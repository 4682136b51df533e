"""The inside of a worker process: it reads pickled puzzles from its parent, and answers each in turn."""

from __future__ import annotations

import os
import pickle
import signal
import sys
from contextlib import suppress
from typing import BinaryIO

from ..core.errors import PluginError
from ..core.registry import installed, load_plugin
from .job import Job

#: A worker that hangs after its parent has gone ends itself this many seconds past the time limit.
_ORPHAN_GRACE = 60


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move aside, so that a plugin which prints or reads cannot disturb them.
    requests, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        job: Job = pickle.load(requests)
        _send(answers, _prepare(job))
        limit = job.options.time_limit
        while True:
            item = pickle.load(requests)
            _alarm(0 if limit is None else int(min(limit, 1e8)) + _ORPHAN_GRACE)
            result = job.rate(item)
            _alarm(0)
            _send(answers, result)
    os._exit(0)


def _send(answers: BinaryIO, answer: object) -> None:
    answers.write(pickle.dumps(answer))
    answers.flush()


def _alarm(seconds: int) -> None:
    if sys.platform != "win32":
        signal.alarm(seconds)


def _prepare(job: Job) -> str:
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
