"""Reads a puzzle in any known format, recognised by its content."""

from __future__ import annotations

import os
from collections.abc import Sequence

from ..errors import PuzzleError
from ..puzzle import Puzzle, from_table

__all__ = ["load", "load_bytes"]


def load(source: str | os.PathLike[str], *, drawn_lines: Sequence[str] = ()) -> Puzzle:
    """The puzzle in a text, link or file. Raises `PuzzleError`."""
    if not isinstance(source, str):
        with open(source, "rb") as file:
            return load_bytes(file.read(), os.fspath(source))
    if "=" not in source:
        return from_table({"givens": source})
    import tomllib

    try:
        return from_table(tomllib.loads(source))
    except tomllib.TOMLDecodeError as error:
        raise PuzzleError(str(error)) from None


def load_bytes(data: bytes, name: str, *, drawn_lines: Sequence[str] = ()) -> Puzzle:
    """The puzzle in a file's bytes. Errors start with `name`."""
    try:
        return load(data.decode("utf-8-sig", "replace"))
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None
