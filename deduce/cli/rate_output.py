"""Where `deduce rate` writes: always in whole lines, and so that an interrupted file can be carried on."""

from __future__ import annotations

import os
import select
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import current_thread, main_thread
from typing import IO

from ..bulk.job import Item, Job, Result
from ..core.errors import PuzzleError
from .common import is_stream, replace, replacing
from .rate_formats import Format, Recalled, Text
from .terminal import one_line

#: The system writes this many bytes to a pipe whole or not at all.
_ATOMIC = getattr(select, "PIPE_BUF", 512)


class Output:
    """Standard output, or the `-o` file.

    A new file is written in place. One that is there already is replaced only at the end, from FILE.partial.
    """

    def __init__(self, name: str | None, form: Format, resume: bool) -> None:
        self.name, self._form = name, form
        self.resumable = name is not None and not is_stream(name)
        self._path = name
        if name is not None and self.resumable and _has_content(f"{name}.partial" if resume else name):
            self._path = f"{name}.partial"
        self._encoding = sys.stdout.encoding if name is None and isinstance(form, Text) else "utf-8"
        self._file: IO[bytes] | None = None
        #: How many bytes of the file, from an earlier run, are kept.
        self._kept = 0
        #: By their line in the file, the puzzles that the earlier run could not rate.
        self.retries: dict[int, Item] = {}

    def recall(self, items: Iterator[Item], job: Job, first: str) -> Iterator[Recalled]:
        """The results that the file holds, each checked against the next item, which it uses up.

        One that has no rating, as when its worker died or hung, goes to `retries`. `first` names the first input.
        """
        if self._path is None or not _has_content(self._path):
            return
        with open(self._path, "rb") as file:
            for number, raw in enumerate(file, 1):
                line = raw.decode(errors="replace")
                if not line.endswith("\n"):
                    return self._check_torn(line, first) if number == 1 else None
                if number > 1 or not self._form.header:
                    item = next(items, None)
                    recalled = self._checked(line, number, item, job)
                    if item is not None and recalled.unrated:
                        self.retries[number] = item
                    else:
                        yield recalled
                elif not self._form.follow(line.rstrip()):
                    raise self._refusal(number, "is not the header of this --format")
                self._kept += len(raw)

    def _checked(self, line: str, number: int, item: Item | None, job: Job) -> Recalled:
        try:
            recalled = self._form.recall(line)
        except ValueError:
            raise self._refusal(number, "is not a result in this --format") from None
        if item is None:
            raise self._refusal(number, "is one result more than the input has puzzles")
        if recalled.source != one_line(item.place) if recalled.key is None else recalled.key != job.key(item):
            raise self._refusal(number, f"is not the result for {item.place} with these options")
        return recalled

    def _check_torn(self, piece: str, first: str) -> None:
        """A line that was cut short is dropped. If it is the only line, it must look like the start of ours."""
        opening = self._form.opening(first)
        if not (opening.startswith(piece) or piece.startswith(opening)):
            raise self._refusal(1, "is not a result in this --format")

    def _refusal(self, number: int, fault: str) -> PuzzleError:
        advice = "Repeat the first run's files and options, or leave out --resume to start again."
        return PuzzleError(f"cannot resume {self._path}: line {number} {fault}. {advice}")

    def mend(self, results: Iterator[Result]) -> None:
        """Put the first results in place of the lines that are retried. The file changes only once all are in."""
        if not (self.retries and self._path):
            return
        with replacing(self._path) as new, open(self._path, "rb") as old:
            for number, raw in enumerate(old, 1):
                if raw.endswith(b"\n"):
                    new.write(self._encoded(self._form.line(next(results))) if number in self.retries else raw)
            kept = new.tell()
        self._kept = kept

    def _encoded(self, line: str) -> bytes:
        return f"{line}\n".encode(self._encoding, "deduce")

    def write(self, result: Result) -> None:
        """Write a result's line. The file is not touched before the first, so a run that fails to start is harmless."""
        line = self._form.line(result)
        with self._blaming_the_file():
            if self._file is None:
                self._file = self._open()
                if self._form.header and not self._kept:
                    line = f"{self._form.header}\n{line}"
            data = self._encoded(line)
            if len(data) <= _ATOMIC:
                _write_all(self._file, data)
            else:
                with _uninterrupted():
                    _write_all(self._file, data)

    def _open(self) -> IO[bytes]:
        if self._path is None:
            sys.stdout.flush()
            unbuffered: IO[bytes] = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
            return unbuffered
        file = open(self._path, "ab", buffering=0)  # noqa: SIM115
        if self.resumable:
            file.truncate(self._kept)
            if self._path == self.name:
                with suppress(FileNotFoundError):  # Left by an older run, and would mislead a later --resume.
                    os.remove(f"{self.name}.partial")
        return file

    def finish(self) -> None:
        """Every result has been written."""
        with self._blaming_the_file():
            self._file = self._file or self._open()
            self.close()
            if self.name and self._path and self._path != self.name:
                replace(self._path, self.name)

    def close(self) -> None:
        if self._file and self._path:
            self._file.close()

    def how_to_resume(self) -> str:
        """Advice for a run that ends early, if it leaves anything to carry on."""
        if not self.resumable or not (self._file or self._kept):
            return ""
        return f"The results so far are in {self._path}. Repeat the command with --resume to carry on."

    @contextmanager
    def _blaming_the_file(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise PuzzleError(f"cannot write {self._path or 'the results'}: {error.strerror}.") from None


def _has_content(name: str) -> bool:
    return os.path.isfile(name) and os.path.getsize(name) > 0


def _write_all(file: IO[bytes], data: bytes) -> None:
    while data:
        data = data[file.write(data) or 0 :]


@contextmanager
def on_stop_signals(handler: Callable[[int, object], None]) -> Iterator[None]:
    """Let a handler hear Ctrl-C, and a polite kill, for the length of a block."""
    numbers = (signal.SIGINT, signal.SIGTERM) if current_thread() is main_thread() else ()
    before = [signal.signal(number, handler) for number in numbers]
    try:
        yield
    finally:
        for number, previous in zip(numbers, before, strict=True):
            signal.signal(number, previous)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the end of the block. A second one does not, in case the reader has stopped reading."""
    heard: list[int] = []

    def hear(number: int, frame: object) -> None:
        if heard:
            raise KeyboardInterrupt
        heard.append(number)

    with on_stop_signals(hear):
        yield
    if heard:
        raise KeyboardInterrupt
