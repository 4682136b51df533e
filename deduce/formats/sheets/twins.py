"""Drawings that only repeat a typed clue. Sites that lack a kind of line export it both ways."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from ...core.figures import Figure
from ..colours import on_paper
from .lines import Step, steps, ways
from .sheet import Sheet, Stroke
from .strokes import check_ink, way_through

_MOST_COLOURS = 50
#: These have a look of their own. The rest look like their twins.
_NATIVE = ("thermometer", "arrow", "palindrome", "between-line", "diagonal")


def add_strokes(sheet: Sheet, strokes: Sequence[tuple[Stroke, bool]]) -> None:
    """Add the strokes that are no twins. Each comes with whether it is marked as one."""
    check_ink(stroke for stroke, _ in strokes)
    grid = sheet.draft.grid
    lines = ("line", "thermometer", "tether", "diagonal")
    typed = {index: steps(figure.path) for index, figure in enumerate(sheet.typed) if figure.kind in lines}
    shafts = [steps(*ways(figure)) for figure in sheet.typed if figure.kind == "arrow"]
    whole, every = {*typed.values(), *shafts}, frozenset[Step]().union(*typed.values(), *shafts)
    paths = [way_through(grid, stroke) for stroke, _ in strokes]
    drawn: dict[str, set[Step]] = {}
    for (stroke, _), path in zip(strokes, paths, strict=True):
        drawn.setdefault(stroke.colour, set()).update(steps(path))
    marked_only = {stroke.colour for stroke, _ in strokes} - {stroke.colour for stroke, marked in strokes if not marked}
    retraced: dict[str, set[Step]] = {}
    for colour, inked in reversed(list(islice(drawn.items(), _MOST_COLOURS))):
        for index in (index for index, line in typed.items() if line <= inked and on_paper(colour)):
            retraced.setdefault(colour, set()).update(typed[index])
            figure = sheet.typed[index]._replace(colour=on_paper(colour))
            if figure.typed not in _NATIVE:
                sheet.typed[index] = figure
            if colour not in marked_only:
                sheet.twins.append(Figure("line", tuple(dict.fromkeys(figure.path)), figure.paths, "", figure.colour))
    for (stroke, marked), path in zip(strokes, paths, strict=True):
        own = steps(path)
        # An unmarked piece by itself could be another rule along the same cells.
        if not own or not (own in whole or own <= retraced.get(stroke.colour, set()) or marked and own <= every):
            sheet.strokes.append(stroke)


def are_twins(typed: Sequence[Figure], figures: Sequence[Figure]) -> set[Figure]:
    """The figures that add nothing to typed ones: the ends of a tether, a second outline, shading inside cages."""
    texts = {(frozenset(figure.cells), text) for figure in typed for text in ("", figure.text)}
    ends = {cell for figure in typed if figure.kind == "tether" for cell in (figure.path[0], figure.path[-1])}
    areas = [set(figure.cells) for figure in typed if figure.kind in ("cage", "shade", "diagonal", "spot")]
    shaded: dict[str, set[int]] = {}
    for figure in figures:
        if figure.kind == "shade":
            shaded.setdefault(figure.colour, set()).update(figure.cells)
    filled = {c for c, cells in shaded.items() if cells == set[int]().union(*(area for area in areas if area <= cells))}

    def is_twin(figure: Figure) -> bool:
        if figure.kind == "shade":
            return figure.colour in filled
        if figure.kind == "spot" and not figure.text and ends.issuperset(figure.cells):
            return True
        return not ways(figure) and (frozenset(figure.cells), figure.text) in texts

    return set(filter(is_twin, figures))
