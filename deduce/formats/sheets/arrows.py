"""Follows each arrow's head back to its bulb."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile

from ...core.figures import Figure, Path
from .. import colours

#: Far more than any setter draws through one cell, or joins into one shaft.
_MOST_STROKES = 12


def see_arrows(pieces: Sequence[Figure], beads: Mapping[int, list[Figure]]) -> tuple[list[Figure], list[Figure]]:
    """The arrows, and the plain strokes that are no part of one. A shaft with no bulb stays a line."""
    through: dict[tuple[int, str], list[Figure]] = {}
    for piece in pieces:
        for cell in piece.cells:
            through.setdefault((cell, piece.colour), []).append(piece)
    shafts: dict[tuple[Figure, str], dict[Path, None]] = {}
    bare, taken = [], set()
    for head in (piece for piece in pieces if piece.style == "arrow"):
        way, used = head.path, [head]
        while True:
            bulb = max(beads.get(way[0], ()), key=_likeness, default=None)
            stems = _stems(way[0], through[way[0], head.colour][:_MOST_STROKES], used)
            stem = max(stems, key=lambda found: found[1][0] in beads, default=None)
            # A filled spot where a shaft branches is some other clue.
            if stem is None or len(used) == _MOST_STROKES or bulb and (_likeness(bulb)[1] or stem[0].style != "arrow"):
                break
            used.append(stem[0])
            way = stem[1] + way
        if bulb and (shaft := tuple(dropwhile(bulb.cells.__contains__, way))):
            shafts.setdefault((bulb, head.colour), {})[shaft] = None
            taken.update(used)
        else:
            bare.append(head)
    arrows = [
        Figure("arrow", bulb.cells, tuple(ways), bulb.text, colour, shape=bulb.shape, parts=(bulb,))
        for (bulb, colour), ways in shafts.items()
    ]
    return arrows + bare, [piece for piece in pieces if piece.style != "arrow" and piece not in taken]


def _likeness(bead: Figure) -> tuple[bool, bool, int]:
    """How much a shape is like an arrow's bulb: round, then empty, then long."""
    return bead.shape in ("circle", "pill"), colours.is_blank(bead.colour), len(bead.cells)


def _stems(cell: int, pieces: Sequence[Figure], used: Sequence[Figure]) -> Iterator[tuple[Figure, Path]]:
    """The strokes along which a shaft could have come to this cell, each with the cells before it."""
    for piece in pieces:
        if piece not in used and piece.size < 2 * used[0].size:
            for path in [piece.path] if piece.style == "arrow" else [piece.path, piece.path[::-1]]:
                if before := path[: path.index(cell)]:
                    yield piece, before
