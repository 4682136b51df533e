"""What a setter asks `generate` for, checked."""

from __future__ import annotations

import sys
from collections.abc import Collection, Sequence
from math import inf
from typing import Any, NamedTuple

from ..core.blocks import SIZES
from ..core.errors import PuzzleError, quoted, suggestion
from ..core.puzzle import Puzzle
from ..core.registry import installed
from ..core.technique import Technique
from ..rating import BANDS
from .symmetry import SYMMETRIES


class Order(NamedTuple):
    """`low` and `high` bound the score, and `needs` is the technique of the hardest step, or empty."""

    size: int
    rules: tuple[str, ...]
    #: A table, since a worker process reads the order before it loads any plugin.
    like: dict[str, Any] | None
    low: float
    high: float
    needs: str
    symmetry: str

    @property
    def assumes_unique(self) -> bool:
        return bool(self.needs) and installed().techniques[self.needs].needs_unique

    def __str__(self) -> str:
        """What follows "a puzzle"."""
        if self.needs:
            return f"that needs {self.needs}"
        if self.high == inf:
            return f"with a score of {self.low} or more" if self.low else "with these rules"
        return f"with a score of {self.low} to {self.high}" if self.low else f"with a score of at most {self.high}"


def read_order(
    size: int | None,
    rules: Sequence[str],
    like: Puzzle | None,
    band: str | None,
    score: tuple[float, float] | None,
    needs: str | None,
    symmetry: str | None,
) -> Order:
    """Raises `PuzzleError` if the order makes no sense, or plainly cannot be met."""
    if like is not None:
        if not isinstance(like, Puzzle):
            raise TypeError("like takes a Puzzle. Make one with deduce.load.")
        if size not in (None, like.grid.size):
            raise PuzzleError(f"the puzzle to be like has size {like.grid.size}, which is kept. Leave out the size.")
        if like.fog:
            raise PuzzleError("the puzzle to be like has fog, which cannot be laid. Delete its [fog] table.")
    size = like.grid.size if like else 9 if size is None else size
    if type(size) is not int or size not in SIZES:
        raise PuzzleError(f"{quoted(size)} is not a size. Give a whole number from {SIZES[0]} to {SIZES[-1]}.")
    names = rules.split(",") if isinstance(rules, str) else rules
    types = tuple(_known("rule type", name, installed().rules) for name in names if name != "")
    classic = not types and not (like and like.rules)
    low, high = _scores(band, score)
    if needs is not None:
        technique = installed().techniques[needs := _known("technique", needs, installed().techniques)]
        if technique.what_if or technique.essential:
            why = "is a what-if, and puzzles are made to need none" if technique.what_if else "solves no puzzle"
            raise PuzzleError(f"{needs} {why}. Choose another of those that `deduce techniques` lists.")
        if technique.difficulty > high:
            raise PuzzleError(
                f"{needs} scores {technique.difficulty} or more, which is above {high}. Leave out the band or scores."
            )
        if classic and _is_for_variants(technique, size):
            raise PuzzleError(f"{needs} is never used in a classic. Name the rules that it works on too.")
        low = max(low, technique.difficulty)
    symmetry = _known("symmetry", symmetry, SYMMETRIES) if symmetry is not None else "half-turn" if classic else "none"
    return Order(size, types, like.to_table() if like else None, low, high, needs or "", symmetry)


def _is_for_variants(technique: Technique, size: int) -> bool:
    """Whether it says so, or is only the name of the steps of a rule beside which it is defined."""
    if technique.find:
        return technique.applies is not None and not technique.applies(Puzzle.build(size=size).model())
    homes = (sys.modules[rule.__module__] for rule in installed().rules.values())
    return any(technique is thing for home in homes for thing in vars(home).values())


def _scores(band: str | None, score: tuple[float, float] | None) -> tuple[float, float]:
    if band is not None:
        if score is not None:
            raise PuzzleError("give either a band or a range of scores, not both.")
        high = BANDS[_known("band", band, BANDS)]
        return max((round(top + 0.1, 1) for top in BANDS.values() if top < high), default=0.0), high
    if score is None:
        return 0.0, inf
    is_pair = isinstance(score, Sequence) and len(score) == 2 and all(isinstance(end, int | float) for end in score)
    if not is_pair or not 0 <= score[0] <= score[1] or score[0] == inf:
        raise PuzzleError(f"{quoted(score)} is not a range of scores. Give the least and then the most.")
    return float(score[0]), float(score[1])


def _known(noun: str, word: str, known: Collection[str]) -> str:
    name = str(word).strip().lower()
    if name not in known:
        raise PuzzleError(f"unknown {noun} {quoted(word)}. {suggestion(name, known)}")
    return name
