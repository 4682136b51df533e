"""SVG elements, and where things lie on a grid. Lengths are in cells until an element is written."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from math import hypot

from ..core.grid import ORTHOGONAL, Grid
from ..core.pieces import first_cells
from .safe import escaped, one_line

Point = tuple[float, float]
#: SVG units to a cell.
UNIT = 60
INK = "#1b1b1f"
_LENGTHS = {"x", "y", "cx", "cy", "r", "rx", "width", "height", "stroke_width", "font_size"}


def scaled(length: float) -> str:
    return f"{round(length * UNIT, 1) + 0:g}"


def element(tag: str, content: str = "", /, **attributes: object) -> str:
    """`content` is markup; attributes are escaped. Write `stroke_width` for stroke-width, `class_` for class."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="'
        f'{scaled(value) if name in _LENGTHS and isinstance(value, int | float) else escaped(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def colour(text: str, default: str) -> str:
    """A plain CSS colour. Anything else, such as a url(), gives the default."""
    plain = re.fullmatch(r"#[0-9a-fA-F]{3,8}|[a-zA-Z]+|(rgb|hsl)a?\([-0-9.,%/ ]+\)", text)
    return text if plain else default


def paled(paint: str, deepest: int = 68) -> str:
    """A colour made light enough to read pencil marks on."""
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", paint):
        return paint
    red, green, blue = bytes.fromhex(paint[1:])
    depth = 255 - (0.3 * red + 0.59 * green + 0.11 * blue)
    kept = min(1, deepest / max(1, depth))
    return "#" + bytes(round(255 - (255 - part) * kept) for part in (red, green, blue)).hex()


def deepened(paint: str) -> str:
    """A tint made dark enough to outline itself."""
    if not re.fullmatch(r"#[0-9a-fA-F]{6}(ff)?", paint):
        return "#6b6b75"
    parts = bytes.fromhex(paint[1:7])
    return "#" + bytes(max(0, 165 - 2 * (max(parts) - part)) for part in parts).hex()


def legible(paint: str) -> str:
    """A setter's colour, lightened only if it is dark. Its opacity is spelt out, so that it is not paled again."""
    return paled(paint, 140) + "ff"


def label(at: Point, text: str, size: float, **attributes: object) -> str:
    """Text centred on a point. Viewers disagree about baselines, so the drop is worked out here."""
    return element("text", escaped(one_line(text)), x=at[0], y=at[1] + 0.36 * size, font_size=size, **attributes)


def disc(at: Point, radius: float, **attributes: object) -> str:
    return element("circle", cx=at[0], cy=at[1], r=radius, **attributes)


def box(at: Point, width: float, height: float, **attributes: object) -> str:
    return element("rect", x=at[0] - width / 2, y=at[1] - height / 2, width=width, height=height, **attributes)


def strokes(lines: Iterable[Sequence[Point]], stroke: str, width: float, **attributes: object) -> str:
    """One path through each of these lists of points."""
    path = "".join("M" + " ".join(f"{scaled(x)} {scaled(y)}" for x, y in line) for line in lines)
    attributes.setdefault("fill", "none")
    return element("path", d=path, stroke=stroke, stroke_width=width, **attributes) if path else ""


def tint(grid: Grid, cells: Iterable[int], fill: str, **attributes: object) -> str:
    corners = (grid.position(cell) for cell in sorted(set(cells)))
    path = "".join(f"M{column * UNIT} {row * UNIT}h{UNIT}v{UNIT}h-{UNIT}z" for row, column in corners)
    return element("path", d=path, fill=fill, **attributes) if path else ""


def swatch(content: str, width: float, height: float, corner: Point = (0, 0), ems: float = 1.3) -> str:
    """A small picture to stand in a line of text."""
    view = " ".join(map(scaled, (*corner, width, height)))
    return element(
        "svg", content, class_="sample", viewBox=view, height=f"{ems}em", text_anchor="middle", aria_hidden="true"
    )


def towards(start: Point, end: Point, distance: float) -> Point:
    length = hypot(end[0] - start[0], end[1] - start[1]) or 1
    return start[0] + (end[0] - start[0]) * distance / length, start[1] + (end[1] - start[1]) * distance / length


def wedge(tail: Point, tip: Point, length: float, spread: float = 0.7) -> list[Point]:
    """The head of an arrow that comes from `tail`."""
    x, y = towards(tip, tail, length)
    across, down = (tip[1] - y) * spread, (x - tip[0]) * spread
    return [(x + across, y + down), tip, (x - across, y - down)]


def centre(grid: Grid, cell: int) -> Point:
    row, column = grid.position(cell)
    return column + 0.5, row + 0.5


def middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def track(grid: Grid, cells: Sequence[int]) -> list[Point]:
    """The cells' centres. On a torus each is reached by the shortest way, which may be over the edge."""
    points = [centre(grid, cell) for cell in cells]
    for index in range(1, len(points) if grid.torus else 0):
        (x, y), (last_x, last_y) = points[index], points[index - 1]
        points[index] = x - round((x - last_x) / grid.size) * grid.size, y - round((y - last_y) / grid.size) * grid.size
    return points


def wrapped(grid: Grid, points: Sequence[Point], picture: str) -> str:
    """A picture that runs over a torus's edge, drawn again where it comes back in, and cut off just outside."""
    size, overhang = grid.size, 0.2
    across, down = ({int(point[axis] // size) for point in points} for axis in (0, 1))
    if across == down == {0}:
        return picture
    copies = "".join(
        element("g", picture, transform=f"translate({scaled(-x * size)} {scaled(-y * size)})")
        for x in sorted(across)
        for y in sorted(down)
    )
    side = size + 2 * overhang
    view = " ".join(map(scaled, (-overhang, -overhang, side, side)))
    return element("svg", copies, x=-overhang, y=-overhang, width=side, height=side, viewBox=view)


def outline(grid: Grid, cells: Collection[int], inset: float) -> list[list[Point]]:
    """The border of some cells, drawn a little inside them. It stays open where they join over an edge."""
    lines = []
    for cell in sorted(cells):
        x, y = centre(grid, cell)
        for down, right in ORTHOGONAL:
            if grid.move(cell, down, right) in cells:
                continue
            ends = []
            for along_down, along_right in ((right, down), (-right, -down)):
                reach = 0.5 - inset
                if grid.move(cell, along_down, along_right) in cells:
                    reach = 0.5 + inset * (grid.move(cell, down + along_down, right + along_right) in cells)
                ends.append(
                    (x + right * (0.5 - inset) + along_right * reach, y + down * (0.5 - inset) + along_down * reach)
                )
            lines.append(ends)
    return lines


def first_of_each_piece(grid: Grid, cells: Sequence[int]) -> list[int]:
    """Pieces as they are seen on paper, where nothing wraps."""
    return first_cells(grid._replace(torus=False), cells)
