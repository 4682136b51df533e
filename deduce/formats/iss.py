"""Reads the constraint strings of Interactive Sudoku Solver (ISS)."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

from ..core.bits import bits
from ..core.errors import PuzzleError, quoted, suggestion
from ..core.grid import NO_REGION
from ..core.puzzle import SIZES, check_rule_count
from .draft import Draft, few
from .iss_clues import CLUES
from .iss_item import CELL, Constraint
from .limits import MOST_DEPTH, too_deep

_BLOCKS = ("And", "Or", "Replicate")
_STRUCTURE = {"Shape", "RegionSize", "NoBoxes", "Jigsaw", "End", "SearchPriority", *_BLOCKS}
#: Types that ISS has and that no rule of ours matches exactly.
_UNSUPPORTED = {
    "ChaosArrow", "ChaosConstruction", "ChaosCount", "ConnectedValues", "Doppelganger", "FullRank", "FullRankTies",
    "NFA", "Regex", "Var",
}  # fmt: skip
#: For each type that ISS allows once in a place: the argument that names the place, and those that are clues there.
_ONE_IN_A_PLACE = {
    "Sandwich": (1, [slice(0, 1)]),
    "LittleKiller": (1, [slice(0, 1)]),
    **dict.fromkeys(("XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom"), (0, [slice(1, 2), slice(2, 3)])),
    "Quad": (0, [slice(1, None)]),
}


def read_iss(text: str, draft: Draft | None = None) -> Draft:
    """The puzzle in a string, on top of any grid that came with it."""
    constraints = _constraints(text)
    _check_blocks(constraints)
    _check_types(constraints)
    size = _size(constraints, draft.size if draft else None)
    draft = draft or Draft(size)
    for constraint in constraints:
        constraint.size = size
    _read_regions(draft, constraints)
    items = _unfolded(draft, iter(_last_in_each_place(draft, constraints)))
    if any(item.options for item in items) and any(item.type.startswith("Strict") for item in constraints):
        raise PuzzleError("deduce does not read the ISS type Or beside StrictKropki or StrictXV.")
    _add(draft, items)
    return draft


def _add(draft: Draft, items: Sequence[Constraint]) -> None:
    for item in items:
        if item.type in CLUES:
            CLUES[item.type](draft, item)
        elif item.type == "Or":
            options = [_option(draft, option) for option in item.options]
            if not options or not all(options):
                item.fail("it needs one or more clues, each of which says something.")
            draft.count(sum(map(len, options)))
            draft.add(item.place, "either", options=options if options[1:] else options * 2)


def _option(draft: Draft, items: Sequence[Constraint]) -> list[dict[str, Any]]:
    """The tables of one child of an Or."""
    own = Draft(draft.size)
    own.layout, own.warnings = draft.layout, draft.warnings
    _add(own, items)
    for cell, digit in enumerate(own.givens):
        if digit:
            own.add("", "candidates", [cell], digits=[digit])
    return own.rules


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
        if constraint.type in _BLOCKS:
            opened.append(constraint)
            if len(opened) > MOST_DEPTH:
                raise too_deep()
        elif constraint.type == "End":
            if not opened:
                constraint.fail("no block is open. Remove it, or open one with And.")
            opened.pop()
    for constraint in opened:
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


def _size(constraints: Sequence[Constraint], known: int | None) -> int:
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
        if known and known not in sizes:
            shape.fail(f"the grid that comes with it has size {known}. Give one puzzle, of one size.")
    return sizes.pop() if sizes else known or 9


def _last_in_each_place(draft: Draft, constraints: Sequence[Constraint]) -> list[Constraint]:
    """Outside a block, a later outside clue or quad takes an earlier one's place."""
    kept, latest, depth = [], dict[tuple[str, str, int], list[str]](), 0
    for item in reversed(constraints):
        depth += (item.type == "End") - (item.type in _BLOCKS)
        at, clues = _ONE_IN_A_PLACE.get(item.type, (0, []))
        clues = [clue for clue in clues if any(item.arguments[clue]) and not depth and at < len(item.arguments)]
        places = [(item.type, item.arguments[at].upper(), clue.start) for clue in clues]
        replaced = [(place, clue) for place, clue in zip(places, clues, strict=True) if place in latest]
        for place, clue in zip(places, clues, strict=True):
            if latest.setdefault(place, item.arguments[clue]) != item.arguments[clue]:
                draft.warnings.append(f"{item.place} gives way to a later clue in the same place, as it does in ISS.")
        for _, clue in replaced:
            item.arguments[clue] = [""]
        if not replaced or len(replaced) < len(clues):
            kept.append(item)
    return kept[::-1]


def _unfolded(draft: Draft, items: Iterator[Constraint]) -> list[Constraint]:
    """The items up to the end of their block. Those in a Replicate are copied from R1C1 to each of its cells."""
    return [item for child in _children(draft, items) for item in child]


def _children(draft: Draft, items: Iterator[Constraint]) -> Iterator[list[Constraint]]:
    count = 0
    for item in items:
        if item.type == "End":
            break
        result = [item]
        if item.type == "And":
            result = _unfolded(draft, items)
        elif item.type == "Or":
            item.options = list(_children(draft, items))
        elif item.type == "Replicate":
            targets, block = item.bits("set of cells", draft.size**2), _unfolded(draft, items)
            if item.arguments[:1] != ["R1C1"] and any(item.arguments) or any(item.arguments[1:]):
                item.fail("deduce reads Replicate only where it copies from R1C1.")
            check_rule_count(count + targets.bit_count() * sum(1 + len(c.arguments) // 20 for c in block))
            result = [_moved(draft, child, target) for target in bits(targets) for child in block]
        count += len(result)
        yield result


def _moved(draft: Draft, item: Constraint, target: int) -> Constraint:
    def moved(argument: str) -> str:
        name, mark, digits = argument.partition("_")
        if not CELL.fullmatch(name):
            return argument
        cell = draft.grid.move(item.cell(name), *divmod(target, draft.size))
        if cell is None:
            item.fail("a copy of it would leave the grid. Replicate it to fewer cells.")
        return "R{}C{}".format(*("123456789abcdefg"[at] for at in draft.grid.position(cell))) + mark + digits

    if item.type == "LittleKiller" or not any(CELL.match(argument) for argument in item.arguments):
        item.fail("only a clue that lists its cells can be replicated. Move it out of the block.")
    twin = copy(item)
    twin.arguments = list(map(moved, item.arguments))
    return twin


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
