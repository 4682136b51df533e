"""Redraws strokes in the plainest way that looks the same, so that seeing has fewer cases."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from math import dist

from ..colours import on_paper
from .places import heading, is_corner, off_centre, snapped, span
from .sheet import Point, Stroke

#: No arrowhead is larger, in cells, nor has more points.
_HEAD, _HEAD_POINTS = 0.45, 7


def tidied(strokes: Iterable[Stroke]) -> list[Stroke]:
    """The strokes that show, each in its colour on paper."""
    shown = (
        stroke._replace(points=tuple(point for point, _ in groupby(stroke.points)), colour=on_paper(stroke.colour))
        for stroke in strokes
        if on_paper(stroke.colour) and stroke.width > 0
    )
    return _bridged([piece for stroke in shown for piece in _unbent(_with_head(stroke))])


def _with_head(stroke: Stroke) -> Stroke:
    """An arrow may be one stroke, which goes round its head and back to the shaft."""
    points = stroke.points
    if not stroke.head and points[-1] in points[1:-3]:
        neck = points.index(points[-1], 1)
        head = points[neck:]
        if span(head) < _HEAD and len(head) <= _HEAD_POINTS and points[0] not in head:
            tip = max(head, key=lambda point: dist(point, points[neck - 1]))
            return stroke._replace(points=(*points[:neck], tip), head=True)
    return stroke


def _unbent(stroke: Stroke) -> Iterator[Stroke]:
    """Both diagonals may be one stroke, which runs along the border between them."""
    legs = list(pairwise(stroke.points))
    slants = [leg for leg in legs if all(heading(*leg))]
    if slants and not stroke.head and all(map(is_corner, stroke.points)) and min(map(span, slants)) > 3:
        yield from (stroke._replace(points=leg) for leg in legs)
    else:
        yield stroke


def _bridged(strokes: list[Stroke]) -> list[Stroke]:
    """A line that passes under another is drawn as two, which stop either side of an edge or a corner."""
    ends: dict[tuple[str, float, Point, tuple[int, int]], tuple[int, int]] = {}
    for index, stroke in enumerate(strokes):
        for end, before in ((0, 1), (-1, -2)) if span(stroke.points) > 0.2 and not stroke.head else ():
            point = stroke.points[end]
            if 0.25 < off_centre(point) < 0.45 and off_centre(stroke.points[before]) < 0.1:
                ends[stroke.colour, stroke.width, snapped(point), heading(stroke.points[before], point)] = index, end
    for (colour, width, middle, (down, right)), (index, end) in ends.items():
        if (colour, width, middle, (-down, -right)) in ends:
            points = list(strokes[index].points)
            points[end] = middle[0] + down / 2, middle[1] + right / 2
            strokes[index] = strokes[index]._replace(points=tuple(points))
    return strokes
