"""The short argument that some clues conflict."""

from __future__ import annotations

from collections import Counter
from time import monotonic

from ..core.errors import PuzzleError
from ..core.puzzle import Puzzle
from ..search.clues import Clue, clues_of, without
from ..solve.loop import Options
from ..solve.run import solve
from ..walkthrough import Walkthrough

_MOST_PASSAGES, _MOST_WORDS = 12, 500
#: An argument is a courtesy, so it is not waited for long.
_MOST_SECONDS = 10.0


def argument(puzzle: Puzzle, conflict: list[Clue], deadline: float) -> tuple[list[str], bool]:
    """The steps to a contradiction, or none if logic finds no short way there; and whether they use other clues.

    The fewest clues can need the hardest argument, so a plain one from the whole puzzle comes before a what-if.
    """
    reduced, deadline = _reduced(puzzle, conflict), min(deadline, monotonic() + _MOST_SECONDS)
    for source, plain in ((reduced, True), (puzzle, True), (reduced, False)):
        if lines := _told(source, Options(deadline - monotonic(), no_what_if=plain)):
            return lines, source is puzzle
    return [], False


def _told(puzzle: Puzzle, options: Options) -> list[str]:
    trace = solve(puzzle, options)
    if trace.status != "contradiction":
        return []
    lines = [f"{passage.heading}. {passage.text}" for passage in Walkthrough(trace).passages]
    return lines if len(lines) <= _MOST_PASSAGES and len(" ".join(lines).split()) <= _MOST_WORDS else []


def _reduced(puzzle: Puzzle, conflict: list[Clue]) -> Puzzle:
    """The puzzle without the other clues, as far as deleting them leaves the rest saying what they did."""
    kept, rules = {clue.freedom for clue in conflict}, {clue.rule for clue in conflict}
    others = [clue for clue in clues_of(puzzle) if clue.freedom not in kept]
    givens = [clue for clue in others if clue.rule is None]
    strangers = givens + [clue for clue in others if clue.rule is not None and clue.rule not in rules]
    for dropped in (strangers + [clue for clue in others if clue.rule in rules and clue.entry], strangers):
        try:
            reduced = without(puzzle, dropped)
        except PuzzleError:
            continue
        if _stated(reduced) <= _stated(puzzle):
            return reduced
    return without(puzzle, givens)


def _stated(puzzle: Puzzle) -> Counter[tuple[str, ...]]:
    model = puzzle.model()
    return Counter((fact.name, fact.tag, *(model.names[v] for v in fact.variables)) for fact in model.facts)
