"""Hypothesis strategies and properties for rules and techniques. Needs the `testing` extra."""

try:
    import hypothesis  # noqa: F401
except ImportError as error:
    raise ImportError("deduce.testing needs Hypothesis. Run: pip install 'deduce-sudoku[testing]'") from error

from .cases import Case, Position
from .conformance import assert_conforms
from .properties import assert_sound, assert_traces
from .strategies import positions, puzzles, solved_grids

__all__ = [
    "Case",
    "Position",
    "assert_conforms",
    "assert_sound",
    "assert_traces",
    "positions",
    "puzzles",
    "solved_grids",
]
