"""The order of a walkthrough's parts, shared by the formats that have no pictures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Protocol

from ..walkthrough import Passage, Walkthrough
from .grids import digit_grid, digits_of, marks_grid


class Style(Protocol):
    """How a format writes each kind of block. Every method makes its text safe."""

    def title(self, text: str) -> str: ...
    def heading(self, text: str) -> str: ...
    def paragraph(self, text: str, label: str = "") -> str: ...
    def bullets(self, items: Sequence[str]) -> str: ...
    def grid(self, lines: Sequence[str]) -> str: ...
    def passages(self, passages: Sequence[Passage]) -> str: ...


def lay_out(walkthrough: Walkthrough, style: Style) -> str:
    blocks = [*_opening(walkthrough, style), *_steps(walkthrough, style), *_ending(walkthrough, style)]
    return "\n\n".join(blocks) + "\n"


def _opening(walkthrough: Walkthrough, style: Style) -> Iterator[str]:
    puzzle = walkthrough.puzzle
    yield style.title(walkthrough.title + (f", by {puzzle.author}" if puzzle.author else ""))
    if walkthrough.notes:
        yield style.paragraph(walkthrough.notes, "Notes")
    yield style.grid(digit_grid(puzzle.grid, puzzle._lit_givens(), puzzle._lit_by(())))
    yield style.heading("Rules")
    yield style.bullets(walkthrough.rules)
    for kind, clues in walkthrough.clues:
        yield style.paragraph(clues, kind)
    for warning in walkthrough.trace.warnings:
        yield style.paragraph(warning, "Warning")
    if walkthrough.key_idea:
        yield style.heading("Key idea")
        yield style.paragraph(walkthrough.key_idea)


def _steps(walkthrough: Walkthrough, style: Style) -> Iterator[str]:
    if not walkthrough.passages:
        return
    yield style.heading("Steps")
    if walkthrough.omissions:
        yield style.paragraph(walkthrough.omissions)
    stretch: list[Passage] = []
    for passage in walkthrough.passages:
        marks = walkthrough.turning_points.get(passage.number)
        if marks is not None:
            w = walkthrough.before(passage)
            yield style.passages(stretch)
            lit = walkthrough.puzzle._lit_by(w.model.variables_in(w.known & w.model.cell_candidates))
            yield style.grid(marks_grid(w) if marks else digit_grid(w.model.grid, digits_of(w), lit))
            stretch = []
        stretch.append(passage)
    yield style.passages(stretch)


def _ending(walkthrough: Walkthrough, style: Style) -> Iterator[str]:
    trace, end = walkthrough.trace, walkthrough.end
    yield style.heading(walkthrough.outcome)
    if walkthrough.verdict:
        yield style.paragraph(walkthrough.verdict)
    if trace.status == "solved":
        yield style.grid(digit_grid(trace.puzzle.grid, [digit for row in trace.grid for digit in row]))
    elif end and trace.status != "contradiction" and end.model.cell_candidates & ~end.candidates:
        yield style.grid(marks_grid(end))
    if unknowns := walkthrough.unknowns:
        solved = trace.status == "solved"
        yield style.paragraph("; ".join(unknowns) + ".", "Unknowns") if solved else style.bullets(unknowns)
    for label, text in walkthrough.closing:
        yield style.paragraph(text, label)
