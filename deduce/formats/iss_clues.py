"""What each type of Interactive Sudoku Solver means in our rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise, product
from typing import Any

from ..core.grid import NO_REGION, box_layout
from .draft import Draft
from .iss_formulas import FORMULAS
from .iss_item import CELL, Constraint
from .iss_pairs import read_anti_taxicab, read_pairs

Reader = Callable[[Draft, Constraint], None]


def _givens(draft: Draft, item: Constraint) -> None:
    draft.count(len(item.arguments) // 10)
    for argument in item.arguments:
        name, *values = argument.split("_")
        cell, allowed = item.cell(name), set(map(item.digit, set(values)))
        if not allowed:
            item.fail(f"{name} has no digit. Write it like {name}_4.")
        if allowed == set(draft.grid.digits[::2]):
            draft.shade(item.place, "odd", cell)
        elif allowed == set(draft.grid.digits[1::2]):
            draft.shade(item.place, "even", cell)
        else:
            draft.restrict(item.place, cell, allowed)


def _switch(kind: str) -> Reader:
    def read(draft: Draft, item: Constraint) -> None:
        item.finish()
        draft.shared(item.place, kind)

    return read


def _strict(kind: str) -> Reader:
    def read(draft: Draft, item: Constraint) -> None:
        item.finish()
        draft.shared(item.place, kind)["negative"] = True

    return read


def _diagonal(draft: Draft, item: Constraint) -> None:
    slope = item.number()
    if slope not in (1, -1):
        item.fail("write 1 for the rising diagonal or -1 for the falling one.")
    item.finish()
    draft.add(item.place, "diagonal", direction="up-right" if slope == 1 else "down-right")


def _boxes(draft: Draft, item: Constraint) -> list[tuple[int, ...]]:
    item.finish()
    if NO_REGION in box_layout(draft.size):
        item.fail(f"a grid of size {draft.size} has no boxes, and this type needs them.")
    return list(draft.grid.regions().values())


def _disjoint_sets(draft: Draft, item: Constraint) -> None:
    boxes = _boxes(draft, item)
    if draft.layout == box_layout(draft.size):
        draft.shared(item.place, "disjoint-groups")
    else:
        for group in zip(*boxes, strict=True):
            draft.distinct(item.place, group)


def _windoku(draft: Draft, item: Constraint) -> None:
    box = _boxes(draft, item)[0]
    height, width = (last + 1 for last in draft.grid.position(box[-1]))
    for row, column in product(range(1, draft.size - height, height + 1), range(1, draft.size - width, width + 1)):
        draft.distinct(item.place, [cell + draft.grid.cell(row, column) for cell in box])


def _line(kind: str, key: str = "") -> Reader:
    """A path, after a number if there is a `key` for one."""

    def read(draft: Draft, item: Constraint) -> None:
        keys = {key: item.number()} if key else {}
        draft.add(item.place, kind, item.cells(), **keys)

    return read


def _whisper(draft: Draft, item: Constraint) -> None:
    difference = 5 if item.arguments and CELL.fullmatch(item.arguments[0]) else item.number()
    draft.add(item.place, "whispers", item.cells(), difference=difference)


def _entropic(draft: Draft, item: Constraint) -> None:
    if draft.size != 9:
        item.fail("Entropic needs the digits 1 to 9.")
    draft.add(item.place, "entropic-line", item.cells())


def _sum_line(draft: Draft, item: Constraint) -> None:
    total, is_loop = item.number(), item.arguments[-1:] == ["LOOP"]
    del item.arguments[len(item.arguments) - is_loop :]
    cells = item.cells()
    if any(a == b for a, b in pairwise(cells + cells[:1])):
        item.fail("it names a cell twice running, or at both ends. To close it, end with ~LOOP.")
    draft.add(item.place, "ten-line", cells + cells[:1] * is_loop, sum=total)


def _arrow(draft: Draft, item: Constraint) -> None:
    length = item.number() if item.type == "PillArrow" else 1
    cells = item.cells()
    if not 1 <= length < len(cells):
        item.fail("an arrow needs a bulb and then at least one more cell.")
    draft.add(item.place, "arrow", bulb=draft.grid.names(sorted(cells[:length])), cells=cells[length:])
    for cell in sorted(cells[:length])[1:]:
        draft.restrict(item.place, cell, range(1, 10))  # Each later cell of a pill is one figure.


def _region_sum(draft: Draft, item: Constraint) -> None:
    """ISS counts a run of cells in no region as a piece, where our rule would skip it."""
    cells, layout = item.cells(), draft.layout
    if all(layout[cell] != NO_REGION for cell in cells):
        draft.add(item.place, "region-sum-line", cells)
        return
    pieces = [list(run) for _, run in groupby(cells, layout.__getitem__)]
    if len(pieces) == 1:
        draft.warnings.append(f"{item.place} crosses no region's border, so it says nothing.")
    elif cells[0] == cells[-1]:
        pieces = [pieces[-1][:-1] + pieces[0], *pieces[1:-1]]
    _balance(draft, item, pieces)


def _adjacent(kind: str, key: str) -> Reader:
    """A mark between every two neighbours among the cells, in the order that they are listed."""

    def read(draft: Draft, item: Constraint) -> None:
        order = {cell: rank for rank, cell in enumerate(dict.fromkeys(item.cells()))}
        pairs = [(a, b) for a in order for b in draft.grid.neighbours(a) if order.get(b, -1) > order[a]]
        if not pairs:
            item.fail("no two of its cells are neighbours. Name cells that share an edge.")
        for pair in pairs:
            draft.mark(item.place, kind, key, pair)

    return read


def _cage(draft: Draft, item: Constraint) -> None:
    total, cells = item.number(item.take("a sum") or "0"), item.cells()
    if total and len(set(cells)) == len(cells):
        draft.add(item.place, "killer-cage", cells, sum=total)
        return
    draft.add(item.place, "killer-cage", dict.fromkeys(cells))
    if total:
        draft.add(item.place, "sum", cells, sum=total)


def _sum(draft: Draft, item: Constraint) -> None:
    total, weighted, weights = item.take("a sum").partition("_=_")
    cells = item.cells()
    keys: dict[str, Any] = {"sum": item.number(total)}
    if weighted:
        if weights.count("_") + 1 != len(cells):
            item.fail(f"it has {weights.count('_') + 1} weights for {len(cells)} cells. Give one for each cell.")
        keys["weights"] = [item.number(weight) for weight in weights.split("_")]
    draft.add(item.place, "sum", cells, **keys)


def _equal_sum(draft: Draft, item: Constraint) -> None:
    groups = [item.cells(group.split("~")) for group in "~".join(item.arguments).split("~-~")]
    if len(groups) < 2:
        item.fail("it needs two or more groups of cells, with ~-~ between them.")
    _balance(draft, item, groups)


def _balance(draft: Draft, item: Constraint, groups: Sequence[Sequence[int]]) -> None:
    for first, second in pairwise(groups):
        weights = Counter(first)
        weights.subtract(second)
        if terms := {cell: weight for cell, weight in weights.items() if weight}:
            draft.add(item.place, "sum", terms, sum=0, weights=list(terms.values()))


def _all_different(draft: Draft, item: Constraint) -> None:
    draft.distinct(item.place, item.cells())


def _quad(draft: Draft, item: Constraint) -> None:
    corner = item.cell()
    if draft.grid.move(corner, 1, 1) is None:
        item.fail("its cell is the top left of a 2x2 block, so it cannot be in the last row or column.")
    cells = [corner, corner + 1, corner + draft.size, corner + draft.size + 1]
    draft.add(item.place, "quadruple", cells, digits=[item.digit(text) for text in item.arguments])


def _contain_at_least(draft: Draft, item: Constraint) -> None:
    digits = [item.digit(text) for text in item.take("a list of digits").split("_")]
    draft.add(item.place, "quadruple", item.cells(), digits=digits)


def _indexing(draft: Draft, item: Constraint) -> None:
    kind = {"C": "column", "R": "row"}.get(item.take("C or R")) or item.fail("it must start with C or R.")
    draft.add(item.place, "indexer", dict.fromkeys(item.cells()), kind=kind)


def _sandwich(draft: Draft, item: Constraint) -> None:
    total, line = item.number(), item.line()
    item.finish()
    draft.add(item.place, "sandwich", line=line, sum=total)


def _little_killer(draft: Draft, item: Constraint) -> None:
    total, (row, column), last = item.number(), draft.grid.position(item.cell()), draft.size - 1
    item.finish()
    if column == 0 and row < last:
        step = (1, 1)
    elif row == 0:
        step = (1, -1)
    elif column == last and row < last:
        step = (-1, -1)
    elif row == last and 0 < column < last:
        step = (-1, 1)
    else:
        item.fail("its cell must be on the border of the grid, and not in a bottom corner.")
    draft.add(item.place, "little-killer", draft.ray(row, column, step), sum=total)


def _both_ends(kind: str, key: str) -> Reader:
    def read(draft: Draft, item: Constraint) -> None:
        line, clues = item.line(), item.arguments[:2]
        del item.arguments[:2]
        item.finish()
        if not any(clues):
            item.fail("its number is missing. Add it after a ~.")
        for side, clue in zip(("left", "right") if line[0] == "r" else ("top", "bottom"), clues, strict=False):
            if clue and kind == "skyline":
                cells = (draft.grid.row if line[0] == "r" else draft.grid.column)(int(line[1:]) - 1)
                cells = cells[::-1] if side in ("right", "bottom") else cells
                draft.add(item.place, kind, cells, gives="first-hidden", value=item.digit(clue))
            elif clue:
                draft.add(item.place, kind, None, line=line, side=side, **{key: item.number(clue)})

    return read


CLUES: dict[str, Reader] = {
    "Given": _givens,
    "Diagonal": _diagonal,
    "AntiKnight": _switch("anti-knight"),
    "AntiKing": _switch("anti-king"),
    "AntiConsecutive": _switch("non-consecutive"),
    "AntiTaxicab": read_anti_taxicab,
    # Every row, column and region of a grid that is read holds all the digits already.
    "RegionSameValues": lambda draft, item: item.finish(),
    "DisjointSets": _disjoint_sets,
    "Windoku": _windoku,
    "StrictKropki": _strict("kropki"),
    "StrictXV": _strict("xv"),
    "Thermo": _line("thermometer"),
    "Whisper": _whisper,
    "Renban": _line("renban"),
    "Modular": _line("modular-line", "modulus"),
    "Entropic": _entropic,
    "RegionSumLine": _region_sum,
    "Between": _line("between-line"),
    "Lockout": _line("lockout-line", "difference"),
    "Palindrome": _line("palindrome"),
    "Zipper": _line("zipper"),
    "DoubleArrow": _line("double-arrow"),
    "SumLine": _sum_line,
    "Arrow": _arrow,
    "PillArrow": _arrow,
    "WhiteDot": _adjacent("kropki", "white"),
    "BlackDot": _adjacent("kropki", "black"),
    "X": _adjacent("xv", "x"),
    "V": _adjacent("xv", "v"),
    "GreaterThan": _adjacent("greater-than", "pairs"),
    "Cage": _cage,
    "Sum": _sum,
    "EqualSum": _equal_sum,
    "AllDifferent": _all_different,
    "Quad": _quad,
    "ContainAtLeast": _contain_at_least,
    "Indexing": _indexing,
    "Sandwich": _sandwich,
    "LittleKiller": _little_killer,
    "XSum": _both_ends("x-sum", "sum"),
    "Skyscraper": _both_ends("skyscraper", "count"),
    "HiddenSkyscraper": _both_ends("skyline", "value"),
    "NumberedRoom": _both_ends("numbered-room", "digit"),
    **FORMULAS,
    **dict.fromkeys(("Pair", "PairX", "Binary", "BinaryX"), read_pairs),
}
