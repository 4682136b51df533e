"""A what-if's cases, as the inferences that a reader follows one by one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import NamedTuple

from ..core.bits import union
from ..solve.deduction import Deduction
from ..words import Words


class Inference(NamedTuple):
    """One step under a supposition, or the supposition itself. They are numbered right through the cases."""

    number: int
    step: Deduction
    #: What is known before it, supposition and all, and what it concludes.
    w: Words
    #: The latest inference that it rests on.
    cause: Inference | None
    #: For a supposition, the candidates of which it takes one to be true.
    options: int = 0

    @property
    def effect(self) -> int:
        """The candidates that it is the first to rule out."""
        return (self.w.removed | self.w.board.struck_by(self.w.placed)) & self.w.candidates


def cases_of(w: Words, deduction: Deduction) -> Iterator[list[Inference]]:
    numbers = count(1)
    for case in deduction.cases:
        removed, placed = (w.board.struck_by_all(case.options), 0) if case.others else (0, case.options)
        supposition = Deduction(0, partial(Words.one_of, candidates=case.options), (), removed & w.candidates, placed)
        found: list[Inference] = []
        live, known = w.candidates, w.known
        for step in (supposition, *case.steps):
            scope = union(citation.scope for citation in step.cites)
            cause = next((earlier for earlier in reversed(found) if earlier.effect & scope), None)
            inside = Words(w.board, live, known, step.removed, step.placed)
            found.append(Inference(next(numbers), step, inside, cause, 0 if found else case.options))
            live, known = live & ~found[-1].effect, known | step.placed & w.model.cell_candidates
        yield found
