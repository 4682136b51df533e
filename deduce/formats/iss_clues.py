"""What each type of Interactive Sudoku Solver means in our rules."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise, product
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any, NoReturn
from urllib.parse import unquote

from ..core.errors import PuzzleError, quoted
from ..core.grid import NO_REGION, box_layout
from .draft import Draft

_CELL = re.compile(r"R([1-9a-g])C([1-9a-g])", re.IGNORECASE | re.ASCII)
_MOST_CELLS = 1024


class Constraint:
    """One item of the string. Its getters take arguments from the front."""

    def __init__(self, number: int, text: str) -> None:
        self.text, self.size = text, 9
        name, *self.arguments = text.split("~")
        self.type = name or "Given"
        self.place = f"ISS item {number}, {quoted('.' + text[:40] + '...' * (len(text) > 40))}"

    def fail(self, problem: str) -> NoReturn:
        raise PuzzleError(f"{self.place}: {problem}")

    def take(self, what: str) -> str:
        if not self.arguments:
            self.fail(f"{what} is missing. Add it after a ~.")
        return self.arguments.pop(0)

    def number(self, text: str | None = None) -> int:
        text = self.take("a number") if text is None else text
        if not re.fullmatch(r"-?[0-9]{1,6}", text):
            self.fail(f"{quoted(text)} stands where a whole number should.")
        return int(text)

    def digit(self, text: str) -> int:
        if not 1 <= self.number(text) <= self.size:
            self.fail(f"{text} is not a digit from 1 to {self.size}.")
        return int(text)

    def cell(self, text: str | None = None) -> int:
        text = self.take("a cell") if text is None else text
        found = _CELL.fullmatch(text)
        if not found or max(int(found[1], 17), int(found[2], 17)) > self.size:
            last = "123456789abcdefg"[self.size - 1]
            self.fail(f"{quoted(text)} is not a cell. Cells run from R1C1 to R{last}C{last}.")
        return (int(found[1], 17) - 1) * self.size + int(found[2], 17) - 1

    def cells(self, texts: Sequence[str] | None = None) -> list[int]:
        texts = self.arguments if texts is None else texts
        if not 1 <= len(texts) <= _MOST_CELLS:
            self.fail(f"it names {len(texts):,} cells. Give from 1 to {_MOST_CELLS:,}.")
        return [self.cell(text) for text in texts]

    def line(self) -> str:
        text = self.take("a row or column")
        if not re.fullmatch(r"[RrCc][0-9]{1,2}", text) or not 1 <= int(text[1:]) <= self.size:
            self.fail(f"{quoted(text)} is not a row or column. Write R1 to R{self.size}, or C1 to C{self.size}.")
        return text.lower()

    def finish(self) -> None:
        """An argument that is left over might be a rule, so it is not ignored."""
        if any(self.arguments):
            self.fail(f"{quoted('~'.join(self.arguments))} is more than this type takes. Remove it.")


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
    difference = 5 if item.arguments and _CELL.fullmatch(item.arguments[0]) else item.number()
    draft.add(item.place, "whispers", item.cells(), difference=difference)


def _entropic(draft: Draft, item: Constraint) -> None:
    if draft.size != 9:
        item.fail("Entropic needs the digits 1 to 9.")
    draft.add(item.place, "entropic-line", item.cells())


def _arrow(draft: Draft, item: Constraint) -> None:
    length = item.number() if item.type == "PillArrow" else 1
    cells = item.cells()
    if not 1 <= length < len(cells):
        item.fail("an arrow needs a bulb and then at least one more cell.")
    draft.add(item.place, "arrow", bulb=draft.grid.names(sorted(cells[:length])), cells=cells[length:])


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
    total, cells = item.number(), item.cells()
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
    for first, second in pairwise(groups):
        weights = Counter(first)
        weights.subtract(second)
        if terms := {cell: weight for cell, weight in weights.items() if weight}:
            draft.add(item.place, "sum", terms, sum=0, weights=list(terms.values()))


def _same_values(draft: Draft, item: Constraint) -> None:
    parts, cells = item.number(), item.cells()
    if parts != len(cells):
        item.fail("deduce reads SameValues only where each of its sets is a single cell.")
    for first, second in pairwise(dict.fromkeys(cells)):
        draft.add(item.place, "clone", [first], copy=draft.grid.name(second))


def _all_different(draft: Draft, item: Constraint) -> None:
    draft.distinct(item.place, item.cells())


def _quad(draft: Draft, item: Constraint) -> None:
    corner = item.cell()
    if draft.grid.move(corner, 1, 1) is None:
        item.fail("its cell is the top left of a 2x2 block, so it cannot be in the last row or column.")
    cells = [corner, corner + 1, corner + draft.size, corner + draft.size + 1]
    draft.add(item.place, "quadruple", cells, digits=[item.digit(text) for text in item.arguments])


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
            if clue:
                draft.add(item.place, kind, None, line=line, side=side, **{key: item.number(clue)})

    return read


def _pairs(draft: Draft, item: Constraint) -> None:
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
    alphabet = ascii_uppercase + ascii_lowercase + digits + ("-_" if item.type.startswith("Pair") else "_-")
    key = item.take("a table")
    if key.strip(alphabet):
        item.fail(f"the table {quoted(key)} may hold only letters, digits, - and _.")
    table = sum(alphabet.index(character) << 6 * place for place, character in enumerate(key[:50]))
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


CLUES: dict[str, Reader] = {
    "Given": _givens,
    "Diagonal": _diagonal,
    "AntiKnight": _switch("anti-knight"),
    "AntiKing": _switch("anti-king"),
    "AntiConsecutive": _switch("non-consecutive"),
    "DisjointSets": _disjoint_sets,
    "Windoku": _windoku,
    "StrictKropki": _strict("kropki"),
    "StrictXV": _strict("xv"),
    "Thermo": _line("thermometer"),
    "Whisper": _whisper,
    "Renban": _line("renban"),
    "Modular": _line("modular-line", "modulus"),
    "Entropic": _entropic,
    "RegionSumLine": _line("region-sum-line"),
    "Between": _line("between-line"),
    "Lockout": _line("lockout-line", "difference"),
    "Palindrome": _line("palindrome"),
    "Zipper": _line("zipper"),
    "DoubleArrow": _line("double-arrow"),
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
    "SameValues": _same_values,
    "AllDifferent": _all_different,
    "Quad": _quad,
    "Indexing": _indexing,
    "Sandwich": _sandwich,
    "LittleKiller": _little_killer,
    "XSum": _both_ends("x-sum", "sum"),
    "Skyscraper": _both_ends("skyscraper", "count"),
    **dict.fromkeys(("Pair", "PairX", "Binary", "BinaryX"), _pairs),
}
