"""Reads a puzzle in any known format, recognised by its content."""

import tomllib
from pathlib import Path

from ..puzzle import Puzzle, from_table


def load(source: str | Path) -> Puzzle:
    """The puzzle in a text, link or file. Raises `PuzzleError`."""
    text = source.read_text() if isinstance(source, Path) else source
    return from_table(tomllib.loads(text) if "=" in text else {"givens": text})
