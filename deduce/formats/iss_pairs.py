"""The types of Interactive Sudoku Solver that become tables of allowed pairs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, pairwise, product
from urllib.parse import unquote

from .draft import Draft
from .iss_item import Constraint


def read_pairs(draft: Draft, item: Constraint) -> None:
    """A relation given as a table, between successive cells or, for the types in X, between all of them."""
    allowed, every = _table(draft, item), item.type.endswith("X")
    apart = [[a, b] for a, b in product(draft.grid.digits, repeat=2) if abs(a - b) >= 2]
    for label, cells in _groups(item):
        if len(cells) < 2:
            item.fail("a group has one cell. It needs two or more.")
        if every and allowed == apart:
            draft.add(item.place, "nabner", cells)
            continue
        pairs = combinations(cells, 2) if every else pairwise(cells)
        draft.count((len(cells) * (len(cells) - 1) // 2 if every else len(cells) - 1) - 1)
        keys = {"label": label} if label else {}
        draft.add(item.place, "allowed-pairs", None, pairs=list(map(draft.grid.names, pairs)), allowed=allowed, **keys)


def _table(draft: Draft, item: Constraint) -> list[list[int]]:
    table = item.bits("table", draft.size**2)
    return [[a, b] for bit, (a, b) in enumerate(product(draft.grid.digits, repeat=2)) if table >> bit & 1]


def _groups(item: Constraint) -> Iterator[tuple[str, list[int]]]:
    label, names = "", list[str]()
    for argument in [*item.arguments, ""]:
        if argument and not argument.startswith("_"):
            names.append(argument)
            continue
        if names:
            yield label, item.cells(names)
        names = []
        if argument:
            label = "".join(filter(str.isprintable, unquote(argument[1:200])))[:40].strip()


def read_anti_taxicab(draft: Draft, item: Constraint) -> None:
    """Cells that are x apart are not both x. Those in one row or column differ anyway."""
    item.finish()
    apart: dict[int, list[str]] = {}
    for pair in combinations(draft.grid.cells, 2):
        (row, column), (other_row, other_column) = map(draft.grid.position, pair)
        if row != other_row and column != other_column:
            apart.setdefault(abs(row - other_row) + abs(column - other_column), []).append(draft.grid.names(pair))
    for digit in draft.grid.digits[1:]:
        allowed = [[a, b] for a, b in product(draft.grid.digits, repeat=2) if not a == b == digit]
        draft.add(item.place, "allowed-pairs", None, pairs=apart[digit], allowed=allowed, label=f"taxicab {digit}")
