"""The marks that a step puts on a grid, and where a cell's candidates stand.

No mark relies on its colour alone. A placed digit is boxed, a removed one struck through, a premise ringed, a
weak link dashed, and a failure crossed.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import isqrt

from ..core.bits import bits
from . import pen
from .pen import INK, Point, element
from .shapes import ROUND

SOLVED, REMOVED, PREMISE, SUPPOSED = "#0b5cad", "#c23400", "#00694d", "#7a2fb8"
HOUSE, LIT, _RINGED = "#fff7d6", "#ffe999", "#d9f5e8"
#: The outlines of the sets of cells that one step speaks of.
SETS = ("#a3276f", "#0b5cad", "#9a5b00", "#00694d")


class Pad:
    """A cell's candidates, laid out like a telephone's keys. They are as large as a cage's corner allows."""

    def __init__(self, size: int) -> None:
        self.size, self._across = size, isqrt(size - 1) + 1
        self._pitch = 0.735 / max(self._across, 2.6)
        self.font, self.radius = self._pitch * (1.14 if size < 10 else 0.88), self._pitch * 0.56

    def spot(self, candidate: int) -> Point:
        cell, index = divmod(candidate, self.size)
        (row, column), (down, right) = divmod(cell, self.size), divmod(index, self._across)
        right_of_middle, below_middle = right - (self._across - 1) / 2, down - (self.size - 1) // self._across / 2
        return column + 0.5 + right_of_middle * self._pitch * 1.12, row + 0.575 + below_middle * self._pitch


@lru_cache(4096)
def pencil(size: int, candidates: int, fill: str = "#44444c", kind: str | None = None) -> str:
    """Some of the cells' candidates, on a grid of this size."""
    pad, each = Pad(size), bits(candidates)
    spots, digits = [pad.spot(candidate) for candidate in each], [str(candidate % size + 1) for candidate in each]
    if size > 9:
        labels = "".join(pen.label(at, digit, pad.font) for at, digit in zip(spots, digits, strict=True))
        return element("g", labels, fill=fill, class_=kind)
    across = " ".join(pen.scaled(x) for x, _ in spots)
    down = " ".join(pen.scaled(y + 0.36 * pad.font) for _, y in spots)
    return element("text", "".join(digits), x=across, y=down, font_size=pad.font, fill=fill, class_=kind)


@lru_cache(4096)
def digit(at: Point, value: int, ink: str = SOLVED) -> str:
    """A given is in bold `INK`, and a digit that rests on a supposition in italic."""
    weight, style = 600 if ink == INK else None, "italic" if ink == SUPPOSED else None
    size = 0.6 if value < 10 else 0.52
    return pen.label((at[0], at[1] + 0.03), str(value), size, fill=ink, font_weight=weight, font_style=style)


def boxed(at: Point, value: int, ink: str = SOLVED) -> str:
    fill = "#f1e4fc" if ink == SUPPOSED else "#dcecff"
    frame = pen.box((at[0], at[1] + 0.03), 0.6, 0.62, rx=0.1, fill=fill, stroke=ink, stroke_width=0.035)
    return element("g", frame + digit(at, value, ink), class_="placed")


def ring(at: Point, radius: float) -> str:
    return pen.disc(at, radius, fill=_RINGED, stroke=PREMISE, class_="premise")


def square(at: Point, radius: float) -> str:
    return pen.box(at, 2.1 * radius, 2.1 * radius, fill="#fff", stroke=SUPPOSED, stroke_width=0.035, class_="supposed")


def struck(at: Point, radius: float, written: str) -> str:
    (x, y), reach = at, radius * 0.8
    slash = pen.strokes([[(x - reach, y + reach), (x + reach, y - reach)]], REMOVED, 0.018)
    return element("g", written + slash, class_="removed", font_weight=700)


def band(spots: Sequence[Point], radius: float) -> str:
    """Joins the candidates that a chain takes as one."""
    edge, inside = (pen.strokes([spots], ink, radius + more, **ROUND) for ink, more in ((PREMISE, 0.04), (_RINGED, 0)))
    return element("g", edge + inside, class_="group", opacity=0.8)


def badge(at: Point, text: str, fill: str = SUPPOSED, kind: str = "order") -> str:
    body = pen.disc(at, 0.15, fill=fill, stroke="#fff")
    written = pen.label(at, text, 0.24 if len(text) == 1 else 0.19, fill="#fff", font_weight=700)
    return element("g", body + written, class_=kind)


def cross(at: Point) -> str:
    x, y = at
    arms = [[(x - 0.08, y - way), (x + 0.08, y + way)] for way in (0.08, -0.08)]
    return pen.disc(at, 0.18, fill=REMOVED, stroke="#fff") + pen.strokes(arms, "#fff", 0.045, **ROUND)


def arrow(start: Point, end: Point, gaps: tuple[float, float], kind: str) -> str:
    """A "strong" or "weak" link, or one that an inference "follows" along. It bows, so as to miss what lies between."""
    one, other = complex(*start), complex(*end)
    length = abs(other - one)
    side = (other - one) / length * -1j
    tight = length - sum(gaps) < 0.3
    if tight:
        # There is no room between the two, so it loops round, on the side that is further from the cell's middle.
        outward = (one + other) / 2 - complex(start[0] // 1 + 0.5, start[1] // 1 + 0.575)
        side *= -1 if (outward / side).real < -0.01 else 1
        bends = [one + side * (gaps[0] + 0.24), other + side * (gaps[1] + 0.24)]
    else:
        bends = [one + (other - one) * part + side * min(0.33, 0.13 + length * 0.04) for part in (1 / 3, 2 / 3)]
    near, far = ((bend.real, bend.imag) for bend in bends)
    tail, tip = pen.towards(start, near, gaps[0]), pen.towards(end, far, gaps[1])
    curve = "M{} {}C{} {} {} {} {} {}".format(*(pen.scaled(part) for point in (tail, near, far, tip) for part in point))
    ink, scale = SUPPOSED if kind == "follows" else PREMISE, 0.7 if tight else 1
    dashes = ("3 2" if tight else "5 3") if kind == "weak" else None
    shaft = element("path", d=curve, fill="none", stroke=ink, stroke_width=0.032 * scale, stroke_dasharray=dashes)
    head = pen.strokes([pen.wedge(far, tip, 0.12 * scale, 0.5)], ink, 0.012, fill=ink)
    return element("g", shaft + head, class_=f"{kind} link")
