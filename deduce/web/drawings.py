"""What a player needs of a puzzle's drawings: those that no rule took, and each cell's in words."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import Literal

from ..core.figures import Figure
from ..core.grid import Grid
from ..core.puzzle import Puzzle
from ..core.rule import Rule, Shape
from ..core.spec import Spec
from ..render.picture import Picture

_MARKS: dict[str, Literal["circle", "square", "diamond", "pill"]] = {
    "circle": "circle", "oval": "circle", "square": "square", "bar": "square", "diamond": "diamond", "pill": "pill",
}  # fmt: skip


class Unread(Rule):
    """A drawing with no meaning. It is only ever drawn."""

    def __init__(self, figure: Figure, grid: Grid) -> None:
        super().__init__(Spec({}, grid, ""))
        self.figure = figure

    @property
    def name(self) -> str:
        return "a drawing that was not read"

    def draw(self) -> Iterator[Shape]:
        return _shapes(self.figure, self.grid)


def with_unread(puzzle: Puzzle) -> Puzzle:
    """A copy for drawing, since a person can play by rules that deduce could not read."""
    shown = copy(puzzle)
    shown.rules += tuple(Unread(figure, puzzle.grid) for figure in puzzle._drawings)
    return shown


def lacks_drawings(puzzle: Puzzle) -> bool:
    """Whether a drawing that may be a clue cannot be shown."""
    return any(figure.style != "aside" and not any(_shapes(figure, puzzle.grid)) for figure in puzzle._drawings)


def _pointing(grid: Grid, start: int, end: int) -> str:
    down, right = ((b > a) - (b < a) for a, b in zip(grid.position(start), grid.position(end), strict=True))
    return "↖↑↗←·→↙↓↘"[down * 3 + right + 4]


def _shapes(figure: Figure, grid: Grid) -> Iterator[Shape]:
    kind, cells, text, colour, size = figure.kind, figure.cells, figure.text, figure.colour, figure.size
    if figure.margin or not cells:
        return
    if kind == "cage" or kind == "chevron":
        yield Shape(kind, cells, text)
    elif kind == "shade":
        yield Shape(kind, cells, fill=colour)
    elif kind in ("outside", "pointer"):
        way = _pointing(grid, cells[0], cells[-1])
        yield Shape("outside", cells, text + way * (kind == "pointer" and way in "↑←→↓"))
    elif kind == "arrow":
        yield from (Shape(kind, (cells[-1], *path), colour=colour) for path in figure.paths)
        yield Shape("pill" if cells[1:] else "circle", cells, text, colour, "white", 0.8)
    elif kind in ("thermometer", "tether"):
        yield from (shape for part in figure.parts for shape in _shapes(part, grid))
    elif kind in ("line", "diagonal"):
        lines = (Shape("line", path, colour=colour, size=size) for path in figure.paths or [cells])
        yield from (line._replace(kind="arrow") if figure.style == "arrow" else line for line in lines)
    elif figure.shape == "arrow":
        for first in figure.path[:1]:
            yield Shape("chevron", (cells[0], first), size=0.35)
    elif kind in ("spot", "dot", "corner"):
        if figure.shape in _MARKS:
            yield Shape(_MARKS[figure.shape], cells, text, figure.outline, colour, size)
        elif not figure.shape:
            yield Shape("cage" if figure.style == "label" else "text", cells, text)


def in_words(picture: Picture) -> list[str]:
    """For a screen reader, what is drawn in each cell. Under fog it is told only by its look."""
    grid, fog = picture.grid, picture.puzzle.fog
    said: list[dict[str, None]] = [{} for _ in grid.cells]
    for drawn in picture.drawn:
        rule, shape = drawn.rule, drawn.shape
        is_path = shape.kind in ("line", "arrow")
        for index, cell in enumerate(shape.cells):
            # A lit cell shows which way a line or a cage leaves it, and no more.
            near = shape.cells[max(0, index - 1) : index + 2] if is_path else grid.neighbours(cell)
            joined = grid.names(other for other in near if other != cell and other in shape.cells)
            text = "" if fog and shape.kind == "cage" and cell != min(shape.cells) else shape.text
            if shape.kind == "outside":
                words = [rule.name] if index == 0 else []
            elif rule.cells and not fog and (is_path or shape.kind in ("cage", "shade")):
                words = [rule.name, joined and f"joined to {joined}"]
            else:
                fill = shape.fill if shape.fill in ("black", "white") else ""
                words = [rule.type.replace("-", " "), fill, shape.kind, text, joined and f"joined to {joined}"]
            said[cell][" ".join(filter(None, words))] = None
    return [", ".join(filter(None, words)) for words in said]
