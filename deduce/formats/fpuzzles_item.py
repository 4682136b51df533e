"""One object of an f-puzzles list, such as a cage, with errors that name it as f-puzzles does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NoReturn

from ..core.errors import PuzzleError, quoted
from ..core.spec import plain

_CELL = re.compile(r"\s*R(\d{1,3})C(\d{1,3})\s*", re.IGNORECASE)
_MOST_CELLS = 1024


def whole_number(value: Any) -> int | None:
    """Numbers come as numbers or as strings. None if it is anything else."""
    if isinstance(value, str):
        found = re.fullmatch(r"\s*+(\d{1,6})(?:\.0++)?\s*+", value)
        return int(found[1]) if found else None
    if type(value) in (int, float) and 0 <= value < 10**6 and value == int(value):
        return int(value)
    return None


def is_blank(value: Any) -> bool:
    """Whether a value means "not used". Zero is a number like any other."""
    return value is None or value is False or value in ([], {}) or (isinstance(value, str) and not value.strip())


def position(name: Any) -> tuple[int, int] | None:
    """The row and column in a cell's name, counted from 1. They may lie outside the grid."""
    found = _CELL.fullmatch(plain(name)) if isinstance(name, str) and len(name) < 20 else None
    return (int(found[1]), int(found[2])) if found else None


def items(document: dict[str, Any], key: str, size: int) -> Iterator[Item]:
    """The objects listed under a key, apart from empty ones."""
    listed = document.get(key)
    if is_blank(listed):
        return
    if not isinstance(listed, list):
        raise PuzzleError(f"{key}: {quoted(listed)} is not a list. Put its objects in square brackets.")
    for number, fields in enumerate(listed, 1):
        if not isinstance(fields, dict):
            raise PuzzleError(f"{key} {number}: {quoted(fields)} is not an object. Write it in braces.")
        if fields:
            yield Item(key, number, fields, size)


class Item:
    def __init__(self, key: str, number: int, fields: dict[str, Any], size: int) -> None:
        self.key, self.number, self.fields, self.size = key, number, fields, size
        #: The fields that have been looked at.
        self.used: set[str] = set()

    @property
    def place(self) -> str:
        """Its key and number, and where it is drawn: "killercage 3 (at R1C1)"."""
        first = self.fields.get("cell") or self.fields.get("cells") or self.fields.get("lines")
        while isinstance(first, list) and first:
            first = first[0]
        at = position(first)
        return f"{self.key} {self.number}" + (f" (at R{at[0]}C{at[1]})" if at else "")

    @property
    def is_erased(self) -> bool:
        """Whether it is a clue whose cells were all taken away, and which says nothing else."""
        rest = ("cell", "cloneCells", "lines", "value", "values")
        return self.fields.get("cells") == [] and all(is_blank(self.fields.get(field)) for field in rest)

    def fail(self, problem: str) -> NoReturn:
        raise PuzzleError(f"{self.place}: {problem}")

    def get(self, field: str) -> Any:
        self.used.add(field)
        value = self.fields.get(field)
        return None if is_blank(value) else value

    def value(self) -> int | None:
        """The clue's number, if it has one."""
        value = self.get("value")
        number = whole_number(value)
        if value is not None and number is None:
            self.fail(
                f"the clue {quoted(value)} is not a plain number, so it stands for a rule of the setter's own. "
                "Give it a whole number or remove it, or type the puzzle in as TOML."
            )
        return number

    def listed(self, field: str) -> list[Any]:
        values = self.get(field) or []
        if not isinstance(values, list):
            self.fail(f"{field!r} is {quoted(values)}, not a list. Put it in square brackets.")
        return values

    def digits(self, field: str) -> list[int]:
        values = self.listed(field)
        if len(values) > _MOST_CELLS:
            self.fail(f"{field!r} lists {len(values):,} digits. The most is {_MOST_CELLS:,}.")
        digits = [whole_number(value) or 0 for value in values]
        for value, digit in zip(values, digits, strict=True):
            if not 1 <= digit <= self.size:
                self.fail(f"{quoted(value)} in {field!r} is not a digit from 1 to {self.size}.")
        return digits

    def cell(self) -> int:
        return self._cells([self.get("cell")])[0]

    def cells(self, field: str = "cells") -> list[int]:
        cells = self._cells(self.listed(field))
        if not cells:
            self.fail(f'{field!r} is missing or empty. List cells such as "R1C1".')
        return cells

    def pair(self) -> list[int]:
        cells = self.cells()
        if len(set(cells)) != 2 or len(cells) != 2:
            self.fail("it must join two different cells.")
        return cells

    def paths(self) -> list[list[int]]:
        """Each of its lines. A cell that is named twice running is a slip of the mouse, not a step."""
        paths = []
        for names in self.listed("lines"):
            if not isinstance(names, list):
                self.fail(f'\'lines\' holds {quoted(names)}. It must hold lists of cells: [["R1C1", "R1C2"]].')
            cells = self._cells(names)
            paths.append([cell for index, cell in enumerate(cells) if not index or cell != cells[index - 1]])
        return paths

    def frame(self) -> tuple[int, int]:
        """Where a clue outside the grid stands, counting the frame as row and column 0."""
        at = position(self.get("cell"))
        if not at or max(at) > self.size + 1 or (min(at) > 0 and max(at) <= self.size):
            self.fail(
                f"{quoted(self.get('cell'))} is not in the frame round the grid. "
                f"Its row or column must be 0 or {self.size + 1}."
            )
        return at

    def _cells(self, names: list[Any]) -> list[int]:
        if len(names) > _MOST_CELLS:
            self.fail(f"it names {len(names):,} cells. The most is {_MOST_CELLS:,}.")
        cells = []
        for name in names:
            at = position(name)
            if not at or min(at) < 1 or max(at) > self.size:
                self.fail(f"{quoted(name)} is not a cell. Cells run from R1C1 to R{self.size}C{self.size}.")
            cells.append((at[0] - 1) * self.size + at[1] - 1)
        return cells
