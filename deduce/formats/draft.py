"""A puzzle on its way from another format into our table of keys."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..core.fog import Fog
from ..core.grid import NO_REGION, Grid, box_layout
from ..core.puzzle import Puzzle, check_rule_count, from_table


class Draft:
    """Each rule is kept with its place in the user's own text, for errors to name."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.grid = Grid(size, box_layout(size))
        self.layout = self.grid.layout
        self.torus = False
        self.givens = [0] * size**2
        self.about: dict[str, str] = {}
        self.warnings: list[str] = []
        #: Whatever may be a rule and is not applied.
        self.unread: list[str] = []
        self.comments: list[str] = []
        self.stored_solution: tuple[int, ...] = ()
        self.fog: Fog | None = None
        self.rules: list[dict[str, Any]] = []
        self._places: list[str] = []
        self._shared: dict[object, dict[str, Any]] = {}
        self._clues = 0

    def count(self, clues: int = 1) -> None:
        """Dots that share a rule still count one each towards the limit."""
        self._clues += clues
        check_rule_count(self._clues)

    def add(self, place: str, type: str, cells: Iterable[int] | None = None, **keys: Any) -> dict[str, Any]:
        self.count()
        return self._new(place, type, keys if cells is None else {"cells": self.grid.names(cells), **keys})

    def shared(self, place: str, type: str, **keys: Any) -> dict[str, Any]:
        """The one rule with this type and these keys, made if it is new."""
        identity = (type, repr(keys))
        if identity not in self._shared:
            self._shared[identity] = self._new(place, type, keys)
        return self._shared[identity]

    def mark(self, place: str, type: str, key: str, pair: Sequence[int], **keys: Any) -> None:
        """Add a dot or the like to the list under `key` of a shared rule."""
        self.count()
        self.shared(place, type, **keys).setdefault(key, []).append(self.grid.names(pair))

    def shade(self, place: str, type: str, cell: int, **keys: Any) -> None:
        """Add a cell to a shared rule."""
        rule, name = self.shared(place, type, **keys), self.grid.name(cell)
        cells = rule.get("cells", "").split()
        if name not in cells:
            rule["cells"] = " ".join([*cells, name])

    def restrict(self, place: str, cell: int, digits: Iterable[int]) -> None:
        """Allow a cell only these digits."""
        allowed = sorted(set(digits))
        if len(allowed) == 1 and self.givens[cell] in (0, allowed[0]):
            self.givens[cell] = allowed[0]
        elif len(allowed) < self.size:
            self.shade(place, "candidates", cell, digits=allowed)

    def distinct(self, place: str, cells: Sequence[int]) -> None:
        """No repeats among these cells."""
        self.add(place, "extra-region" if len(cells) == self.size else "killer-cage", cells)

    def ray(self, row: int, column: int, step: tuple[int, int]) -> list[int]:
        """The cells from a row and column, counted from 0, to the edge of the grid."""
        cells = []
        while 0 <= row < self.size and 0 <= column < self.size:
            cells.append(self.grid.cell(row, column))
            row, column = row + step[0], column + step[1]
        return cells

    def describe(self, key: str, text: str) -> None:
        """Set the title, author or notes. Half of a surrogate pair could not be written out again."""
        self.about[key] = re.sub("[\ud800-\udfff]", "\ufffd", text)

    def finish(self) -> Puzzle:
        table: dict[str, Any] = {**self.about, "size": self.size, "rule": self.rules}
        table["regions"] = self.layout if self.layout.strip(NO_REGION) else "none"
        table["topology"] = "torus" if self.torus else "plane"
        table["givens"] = " ".join(map(str, self.givens))
        puzzle = from_table(table, self._places, foreign=True)
        puzzle.warnings, puzzle.comments = self.warnings, self.comments
        puzzle.unread, puzzle.fog = self.unread, self.fog
        puzzle.stored_solution = self.stored_solution
        return puzzle

    def _new(self, place: str, type: str, keys: dict[str, Any]) -> dict[str, Any]:
        self.rules.append({"type": type, **keys})
        self._places.append(place)
        check_rule_count(len(self.rules))
        return self.rules[-1]


def few(names: Sequence[str], most: int = 4) -> str:
    """The first few names, for a message."""
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def not_applied(unread: Sequence[str], most: int = 30) -> str:
    """What was not read, quoted for a message."""
    quotes = [f"“{' '.join(entry.split())[:500]}”" for entry in unread[:most]]
    rest = f"; and {len(unread) - most:,} more" if len(unread) > most else ""
    return f"Not read, though it may be a rule: {'; '.join(quotes)}{rest}."
