"""Decodes SudokuPad's own format, which holds drawings and prose but hardly a rule."""

from __future__ import annotations

from collections.abc import Iterator
from math import nan
from typing import Any

from ...core.errors import PuzzleError, quoted
from ...core.figures import Figure
from ...core.fog import Fog
from .. import colours
from . import metadata
from .board import Area, Board, Place, find_board
from .curves import followed
from .sheet import Patch, Point, Sheet, Stroke
from .strokes import check_ink
from .values import is_on, listed, number, objects, table, text

_PIXELS = 64
_WIDEST = 40
#: In characters of SVG paths.
_MOST_CURVES = 5_000
#: No 9x9 classic with fewer has just one solution.
_FEWEST_GIVENS = 17
_KEYS = {
    "id", "cellSize", "cells", "regions", "cages", "lines", "arrows", "underlays", "overlays", "metadata", "metaData",
    "foglight", "triggereffect", "videos", "settings", "global", "duration",
}  # fmt: skip


def decode_sudokupad(document: dict[str, Any]) -> Sheet:
    rows, document = _rows(document), _with_curves(document)
    strokes = [*_strokes(document, "lines"), *_strokes(document, "arrows")]
    check_ink(strokes)
    regions = [Area(_places({"regions": region}, "regions")) for region in listed(document, "regions")]
    board = find_board(len(rows), len(rows[0]), regions, strokes)
    sheet = Sheet(board.size)
    sheet.draft.layout = board.layout
    sheet.strokes = [s._replace(points=tuple(_moved(point, board) for point in s.points)) for s in strokes]
    sheet.patches = [patch._replace(centre=_moved(patch.centre, board)) for patch in _patches(document)]
    sheet.figures += [_outlined(board, region, "a region with a bold border") for region in board.spare]
    _read_cells(sheet, board, rows)
    settings = [*table(document, "metadata").items(), *table(document, "metaData").items()]
    settings += [(text(name), True) for name in listed(document, "global")]
    settings += [(key, value) for key, value in document.items() if key not in _KEYS]
    settings += _read_cages(sheet, board, objects(document, "cages"))
    if (len(rows), len(rows[0])) != (board.size, board.size):
        # It is the margin that may repeat digits.
        settings = [setting for setting in settings if setting[0] != "norowcol"]
    solution = metadata.read_metadata(sheet, settings, board.corner)
    _read_solution(sheet, board, text(solution), len(rows), len(rows[0]))
    _read_fog(sheet, board, document)
    if sheet.draft.fog and max(len(rows), len(rows[0])) > board.size:
        sheet.draft.warnings.append("Fog is kept only on the grid: any clue in the board's margin is read as lit.")
    if not sheet.prose:
        sheet.unread += _unexplained(sheet, objects(document, "cages"))
    if any(line.get("d") and not listed(line, "wayPoints") for line in objects(document, "lines")):
        sheet.unread.append("A free-hand drawing (an SVG path)")
    return sheet


def _unexplained(sheet: Sheet, cages: list[dict[str, Any]]) -> Iterator[str]:
    """What shows that a puzzle with no rules text has rules all the same."""
    draft = sheet.draft
    if any(cage.get("hidden") and "type" not in cage for cage in cages):
        yield "Hidden cages, which SudokuPad checks for repeats"
    if {len(region) for region in sheet.grid.regions().values()} != {draft.size}:
        yield f"The board, which is not parted into regions of {draft.size} cells"
    is_classic = draft.size == 9 and not (sheet.strokes or sheet.patches or sheet.figures or draft.rules)
    if is_classic and 0 < (givens := sum(map(bool, draft.givens))) < _FEWEST_GIVENS:
        yield f"Rules that were told elsewhere: there is no rules text, and a classic needs more givens than {givens}"


def _rows(document: dict[str, Any]) -> list[list[Any]]:
    rows = listed(document, "cells")
    if not rows or not all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        raise PuzzleError("cells: this is not a list of rows of one length. Copy the puzzle's data again.")
    if max(len(rows), len(rows[0])) > _WIDEST:
        raise PuzzleError(f"the board has {len(rows)} rows and {len(rows[0])} columns. The most is {_WIDEST}.")
    return rows


def _point(value: Any, key: str) -> Point:
    row, column = (number(part, nan) for part in value) if isinstance(value, list) and len(value) == 2 else (nan, nan)
    if row != row or column != column:
        raise PuzzleError(f"{key}: {quoted(value)} is not a row and a column. Copy the puzzle's data again.")
    return row, column


def _places(owner: dict[str, Any], key: str) -> list[Place]:
    points = (_point(value, key) for value in listed(owner, key) if value != [None, None])
    return list(dict.fromkeys((round(row), round(column)) for row, column in points))


def _cells(board: Board, places: list[Place]) -> list[int]:
    return [cell for cell in map(board.cell, places) if cell is not None]


def _moved(point: Point, board: Board) -> Point:
    return point[0] - board.corner[0], point[1] - board.corner[1]


def _with_curves(document: dict[str, Any]) -> dict[str, Any]:
    """With points for the lines that have only an SVG path, unless there is too much of that to follow."""
    lines = objects(document, "lines")
    paths = ["" if listed(line, "wayPoints") else text(line.get("d")) for line in lines]
    if not 0 < sum(map(len, paths)) <= _MOST_CURVES:
        return document
    curves = ({"wayPoints": [*map(list, followed(path, _PIXELS))]} if path else {} for path in paths)
    return document | {"lines": [line | curve for line, curve in zip(lines, curves, strict=True)]}


def _strokes(document: dict[str, Any], key: str) -> Iterator[Stroke]:
    for line in objects(document, key):
        points = tuple(_point(point, "wayPoints") for point in listed(line, "wayPoints"))
        colour, width = colours.tidy(line.get("color", "black")), number(line.get("thickness"), 1) / _PIXELS
        fill = colours.tidy(line.get("fill"))
        if not (width and colours.on_paper(colour)) and colours.on_paper(fill):
            colour, width = fill, 1 / _PIXELS
        if points:
            yield Stroke(points, colour, width, key == "arrows", is_on(line.get("stroke-dasharray")), fill)


def _patches(document: dict[str, Any]) -> Iterator[Patch]:
    for key in ("underlays", "overlays"):
        for shape in objects(document, key):
            has_rim = number(shape.get("thickness", shape.get("borderSize")), 1) > 0
            yield Patch(
                _point(shape.get("center"), f"{key}, 'center'"),
                abs(number(shape.get("width"))),
                abs(number(shape.get("height"))),
                is_on(shape.get("rounded")),
                colours.tidy(shape.get("backgroundColor")),
                colours.tidy(shape.get("borderColor")) if has_rim else "",
                text(shape.get("text")),
                number(shape.get("angle")),
                colours.tidy(shape.get("textColor") or shape.get("color")),
            )


def _read_cells(sheet: Sheet, board: Board, rows: list[list[Any]]) -> None:
    for row, entries in enumerate(rows):
        for column, entry in enumerate(entries):
            fields = entry if isinstance(entry, dict) else {"value": entry}
            cell, value = board.cell((row, column)), text(fields.get("value"))
            marks = " ".join(text(mark) for key in ("pencilMarks", "centremarks") for mark in listed(fields, key))
            centre = _moved((row + 0.5, column + 0.5), board)
            if cell is not None and value in map(str, sheet.draft.grid.digits):
                sheet.draft.givens[cell] = int(value)
            elif cell is not None and value:
                sheet.unread.append(f"The given {quoted(value)} at {sheet.draft.grid.name(cell)}")
            elif value or marks.strip():
                sheet.patches.append(Patch(centre, 0, 0, text=value or marks.strip()))


def _outlined(board: Board, area: Area, what: str) -> Figure:
    return Figure("other", tuple(_cells(board, sorted(area))), text=what)


def _read_cages(sheet: Sheet, board: Board, cages: list[dict[str, Any]]) -> list[tuple[str, Any]]:
    """Add the cages that are drawn, and give back the settings that the others hold."""
    settings = []
    for cage in cages:
        places, label = _places(cage, "cells"), text(cage.get("value"))
        cells, setting = _cells(board, places), metadata.in_cage(label)
        colour = colours.on_paper(colours.tidy(cage.get("outlineC", cage.get("borderColor", "black"))))
        unseen = cage.get("hidden") or cage.get("style") == "hidden" or not places
        if setting and setting[0] == "foglight":
            sheet.light(cells)
        if setting and (unseen or metadata.is_known(setting[0])):
            settings.append(setting)
            unseen = unseen or not colour or setting[0] == "foglight"
        elif not places and any(map(str.isalpha, label)):
            sheet.unread.append(f"A cage with no cells, labelled {quoted(label)}")
        if unseen or not (colour or label):
            continue
        figure = Figure("cage", tuple(sorted(cells)), text=label, colour=colour)
        if len(cells) < len(places):
            sheet.outer_cages.append((figure, [_moved((row + 0.5, column + 0.5), board) for row, column in places]))
            figure = _outlined(board, Area(places), f"a cage in the margin, labelled {quoted(label)}")
        sheet.figures.append(figure)
    return settings


def _read_solution(sheet: Sheet, board: Board, stored: str, height: int, width: int) -> None:
    if len(stored) == height * width:
        stored = "".join(stored[row * width + column] for row, column in board.places())
    if len(stored) == board.size**2 and board.size <= 9:
        digits = tuple(int(entry) if entry in "123456789"[: board.size] else 0 for entry in stored)
        sheet.draft.stored_solution = digits if any(digits) else ()


def _read_fog(sheet: Sheet, board: Board, document: dict[str, Any]) -> None:
    if isinstance(document.get("foglight"), list):
        sheet.light(_cells(board, _places(document, "foglight")))
    triggers = []
    for entry in objects(document, "triggereffect"):
        names = text(table(entry, "trigger").get("cell")), text(table(entry, "effect").get("cells"))
        filled, lit = (tuple(metadata.named_cells(each, board.size, board.corner)) for each in names)
        triggers += [(filled, lit)] * bool(filled)
    if triggers:
        sheet.draft.fog = (sheet.draft.fog or Fog())._replace(triggers=tuple(triggers))
