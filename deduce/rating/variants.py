"""How long a variant takes a person: a weighted sum of counts, fitted to videos. `docs/rating.md` explains them.

Waves of singles see nothing of the work on clues, so these counts come from the engine's path. They follow its progress
more than its steps, whose number depends on how ties are broken.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import log1p
from typing import NamedTuple

from ..core.facts import Sum
from ..core.puzzle import Puzzle
from ..solve.loop import Move

#: Steps up to this difficulty are routine.
_ROUTINE = 2.5
#: Where the engine needs more than this, a person may see an idea that it lacks, and is hardly slower.
_HARDEST = 5.0


class Toil(NamedTuple):
    """The counts that a variant's effort is made of."""

    #: The cells that are empty at the start, up to two thirds of all: beyond that, clues do the work of givens.
    cells: float
    #: Those cells, times the share of the clues' relations that are not sums. Experts know their sums by heart.
    not_sums: float
    #: For each cell's worth of progress, the hardest step so far. It is high if the hard steps come first.
    break_in: float
    #: The same for the hardest step still to come. It is high if the puzzle resists to the end.
    resistance: float
    #: The techniques that are needed beyond routine. Each further use of one counts for less.
    ideas: float
    #: The types of rule that are not `FAMILIAR`.
    unfamiliar: float


#: Minutes for one of each. These and the types of rule are as `benchmarks/videos.py` finds them.
MINUTES = Toil(cells=0.13, not_sums=0.072, break_in=0.045, resistance=0.042, ideas=0.69, unfamiliar=2.3)
#: The seven types that are in the most timed puzzles, and all that are in five or more.
FAMILIAR = frozenset({"arrow", "killer-cage", "kropki", "renban", "thermometer", "whispers", "xv"})
TIMED = FAMILIAR | {
    "anti-king", "anti-knight", "between-line", "clone", "counter", "counting-circles", "diagonal", "disjoint-groups",
    "double-arrow", "either", "entropic-line", "equal-sums", "even", "extra-region", "formula", "greater-than",
    "indexer", "inexact-total", "little-killer", "magic-square", "modifier", "modular-line", "nabner",
    "non-consecutive", "numbered-room", "odd", "palindrome", "quadruple", "ratio", "region-sum-line",
    "related-totals", "sandwich", "sum", "ten-line", "unique-digits", "x-sum", "zipper",
}  # fmt: skip


def toil(puzzle: Puzzle, moves: Sequence[Move]) -> Toil:
    """The counts for a puzzle that these moves solve."""
    if not moves:
        return Toil(0, 0, 0, 0, 0, 0)
    model = puzzle.model()
    cells = min(puzzle.givens.count(0), model.cell_count * 2 // 3)
    sums = sum([isinstance(relation, Sum) for relation in model.relations])
    to_go = [(move.candidates & model.cell_candidates).bit_count() - model.cell_count for move in moves]
    progress = [(before - after) * cells / (to_go[0] or 1) for before, after in pairwise([*to_go, 0])]
    levels = [min(move.deduction.difficulty, _HARDEST) for move in moves]
    uses = Counter([move.technique.name for move in moves if move.deduction.difficulty > _ROUTINE])
    return Toil(
        cells=cells,
        not_sums=cells * (1 - sums / (len(model.relations) or 1)),
        break_in=_at_the_hardest_yet(progress, levels),
        resistance=_at_the_hardest_yet(progress[::-1], levels[::-1]),
        ideas=sum(map(log1p, uses.values())),
        unfamiliar=len({rule.type for rule in puzzle.rules} - FAMILIAR),
    )


def _at_the_hardest_yet(progress: Sequence[float], levels: Sequence[float]) -> float:
    """The sum of each step's progress, times the highest level up to that step."""
    return sum([made * level for made, level in zip(progress, accumulate(levels, max), strict=True)])
