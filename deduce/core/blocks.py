"""A table's regions and givens, which are blocks of text with an entry for each cell."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from .errors import quoted
from .grid import NO_REGION, Grid, box_layout
from .spec import Spec, plain

SIZES = range(4, 17)


def block(entries: Sequence[str], size: int, gap: str) -> str:
    return "".join(gap.join(entries[row * size : (row + 1) * size]) + "\n" for row in range(size))


def _entries(spec: Spec, key: str, size: int, split: Callable[[str], list[str]]) -> list[str]:
    rows = [row for row in map(split, spec.text(key).splitlines()) if row]
    if len(rows) == 1 and len(rows[0]) == size**2:
        return rows[0]
    if len(rows) != size:
        square = len(rows) in SIZES and all(len(row) == len(rows) for row in rows)
        advice = f" For a grid of this size, write size = {len(rows)}." if square else ""
        spec.fail(key, f"there are {len(rows)} rows. A grid of size {size} needs {size}, one to a line.{advice}")
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            spec.fail(key, f"row {number} has {len(row)} cells. It needs {size}, with '.' for an empty one.")
    return [entry for row in rows for entry in row]


def _characters(line: str) -> list[str]:
    return [character for character in line if not character.isspace()]


def read_layout(spec: Spec, size: int) -> str:
    word = spec.text("regions", "boxes").strip().lower()
    if len(word) < size**2 and "\n" not in word:
        boxes = spec.as_choice("regions", word, ("boxes", "none")) == "boxes"
        return box_layout(size) if boxes else NO_REGION * size**2
    layout = "".join(_entries(spec, "regions", size, _characters))
    for letter in sorted(set(layout) - {NO_REGION}):
        if not letter.isprintable():
            spec.fail("regions", f"{quoted(letter)} cannot name a region. Use a letter or a digit.")
        if layout.count(letter) > size:
            spec.fail("regions", f"region {letter} has {layout.count(letter)} cells. It may have at most {size}.")
    # The usual boxes are called boxes, whatever letters they were typed with.
    boxes_layout = box_layout(size)
    same = len(set(zip(layout, boxes_layout, strict=True))) == len(set(layout)) == len(set(boxes_layout)) > 1
    return boxes_layout if same and NO_REGION not in layout else layout


def _without_borders(line: str) -> str:
    return plain(line).replace("|", " ").replace(",", " ") if line.strip("-+| \t") else ""


def read_givens(spec: Spec, size: int) -> list[int]:
    if not spec.text("givens", "").strip():
        return [0] * size**2
    split = str.split if size > 9 else _characters
    entries = _entries(spec, "givens", size, lambda line: split(_without_borders(line)))
    for cell, entry in enumerate(entries):
        if entry != "." and not (re.fullmatch(r"\d\d?", entry) and int(entry) <= size):
            place = f"r{cell // size + 1}c{cell % size + 1}"
            spec.fail("givens", f"{place} holds {quoted(entry)}. Write 1 to {size}, or '.' for an empty cell.")
    return [0 if entry == "." else int(entry) for entry in entries]


def givens_from(givens: Any, grid: Grid) -> tuple[int, ...]:
    """One digit a cell, from a block of text, rows, one flat list, or digits by cell name."""
    spec, size = Spec({"givens": givens}, grid, ""), grid.size
    if isinstance(givens, str) or not isinstance(givens, Iterable):
        return tuple(read_givens(spec, size))
    if isinstance(givens, Mapping):
        named = {spec.as_cells("givens", name, most=1)[0]: digit for name, digit in givens.items()}
        givens = [named.get(cell) for cell in grid.cells]
    digits = list(givens)
    if len(digits) == size:
        if all(isinstance(row, str) for row in digits):
            return givens_from("\n".join(digits), grid)
        rows = [list(row) if isinstance(row, Iterable) else [] for row in digits]
        if short := [number for number, row in enumerate(rows, 1) if len(row) != size]:
            spec.fail("givens", f"row {short[0]} is not a list of {size} cells. Write 0 for an empty one.")
        digits = [digit for row in rows for digit in row]
    if len(digits) not in (0, size**2):
        spec.fail("givens", f"there are {len(digits)} entries. A grid of size {size} needs {size**2}, or {size} rows.")

    def checked(digit: Any) -> int:
        if digit is None or (isinstance(digit, str) and digit == "."):
            return 0
        return spec.as_number("givens", int(digit) if str(digit).isdecimal() else digit, 0, size)

    return tuple([d if type(d) is int and 0 <= d <= size else checked(d) for d in digits or [0] * size**2])
