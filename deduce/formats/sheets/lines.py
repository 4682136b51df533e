"""Joins strokes into lines, and lines and the shapes on them into thermometers and tethers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, pairwise

from ...core.figures import Figure, Path
from .. import colours
from .arrows import see_arrows

Step = frozenset[int]
#: The shapes that are large enough to be part of a line, by cell.
Beads = dict[int, list[Figure]]
#: Each stroke's path, with each cell in which it keeps clear of the others.
Gaps = Container[tuple[Path, int]]


def steps(*paths: Path) -> frozenset[Step]:
    return frozenset(Step(step) for path in paths for step in pairwise(path))


def ways(figure: Figure) -> list[Path]:
    """The paths that a figure is drawn along. Those of an arrow start in its bulb."""
    if figure.kind == "arrow":
        return [(cell, *path) for cell in figure.cells for path in figure.paths]
    return list(figure.paths) if figure.kind in ("line", "thermometer", "tether") else []


def see_lines(pieces: Iterable[Figure], beads: Beads, gaps: Gaps) -> Iterator[Figure]:
    """`pieces` has a line for each stroke. Those of the style "arrow" end in a head."""
    arrows, rest = see_arrows(list(_visible(pieces)), beads)
    yield from arrows
    bulbs = {bulb for arrow in arrows for bulb in arrow.parts}
    looks: dict[Figure, list[Path]] = {}
    for piece in rest:
        looks.setdefault(piece._replace(cells=(), paths=()), []).append(piece.path)
    inks = {look.colour for look in looks}
    for look, paths in looks.items():
        for group in _touching(paths, gaps):
            line = _line(look, group)
            tethers = _tethers(line, beads)
            # A line of its own colour may just happen to run between the bulbs of arrows.
            if tethers and all(
                end in bulbs and not colours.alike(end.outline, line.colour) for end in tethers[0].parts[1:]
            ):
                tethers = []
            # So may a thermometer run between spots of another colour.
            ends = tethers[0].parts[1:2] if tethers else ()
            is_foreign = any(_look(end)[1] not in ("white", colours.name(line.colour)) for end in ends)
            thermometers = _thermometers(line, beads, inks) if is_foreign or not tethers else []
            yield from thermometers or tethers or [line]


def _visible(pieces: Iterable[Figure]) -> Iterator[Figure]:
    """A white stroke along another only hollows it out, or sets it off."""
    pieces = list(dict.fromkeys(pieces))
    white = {step: piece.size for piece in pieces if colours.is_blank(piece.colour) for step in steps(piece.path)}
    inked = steps(*(piece.path for piece in pieces if not colours.is_blank(piece.colour)))
    for piece in pieces:
        if not colours.is_blank(piece.colour):
            hollow = all(white.get(step, piece.size) < piece.size for step in steps(piece.path))
            yield piece._replace(style=piece.style or "hollow") if hollow else piece
        elif not steps(piece.path) <= inked:
            yield piece


def _touching(paths: Sequence[Path], gaps: Gaps) -> list[list[Path]]:
    """Strokes are one line where one ends on another, or runs along it. Those that only cross are not."""
    open_paths = (path for path in paths if path[0] != path[-1])
    ends = {end for path in open_paths for end in (path[0], path[-1]) if (path, end) not in gaps}
    joints = []
    for path in paths:
        met = {cell for cell in set(path) if (path, cell) not in gaps}
        joints.append([*ends & met, *(step for step in steps(path) if step <= met)])
    at: dict[object, list[int]] = {}
    for index, own in enumerate(joints):
        for joint in own:
            at.setdefault(joint, []).append(index)
    groups, seen = [], set[int]()
    for first in range(len(paths)):
        if first not in seen:
            seen.add(first)
            group = [first]
            for index in group:
                found = {other for joint in joints[index] for other in at.pop(joint, ())} - seen
                seen |= found
                group += found
            groups.append([paths[index] for index in sorted(group)])
    return groups


def _trails(paths: Iterable[Path]) -> list[Path]:
    """The paths, cut so that no step is taken twice."""
    trails, taken = [], set[Step]()
    for path in paths:
        trail = [path[0]]
        for start, end in pairwise(path):
            if Step((start, end)) in taken:
                trails.append(tuple(trail))
                trail = []
            taken.add(Step((start, end)))
            trail.append(end)
        trails.append(tuple(trail))
    return [trail for trail in trails if len(trail) > 1]


def _joined(trails: Sequence[Path]) -> tuple[Path, ...]:
    """Trails that meet end to end, where nothing else does, made one."""
    trails = list(trails)
    degrees = Counter(cell for step in steps(*trails) for cell in step)
    for cell in [cell for cell, degree in sorted(degrees.items()) if degree == 2]:
        meeting = [trail for trail in trails if cell in (trail[0], trail[-1])]
        if len(meeting) == 2:
            one, other = meeting
            other = other if other[0] == cell else other[::-1]
            trails[trails.index(one)] = one + other[1:] if one[-1] == cell else other[:0:-1] + one
            trails.remove(meeting[1])
    return tuple(trails)


def _line(look: Figure, strokes: Sequence[Path]) -> Figure:
    paths = _joined(_trails(strokes))
    return look._replace(cells=tuple(dict.fromkeys(chain(*paths))), paths=paths, strokes=tuple(strokes))


def _cut(path: Path, at: Container[int]) -> Iterator[Path]:
    cuts = [0, *(index for index in range(1, len(path) - 1) if path[index] in at), len(path) - 1]
    return (path[start : end + 1] for start, end in pairwise(cuts))


def _tethers(line: Figure, beads: Beads) -> list[Figure]:
    """A line that ends in shapes everywhere, cut at each shape like those."""
    tips = [cell for cell, degree in Counter(chain(*steps(*line.paths))).items() if degree == 1]
    found = [bead for cell in tips[:1] or line.cells for bead in beads.get(cell, ())]
    found.sort(key=lambda bead: not colours.alike(bead.outline, line.colour))
    for look in dict.fromkeys(map(_look, found)):
        ends = {cell: bead for cell in line.cells for bead in beads.get(cell, ()) if _look(bead) == look}
        joined = line.paths
        if line.closed:
            turn = next(index for index, cell in enumerate(line.path) if cell in ends)
            joined = (line.path[turn:] + line.path[1 : turn + 1],)
        # Two of them may share some steps, which only the strokes as drawn show.
        for paths in (joined, line.strokes):
            spans = dict.fromkeys(span for path in paths for span in _cut(path, ends))
            if len(ends) > 1 and all(span[0] in ends and span[-1] in ends for span in spans):
                whole = line._replace(kind="tether", shape=look[0], parts=(line, *ends.values()), strokes=())
                return [whole._replace(cells=span, paths=(span,)) for span in spans]
    return []


def _look(bead: Figure) -> tuple[str, str]:
    return bead.shape, "white" if colours.is_blank(bead.colour) else colours.name(bead.colour)


def _thermometers(line: Figure, beads: Beads, inks: Container[str]) -> list[Figure]:
    """A bulb may be another shade of its line's colour, unless that shade is among the `inks` of other lines."""
    bulbs = {cell: bead for cell in line.cells for bead in beads.get(cell, ()) if _is_bulb(bead, line)}
    exact = {cell: bead for cell, bead in bulbs.items() if line.colour in (bead.colour, bead.outline)}
    bulbs = exact or {cell: bead for cell, bead in bulbs.items() if bead.colour not in inks}
    grown = _outwards(line.strokes, bulbs) if bulbs else None
    if not grown:
        return []
    roots = dict.fromkeys(path[0] for path in grown)
    parts = (line, *(bulbs[root] for root in roots))
    figures = []
    for root in roots:
        paths = tuple(path for path in grown if path[0] == root)
        cells = tuple(dict.fromkeys(chain(*paths)))
        figures.append(
            line._replace(
                kind="thermometer", cells=cells, paths=paths, shape=bulbs[root].shape, parts=parts, strokes=()
            )
        )
    return figures


def _is_bulb(bead: Figure, line: Figure) -> bool:
    hollow = colours.is_blank(bead.colour) and (line.style == "hollow" or line.size > 0.1)
    inked = colours.name(bead.outline if hollow else bead.colour) == colours.name(line.colour)
    return inked and len(bead.cells) == 1 and bead.shape == "circle" and bead.size > line.size


def _outwards(strokes: Sequence[Path], roots: Container[int]) -> list[Path] | None:
    """The ways from the roots to each tip; None if some stroke cannot be reached."""
    waiting = [trail for stroke in dict.fromkeys(strokes) for trail in _trails([stroke])]
    grown: list[Path] = []
    #: For each cell reached, the way to it.
    reached: dict[int, Path] = {}

    while waiting:
        found = next(_entries(waiting, roots, reached), None)
        if found is None:
            return None
        trail, at = found
        waiting.remove(trail)
        stem = trail[at : at + 1] if trail[at] in roots else reached[trail[at]]
        for branch in filter(None, (trail[at + 1 :], trail[:at][::-1])):
            grown.append(way := stem + branch)
            for length, cell in enumerate(way, 1):
                reached.setdefault(cell, way[:length])
    stems = {way[:length] for way in grown for length in range(len(way))}
    return [way for way in dict.fromkeys(grown) if way not in stems]


def _entries(trails: Sequence[Path], roots: Container[int], reached: Container[int]) -> Iterator[tuple[Path, int]]:
    """Where a stroke could be entered, the likeliest way to draw it first."""
    for cells, end in ((roots, 0), (roots, -1), (reached, 0), (reached, -1)):
        yield from ((trail, end % len(trail)) for trail in trails if trail[end] in cells)
    for cells in (roots, reached):
        yield from ((trail, at) for trail in trails for at, cell in enumerate(trail) if cell in cells)
