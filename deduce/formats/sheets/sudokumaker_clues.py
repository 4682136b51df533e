"""What each of SudokuMaker's numbered types means in our rules. Where that is not sure, the clue is reported."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, groupby, product
from typing import Any, NoReturn

from ...core.bits import bits
from ...core.errors import PuzzleError, quoted
from ...core.figures import plain_number
from ..blocks import in_every_block
from .sheet import Sheet
from .values import listed, objects, table, text

_SWITCHES: dict[int, dict[str, Any]] = {
    10: {"type": "diagonal", "direction": "down-right"},
    11: {"type": "diagonal", "direction": "up-right"},
    12: {"type": "anti-king"},
    13: {"type": "anti-knight"},
    14: {"type": "disjoint-groups"},
}
_CELLS = {100: "even", 101: "odd", 102: "maximum", 103: "minimum"}
_INDEXERS = {600: "row", 601: "column"}
_LINES = {
    300: "thermometer", 400: "renban", 401: "whispers", 402: "palindrome", 403: "between-line",
    404: "region-sum-line", 405: "formula", 406: "modular-line", 407: "lockout-line", 409: "double-arrow",
}  # fmt: skip
_STEADY = "all(a + c == 2 * b for a, b, c in zip(d, d[1:], d[2:]))"
_DOTS = {200: ("difference", "white", 1), 201: ("ratio", "black", 2)}
_OUTSIDE = {
    501: ("sandwich", "sum"),
    502: ("x-sum", "sum"),
    503: ("skyscraper", "count"),
    504: ("numbered-room", "digit"),
}
_NOT_READ = {
    302: "clones, whose order of cells is not known",
    1000: "the setter's own program, which is never run",
}
#: Every key that a constraint may have.
_KEYS = {
    "type", "name", "style", "disabled", "solverIgnored", "cells", "clues", "negative", "overrideNegativeRatios",
    "overrideNegativeDifferences", "thermometers", "slow", "cages", "lines", "minDifference", "singleRegionTotals",
    "groups", "bulbsWithArrows",
}  # fmt: skip


class Constraint:
    """One item of `constraints`, with errors that name it."""

    def __init__(self, sheet: Sheet, fields: dict[str, Any]) -> None:
        self.sheet, self.draft, self.fields = sheet, sheet.draft, fields
        self.size = sheet.draft.size
        self.type: int = fields["type"] if type(fields.get("type")) is int else -1
        name = text(fields.get("name")) or text(table(fields, "definition").get("name"))
        self.place = f"SudokuMaker's constraint {quoted(fields.get('type'))}" + f" ({quoted(name)})" * bool(name)

    def fail(self, problem: str) -> NoReturn:
        raise PuzzleError(f"{self.place}: {problem} Copy the link again.")

    def leave(self, what: str) -> None:
        self.sheet.unread.append(f"{self.place}: {what}")

    def each(self, key: str) -> list[Any]:
        self.draft.count(len(values := listed(self.fields, key)))
        return values

    def clues(self, key: str = "clues") -> list[dict[str, Any]]:
        return objects(self.fields, key)

    def numbers(self, values: Any, least: int, limit: int) -> list[int]:
        values = [] if values is None else values
        if not isinstance(values, list) or not all(type(value) is int and least <= value < limit for value in values):
            self.fail(f"{quoted(values)} is not a list of numbers from {least} to {limit - 1}.")
        return values

    def cells(self, values: Any) -> list[int]:
        return [cell for cell, _ in groupby(self.numbers(values, 0, self.size**2))]

    def value(self, clue: dict[str, Any]) -> int | None:
        value = text(clue.get("value"))
        if (number := plain_number(value)) is None:
            self.leave(f"the clue {quoted(value)}" if value else "a clue with no number")
        return number

    def pair(self, clue: dict[str, Any]) -> tuple[int, int]:
        row, column = divmod(self.numbers([clue.get("edge")], 0, 2 * self.size**2)[0], 2 * self.size)
        first = row * self.size + column % self.size - (column < self.size)
        second = first + (1 if column < self.size else self.size)
        if not column or second >= self.size**2:
            self.fail(f"the edge {clue['edge']} is on the grid's border.")
        return first, second

    def frame(self, clue: dict[str, Any]) -> tuple[int, int]:
        """The row and column of a cell outside the grid, from -1."""
        row, column = divmod(self.numbers([clue.get("outerCell")], 0, (self.size + 2) ** 2)[0], self.size + 2)
        if 0 < min(row, column) <= max(row, column) <= self.size:
            self.fail(f"the outer cell {clue['outerCell']} is inside the grid.")
        return row - 1, column - 1


def add_clues(constraint: Constraint, others: Sequence[Constraint]) -> None:
    kind, fields = constraint.type, constraint.fields
    dotted = {other.type for other in others if other.type in _DOTS and other.fields.get("clues")}
    if kind in _NOT_READ or kind not in (15, *_SWITCHES, *_READERS):
        constraint.leave(_NOT_READ.get(kind, "a type that deduce does not know"))
    elif unknown := [key for key, value in fields.items() if value and (key not in _KEYS or key == "solverIgnored")]:
        constraint.leave(f"left out, since it is not known what {quoted(unknown[0])} does to it")
    elif kind in _SWITCHES:
        constraint.draft.add(constraint.place, **_SWITCHES[kind])
    elif kind == 15 and dotted:
        constraint.draft.shared(constraint.place, "difference", value=1)["negative"] = True
        constraint.leave("whether cells with a dot between them are non-consecutive too")
    elif kind == 15:
        constraint.draft.add(constraint.place, "non-consecutive")
    else:
        _READERS[kind](constraint)
        if kind in _DOTS and fields.get("negative") and dotted - {kind}:
            constraint.leave("whether its negative rule holds at the other kind of dot")


def _cells(c: Constraint) -> None:
    cells = list(dict.fromkeys(c.cells(c.fields.get("cells"))))
    if cells and c.type in _INDEXERS:
        c.draft.add(c.place, "indexer", cells, kind=_INDEXERS[c.type])
    elif cells and c.type == 305:
        c.draft.distinct(c.place, cells)
    for cell in cells if c.type in _CELLS else ():
        c.draft.shade(c.place, _CELLS[c.type], cell)


def _valued(c: Constraint) -> Iterator[tuple[dict[str, Any], int]]:
    return ((clue, value) for clue in c.clues() if (value := c.value(clue)) is not None)


def _dots(c: Constraint) -> None:
    kind, colour, usual = _DOTS[c.type]
    for clue, value in _valued(c):
        if value == usual:
            c.draft.mark(c.place, "kropki", colour, c.pair(clue))
        else:
            c.draft.mark(c.place, kind, "pairs", c.pair(clue), value=value)
    for value in c.numbers(c.fields.get("negative"), 0, 100):
        c.draft.shared(c.place, kind, value=value)["negative"] = True


def _xv(c: Constraint) -> None:
    for clue, value in _valued(c):
        if value in (5, 10):
            c.draft.mark(c.place, "xv", "v" if value == 5 else "x", c.pair(clue))
        else:
            c.leave(f"a mark for the sum {value}")
    lacking = set(c.numbers(c.fields.get("negative"), 0, 100))
    if lacking == {5, 10}:
        c.draft.shared(c.place, "xv")["negative"] = True
    elif lacking:
        marked = set(map(c.pair, c.clues()))
        pairs = [c.draft.grid.names(pair) for pair in c.draft.grid.pairs() if pair not in marked]
        allowed = [[*pair] for pair in product(c.draft.grid.digits, repeat=2) if sum(pair) not in lacking]
        c.draft.add(c.place, "allowed-pairs", pairs=pairs, allowed=allowed, label="unmarked")


def _cages(c: Constraint) -> None:
    for cage in c.clues("cages"):
        total = c.value(cage) if cage.get("value") else None
        if cells := c.cells(cage.get("cells")):
            c.draft.add(c.place, "killer-cage", dict.fromkeys(cells), **({"sum": total} if total else {}))


def _look_and_say(c: Constraint) -> None:
    for cage in c.clues("cages"):
        if not re.fullmatch("([0-9][1-9])+", clue := text(cage.get("value"))):
            c.leave(f"the look-and-say clue {quoted(clue)}")
        elif cells := c.cells(cage.get("cells")):
            c.draft.add(c.place, "look-and-say", dict.fromkeys(cells), clue=clue)


def _blocks(c: Constraint) -> None:
    groups = [bits(group) for group in c.numbers(c.fields.get("groups"), 2, 2 << c.size)]
    if 0 < len(groups) <= c.size:
        in_every_block(c.draft, c.place, groups)
    else:
        c.leave(f"a rule about every 2x2 block, with {len(groups)} groups of digits")


def _quadruples(c: Constraint) -> None:
    for clue in c.clues():
        row, column = divmod(c.numbers([clue.get("corner")], 0, (c.size + 1) ** 2)[0], c.size + 1)
        block = [(r, k) for r in (row - 1, row) for k in (column - 1, column) if 0 <= r < c.size and 0 <= k < c.size]
        if digits := c.numbers(clue.get("digits"), 1, c.size + 1):
            c.draft.add(c.place, "quadruple", [c.draft.grid.cell(*place) for place in block], digits=digits)
        else:
            c.leave("a circle with no digits")


def _lines(c: Constraint) -> None:
    kind, keys = _LINES[c.type], dict[str, Any]()
    if c.type == 300 and c.fields.get("slow"):
        keys["slow"] = True
    elif c.type == 401 and "minDifference" in c.fields:
        keys["difference"] = c.fields["minDifference"]
    elif c.type == 405:
        keys = {"holds": _STEADY, "sentence": "A sequence line goes up or down by one constant step.", "draw": "line"}
    elif c.type == 407 and c.size != 9:
        return c.leave("lockout lines, whose least difference is not known at this size")
    elif c.type == 406:
        groups, digits = sorted(c.numbers(c.fields.get("groups"), 0, 1 << 20)), c.draft.grid.digits
        count = len(groups)
        if count > 1 and groups == sorted(sum(1 << d for d in digits if d % count == k) for k in range(count)):
            keys["modulus"] = count
        elif c.size % 3 == 0 and groups == [
            sum(1 << d for d in digits if (d - 1) * 3 // c.size == k) for k in range(3)
        ]:
            kind = "entropic-line"
        else:
            return c.leave("lines that take turns among the setter's own groups of digits")
    for path in map(c.cells, listed(c.fields, "thermometers" if c.type == 300 else "lines")):
        visits = [region for region, _ in groupby(c.draft.layout[cell] for cell in path)]
        if c.fields.get("singleRegionTotals") and len(set(visits)) < len(visits):
            c.leave(f"a line that comes back to a region, at {c.draft.grid.name(path[0])}")
        elif len(path) > (2 if c.type in (403, 405) else 1):
            c.draft.add(c.place, kind, path, **keys)


def _arrows(c: Constraint) -> None:
    for clue in c.clues("bulbsWithArrows"):
        bulb = c.cells(clue.get("bulbCells"))
        shafts = [list(dropwhile(bulb.__contains__, c.cells(path))) for path in listed(clue, "arrows")]
        if len(bulb) != 1 or not any(shafts):
            what = "a pill, whose order of digits is not known," if len(bulb) > 1 else "an arrow that is not whole"
            c.leave(f"{what} at {c.draft.grid.names(bulb[:4])}")
            continue
        for shaft in filter(None, shafts):
            c.draft.add(c.place, "arrow", bulb=c.draft.grid.names(bulb), cells=shaft)


def _little_killers(c: Constraint) -> None:
    """Which number stands for which slope is not known, so a clue is read only where one diagonal starts."""
    for clue, value in _valued(c):
        row, column = c.frame(clue)
        rays = [ray for a, b in product((-1, 1), repeat=2) if (ray := c.draft.ray(row + a, column + b, (a, b)))]
        if len(rays) == 1 and value:
            c.draft.add(c.place, "little-killer", rays[0], sum=value)
        else:
            c.leave(f"the little killer {value} at r{row + 1}c{column + 1}, whose direction is not known")


def _outside(c: Constraint) -> None:
    kind, key = _OUTSIDE[c.type]
    for clue, value in _valued(c):
        row, column = c.frame(clue)
        if 0 <= row < c.size:
            keys = {"line": f"r{row + 1}", "side": "left" if column < 0 else "right"}
        else:
            keys = {"line": f"c{column + 1}", "side": "top" if row < 0 else "bottom"}
        if kind == "sandwich":
            del keys["side"]
        c.draft.add(c.place, kind, None, **keys, **{key: value})


_READERS: dict[int, Callable[[Constraint], None]] = {
    **dict.fromkeys((*_CELLS, *_INDEXERS, 305), _cells),
    **dict.fromkeys(_DOTS, _dots),
    **dict.fromkeys(_LINES, _lines),
    **dict.fromkeys(_OUTSIDE, _outside),
    16: _blocks,
    202: _xv,
    301: _cages,
    303: _quadruples,
    304: _look_and_say,
    408: _arrows,
    500: _little_killers,
}
