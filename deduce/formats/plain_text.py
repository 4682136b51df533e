"""A puzzle as the shortest text that `load` reads back, for a row of a bank."""

from ..core.grid import box_layout
from ..core.puzzle import Puzzle

_SIGNS = bytes.maketrans(bytes(range(10)), b".123456789")


def to_text(puzzle: Puzzle) -> str:
    """One line of digits and dots for a 9x9 classic, and otherwise TOML."""
    if puzzle.rules or puzzle.fog or puzzle.grid.torus or puzzle.grid.layout != box_layout(9):
        from .toml_writer import to_toml

        return to_toml(puzzle)
    return bytes(puzzle.givens).translate(_SIGNS).decode()
