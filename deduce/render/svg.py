"""A puzzle, or one step, as an SVG image that stands alone."""

from __future__ import annotations

from ..core.puzzle import Puzzle
from ..solve.loop import Move, words_for
from ..tables.board import board_of
from .marks import Marks, given_digits
from .picture import Picture


def puzzle_svg(puzzle: Puzzle) -> str:
    picture = Picture(puzzle)
    return picture.frame(picture.clues() + "".join(given_digits(picture)), puzzle.title or "The puzzle")


def move_svg(puzzle: Puzzle, move: Move) -> str:
    picture, w = Picture(puzzle), words_for(board_of(puzzle.model()), move)
    under, over = Marks(picture, w, [move.deduction]).layers(every_mark=False)
    title = f"{move.technique.heading}. {move.deduction.say(w)}"
    return picture.frame("".join([*under, picture.clues(), *over]), title)
