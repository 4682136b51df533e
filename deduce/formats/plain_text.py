"""A puzzle as the shortest text that `load` reads back, for a row of a bank."""

from ..core.grid import box_layout
from ..core.puzzle import Puzzle

_SIGNS = bytes.maketrans(bytes(range(10)), b".123456789")


def to_text(puzzle: Puzzle) -> str:
    """One line of digits and dots for a classic, with gaps above size 9, and otherwise TOML."""
    if puzzle.rules or puzzle.fog or puzzle.grid.torus or puzzle.grid.layout != box_layout(puzzle.grid.size):
        from .toml_writer import to_toml

        return to_toml(puzzle)
    if puzzle.grid.size > 9:
        return " ".join(str(digit or ".") for digit in puzzle.givens)
    return bytes(puzzle.givens).translate(_SIGNS).decode()
