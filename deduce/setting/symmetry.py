"""The symmetries that a layout may have."""

from __future__ import annotations

from functools import cache

#: A square's eight motions are numbered by their bits: 1 swaps left and right, 2 top and bottom, 4 rows and columns.
MOTIONS = range(8)
SYMMETRIES = {
    "none": (),
    "half-turn": (3,),
    "quarter-turn": (3, 5, 6),
    "left-right": (1,),
    "top-bottom": (2,),
    "diagonal": (4,),
    "full": (1, 2, 3, 4, 5, 6, 7),
}


@cache
def image(size: int, motion: int) -> tuple[int, ...]:
    """By cell, where a motion takes it."""
    rows, columns = (range(size)[:: -1 if motion & bit else 1] for bit in (2, 1))
    return tuple(column * size + row if motion & 4 else row * size + column for row in rows for column in columns)


def images(size: int, symmetry: str) -> list[tuple[int, ...]]:
    return [image(size, motion) for motion in SYMMETRIES[symmetry]]
