"""Decodes SudokuMaker's editing links: the board, and the drawings beside its typed rules."""

from __future__ import annotations

from typing import Any

from ...core.errors import PuzzleError, quoted
from ...core.figures import Figure
from ...core.grid import NO_REGION
from ...core.puzzle import SIZES
from .. import colours
from .board import LETTERS
from .metadata import read_metadata
from .sheet import Patch, Point, Sheet, Stroke
from .sudokumaker_clues import Constraint, add_clues
from .typed import pictures
from .values import listed, number, objects, table, text

_KEYS = {
    "name", "author", "comment", "cells", "constraints", "type", "size", "width", "height", "minDigit", "maxDigit",
    "id", "creationTimestamp", "exportSettings", "messages",
}  # fmt: skip


def decode_sudokumaker(document: dict[str, Any]) -> Sheet:
    puzzle = table(document, "puzzle")
    sheet = Sheet(_size(puzzle), has_types=True)
    draft = sheet.draft
    draft.layout = NO_REGION * draft.size**2
    about = {"title": "name", "author": "author", "rules": "comment"}
    read_metadata(sheet, [(ours, puzzle.get(key)) for ours, key in about.items()])
    sheet.unread += [f"The unknown key {quoted(key)}" for key, value in puzzle.items() if value and key not in _KEYS]
    if not text(document["formatVersion"]).startswith("1."):
        sheet.unread.append(f"SudokuMaker's format {quoted(document['formatVersion'])}, which is read as format 1")
    if puzzle.get("type", "sudoku") != "sudoku":
        sheet.unread.append(f"A board of the type {quoted(puzzle['type'])}, whose rows and digits are read as usual")
    _read_givens(sheet, puzzle["cells"])
    active = [Constraint(sheet, fields) for fields in objects(puzzle, "constraints") if not fields.get("disabled")]
    for constraint in active:
        if constraint.type == 1:
            _read_regions(sheet, constraint)
    inks: list[str] = []
    for constraint in active:
        if constraint.type in _DRAWINGS:
            _DRAWINGS[constraint.type](sheet, constraint)
        elif constraint.type not in (0, 1, 2003):
            add_clues(constraint, active)
        ink = colours.on_paper(_ink(constraint.fields)) if constraint.type >= 300 else ""
        inks += [ink] * (len(draft.rules) - len(inks))
    sheet.typed = [
        figure for rule, ink in zip(draft.rules, inks, strict=True) for figure in pictures(draft.grid, rule, ink)
    ]
    return sheet


def _size(puzzle: dict[str, Any]) -> int:
    width, height = (puzzle.get(key, puzzle.get("size", 9)) for key in ("width", "height"))
    if type(width) is not int:
        raise PuzzleError(f"the size {quoted(width)} is not a whole number. Write it as SudokuMaker does, like 9.")
    if width != height or width not in SIZES:
        raise PuzzleError(
            f"the board has {quoted(height)} rows and {quoted(width)} columns. "
            f"deduce reads square grids of size {SIZES[0]} to {SIZES[-1]}."
        )
    least, most = puzzle.get("minDigit", 1), puzzle.get("maxDigit", width)
    if (least, most) != (1, width):
        raise PuzzleError(
            f"the digits run from {quoted(least)} to {quoted(most)}. deduce needs 1 to the size, {width}."
        )
    if not isinstance(puzzle.get("cells"), list) or len(puzzle["cells"]) != width**2:
        raise PuzzleError(f"puzzle, 'cells': this is not a list of {width**2} cells. Copy SudokuMaker's link again.")
    return width


def _read_givens(sheet: Sheet, cells: list[Any]) -> None:
    for cell, fields in enumerate(cells):
        if isinstance(fields, dict) and fields.get("given") and (value := fields.get("value")) is not None:
            if type(value) is not int or value not in sheet.draft.grid.digits:
                name = sheet.draft.grid.name(cell)
                raise PuzzleError(f"{name}: the given {quoted(value)} is not a digit from 1 to {sheet.draft.size}.")
            sheet.draft.givens[cell] = value


def _read_regions(sheet: Sheet, constraint: Constraint) -> None:
    regions = constraint.numbers(constraint.fields.get("regions"), -1, len(LETTERS))
    if len(regions) != sheet.draft.size**2:
        constraint.fail(f"'regions' has {len(regions)} cells, and the grid has {sheet.draft.size**2}.")
    if sheet.draft.layout.strip(NO_REGION):
        constraint.leave("a second set of regions")
    else:
        sheet.draft.layout = "".join(NO_REGION if region < 0 else LETTERS[region] for region in regions)


def _ink(fields: dict[str, Any]) -> str:
    style = table(fields, "style")
    holders = (style, *(table(style, key) for key in ("lines", "arrow", "cage")))
    return next((colours.tidy(holder["color"]) for holder in holders if "color" in holder), "")


def _point(constraint: Constraint, value: Any) -> Point:
    """SudokuMaker gives the column first."""
    parts = [value.get("x"), value.get("y")] if isinstance(value, dict) else value
    if not isinstance(parts, list) or len(parts) < 2 or any(number(part, 1e9) == 1e9 for part in parts[:2]):
        constraint.fail(f"{quoted(value)} is not a point.")
    return number(parts[1]), number(parts[0])


def _lines(sheet: Sheet, constraint: Constraint) -> None:
    colour, width = _ink(constraint.fields) or "grey", number(table(constraint.fields, "style").get("thickness"), 0.15)
    for line in constraint.each("lines"):
        points = tuple(_point(constraint, point) for point in listed({"lines": line}, "lines"))
        sheet.strokes += [Stroke(points, colour, width)] * bool(points)


def _cages(sheet: Sheet, constraint: Constraint) -> None:
    colour = colours.on_paper(_ink(constraint.fields) or "black")
    for cage in constraint.clues("cages"):
        cells = tuple(sorted(set(constraint.cells(cage.get("cells")))))
        sheet.figures += [Figure("cage", cells, text=text(cage.get("value")), colour=colour)] * bool(cells)


def _symbols(sheet: Sheet, constraint: Constraint) -> None:
    looks = objects(constraint.fields, "params")
    for symbol in constraint.each("symbols"):
        index = symbol[2] if isinstance(symbol, list) and len(symbol) > 2 else 0
        look = looks[index] if type(index) is int and 0 <= index < len(looks) else {}
        if look.get("type") not in ("text", "rectangle", "ellipse") or not isinstance(symbol, list):
            constraint.leave(f"symbols of the type {quoted(look.get('type'))}")
            continue
        width = number(look.get("width")) or 2 * number(look.get("rx"))
        height = number(look.get("height")) or 2 * number(look.get("ry"))
        fill, rim = (colours.tidy(look.get(key)) for key in ("fill", "stroke"))
        shape = abs(width), abs(height), look["type"] == "ellipse", fill, rim
        sheet.patches.append(
            Patch(_point(constraint, symbol), *shape, text(look.get("text")), number(look.get("angle")))
        )


def _fog(sheet: Sheet, constraint: Constraint) -> None:
    sheet.light(constraint.cells(constraint.fields.get("lightCells")))


def _fog_triggers(sheet: Sheet, constraint: Constraint) -> None:
    sheet.light([])
    sheet.draft.warnings.append(
        "The fog's own triggers are not read, so each digit lights the 3x3 block around it. "
        "They can be added to the TOML that `deduce convert` writes."
    )


_DRAWINGS = {2000: _lines, 2001: _cages, 2002: _symbols, 4000: _fog, 4001: _fog_triggers}
