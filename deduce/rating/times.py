"""What an effort means in people's minutes, and how far that is known."""

from __future__ import annotations

from bisect import bisect
from math import ceil

from ..core.grid import box_layout
from ..core.puzzle import Puzzle
from .variants import TIMED

#: Four real times in five lie between these multiples of the effort: a classic's in the app, and a variant's video.
CLASSIC_RANGE, VARIANT_RANGE = (0.76, 1.47), (0.67, 1.46)
#: By presenter, the usual length of a video as a multiple of the effort.
PACES = {"Simon": 1.11, "Mark": 0.9}
#: The minutes of the shortest featured video, of each decile, and of the longest.
FEATURED = (7, 21, 27, 31, 36, 41, 46, 52, 60, 74, 210)
#: Hardly any timed variant has less effort than this.
LEAST_TIMED = 18


def is_timed(puzzle: Puzzle, effort: float) -> bool:
    """Whether the effort was fitted to people's times on puzzles like this one."""
    grid = puzzle.grid
    if not puzzle.rules:
        return grid.layout == box_layout(9)
    return grid.size == 9 and not grid.torus and effort >= LEAST_TIMED and all(r.type in TIMED for r in puzzle.rules)


def minutes(puzzle: Puzzle, effort: float) -> tuple[int, int]:
    low, high = VARIANT_RANGE if puzzle.rules else CLASSIC_RANGE
    return round(effort * low), max(round(effort * high), ceil(effort))


def percentile(effort: float) -> int:
    """Of a hundred featured videos, how many are shorter."""
    above = min(max(bisect(FEATURED, effort), 1), 10)
    share = (effort - FEATURED[above - 1]) / (FEATURED[above] - FEATURED[above - 1])
    return min(max(round(10 * (above - 1 + share)), 1), 99)


def time_words(puzzle: Puzzle, effort: float) -> str:
    """The minutes, and whose they are. It gives nothing of the solve away."""
    low, high = minutes(puzzle, effort)
    span = f"{low} to {high} minutes" if 0 < low < high else f"up to {high} minute{'s' * (high != 1)}"
    whose = "a Cracking the Cryptic video with its talk" if puzzle.rules else "the mean of a sudoku app's players"
    if not is_timed(puzzle, effort):
        return f"perhaps {span} as {whose}, but nothing like it was timed"
    paces = ", ".join(f"{name} {effort * pace:.0f}" for name, pace in PACES.items())
    standing = f" ({paces}); longer than {percentile(effort)}% of theirs" if puzzle.rules else ""
    return f"{span}, four times in five, as {whose}{standing}"
