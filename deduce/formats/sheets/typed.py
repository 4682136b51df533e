"""The pictures of typed clues, as puzzle sites draw them, so that the prose can speak of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...core.figures import Figure, Path
from ...core.grid import Grid
from ..colours import BLACK, WHITE

_GREY = "#CCCCCC"
_LINES = {
    "palindrome": _GREY, "renban": "#F067F0", "whispers": "#67F067", "region-sum-line": "#2ECBFF",
    "entropic-line": "#FFCCAA", "modular-line": "#33BBAA", "nabner": "#F0C020", "zipper": "#C8B0F8",
}  # fmt: skip
_TETHERS = {
    "between-line": ("circle", _GREY),
    "double-arrow": ("circle", _GREY),
    "lockout-line": ("diamond", "#80A8FF"),
}
_SPOTS = {"odd": "circle", "even": "square", "maximum": "outward", "minimum": "inward"}
_SHADES = {"extra-region": _GREY, "clone": _GREY, "column": "#F0B0B0", "row": "#B0D0F0", "box": "#B0E8B0"}
_OUTSIDE = {"sandwich": "sum", "x-sum": "sum", "skyscraper": "count", "numbered-room": "digit"}
#: For each list of pairs, the colour of its dots and their text.
_DOTS = {"white": (WHITE, ""), "black": (BLACK, ""), "x": ("", "X"), "v": ("", "V")}


def pictures(grid: Grid, table: dict[str, Any], colour: str = "") -> list[Figure]:
    """A rule's figures, in the setter's `colour` if there is one."""
    figures = _usual(grid, table, table["type"], _cells(grid, table.get("cells", "")))
    return [figure._replace(typed=table["type"], colour=colour or figure.colour) for figure in figures]


def _cells(grid: Grid, names: str) -> Path:
    places = (name[1:].split("c") for name in names.split())
    return tuple(grid.cell(int(row) - 1, int(column) - 1) for row, column in places)


def _usual(grid: Grid, table: dict[str, Any], kind: str, path: Path) -> Iterator[Figure]:
    line = Figure("line", tuple(dict.fromkeys(path)), (path,), colour=_LINES.get(kind, _GREY), size=0.2)
    if kind in _LINES:
        yield line
    elif kind == "thermometer":
        yield line._replace(kind="thermometer", shape="circle")
    elif kind in _TETHERS:
        yield line._replace(kind="tether", shape=_TETHERS[kind][0], colour=_TETHERS[kind][1], size=0.1)
    elif kind == "arrow":
        bulb = _cells(grid, table["bulb"])
        yield Figure("arrow", bulb, (path,), colour=_GREY, shape="pill" if len(bulb) > 1 else "circle")
    elif kind in _SPOTS:
        yield from (Figure("spot", (cell,), colour=_GREY, shape=_SPOTS[kind], size=0.7) for cell in path)
    elif kind in ("extra-region", "clone", "indexer"):
        for area in filter(None, (path, _cells(grid, table.get("copy", "")))):
            yield Figure("shade", tuple(sorted(area)), colour=_SHADES[table.get("kind", kind)])
    elif kind == "killer-cage":
        yield Figure("cage", tuple(sorted(path)), text=str(table.get("sum", "")), colour=BLACK)
    elif kind == "look-and-say":
        yield Figure("cage", tuple(sorted(path)), text=table["clue"], colour=BLACK)
    elif kind == "quadruple":
        digits = " ".join(map(str, table["digits"]))
        yield Figure("corner", tuple(sorted(path)), (), digits, WHITE, BLACK, "circle", 0.6)
    elif kind == "little-killer":
        yield Figure("pointer", path, text=str(table["sum"]), colour=BLACK)
    elif kind == "diagonal":
        rising, last = table["direction"] == "up-right", grid.size - 1
        cells = tuple(grid.cell(row, last - row if rising else row) for row in range(grid.size))
        yield Figure("diagonal", cells, (cells,), colour="#34BBE6")
    elif kind in _OUTSIDE:
        cells = (grid.row if table["line"][0] == "r" else grid.column)(int(table["line"][1:]) - 1)
        backwards = table.get("side") in ("right", "bottom")
        yield Figure("outside", cells[::-1] if backwards else cells, text=str(table[_OUTSIDE[kind]]))
    elif kind in ("kropki", "xv", "difference", "ratio"):
        numbered = {"pairs": (WHITE if kind == "difference" else BLACK, str(table.get("value")))}
        for key, (fill, text) in (_DOTS | numbered).items():
            dot = Figure("dot", (), (), text, fill, BLACK, "circle", 0.25) if fill else Figure("dot", (), text=text)
            yield from (dot._replace(cells=tuple(sorted(_cells(grid, pair)))) for pair in table.get(key, ()))
