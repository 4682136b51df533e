"""The tables of figures that reach past the edge of the grid."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ...core.figures import Figure
from ...core.grid import Grid

Made = tuple[int, dict[str, Any], tuple[Figure, ...]]


def in_margin(table: dict[str, Any], figures: Sequence[Figure], grid: Grid) -> dict[str, Any]:
    """The table with the names of clues in place of the cells that stand in for them, if its figures have any."""
    names = {grid.name(cell): name for figure in figures for cell, name in figure.margin}

    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(renamed, value)]
        return " ".join(names.get(word, word) for word in value.split()) if isinstance(value, str) else value

    if not names:
        return table
    # A stand-in means something only within its own figure, so a table of several is left to be refused.
    return {"type": "margin", "rule": {} if figures[1:] else {key: renamed(value) for key, value in table.items()}}


def lacking_clues(made: Sequence[Made]) -> Iterator[int]:
    """The sentences whose figures reach a place in the margin to which no sentence gives a meaning."""
    values = {value for _, table, _ in made for value in table.values() if isinstance(value, str)}
    return (at for at, _, figures in made if any(name not in values for f in figures for _, name in f.margin))
