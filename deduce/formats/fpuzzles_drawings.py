"""What an f-puzzles link only draws. A drawing is never refused: a malformed one is reported."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import dist
from statistics import fmean
from typing import Any

from ..core.errors import quoted
from ..core.figures import Figure
from . import colours
from .fpuzzles_item import Item, items
from .sheets.places import cell_at, centre
from .sheets.sheet import Patch, Point, Sheet, Stroke
from .sheets.twins import add_strokes
from .sheets.values import number, text

DRAWN = ("line", "cage", "circle", "rectangle", "text")
#: The fields by which a user script marks the picture of a clue that it also types.
MARKS = ("fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver")
#: The palette that old links count into, from 1.
_PALETTE = [
    "A8A8A8",
    "000000",
    "FFA0A0",
    "FFE060",
    "FFFFB0",
    "B0FFB0",
    "60D060",
    "D0D0FF",
    "8080F0",
    "FF80FF",
    "FFD0D0",
]
_NAME = re.compile(r"\s*R(-?\d{1,3}(?:\.\d{1,9})?)C(-?\d{1,3}(?:\.\d{1,9})?)\s*", re.IGNORECASE)


def add_colours(sheet: Sheet, cell: int, value: Any) -> None:
    for entry in filter(None, value[:20] if isinstance(value, list) else [value]):
        # Old links number their colours. Which is which does not matter, so long as they differ.
        colour = colours.tidy(entry) or "#" + _PALETTE[int(number(entry)) % len(_PALETTE) - 1]
        sheet.patches.append(Patch(centre(sheet.draft.grid, cell), 1, 1, fill=colour))


def add_drawings(sheet: Sheet, document: dict[str, Any], typed: Sequence[Item]) -> None:
    touched = {point for item in typed for path in (_cells(item), *_paths(item)) for point in path}
    strokes = []
    for key in DRAWN:
        for item in items(document, key, sheet.draft.size):
            marked = any(item.get(mark) for mark in MARKS)
            paths = _paths(item) if key == "line" else [_cells(item)]
            if not all(paths):
                sheet.unread.append(f"A drawn {key} whose cells make no sense ({item.place})")
            elif key == "line":
                colour, width = _colour(item, "outlineC", "grey"), number(item.get("width"), 0.4) / 2
                strokes += [(Stroke(path, colour, width), marked) for path in paths]
            elif not (marked and _lies_on(paths[0], touched)):
                _add_shape(sheet, item, paths[0])
            elif key == "text":
                _tint_outside(sheet, item, paths[0][0])
    add_strokes(sheet, strokes)


def _lies_on(points: Sequence[Point], touched: set[Point]) -> bool:
    """Whether a shape is on these cells. One on a corner is so if it lies between two of them, on a slant."""
    return touched.issuperset(points) or len(points) == 4 and any(map(touched.issuperset, (points[::3], points[1:3])))


def _tint_outside(sheet: Sheet, twin: Item, point: Point) -> None:
    """The prose may speak of a typed clue outside the grid by the colour that it is written in."""
    ink, label = colours.on_paper(_colour(twin, "fontC", "black")), text(twin.fields.get("value"))
    for index, figure in enumerate(sheet.typed if colours.name(ink) != "black" else ()):
        if (figure.kind, figure.text) == ("outside", label) and dist(centre(sheet.grid, figure.cells[0]), point) == 1:
            sheet.typed[index] = figure._replace(colour=ink)


def _add_shape(sheet: Sheet, item: Item, points: Sequence[Point]) -> None:
    label, rim = text(item.fields.get("value")), _colour(item, "outlineC", "black")
    if item.key != "cage":
        middle = fmean(row for row, _ in points), fmean(column for _, column in points)
        width, height = (0 if item.key == "text" else abs(number(item.get(key), 0.5)) for key in ("width", "height"))
        fill, angle = _colour(item, "baseC", "white"), number(item.get("angle"))
        ink = _colour(item, "fontC", "black")
        sheet.patches.append(Patch(middle, width, height, item.key == "circle", fill, rim, label, angle, ink))
    elif label or colours.on_paper(rim):
        cells = {cell_at(sheet.draft.grid, point) for point in points}
        cage = Figure(
            "cage", tuple(sorted(c for c in cells if c is not None)), text=label, colour=colours.on_paper(rim)
        )
        outside = cage._replace(kind="other", text=f"a cage in the margin, labelled {quoted(label)}")
        sheet.figures.append(outside if None in cells else cage)


def _colour(item: Item, key: str, default: str) -> str:
    return colours.tidy(item.get(key)) or default


def _points(names: Any) -> tuple[Point, ...]:
    """The centres of the cells named, which may be outside the grid or between cells; none if a name is faulty."""
    found = [_NAME.fullmatch(text(name)[:40]) for name in (names[:1024] if isinstance(names, list) else [names])]
    points = tuple((float(name[1]) - 0.5, float(name[2]) - 0.5) for name in found if name)
    return points if len(points) == len(found) else ()


def _cells(item: Item) -> tuple[Point, ...]:
    return _points(item.fields.get("cell")) or _points(item.fields.get("cells"))


def _paths(item: Item) -> list[tuple[Point, ...]]:
    lines = item.fields.get("lines") or []
    return [_points(names) for names in lines if names] if isinstance(lines, list) else [()]
