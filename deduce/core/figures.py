"""What a setter drew, before the rules text says what it means."""

from __future__ import annotations

from typing import Literal, NamedTuple

Kind = Literal[
    "line", "thermometer", "arrow", "tether", "diagonal", "border",
    "cage", "shade", "spot", "dot", "chevron", "corner", "outside", "pointer", "other",
]  # fmt: skip
Path = tuple[int, ...]


def plain_number(text: str) -> int | None:
    """The number that a clue's text is, if it is nothing else."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 7 else None


class Figure(NamedTuple):
    """One thing that a solver sees on the grid. Its kind says how it looks, and not what it means.

    - `line`: strokes of one colour that hang together. It has one path unless it forks; a loop's path ends on its
      first cell. Lines that only cross are separate figures.
    - `thermometer`: a line with a bulb. `paths` run from the bulb to each tip.
    - `arrow`: `cells` are its circle or pill, in reading order. `paths` are its shafts, each without the bulb.
    - `tether`: a line with a `shape` at each end, and none between. Its one path includes both ends.
    - `diagonal`: a thin line along a diagonal, from edge to edge.
    - `border`: a line along the edges of cells. Each of `paths` is a pair of cells that it parts.
    - `cage`: an outline round the cells, with `text` in its corner.
    - `shade`: cells of one colour, joined by their edges.
    - `spot`: a `shape`, a `text` or both, in one cell; or a pill over several.
    - `dot`: a `shape`, a `text` or both, on the edge between two cells.
    - `chevron`: a wedge on the edge between two cells, pointing at the second.
    - `corner`: a `shape`, a `text` or both, where four cells meet.
    - `outside`: a `text` beyond the edge. `cells` are its row or column, starting beside it.
    - `pointer`: an arrow beyond the edge, with its `text`. `cells` are those that it points along.
    - `other`: anything else. `text` describes it, and `cells` are any that it is near.
    """

    kind: Kind
    cells: tuple[int, ...]
    paths: tuple[Path, ...] = ()
    text: str = ""
    #: Of a stroke, or of a shape's inside: "#RRGGBB" as it looks on white paper. Empty if it has none.
    colour: str = ""
    #: Of a shape's rim, likewise.
    outline: str = ""
    #: "circle", "square", "diamond", "pill", "oval" or "bar". A spot may also be wedges that point "outward" or
    #: "inward", or a small "arrow", whose path is the cells that it points at.
    shape: str = ""
    #: A stroke's thickness or a shape's width, in cells.
    size: float = 0
    #: A stroke may be "dashed", "hollow", or an "arrow" that has no bulb. A spot's text may be "aside" from the
    #: centre, or a "label" in the top left corner. A cage may be "solid". An "other" is "aside" if it stands apart from
    #: the grid and could be no clue.
    style: str = ""
    #: The plainer figures that it could also be seen as: a thermometer is a line and a spot.
    parts: tuple[Figure, ...] = ()
    #: The type of rule that the source itself gives it, if any.
    typed: str = ""
    #: A line's paths as they were drawn, before they were joined.
    strokes: tuple[Path, ...] = ()
    #: Where it reaches past the edge: each of its cells that only stands in for a clue there, with that clue's name.
    margin: tuple[tuple[int, str], ...] = ()

    @property
    def path(self) -> Path:
        """The one way along it; empty if it forks."""
        return self.paths[0] if len(self.paths) == 1 else ()

    @property
    def closed(self) -> bool:
        return len(self.path) > 2 and self.path[0] == self.path[-1]

    @property
    def number(self) -> int | None:
        """Its text, if that is a plain number."""
        return plain_number(self.text)
