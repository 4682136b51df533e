"""The figures that no rule took: which are plainly decoration, what the rest usually mean, and how to tell of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set

from ...core.errors import quoted
from ...core.figures import Figure, Path
from ...core.grid import Grid
from .. import colours
from ..draft import few
from .lines import steps, ways

_NOUNS = {
    "tether": "line with a shape at each end",
    "border": "line along the edges of cells",
    "shade": "shading",
    "spot": "mark in a cell",
    "dot": "mark on an edge",
    "chevron": "inequality sign",
    "corner": "mark on a corner",
    "outside": "clue outside the grid",
    "pointer": "arrow outside the grid",
}
#: By kind, shape and colour, the looks that nearly always mean one rule. An empty entry stands for any.
_USUAL = {
    ("cage", "", ""): "killer-cage",
    ("thermometer", "", "grey"): "thermometer",
    ("arrow", "", ""): "arrow",
    ("pointer", "", ""): "little-killer",
    ("diagonal", "", ""): "diagonal",
    ("chevron", "", ""): "greater-than",
    ("corner", "circle", "white"): "quadruple",
    ("dot", "circle", "white"): "kropki",
    ("dot", "circle", "black"): "kropki",
    ("dot", "", ""): "xv",
    ("spot", "circle", "grey"): "odd",
    ("spot", "square", "grey"): "even",
}


def usual_meaning(figure: Figure) -> str:
    """The type of rule that a figure nearly always stands for; empty if there is none."""
    colour = colours.name(figure.colour)
    looks = ((figure.kind, figure.shape, colour), (figure.kind, "", colour), (figure.kind, "", ""))
    return next((_USUAL[look] for look in looks if look in _USUAL), "")


def without_decoration(
    grid: Grid, left: Sequence[Figure], taken: Sequence[Figure], named: Set[str] = frozenset()
) -> list[Figure]:
    """Where all the prose is read, a figure that it never mentions may only set off a region or a clue.

    `named` are the cells of the rules that have no figure.
    """
    if not left:
        return []
    areas = {frozenset(cells) for cells in grid.regions().values()}
    areas.update(frozenset(figure.cells) for figure in taken if figure.kind not in ("dot", "chevron", "outside"))
    inked = steps(*(path for figure in taken for path in ways(figure)))
    bulbs = {(f.cells[0], colours.name(f.colour)) for f in taken if f.kind in ("thermometer", "arrow")}
    middles = {(f.path[len(f.path) // 2], colours.name(f.colour)) for f in taken if f.kind == "line" and f.path}
    shaded = {cell for figure in taken if figure.kind == "shade" for cell in figure.cells}
    walls = {pair for pair in grid.pairs() if grid.layout[pair[0]] != grid.layout[pair[1]]}
    labels = _labels(left, taken)

    def is_decoration(figure: Figure) -> bool:
        if figure.margin:
            return False
        if figure.kind == "shade":
            # A region may be in pieces, and is then shaded in one colour.
            cells = frozenset(figure.cells)
            alike = {
                cell for each in left if (each.kind, each.colour) == ("shade", figure.colour) for cell in each.cells
            }
            is_named = len(named) < grid.size**2 and named >= set(map(grid.name, cells))
            return is_named or cells <= frozenset[int]().union(*(area for area in areas if area <= alike))
        if figure in labels:
            return True
        if figure.kind == "other":
            return figure.style == "aside"
        if figure.kind == "border":
            return set(figure.paths) <= walls
        if figure.shape in ("inward", "outward"):
            return figure.cells[0] in shaded
        if figure.kind in ("spot", "dot", "corner") and not figure.text:
            ink = colours.name(figure.colour)
            is_circle = figure.kind == "spot" and figure.shape == "circle"
            if is_circle and figure.size >= 0.5 and (figure.cells[0], ink) in bulbs:
                return True
            # A large grey spot is more often a clue of its own.
            return (ink != "grey" or is_circle and figure.size < 0.5) and any((c, ink) in middles for c in figure.cells)
        return figure.kind == "line" and steps(*figure.paths) <= inked

    # Another line may end at the circles of a between line.
    parts = {part for figure in taken for part in figure.parts}
    return [figure for figure in left if figure not in parts and not is_decoration(figure)]


def _labels(left: Sequence[Figure], taken: Sequence[Figure]) -> set[Figure]:
    """Initials on lines, for those who cannot tell their colours: none unless each colour keeps to one text."""
    texts = [f for f in left if f.kind == "spot" and len(f.text) <= 4 and any(map(str.isalpha, f.text))]
    inks = {cell: set[str]() for figure in texts for cell in figure.cells}
    for line in taken:
        for cell in inks.keys() & {cell for path in ways(line) for cell in path}:
            inks[cell].add(line.colour)
    found = [figure for figure in texts if inks[figure.cells[0]]]
    alone = {(figure.text, *inks[figure.cells[0]]) for figure in found if len(inks[figure.cells[0]]) == 1}
    return set(found) if len(alone) == len({colour for _, colour in alone}) else set()


def described(figure: Figure) -> str:
    """Its look, without its place: "line, green (#67F067)"."""
    if figure.margin:
        return f"{described(figure._replace(margin=()))}, reaching outside the grid"
    noun = figure.text if figure.kind == "other" else _NOUNS.get(figure.kind, figure.kind)
    shape = figure.shape if figure.kind in ("spot", "dot", "corner", "tether") else ""
    colour = colours.described(figure.colour) if figure.colour and figure.kind != "cage" else ""
    return ", ".join(filter(None, (noun, shape, colour)))


def _inside(figure: Figure) -> list[int]:
    return [cell for cell in figure.cells if cell not in dict(figure.margin)]


def _label(figure: Figure) -> str:
    return f" marked {quoted(figure.text)}" if figure.text and figure.kind != "other" else ""


def in_words(grid: Grid, figures: Iterable[Figure], remark: str = "") -> Iterator[str]:
    """A line for each look, with the places where it is seen."""
    places: dict[str, list[str]] = {}
    for figure in figures:
        places.setdefault(described(figure), []).append(grid.names(_inside(figure)[:1]) + _label(figure))
    for look, found in places.items():
        where = f" at {few(named, 6)}" if (named := list(filter(None, found))) else ""
        yield f"Drawn: {look}{where}{remark}"


def as_comments(grid: Grid, figure: Figure) -> Iterator[str]:
    """For `deduce convert`: the figure as rules that lack only their type."""
    heading = f"A drawn {described(figure)}{_label(figure)}"
    if figure.kind == "outside":
        heading += f", beside {grid.name(figure.cells[0])}"
    if figure.kind in ("other", "border") or figure.margin:
        yield from (f"{heading}, at {grid.names(_inside(figure)) or 'no cell'}.", "")
        return
    for path in figure.paths if figure.paths and figure.kind != "spot" else [figure.cells]:
        yield from (f"{heading}:", "[[rule]]", 'type = "?"', *_keys(grid, figure, path), "")


def _keys(grid: Grid, figure: Figure, path: Path) -> Iterator[str]:
    """The keys that the rules for such a figure mostly have."""
    if figure.kind == "arrow":
        yield f'bulb = "{grid.names(figure.cells)}"'
    if figure.kind == "outside":
        row, column = grid.position(path[0])
        yield f'line = "r{row + 1}"' if abs(path[1] - path[0]) == 1 else f'line = "c{column + 1}"'
    elif figure.kind in ("dot", "chevron"):
        yield f'pairs = ["{grid.names(path)}"]'
    else:
        yield f'cells = "{grid.names(path)}"'
    if figure.number is not None and figure.kind in ("cage", "pointer", "outside"):
        yield f"sum = {figure.number}"
