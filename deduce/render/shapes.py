"""The shapes that lie along a path of cells, or at the middle of some."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from ..core.rule import Shape
from . import pen
from .pen import INK, Point

ROUND = {"stroke_linecap": "round", "stroke_linejoin": "round"}
#: From this width on, a line has room for a pattern, and is pale enough to write on.
WIDE = 0.15
_GREY = "#8d8d95"
_PATTERNS = ("0 9", "10 9", "none", "12 7 0 7", "0 6 0 18", "24 8", "0 20")


def path(shape: Shape, points: list[Point], pattern: int = 0) -> str:
    """A line, arrow or pill. Lines of different rules have different `pattern`s, for those who cannot tell colours."""
    ink = pen.colour(shape.colour, _GREY)
    if len(points) == 1:
        points = points * 2
    if shape.kind == "pill":
        width = shape.size or 0.8
        inside = pen.strokes([points], pen.colour(shape.fill, "#fff"), width - 0.05, **ROUND)
        return pen.strokes([points], ink, width + 0.05, **ROUND) + inside
    if shape.kind == "line":
        width = shape.size or 0.2
        if width < WIDE:
            return pen.strokes([points], ink, width, **ROUND)
        dashes = _PATTERNS[(pattern - 1) % len(_PATTERNS)]
        core = pen.strokes([points], "#fff", width / 4, stroke_dasharray=dashes, **ROUND) if pattern else ""
        edge = pen.strokes([points], "#fff", width + 0.04, **ROUND)
        return edge + pen.strokes([points], pen.paled(ink), width, **ROUND) + core
    tip = pen.towards(points[-1], points[-2], -0.18)
    lines = [[*points[:-1], tip], pen.wedge(points[-2], tip, 0.2, 0.85)]
    return pen.strokes(lines, ink, shape.size or 0.05, **ROUND)


def widened(line: Shape, later: Iterable[Shape]) -> Shape:
    """A line, made wide enough to show beside the lines of other colours that are to be drawn along it."""

    def edges(shape: Shape) -> set[frozenset[int]]:
        is_wide = shape.kind == "line" and (shape.size or WIDE) >= WIDE
        return set(map(frozenset, pairwise(shape.cells))) if is_wide else set()

    own = edges(line)
    over = {other.colour for other in (later if own else ()) if own & edges(other)} - {line.colour}
    return line._replace(size=(line.size or 0.2) + 0.2 * min(2, len(over))) if over else line


def edge_to_edge(points: list[Point]) -> list[Point]:
    """A straight run of cells, lengthened to the borders of its ends. Any other path is left as it is."""
    moves = {(x - last_x, y - last_y) for (last_x, last_y), (x, y) in pairwise(points)}
    if len(moves) != 1:
        return points
    right, down = moves.pop()
    return [(x + right * way, y + down * way) for (x, y), way in ((points[0], -0.5), (points[-1], 0.5))]


def is_solid(shape: Shape) -> bool:
    """Whether it is a large blank shape of one colour, as a thermometer's bulb is."""
    filled = shape.fill and shape.colour in ("", shape.fill)
    return bool(shape.kind in ("circle", "square", "diamond") and filled and shape.size >= 0.4 and not shape.text)


def mark(shape: Shape, points: list[Point], alone: bool = False) -> str:
    """A shape that sits at the middle of its cells. One that stands `alone` has a rim, to part it from any line."""
    at, ink, size = pen.middle(points), pen.colour(shape.colour, INK), shape.size or 0.3
    fill = pen.colour(shape.fill, "none" if shape.colour else "#fff")
    if size >= 0.4 and fill == ink and not shape.text:
        fill = ink = pen.paled(ink)
    paint = {
        "fill": fill,
        "stroke": ink if shape.colour or not shape.fill else None,
        "stroke_width": 0.025 if size < 0.6 else 0.045,
    }
    if shape.kind == "chevron":
        tip = pen.towards(at, points[-1], size * 0.2)
        head = [pen.wedge(points[0], tip, size * 0.4, 1.2)]
        return pen.strokes(head, "#fff", 0.11, **ROUND) + pen.strokes(head, ink, 0.04, **ROUND)
    if shape.kind == "wrap":
        tail, tip = pen.towards(at, points[0], 0.17), pen.towards(at, points[-1], 0.17)
        return pen.strokes([[tail, tip], pen.wedge(tail, tip, 0.11)], ink, 0.04, **ROUND)
    if shape.kind == "text":
        backing = pen.disc(at, size * 0.5, fill="#fff") if len(points) > 1 else ""
        return backing + pen.label(at, shape.text, size, fill=ink, font_weight=600)
    if alone and is_solid(shape):
        rim = _body(shape.kind, at, size, fill="none", stroke="#fff", stroke_width=0.12)
        return rim + _body(shape.kind, at, size, fill=fill, stroke=pen.deepened(fill), stroke_width=0.025)
    written = _inscription(at, shape.text, size, "#fff" if fill in ("black", "#000", "#000000") else INK)
    return _body(shape.kind, at, size, **paint) + written


def _body(kind: str, at: Point, size: float, **paint: object) -> str:
    if kind == "circle":
        return pen.disc(at, size / 2, **paint)
    if kind == "square":
        return pen.box(at, size, size, **paint)
    return pen.box(at, size * 0.72, size * 0.72, transform=f"rotate(45 {' '.join(map(pen.scaled, at))})", **paint)


def _inscription(at: Point, text: str, room: float, ink: str) -> str:
    """Text inside a shape, on two lines if it has more than two words."""
    words = text.split()
    half = (len(words) + 1) // 2
    rows = [" ".join(row) for row in ([words[:half], words[half:]] if len(words) > 2 else [words]) if row]
    size = min([0.26, room * 0.75 / max(1, len(rows)), *(room * 1.35 / len(row) for row in rows)])
    return "".join(
        pen.label((at[0], at[1] + (index - (len(rows) - 1) / 2) * size), row, size, fill=ink, font_weight=600)
        for index, row in enumerate(rows)
    )
