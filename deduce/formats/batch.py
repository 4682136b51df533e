"""Streams the puzzles of a file that may hold one or many."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import BinaryIO, NamedTuple

from ..puzzle import Puzzle
from . import load_bytes


class Entry(NamedTuple):
    """One puzzle, not yet read. The errors of `load` start with `place`."""

    place: str
    text: str

    def load(self, drawn_lines: Sequence[str] = ()) -> Puzzle:
        text = self.text
        if text.startswith("{"):
            import json

            record = json.loads(text)
            text = record.get("puzzle") or record.get("input") or text
        return load_bytes(text.encode(), self.place, drawn_lines=drawn_lines)


def entries(file: BinaryIO, name: str) -> Iterator[Entry]:
    first = file.readline()
    if len(first) < 81 or b" = " in first:
        yield Entry(name, (first + file.read()).decode())
        return
    for number, line in enumerate(chain([first], file), 1):
        if line.strip():
            yield Entry(f"{name}:{number}", line.decode().strip())
