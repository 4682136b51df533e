"""The example puzzles that ship with the package."""

from __future__ import annotations

import os

from ..core.errors import PuzzleError, quoted, suggestion
from ..core.puzzle import Puzzle
from ..formats import load_bytes

__all__ = ["load", "names"]

_FOLDER = os.path.dirname(__file__)


def names() -> list[str]:
    """The examples' names, in alphabetical order."""
    return sorted(file.removesuffix(".toml") for file in os.listdir(_FOLDER) if file.endswith(".toml"))


def load(name: str) -> Puzzle:
    """The example of that name. Raises `PuzzleError` if there is none."""
    if name.lower() not in names():
        raise PuzzleError(f"there is no example {quoted(name)}. {suggestion(name, names())}")
    with open(os.path.join(_FOLDER, f"{name.lower()}.toml"), "rb") as file:
        return load_bytes(file.read(), f"example {name}")
