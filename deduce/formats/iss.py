"""Reads the constraint strings of Interactive Sudoku Solver (ISS)."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from ..core.errors import PuzzleError, quoted, suggestion
from ..core.grid import NO_REGION
from ..core.puzzle import SIZES, Puzzle, check_rule_count
from .draft import Draft, few
from .iss_clues import CLUES, Constraint
from .limits import MOST_DEPTH, too_deep

_STRUCTURE = {"Shape", "RegionSize", "NoBoxes", "Jigsaw", "And", "End", "SearchPriority"}
#: Types that ISS has and that no rule of ours matches exactly.
_UNSUPPORTED = {
    "AntiTaxicab", "ChaosArrow", "ChaosConstruction", "ChaosCount", "ConnectedValues", "ContainAtLeast",
    "ContainExact", "CountDistinct", "CountingCircles", "Doppelganger", "DutchFlatmates", "EqualityCage", "FullRank",
    "FullRankTies", "GlobalEntropy", "GlobalMod", "HiddenSkyscraper", "LookAndSay", "Lunchbox", "NFA", "NumberedRoom",
    "Or", "Regex", "RegionSameValues", "RellikCage", "Replicate", "SumLine", "ValueIndexing", "Var",
}  # fmt: skip


def read_iss(text: str) -> Puzzle:
    constraints = _constraints(text)
    _check_blocks(constraints)
    _check_types(constraints)
    draft = Draft(_size(constraints))
    for constraint in constraints:
        constraint.size = draft.size
    _read_regions(draft, constraints)
    for constraint in constraints:
        if constraint.type in CLUES:
            CLUES[constraint.type](draft, constraint)
    return draft.finish()


def _constraints(text: str) -> list[Constraint]:
    text = "".join(re.sub(r"(?m)^[ \t]*+#.*", "", text).split())
    if not text.startswith("."):
        raise PuzzleError(f"an ISS string starts with a full stop. Put one before {quoted(text[:20])}.")
    parts = [part for part in text.split(".") if part]
    check_rule_count(len(parts))
    return [Constraint(number, part) for number, part in enumerate(parts, 1)]


def _check_blocks(constraints: Sequence[Constraint]) -> None:
    opened = []
    for constraint in constraints:
        if constraint.type in ("And", "Or", "Replicate"):
            opened.append(constraint)
            if len(opened) > MOST_DEPTH:
                raise too_deep()
        elif constraint.type == "End":
            if not opened:
                constraint.fail("no block is open. Remove it, or open one with And.")
            opened.pop()
    for constraint in opened:
        if constraint.type == "And":
            constraint.fail("the block is never closed. Close it with End.")


def _check_types(constraints: Sequence[Constraint]) -> None:
    """Name everything that stands in the way at once: the types, and the shape."""
    if missing := list(dict.fromkeys(c.type for c in constraints if c.type in _UNSUPPORTED)):
        shapes = [quoted(c.text) for c in constraints if c.type == "Shape" and _square(c) is None]
        nor = f", nor the shape {shapes[0]}" if shapes else ""
        raise PuzzleError(
            f"deduce does not read the ISS {'types' if missing[1:] else 'type'} {few(missing, 30)}{nor}. "
            "`deduce rules` lists the rules that it has, and a plugin can add one for use in TOML."
        )
    for constraint in constraints:
        if constraint.type not in CLUES and constraint.type not in _STRUCTURE:
            constraint.fail(
                f"unknown type {quoted(constraint.type)}. {suggestion(constraint.type, [*CLUES, *_STRUCTURE])}"
            )


def _square(shape: Constraint) -> int | None:
    """The size, if the shape is a plain square grid with digits from 1 to its size."""
    found = re.fullmatch(r"([0-9]{1,2})x\1(?:~(?:(?:1-)?\1)?)?~?", "~".join(shape.arguments))
    return int(found[1]) if found and int(found[1]) in SIZES else None


def _size(constraints: Sequence[Constraint]) -> int:
    sizes = set()
    for shape in (constraint for constraint in constraints if constraint.type == "Shape"):
        sizes.add(
            _square(shape)
            or shape.fail(
                f"deduce does not read this Shape. It needs a square grid of size {SIZES[0]} to {SIZES[-1]}, with "
                "digits from 1 to its size that do not repeat in rows and columns."
            )
        )
        if len(sizes) > 1:
            shape.fail("an earlier Shape differs. Keep one.")
    return sizes.pop() if sizes else 9


def _read_regions(draft: Draft, constraints: Sequence[Constraint]) -> None:
    """A jigsaw is the grid's regions only if there are no boxes; otherwise its pieces come on top of them."""
    for constraint in constraints:
        if constraint.type == "RegionSize" and constraint.arguments != [str(draft.size)]:
            constraint.fail(f"deduce does not read this RegionSize. Regions must have {draft.size} cells.")
        if constraint.type == "NoBoxes":
            draft.layout = NO_REGION * draft.size**2
    for jigsaw in (constraint for constraint in constraints if constraint.type == "Jigsaw"):
        pieces = _pieces(jigsaw)
        if draft.layout.strip(NO_REGION):
            for piece in pieces:
                draft.distinct(jigsaw.place, piece)
        else:
            letters = {cell: chr(ord("A") + rank) for rank, piece in enumerate(pieces) for cell in piece}
            draft.layout = "".join(letters.get(cell, NO_REGION) for cell in draft.grid.cells)


def _pieces(jigsaw: Constraint) -> list[list[int]]:
    layout, size = "".join(jigsaw.arguments[-1:]), jigsaw.size
    if len(layout) != size**2:
        jigsaw.fail(f"the layout has {len(layout)} characters. It needs {size**2}, one a cell.")
    counts = Counter(layout)
    if len(odd := [quoted(mark) for mark, count in counts.items() if count != size]) > 1:
        jigsaw.fail(f"the pieces {few(odd)} do not have {size} cells. Only one may differ: the cells in no piece.")
    return [[cell for cell in range(size**2) if layout[cell] == mark] for mark in counts if counts[mark] == size]
