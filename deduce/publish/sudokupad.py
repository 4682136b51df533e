"""Writes SudokuPad's own format: drawings, and the rules in prose."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from ..core.puzzle import Puzzle
from ..formats.colours import BLACK
from ..formats.sheets.places import towards
from ..formats.sheets.sheet import Patch, Point, Stroke
from .drawing import Drawing, text_size
from .looks import dress
from .site import Document, Site

_PIXELS = 64


class SudokuPad(Site):
    address = "https://sudokupad.app/scl"

    def __init__(self, puzzle: Puzzle, apart: Collection[str] = ()) -> None:
        grid = puzzle.grid
        shapes, self.paragraphs = dress(puzzle, apart=apart)
        drawing = Drawing(grid, (shape for _, shape in shapes))
        drawing.tint_regions()
        self.puzzle, self.warnings = puzzle, []
        givens = [{"value": digit} if digit else {} for digit in puzzle.givens]
        # Bulbs lie under the digits. Marks on edges and corners lie over the grid's lines.
        patches = dict.fromkeys(drawing.patches)
        under = [patch for patch in patches if patch.outline == patch.fill and patch.width > 0.4 and not patch.text]
        drawn = {
            "regions": [self._places(cells) for cells in grid.regions().values()],
            "cages": [
                {"cells": self._places(cage.cells), "value": cage.text, "outlineC": cage.colour, "fontC": cage.colour}
                for cage in drawing.cages
            ],
            "lines": [_stroke(stroke) for stroke in drawing.strokes if not stroke.head],
            "arrows": [_arrow(stroke, patches) for stroke in drawing.strokes if stroke.head],
            "underlays": [_patch(patch) for patch in (*drawing.shades, *under)],
            "overlays": [_patch(patch) for patch in patches if patch not in under],
        }
        self._board: Document = {"cellSize": _PIXELS, "cells": self.rows(givens)}
        self._board |= {key: items for key, items in drawn.items() if items}
        if fog := puzzle.fog:
            self._board["foglight"] = self._places(sorted(fog.lit))
            for when, lit in ([grid.names(cells).replace(" ", "") for cells in each] for each in fog.triggers):
                trigger, effect = {"type": "cellvalue", "cell": when}, {"type": "foglight", "cells": lit}
                self._board.setdefault("triggereffect", []).append({"trigger": trigger, "effect": effect})
        if grid.size > 9:
            self.warnings.append(
                "SudokuPad's format has one character for each cell of the solution, so above size 9 it is left out. "
                "An f-puzzles link can hold it."
            )

    def document(self, rules: str, solution: Sequence[int] = ()) -> Document:
        digits = "".join(map(str, solution)) if self.puzzle.grid.size <= 9 else ""
        about = {"title": self.puzzle.title, "author": self.puzzle.author, "rules": rules, "solution": digits}
        return self._board | {"metadata": {key: text for key, text in about.items() if text}}

    def _places(self, cells: Iterable[int]) -> list[list[int]]:
        return [list(self.puzzle.grid.position(cell)) for cell in cells]


def _point(point: Point) -> list[float]:
    return [round(part, 3) for part in point]


def _stroke(stroke: Stroke) -> Document:
    thickness = round(stroke.width * _PIXELS, 1)
    return {"wayPoints": [*map(_point, stroke.points)], "color": stroke.colour, "thickness": thickness}


def _arrow(stroke: Stroke, patches: Iterable[Patch]) -> Document:
    """A shaft starts at the rim of its circle. One outside the grid is short, and has a small head."""
    start, *rest = stroke.points
    if rest and any(patch.centre == start and patch.width > 0.4 for patch in patches):
        start = towards(start, rest[0], 0.36)
    return _stroke(stroke._replace(points=(start, *rest))) | {"headLength": 0.3 if stroke.width > 0.04 else 0.15}


def _patch(patch: Patch) -> Document:
    keys: dict[str, Any] = {"rounded": patch.rounded, "angle": patch.angle, "text": patch.text}
    keys |= {"backgroundColor": patch.fill, "borderColor": patch.outline}
    if patch.text:
        keys |= {"fontSize": round(_PIXELS * text_size(patch)), "color": patch.ink or BLACK}
    size = {"width": round(patch.width, 3), "height": round(patch.height, 3)}
    return {"center": _point(patch.centre), **size} | {key: value for key, value in keys.items() if value}
