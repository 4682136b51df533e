"""What an f-puzzles link only draws: twins of typed clues, lines that the user names, and the rest to warn of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

from ..core.errors import PuzzleError, quoted, suggestion
from ..core.registry import installed
from . import colours
from .draft import Draft, few
from .fpuzzles_clues import LINES
from .fpuzzles_item import Item, items, position

DRAWN = ("line", "cage", "circle", "rectangle", "text")
#: The fields by which a user script marks the picture of a clue that it also types.
MARKS = ("fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver")
_AREAS = ("killercage", "extraregion", "clone", "rowindexer", "columnindexer", "boxindexer")
#: The typed lines that have a shape at each end, and the key under which scripts draw it.
_ENDS = {"lockout": "rectangle", "betweenline": "circle", "doublearrow": "circle"}
_MOST_COLOURS = 50
_FOREIGN_TYPES = {key: kind for key, kind in LINES.items() if key != "slowthermometer"}

#: Cells by their f-puzzles names, since a drawing may lie outside the grid or between cells.
Names = Sequence[str]
#: A line as the pairs of cells that it joins, so that its direction and its strokes do not matter.
Steps = frozenset[frozenset[str]]


class Meaning(NamedTuple):
    """One `--drawn-lines`. With no colour it takes the lines that no other does."""

    colour: str
    type: str


def read_meanings(options: Sequence[str]) -> list[Meaning]:
    known, meanings = installed().rules, dict[str, str]()
    for option in [options] if isinstance(options, str) else options:
        given, _, kind = option.rpartition("=")
        colour, kind = colours.tidy(given), kind.strip().lower()
        kind = _FOREIGN_TYPES.get(kind, kind)
        if given.strip() and not colour.startswith("#") and colour not in colours.NAMES:
            advice = suggestion(given, colours.NAMES)
            raise PuzzleError(f"--drawn-lines: {quoted(given)} is not a colour's name or a code like #67F067. {advice}")
        if kind not in known:
            raise PuzzleError(f"--drawn-lines: unknown rule type {quoted(kind)}. {suggestion(kind, known)}")
        if meanings.setdefault(colour, kind) != kind:
            raise PuzzleError(
                f"--drawn-lines: the same lines are named {meanings[colour]} and {kind}. "
                f"Give each type its own colour, as in green={kind}."
            )
    return [Meaning(*meaning) for meaning in meanings.items()]


class Drawings:
    """Is told of the typed clues and the cell colours, and then sorts out the drawings."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._typed: list[Item] = []
        self._coloured: dict[str, dict[str, None]] = {}
        #: By kind of thing left out, where each one is.
        self._left: dict[str, list[str]] = {}

    def typed(self, item: Item) -> None:
        self._typed.append(item)

    def empty(self, item: Item) -> None:
        """A typed clue that states nothing."""
        self._leave(f"{item.key!r} clues that state nothing", f"An empty {item.key} clue", _names(item))

    def colour(self, cell: int, value: Any) -> None:
        for entry in value[:20] if isinstance(value, list) else [] if value is None else [value]:
            # Old links number their colours, with 0 for none.
            if entry and (colour := colours.tidy(entry)) not in ("#FFFFFF", "white"):
                self._coloured.setdefault(colour, {})[self._draft.grid.name(cell).upper()] = None

    def read(self, document: dict[str, Any], meanings: Sequence[Meaning]) -> None:
        twins = _Twins(self._typed, self._draft)
        used = self._read_lines(document, meanings, twins)
        lines_are_left = any(kind.startswith("'line'") for kind in self._left)
        for key in DRAWN[1:]:
            for item in items(document, key, self._draft.size):
                if not twins.has_shape(item):
                    text = f" with the text {quoted(value)}" if (value := item.get("value")) is not None else ""
                    self._leave(f"{key!r} drawings", f"A drawn {key}{text}", _names(item), key == "cage")
        for colour, cells in self._coloured.items():
            if not twins.has_area(frozenset(cells)):
                shade = colours.described(colour) if colour else "a numbered colour"
                self._leave(kind := f"cell colours in {shade}", f"Cells coloured {shade}", list(cells), True)
                self._left[kind] = list(cells)
        self._warn(lines_are_left)
        for meaning in meanings:
            if meaning not in used:
                lines = f"{meaning.colour} lines".strip()
                self._draft.warnings.append(f"--drawn-lines: there are no drawn {lines} to read as {meaning.type}.")

    def _read_lines(self, document: dict[str, Any], meanings: Sequence[Meaning], twins: _Twins) -> set[Meaning]:
        used, by_colour = set(), {meaning.colour: meaning for meaning in meanings}
        drawn = [(item, colours.tidy(item.get("outlineC"))) for item in items(document, "line", self._draft.size)]
        retraced = twins.retraced((colour, path) for item, colour in drawn for path in _paths(item))
        ends: dict[tuple[str, int], list[str]] = {}
        for item, colour in drawn:
            choices = (colour, colour[:7], colours.name(colour), "")
            meaning = next((by_colour[choice] for choice in choices if choice in by_colour), None)
            for path in _paths(item):
                # A line that the user names by its colour is a second rule, even along a typed one.
                named = meaning is not None and meaning.colour != "" and not _is_marked(item)
                if not named and twins.has_line(path, _is_marked(item), retraced[colour]):
                    continue
                if meaning and (cells := self._cells_along(path)):
                    self._add_line(f"{item.place}, read as {meaning.type} by --drawn-lines", meaning.type, cells)
                    used.add(meaning)
                    for end in {cells[0], cells[-1]}:
                        ends.setdefault((colour, end), []).append(self._draft.grid.name(end).upper())
                else:
                    shade, script = colours.described(colour), item.get("fromConstraint")
                    shade += f", marked {quoted(script)}" if script else ""
                    self._leave(f"'line' drawings in {shade}", f"A drawn line, {shade}", path, True)
        if joints := [names[0] for names in ends.values() if len(names) > 1]:
            self._draft.warnings.append(
                f"--drawn-lines: lines of one colour meet end to end at {few(joints)}, and are read as separate "
                "lines. If they are one, join them in the TOML that `deduce convert` writes."
            )
        return used

    def _add_line(self, place: str, kind: str, cells: Sequence[int]) -> None:
        if kind == "arrow":
            self._draft.add(place, kind, bulb=self._draft.grid.name(cells[0]), cells=cells[1:])
        else:
            self._draft.add(place, kind, cells)

    def _cells_along(self, path: Names) -> list[int]:
        """The cells that a line passes through; none if it strays from the grid or stays in one cell."""
        points = [at for at in map(position, path) if at and min(at) >= 1 and max(at) <= self._draft.size]
        if len(points) < len(path) or len(set(points)) < 2:
            return []
        passed = points[:1]
        for (row, column), end in pairwise(points):
            rows, columns = end[0] - row, end[1] - column
            straight = not rows or not columns or abs(rows) == abs(columns)
            steps = max(abs(rows), abs(columns)) if straight else 1
            passed += [(row + rows * k // steps, column + columns * k // steps) for k in range(1, steps + 1)]
        return [self._draft.grid.cell(row - 1, column - 1) for row, column in passed]

    def _leave(self, kind: str, what: str, names: Names, could_be_rule: bool = False) -> None:
        """Keep a drawing for the warning, and as a comment for `deduce convert`."""
        self._left.setdefault(kind, []).append(names[0] if names else "no cell")
        cells = " ".join(names).lower()
        if could_be_rule:
            self._draft.comments += [f"{what}:", "[[rule]]", 'type = "?"', f'cells = "{cells}"', ""]
        else:
            self._draft.comments += [f"{what}, at {cells or 'no cell'}.", ""]

    def _warn(self, lines_are_left: bool) -> None:
        if not self._left:
            return
        kinds = [f"{kind}: {len(places):,} (at {few(places, 3)})" for kind, places in self._left.items()]
        advice = "--drawn-lines [COLOUR=]TYPE says what lines mean, and " if lines_are_left else ""
        more = f"; and {len(kinds) - 20:,} more kinds" if len(kinds) > 20 else ""
        self._draft.warnings.append(
            f"These are only drawn, so any rule that they stand for is not applied: {'; '.join(kinds[:20])}{more}. "
            f"To apply one, {advice}`deduce convert` writes them as TOML comments, ready to be named."
        )


class _Twins:
    """The shapes of the typed clues, to know a drawing that only repeats one."""

    def __init__(self, typed: Sequence[Item], draft: Draft) -> None:
        self._lines: set[Steps] = set()
        self._shapes: dict[frozenset[str], set[str]] = {}
        self._areas: list[frozenset[str]] = []
        self._touched: set[str] = set()
        self._ends: set[tuple[str, frozenset[str]]] = set()
        for item in typed:
            self._add(item)
        for rule in draft.rules:
            if rule["type"] == "diagonal":
                rising = rule["direction"] == "up-right"
                cells = draft.ray(draft.size - 1, 0, (-1, 1)) if rising else draft.ray(0, 0, (1, 1))
                names = draft.grid.names(cells).upper().split()
                self._lines |= {_steps(names), _steps([names[0], names[-1]])}
                self._areas.append(frozenset(names))
        self._steps = Steps().union(*self._lines)

    def _add(self, item: Item) -> None:
        self._lines.update(map(_steps, _paths(item)))
        self._touched.update(*_paths(item))
        for path in _paths(item) if item.key in _ENDS else ():
            self._ends |= {(_ENDS[item.key], frozenset([end])) for end in (path[0], path[-1])}
        for field in ("cell", "cells", "cloneCells"):
            if shape := frozenset(_tidy(item.fields.get(field))):
                self._shapes.setdefault(shape, {""}).add(_text(item))
                self._touched |= shape
                if item.key in _AREAS:
                    self._areas.append(shape)

    def retraced(self, paths: Iterable[tuple[str, Names]]) -> dict[str, Steps]:
        """For each colour, the steps of the typed lines that its strokes go over from end to end."""
        drawn: dict[str, set[frozenset[str]]] = {}
        for colour, path in paths:
            drawn.setdefault(colour, set()).update(_steps(path))
        retraced = dict.fromkeys(drawn, Steps())
        for colour, steps in islice(drawn.items(), _MOST_COLOURS):
            retraced[colour] = Steps().union(*(line for line in self._lines if line <= steps))
        return retraced

    def has_line(self, path: Names, marked: bool, retraced: Steps) -> bool:
        """A clue may be drawn in pieces. An unmarked piece by itself could be another rule along the same cells."""
        steps = _steps(path)
        if steps in self._lines or (steps and steps <= retraced):
            return True
        return marked and steps <= self._steps and set(path) <= self._touched

    def has_shape(self, item: Item) -> bool:
        shape = frozenset(_names(item))
        if _is_marked(item):
            return shape <= self._touched
        return _text(item) in self._shapes.get(shape, ()) or (not _text(item) and (item.key, shape) in self._ends)

    def has_area(self, cells: frozenset[str]) -> bool:
        """Whether cells of one colour are just some typed cages or regions, shaded."""
        return cells == frozenset[str]().union(*(area for area in self._areas if area <= cells))


def _is_marked(item: Item) -> bool:
    return any(item.get(mark) for mark in MARKS)


def _text(item: Item) -> str:
    value = item.fields.get("value")
    return str(value).strip() if isinstance(value, str | int | float) else ""


def _tidy(names: Any) -> list[str]:
    """Nothing rests on a drawing, so a malformed one is described as well as may be and never refused."""
    listed = names[:1024] if isinstance(names, list) else [names]
    tidy = (name.strip().upper() for name in listed if isinstance(name, str))
    return [name if len(name) < 30 and not name.strip("RC.-0123456789") else "?" for name in tidy]


def _names(item: Item) -> list[str]:
    return _tidy(item.fields.get("cell")) or _tidy(item.fields.get("cells")) or next(_paths(item), [])


def _paths(item: Item) -> Iterator[list[str]]:
    lines = item.fields.get("lines")
    return filter(None, map(_tidy, lines if isinstance(lines, list) else []))


def _steps(path: Names) -> Steps:
    return frozenset(frozenset(step) for step in pairwise(path) if step[0] != step[1])
