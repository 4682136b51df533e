"""A puzzle, or one step, as an SVG image that stands alone."""

from __future__ import annotations

from ..core.puzzle import Puzzle
from ..solve.loop import Move, words_for
from ..tables.board import Board
from .marks import Marks, opening
from .picture import Picture


def puzzle_svg(puzzle: Puzzle) -> str:
    picture = Picture(puzzle)
    return picture.frame(picture.clues(puzzle._lit_by(())) + "".join(opening(picture)), puzzle.title or "The puzzle")


def move_svg(puzzle: Puzzle, board: Board, move: Move, peeked: frozenset[int]) -> str:
    picture, w = Picture(puzzle), words_for(board, move)
    marks = Marks(picture, w, [move.deduction], peeked)
    under, over = marks.layers(every_mark=False)
    title = f"{move.technique.heading}. {move.deduction.say(w)}"
    return picture.frame("".join([*under, picture.clues(marks.clear | peeked), *over]), title)
