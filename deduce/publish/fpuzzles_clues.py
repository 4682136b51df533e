"""Our rules as the typed clues of f-puzzles: `formats/fpuzzles_clues.py` the other way round."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse, pairwise
from typing import Any

from ..core.fog import AROUND
from ..core.grid import ORTHOGONAL, Grid
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..core.spec import Spec
from ..formats.fpuzzles_clues import DOTS, LINES, OUTSIDE, STEPS, SWITCHES
from ..formats.sheets.places import centre, heading, ray

#: A key of the document, with an item for its list, or True for a switch. "givenPencilMarks" is a key of cells.
Typed = tuple[str, Any]
#: The site itself lacks these. They come from user scripts, which draw each clue too.
SCRIPTED = {*LINES, "rowindexer", "columnindexer", "boxindexer", "xsum", "skyscraper", "givenPencilMarks"} - {
    "thermometer", "palindrome", "betweenline",
}  # fmt: skip
#: These are about every cell's neighbours, which stop at the site's edges.
_FLAT = ("anti-knight", "anti-king", "non-consecutive", "maximum", "minimum")
_DOTTED = ("kropki", "difference", "ratio")


class _Untyped(Exception):
    """No typed clue means just what the rule does."""


def typed_clues(puzzle: Puzzle) -> dict[Rule, list[Typed]]:
    """The rules that can be typed. The site would check a clue on doubled values, or the like, wrongly."""
    found = {}
    for rule in filterfalse(puzzle.model().reads_values, puzzle.rules):
        with suppress(_Untyped):
            found[rule] = list(_Clue(rule, puzzle).typed())
    return found


def name(grid: Grid, cell: int) -> str:
    return grid.name(cell).upper()


def _need(condition: object) -> None:
    if not condition:
        raise _Untyped


class _Clue:
    def __init__(self, rule: Rule, puzzle: Puzzle) -> None:
        self.kind, self.table, self.rules = rule.type, rule.table, puzzle.rules
        self.grid, self.spec = puzzle.grid._replace(torus=False), Spec(rule.table, puzzle.grid, "")
        _need(not (puzzle.grid.torus and (rule.type in _FLAT or rule.table.get("negative"))))

    def typed(self) -> Iterator[Typed]:
        kind, table = self.kind, self.table
        if switches := [key for key, stated in SWITCHES.items() if stated.items() <= table.items()]:
            yield switches[0], True
        elif kind == "non-consecutive":
            # There, a dot would lift it.
            _need(not any(rule.type in _DOTTED for rule in self.rules))
            yield "nonconsecutive", True
        elif kind in ("odd", "even", "minimum", "maximum"):
            yield from ((kind, {"cell": cell}) for cell in self._names(self._cells()))
        elif kind == "candidates":
            _need(len(set(table["digits"])) > 1)
            yield from (("givenPencilMarks", (cell, table["digits"])) for cell in self._cells())
        elif kind in (*_DOTTED, "xv"):
            yield from self._dots()
        elif kind in LINES.values():
            yield self._line()
        elif outside := [(key, field) for key, (own, field) in OUTSIDE.items() if own == kind]:
            yield self._outside(*outside[0])
        elif kind == "arrow":
            bulb, shaft = self._cells("bulb"), self._cells()
            start = next((cell for cell in bulb if shaft[0] in self.grid.neighbours(cell, AROUND)), bulb[0])
            # A player takes a pill in reading order.
            _need(shaft[0] not in bulb and list(bulb) == sorted(bulb))
            yield "arrow", {"cells": self._path(bulb, ORTHOGONAL), "lines": [self._path((start, *shaft))]}
        elif kind == "little-killer":
            yield self._little_killer()
        else:
            yield self._area()

    def _cells(self, key: str = "cells") -> tuple[int, ...]:
        return self.spec.cells(key, repeats=True)

    def _names(self, cells: Iterable[int]) -> list[str]:
        return [name(self.grid, cell) for cell in cells]

    def _path(self, cells: Sequence[int], moves: Iterable[tuple[int, int]] = AROUND) -> list[str]:
        _need(all(after in self.grid.neighbours(cell, moves) for cell, after in pairwise(cells)))
        return self._names(cells)

    def _value(self, key: str, least: int = 1) -> dict[str, str]:
        _need(type(self.table[key]) is int and self.table[key] >= least)
        return {"value": str(self.table[key])}

    def _area(self) -> Typed:
        kind, table = self.kind, self.table
        _need(kind in ("killer-cage", "extra-region", "clone", "indexer", "quadruple"))
        item: dict[str, Any] = {"cells": self._names(cells := self._cells())}
        if kind == "clone":
            item["cloneCells"] = self._names(self._cells("copy"))
        elif kind == "quadruple":
            corner = min(cells)
            _need(set(cells) == {corner, *self.grid.neighbours(corner, ((0, 1), (1, 0), (1, 1)))} and len(cells) == 4)
            _need(1 <= len(table["digits"]) <= 4)
            item["values"] = table["digits"]
        elif kind == "extra-region":
            _need(len(cells) == self.grid.size)
        elif "sum" in table:
            item |= self._value("sum")
        return table.get("kind", "") + kind.replace("-", ""), item

    def _dots(self) -> Iterator[Typed]:
        """The site's one switch for unmarked ratios is about every ratio that is drawn."""
        kind, table = self.kind, self.table
        value = table.get("value", DOTS.get(kind, ("", 0))[1])
        lists: dict[str, tuple[str, dict[str, str]]] = {colour: (key, {}) for key, (colour, _) in DOTS.items()}
        lists |= {"x": ("xv", {"value": "X"}), "v": ("xv", {"value": "V"}), "pairs": (kind, {"value": str(value)})}
        for field, (key, extra) in lists.items():
            for pair in self.spec.groups(field):
                yield key, {"cells": self._path(pair, ORTHOGONAL), **extra}
        if table.get("negative"):
            kin = [rule for rule in self.rules if (rule.type == "xv" if kind == "xv" else rule.type in _DOTTED)]
            pairs = (pair for rule in kin for field in lists for pair in Spec(rule.table, self.grid, "").groups(field))
            _need(all(self._path(pair, ORTHOGONAL) for pair in pairs))
            if kind in ("kropki", "difference"):
                _need(kind == "kropki" or value == 1)
                yield "nonconsecutive", True
            if kind in ("kropki", "ratio"):
                drawn = {rule.table.get("value", 2) for rule in kin if rule.type == "ratio" and rule.cells}
                drawn |= {2 for rule in kin if rule.table.get("black")}
                _need((drawn or {2}) == {value or 2})
            if kind != "difference":
                yield "negative", "xv" if kind == "xv" else "ratio"

    def _line(self) -> Typed:
        """The site knows no loops, and one modulus."""
        table, cells = self.table, self._cells()
        key = next(key for key, kind in LINES.items() if kind == self.kind)
        _need(len(set(cells)) == len(cells) > (2 if key == "betweenline" else 1) and not table.get("closed"))
        _need(table.get("modulus", 3) == 3 and (key != "lockout" or table.get("difference", 4) == self.grid.size // 2))
        item: dict[str, Any] = {"lines": [self._path(cells)]}
        if key == "whispers" and "difference" in table:
            item |= self._value("difference")
        return "slow" * table.get("slow", False) + key, item

    def _outside(self, key: str, field: str) -> Typed:
        line, far = self.table["line"], self.grid.size + 1
        across = far if self.table.get("side") in ("right", "bottom") else 0
        cell = f"R{line[1:]}C{across}" if line[0] == "r" else f"R{across}C{line[1:]}"
        return key, {"cell": cell, **self._value(field, least=0)}

    def _little_killer(self) -> Typed:
        cells, first = self._cells(), centre(self.grid, self._cells()[0])
        steps = [heading(first, centre(self.grid, cells[1]))] if cells[1:] else STEPS.values()
        for direction, (down, right) in STEPS.items():
            at = first[0] - down, first[1] - right
            if (down, right) in steps and ray(self.grid, at, (down, right)) == cells:
                place = {"cell": f"R{at[0] + 0.5:.0f}C{at[1] + 0.5:.0f}", "direction": direction}
                return "littlekillersum", {**place, "cells": self._names(cells), **self._value("sum")}
        raise _Untyped
