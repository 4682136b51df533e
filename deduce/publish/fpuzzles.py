"""Writes f-puzzles JSON: typed clues where the site has them, and drawings for the rest."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from math import ceil, floor
from typing import Any

from ..core.grid import NO_REGION, box_layout
from ..core.puzzle import Puzzle
from ..formats.colours import BLACK
from ..formats.sheets.places import heading, nearest_centre, span, towards
from ..formats.sheets.sheet import Patch, Point, Stroke
from ..words import listed
from .drawing import Drawing, text_size
from .fpuzzles_clues import SCRIPTED, name, typed_clues
from .looks import dress
from .site import Document, Site

_CLEAR = "#00000000"
_ARROWS = {(-1, -1): "↖", (-1, 1): "↗", (1, 1): "↘", (1, -1): "↙", (0, -1): "←", (0, 1): "→", (-1, 0): "↑", (1, 0): "↓"}


class FPuzzles(Site):
    address = "https://f-puzzles.com/?load="

    def __init__(self, puzzle: Puzzle, apart: Collection[str] = ()) -> None:
        self.puzzle, self.warnings = puzzle, []
        self._cells: list[Document] = [{"value": digit, "given": True} if digit else {} for digit in puzzle.givens]
        self._board: Document = {"size": puzzle.grid.size, "grid": self.rows(self._cells)}
        self._add_regions()
        typed = typed_clues(puzzle)
        for key, item in (clue for clues in typed.values() for clue in clues):
            self._type(key, item)
        native = {rule for rule, clues in typed.items() if SCRIPTED.isdisjoint(key for key, _ in clues)}
        shapes, self.paragraphs = dress(puzzle, native, apart)
        for kind in dict.fromkeys(rule.type for rule in typed if rule not in native):
            twins = (shape for rule, shape in shapes if rule.type == kind and rule in typed)
            self._draw(Drawing(puzzle.grid, twins), {"fromConstraint": kind.replace("-", " ").title()})
        drawing = Drawing(puzzle.grid, (shape for rule, shape in shapes if rule not in typed))
        if not any(shape.kind == "shade" for _, shape in shapes):
            drawing.tint_regions()
        self._draw(drawing, {})
        if untyped := dict.fromkeys(rule.type for rule in puzzle.rules if rule not in typed):
            self.warnings.append(
                f"f-puzzles has no typed clue for these, so its solver does not know them: {listed(untyped)}. "
                "They are drawn, and stated in the rules text."
            )
        if fog := puzzle.fog:
            self._board["foglight"] = [name(puzzle.grid, cell) for cell in sorted(fog.lit)]
            if not fog.lit:
                # An empty list would mean no fog.
                self._add("cage", {"value": "foglight:"})
            if fog.triggers:
                self.warnings.append("f-puzzles has no fog triggers, so each digit lights the cells round it instead.")

    def document(self, rules: str, solution: Sequence[int] = ()) -> Document:
        about = {"title": self.puzzle.title, "author": self.puzzle.author, "ruleset": rules, "solution": [*solution]}
        return self._board | {key: value for key, value in about.items() if value}

    def _add(self, key: str, item: Any) -> None:
        if item not in self._board.setdefault(key, []):
            self._board[key].append(item)

    def _type(self, key: str, item: Any) -> None:
        if item is True:
            self._board[key] = True
        elif key == "givenPencilMarks":
            cell = self._cells[item[0]]
            cell[key] = sorted(set(cell.get(key, item[1])) & set(item[1]))
        else:
            self._add(key, item)

    def _add_regions(self) -> None:
        """The site says that there are no regions by making each row one."""
        grid = self.puzzle.grid
        numbers = {letter: number for number, letter in enumerate(sorted(set(grid.layout) - {NO_REGION}))}
        for cell, letter in enumerate(grid.layout if grid.layout != box_layout(grid.size) else ""):
            self._cells[cell]["region"] = numbers.get(letter) if numbers else cell // grid.size

    def _draw(self, drawing: Drawing, mark: Document) -> None:
        grid = self.puzzle.grid
        items = [_line(stroke) for stroke in drawing.strokes if span(stroke.points) > 0.5]
        items += map(_patch, [*drawing.shades, *_with_heads(drawing)])
        for cage in drawing.cages:
            cells, inks = [name(grid, cell) for cell in cage.cells], dict.fromkeys(("outlineC", "fontC"), cage.colour)
            items.append(("cage", {"cells": cells, "value": cage.text, **inks}))
        for key, item in items:
            self._add(key, item | mark)


def _name(point: Point) -> str:
    row, column = nearest_centre(point)
    return f"R{row + 0.5:.0f}C{column + 0.5:.0f}"


def _round(point: Point) -> list[str]:
    """The cells between which a shape lies."""
    rows, columns = (dict.fromkeys((floor(part - 0.5), ceil(part - 0.5))) for part in point)
    return [_name((row, column)) for row in rows for column in columns]


def _line(stroke: Stroke) -> tuple[str, Document]:
    """It goes from centre to centre, so a diagonal stops short of the corners."""
    first, *middle, last = points = stroke.points
    names = [*map(_name, (towards(first, points[1], 0.1), *middle, towards(last, points[-2], 0.1)))]
    return "line", {"lines": [names], "outlineC": stroke.colour, "width": round(stroke.width * 2, 3)}


def _with_heads(drawing: Drawing) -> list[Patch]:
    """Drawn lines have no heads, so those are written: beside the text in their cell, if there is one."""
    texts = {patch.centre: patch for patch in drawing.patches if not patch.width}
    for stroke in drawing.strokes:
        if stroke.head and stroke.points[1:]:
            at = nearest_centre(stroke.points[-1])
            under = texts.get(at, Patch(at, 0, 0, ink=stroke.colour))
            texts[at] = under._replace(text=under.text + _ARROWS[heading(*stroke.points[-2:])])
    return [*(patch for patch in drawing.patches if patch.width), *texts.values()]


def _patch(patch: Patch) -> tuple[str, Document]:
    item: Document = {"cells": _round(patch.centre), "fontC": patch.ink or BLACK}
    item |= {key: value for key, value in (("value", patch.text), ("angle", patch.angle)) if value}
    if not patch.width:
        return "text", item | {"size": round(text_size(patch) / 0.8, 2)}
    item |= {"baseC": patch.fill or _CLEAR, "outlineC": patch.outline or _CLEAR}
    return "circle" if patch.rounded else "rectangle", item | {
        "width": round(patch.width, 3),
        "height": round(patch.height, 3),
    }
