"""The sets of houses that solvers add up, and those that they set against each other."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deduce.plugin import Board, Distinct, Fact, mask_of, union

#: Houses or sums, each with the number of times that it is counted.
Parts = tuple[tuple[Fact, int], ...]

_MOST_LINES, _MOST_REGIONS = 5, 3


def _of_kind(board: Board, kind: str) -> list[Distinct]:
    return [house for house in board.houses if house.kind == kind]


def _cells(houses: Sequence[Distinct]) -> int:
    return union(mask_of(house.variables) for house in houses)


def _parts(plus: Sequence[Distinct], minus: Sequence[Distinct] = ()) -> Parts:
    return (*((house, 1) for house in plus), *((house, -1) for house in minus))


def _bands(board: Board, most: int) -> Iterator[list[Distinct]]:
    """Runs of neighbouring rows, and of neighbouring columns."""
    for count in range(1, most + 1):
        for kind in ("row", "column"):
            lines = _of_kind(board, kind)
            yield from (lines[first : first + count] for first in range(len(lines) - count + 1))


def _clusters(board: Board) -> Iterator[Sequence[Distinct]]:
    """A few regions that touch one another, and each house of a rule's own."""
    grid, regions = board.model.grid, _of_kind(board, "region")
    rims = {region: mask_of(n for cell in region.variables for n in grid.neighbours(cell)) for region in regions}
    touching = {(a, b) for a, b in combinations(regions, 2) if rims[a] & _cells([b])}
    for count in range(1, _MOST_REGIONS + 1):
        for cluster in combinations(regions, count):
            if len(touching.intersection(combinations(cluster, 2))) >= count - 1:
                yield cluster
    yield from ([house] for house in _of_kind(board, "extra"))


def areas(board: Board) -> list[Parts]:
    """What the rule of 45 starts from, simplest first. No two cover the same cells."""
    found = {_cells(houses): houses for houses in (*_bands(board, _MOST_LINES), *_clusters(board))}
    overlaps = [
        _parts([line], [region])
        for (line,) in _bands(board, 1)
        for region in (*_of_kind(board, "region"), *_of_kind(board, "extra"))
        if 1 < (_cells([line]) & _cells([region])).bit_count() < board.size
    ]
    frames = [_parts([row, column]) for row, column in _corners(board)]
    return sorted([*map(_parts, found.values()), *overlaps, *frames, *leftovers(board), *rings(board)], key=len)


def _corners(board: Board) -> Iterator[tuple[Distinct, Distinct]]:
    rows, columns = _of_kind(board, "row"), _of_kind(board, "column")
    if rows and columns:
        yield from ((rows[r], columns[c]) for r in (0, -1) for c in (0, -1))


def leftovers(board: Board) -> list[Parts]:
    """Each band of lines, less as many regions: those that lie most inside it, if few cells are left over."""
    found: dict[frozenset[int], Parts] = {}
    cells = dict(zip(board.houses, board.house_cells, strict=True))
    regions, extras = _of_kind(board, "region"), _of_kind(board, "extra")
    for band in _bands(board, board.size - 1):
        inside = union([cells[line] for line in band])
        for family in (regions, regions + extras) if extras else (regions,):
            chosen: list[Distinct] = []
            covered = 0
            for house in sorted(family, key=lambda house: -(cells[house] & inside).bit_count()):
                if len(chosen) < len(band) and not cells[house] & covered:
                    chosen.append(house)
                    covered |= cells[house]
            innies, outies = inside & ~covered, covered & ~inside
            few = innies.bit_count() <= (board.size if len(band) > 1 else board.size // 2)
            if len(chosen) == len(band) and innies and few:
                found.setdefault(frozenset((innies, outies)), _parts(band, sorted(chosen, key=family.index)))
    return list(found.values())


def rings(board: Board) -> list[Parts]:
    """The Phistomefel ring and its like: the corner boxes, less the lines between them and two rows and columns."""
    rows, columns, boxes = (_of_kind(board, kind) for kind in ("row", "column", "region"))
    if board.size != 9 or not board.model.grid.has_boxes or len(rows) + len(columns) + len(boxes) != 27:
        return []
    # Columns 1, 2, 8 and 9 hold four sets of digits, as do rows 3 and 7 with boxes 4 and 6.
    return [_parts([columns[c] for c in (0, 1, 7, 8)], [rows[2], rows[6], boxes[3], boxes[5]])]
