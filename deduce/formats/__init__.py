"""Reads a puzzle in any known format, recognised by its content."""

from __future__ import annotations

import os
from collections.abc import Sequence

from ..core.clock import collecting_seldom
from ..core.errors import PuzzleError
from ..core.puzzle import Puzzle
from .encoding import MOST_BYTES, decode
from .recognise import read

__all__ = ["load", "load_bytes"]


def load(
    source: str | os.PathLike[str], *, drawn_lines: Sequence[str] = (), fetch: bool = False, strict: bool = False
) -> Puzzle:
    """The puzzle in a text or link (a `str`), or in a file (a `pathlib.Path`). Raises `PuzzleError`.

    Each of `drawn_lines` is "TYPE" or "COLOUR=TYPE": the rule that lines which are only drawn stand for.
    `fetch` allows a short SudokuPad link to be downloaded. `strict` refuses a puzzle that is not read whole.
    """
    if isinstance(source, str):
        return _read(source, drawn_lines, fetch, strict)
    if not isinstance(source, os.PathLike):
        raise TypeError(f"load takes a str or a pathlib.Path, not {type(source).__name__}")
    name = os.fspath(source)
    try:
        with open(name, "rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise PuzzleError(f"{name}: cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    return load_bytes(data, name, drawn_lines=drawn_lines, fetch=fetch, strict=strict)


def load_bytes(
    data: bytes, name: str, *, drawn_lines: Sequence[str] = (), fetch: bool = False, strict: bool = False
) -> Puzzle:
    """The puzzle in a file's bytes, in any usual encoding. Errors start with `name`."""
    try:
        return _read(decode(data), drawn_lines, fetch, strict)
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None


def _read(text: str, drawn_lines: Sequence[str], fetch: bool, strict: bool) -> Puzzle:
    try:
        with collecting_seldom():
            puzzle = read(text, drawn_lines)
    except PuzzleError as error:
        from .fetch import ShortLink

        if not (fetch and isinstance(error, ShortLink)):
            raise
        puzzle = read(error.download(), drawn_lines)
    if strict and puzzle.unread:
        from .draft import not_applied

        raise PuzzleError(f"the puzzle is not read whole, and --strict refuses it. {not_applied(puzzle.unread)}")
    return puzzle
