"""`--drawn-lines`: the user says what lines mean, whatever the prose says."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.errors import PuzzleError, quoted, suggestion
from ..core.figures import Figure
from ..core.grid import Grid
from ..core.registry import installed
from . import colours
from .draft import few
from .fpuzzles_clues import LINES

if TYPE_CHECKING:
    from .sheets.sheet import Sheet

_FOREIGN_TYPES = {key: kind for key, kind in LINES.items() if key != "slowthermometer"}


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


def name_lines(sheet: Sheet, figures: Sequence[Figure], meanings: Sequence[Meaning]) -> list[Figure]:
    """Add the rules of the lines that the user names, and give back the figures with those marked as typed."""
    grid, by_colour = sheet.grid, {meaning.colour: meaning for meaning in meanings}
    twins = set(sheet.twins)
    chosen = {colours.on_paper(stroke.colour): stroke.colour for stroke in sheet.strokes}
    result, used, ends = dict[Figure, None](), set(), Counter[tuple[str, int]]()
    for figure in figures:
        code = chosen.get(figure.colour, figure.colour)
        # A line that the user names by its colour is a second rule, even along a typed one.
        choices = [code, code[:7], figure.colour, colours.name(figure.colour), colours.name(code)]
        choices += [""] * (figure not in twins)
        meaning = next((by_colour[choice] for choice in choices if choice in by_colour), None)
        taken, tables = _named(sheet, figure, meaning) if meaning else (figure, [])
        if meaning is None or not tables:
            result[figure] = None
            continue
        used.add(meaning)
        if (typed := taken._replace(typed=meaning.type)) not in result:
            place = f"the line at {grid.name(taken.cells[0]).upper()}, read as {meaning.type} by --drawn-lines"
            for table in tables:
                sheet.add(place, table, [taken], "--drawn-lines " + "=".join(filter(None, meaning)))
            if sheet.has_types:
                ends.update((taken.colour, end) for path in taken.strokes for end in {path[0], path[-1]})
        result |= dict.fromkeys([typed, *(figure.parts[1:] if taken != figure else ())])
    if joints := [grid.name(cell).upper() for (_, cell), count in ends.items() if count > 1]:
        sheet.draft.warnings.append(
            f"--drawn-lines: lines of one colour meet end to end at {few(joints)}, and are read as separate "
            "lines. If they are one, join them in the TOML that `deduce convert` writes."
        )
    for meaning in meanings:
        if meaning not in used:
            lines = f"{meaning.colour} lines".strip()
            sheet.draft.warnings.append(f"--drawn-lines: there are no drawn {lines} to read as {meaning.type}.")
    return list(result)


def _named(sheet: Sheet, figure: Figure, meaning: Meaning) -> tuple[Figure, list[dict[str, Any]]]:
    """The figure or its line, whichever the rule takes, and the tables that it gives."""
    from .prose import tables_for

    if figure.kind in ("thermometer", "tether", "arrow"):
        tables = tables_for(meaning.type, figure._replace(parts=()), sheet.grid)
        if tables or figure.kind == "arrow" or not (meaning.colour or sheet.has_types):
            return figure, tables
        figure = figure.parts[0]
    if figure.kind != "line":
        return figure, []
    if sheet.has_types:
        return figure, [_along(sheet.grid, meaning.type, path) for path in figure.strokes or figure.paths]
    tables = tables_for(meaning.type, figure, sheet.grid)
    return figure, tables or [_along(sheet.grid, meaning.type, path) for path in figure.paths]


def _along(grid: Grid, kind: str, path: Sequence[int]) -> dict[str, Any]:
    if kind == "arrow":
        return {"type": kind, "bulb": grid.name(path[0]), "cells": grid.names(path[1:])}
    return {"type": kind, "cells": grid.names(path)}
