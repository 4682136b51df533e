"""What a booklet prints of one puzzle: its picture, rules, rating, hints and solution."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf

from ..core.puzzle import Puzzle
from ..formats.draft import not_applied
from ..render import glyphs, pen
from ..render.marks import opening
from ..render.picture import Picture
from ..solve.loop import words_for
from ..trace import explain
from ..walkthrough import Passage, Walkthrough
from ..walkthrough.insight import insight
from ..words import capital, counted
from .answer import answer

_PENCIL = "#3c3c44"


class Entry:
    """It keeps only text, so that a long bank's solves can be freed."""

    def __init__(self, puzzle: Puzzle, time_limit: float | None) -> None:
        self.title, self.author, self.warnings = puzzle.title, puzzle.author, list[str]()
        if puzzle.fog:
            puzzle = puzzle.replace(fog=None)
            self.warnings.append("Paper has no fog, so every clue is shown, and the rating is for that.")
        if puzzle.unread:
            self.warnings.append(f"Its picture, rating and solution may be wrong. {not_applied(puzzle.unread)}")
        trace, picture = explain(puzzle, time_limit=time_limit), Picture(puzzle)
        walkthrough, rating, is_solved = Walkthrough(trace), trace.rating, trace.status == "solved"
        self.picture = picture.frame(picture.clues() + "".join(opening(picture)), "The puzzle")
        #: Each sentence, with a sample of what it speaks of.
        self.rules = {sentence: picture.sample(sentence) for sentence in walkthrough.rules}
        self.rules |= dict.fromkeys(puzzle.unread if puzzle._from_prose else filter(None, [puzzle.notes.strip()]), "")
        self.rating = f"{capital(rating.band)}, {rating.score:.1f}" if is_solved else "Unrated"
        self.difficulty = (rating.score or 0, rating.effort or 0) if is_solved else (inf, inf)
        self.hints = list(_hints(walkthrough)) if trace.status != "contradiction" else []
        digits, why = (sum(trace.grid, []), "") if is_solved else answer(puzzle, time_limit)
        self.solution = _solution(puzzle, digits) if digits else ""
        #: What goes under the solution, or in its place.
        self.caption = " ".join(walkthrough.unknowns) if is_solved and puzzle.model().answers else ""
        if why:
            self.caption = f"No solution is given, since {why}."
            self.warnings.append(self.caption)
        elif not is_solved:
            self.warnings.append("It has no rating, since deduce did not finish it by logic.")


def _hints(walkthrough: Walkthrough) -> Iterator[str]:
    """Where to start, and then the hardest step. Neither gives a digit away."""
    first, crux = next(iter(walkthrough.passages), None), walkthrough.crux
    if first and first is not crux:
        yield f"To begin, {_idea(first)}"
    if first and crux:
        digits = _filled(crux) - _filled(first)
        when = f"after {counted(digits, 'digit')}" if digits else "before the first digit"
        yield f"The hardest step ({crux.heading}) comes {when}: {_idea(crux)}"


def _idea(passage: Passage) -> str:
    move = passage.moves[0] if passage.folded else max(passage.moves, key=lambda move: move.deduction.difficulty)
    return insight(words_for(passage.board, move), move)


def _filled(passage: Passage) -> int:
    return (passage.moves[0].known & passage.board.model.cell_candidates).bit_count()


def _solution(puzzle: Puzzle, digits: Sequence[int]) -> str:
    """It is printed small, so without the clues."""
    grid, givens = puzzle.grid, puzzle.givens
    picture = Picture(Puzzle(grid, givens))
    found = (glyphs.digit(pen.centre(grid, cell), digits[cell], _PENCIL) for cell in grid.cells if not givens[cell])
    return picture.frame("".join([picture.clues(), *opening(picture), *found]), "The solution")
