"""Colours: the unknowns that stand for a class which several cells share, or for a cell's part in the answer."""

from __future__ import annotations

from typing import NamedTuple

from ..words import Words
from . import pen
from .focus import Focus

# Okabe and Ito's colours, paled. A class keeps its colour and symbol on every line.
_CLASSES = (("#b4ddf7", "●"), ("#f8cf9a", "▲"), ("#a5e0cb", "■"), ("#ebc3da", "◆"), ("#d5d5d5", "★"), ("#f5ee9e", "▼"))
_UNDECIDED = ("#dcc9f5", "#f7c3c0", "#d3dbb0", "#c9d3e0", "#e6d3bd", "#bfe8ec")


class Paint(NamedTuple):
    cells: tuple[int, ...]
    fill: str
    symbol: str
    meaning: str


def paints(w: Words, focus: Focus) -> list[Paint]:
    """After a step: the colours of the lines that it uses, and of open cells whose class is known."""
    model, left = w.model, w.candidates & ~w.removed
    colours = {variable: unknown for variable, unknown in model.unknowns.items() if unknown.cells}
    # A doubler, say, stays painted once it is found. An ordinary cell never is.
    answers = {v: colours.pop(v) for v in model.answers if v in colours}
    rules = {fact.rule for fact in focus.facts}
    used = {v for v in colours if v in focus.variables or any(r.rule in rules for r in w.board.relations_at[v])}
    classes = list(dict.fromkeys(u.label(value) for v, u in colours.items() for value in model.values[v]))
    found, undecided = [], 0
    for variable in sorted(colours, key=lambda variable: variable not in used):
        unknown = colours[variable]
        values = _classes_left(w, left, variable) if variable in used else model.values_in(left, variable)
        labels = [unknown.label(value) for value in values]
        cells = unknown.cells if variable in used else tuple(c for c in unknown.cells if not w.is_placed(c))
        if len(labels) == 1 and cells:
            found.append(Paint(cells, *_CLASSES[classes.index(labels[0]) % len(_CLASSES)], labels[0]))
        elif labels and variable in used:
            meaning = w.holding(variable, values)
            open_choice = len(labels) == len(model.values[variable])
            fill, letter = _UNDECIDED[undecided % len(_UNDECIDED)], chr(ord("a") + undecided % 26)
            found.append(Paint(cells, fill, letter, w.name(variable) if open_choice else meaning))
            undecided += 1
    for name, value in model.answer_in(left).items():
        if value and (answer := answers.get(model.numbers[name])):
            found.insert(0, Paint(answer.cells, *_CLASSES[-value % len(_CLASSES)], answer.label(value)))
    return found


def _classes_left(w: Words, left: int, colour: int) -> list[int]:
    """A colour's classes, less those that its own cells rule out. A step may place digits and leave it at that."""
    model = w.model
    own = {colour, *model.unknowns[colour].cells}
    live = left & ~w.board.struck_by(w.placed) | model.everything & ~model.scope(own)
    for relation in w.board.relations_at[colour]:
        ways = w.ways(relation, live & relation.scope)
        left &= ways.support | ~model.masks[colour] if ways and ways.support else -1
    return w.model.values_in(left, colour)


def colour_marks(w: Words, colours: list[Paint]) -> tuple[list[str], list[str]]:
    """Each coloured cell's tint, and its symbol. A cell on two lines shows the first."""
    grid = w.model.grid
    painted = {cell: paint for paint in reversed(colours) for cell in paint.cells}
    tints, symbols = [], []
    for cell, paint in sorted(painted.items()):
        x, y = pen.centre(grid, cell)
        tints.append(pen.box((x, y), 0.9, 0.9, fill=paint.fill, class_="colour"))
        # The corner may hold a region's letter.
        symbols.append(
            pen.label((x + (0.36 if grid.has_boxes else 0.16), y - 0.38), paint.symbol, 0.18, font_weight=700)
        )
    return tints, symbols
