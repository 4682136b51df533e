"""`convert`: a puzzle as a file or a link."""

from __future__ import annotations

import json
from typing import NamedTuple

from ..core.errors import PuzzleError, quoted, suggestion
from ..core.puzzle import Puzzle
from ..core.registry import blaming_plugins
from ..formats.toml_writer import to_toml

FORMATS = ("toml", "json", "sudokupad", "fpuzzles", "svg")


class Export(NamedTuple):
    """What `deduce.convert` and `deduce.booklet` make, and what it falls short in."""

    text: str
    warnings: list[str]

    def __str__(self) -> str:
        return self.text


def convert(puzzle: Puzzle, to: str = "toml", *, time_limit: float | None = 60.0) -> Export:
    """The puzzle as "toml", "json" or "svg", or as a link to "sudokupad" or "fpuzzles".

    A link holds the solution, if a search shows within the time limit that there is just one.
    """
    if not isinstance(puzzle, Puzzle):
        raise TypeError("convert takes a Puzzle. Make one with deduce.load.")
    if to not in FORMATS:
        raise PuzzleError(f"unknown format {quoted(to)}. {suggestion(str(to), FORMATS)}")
    if to == "toml":
        return Export(to_toml(puzzle), [])
    if to == "json":
        # The key `rule` is what tells our JSON from another program's.
        table = puzzle.to_table()
        return Export(json.dumps(table | {"rule": table.get("rule", [])}, indent=1), [])
    if to == "svg":
        from ..render.svg import puzzle_svg

        return Export(puzzle_svg(puzzle), [])
    from .fpuzzles import FPuzzles
    from .links import link
    from .sudokupad import SudokuPad

    with blaming_plugins():
        return Export(*link(puzzle, SudokuPad if to == "sudokupad" else FPuzzles, time_limit))
