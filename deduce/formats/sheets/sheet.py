"""What every published format is decoded to: a board, typed rules, drawings and prose."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...core.figures import Figure
from ...core.fog import Fog
from ...core.grid import Grid
from ..colours import is_blank
from ..draft import Draft

_COLOURED = ("line", "thermometer", "tether", "arrow", "diagonal", "shade")

#: Row and column, in cells from the sudoku's top left corner. The centre of r1c1 is (0.5, 0.5).
Point = tuple[float, float]


class Stroke(NamedTuple):
    """A drawn line. Its `head`, if it has one, is at the last point."""

    points: tuple[Point, ...]
    colour: str
    width: float
    head: bool = False
    dashed: bool = False
    fill: str = ""


class Patch(NamedTuple):
    """A drawn shape, a text, or a text on a shape."""

    centre: Point
    width: float
    height: float
    rounded: bool = False
    fill: str = ""
    outline: str = ""
    text: str = ""
    angle: float = 0
    #: The colour of its text.
    ink: str = ""


class Sheet:
    """Sizes are in cells. The colours of strokes and patches are the source's own, made tidy."""

    def __init__(self, size: int, has_types: bool = False) -> None:
        #: The board, its givens, the typed rules, the fog, the title and the stored solution.
        self.draft = Draft(size)
        self.prose = ""
        self.strokes: list[Stroke] = []
        self.patches: list[Patch] = []
        #: Drawings that need no seeing, such as cages.
        self.figures: list[Figure] = []
        #: The cages that reach past the edge, each with the centres of its cells.
        self.outer_cages: list[tuple[Figure, list[Point]]] = []
        #: The pictures of the typed clues.
        self.typed: list[Figure] = []
        #: Lines drawn along typed ones. They mean nothing more, unless the prose or the user says so.
        self.twins: list[Figure] = []
        #: Whether the setter could have typed a usual clue, so that a mere drawing of one may well mean another.
        self.has_types = has_types
        #: What else may be a rule, in words.
        self.unread: list[str] = []
        #: For each rule that is not typed, by its index, the words that gave it.
        self.origins: dict[int, str] = {}
        #: Every sentence of the prose, with the types of rule that it speaks of.
        self.topics: dict[str, set[str]] = {}

    @property
    def grid(self) -> Grid:
        return Grid(self.draft.size, self.draft.layout, self.draft.torus)

    def add(self, place: str, table: dict[str, Any], figures: Sequence[Figure], origin: str) -> None:
        """Add a rule that some drawings stand for. It keeps their colour, if they have one between them."""
        inks = {figure.colour for figure in figures if figure.kind in _COLOURED}
        colour = {"colour": inks.pop()} if len(inks) == 1 and not is_blank(min(inks)) else {}
        self.origins[len(self.draft.rules)] = origin
        self.draft.add(place, table["type"]).update(table | colour)

    def light(self, cells: list[int]) -> None:
        """Switch the fog on, with these cells among the lit ones."""
        fog = self.draft.fog or Fog()
        self.draft.fog = fog._replace(lit=fog.lit.union(cells))
