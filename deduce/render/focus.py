"""What a step looks at, read from its citations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..core.bits import bits, union
from ..core.facts import Distinct, Fact, Relation, Sum
from ..core.proof import Citation, Grave, HasDigit, HasValue, Needs, Rectangle
from ..solve.deduction import Deduction
from ..words import Words


class Focus:
    def __init__(self, w: Words, deductions: Iterable[Deduction]) -> None:
        self.model = model = w.model
        #: The houses and the rules' facts that are cited.
        self.facts: list[Fact] = []
        #: The cells and unknowns that the argument is about.
        self.variables: set[int] = set()
        #: The candidates that it turns on.
        self.premises = 0
        #: The sets of cells that the text speaks of.
        self.sets: list[Sequence[int]] = []
        for deduction in deductions:
            earlier = self.premises
            for citation in deduction.cites:
                self._cite(citation, not deduction.pictured)
            self.sets += deduction.pictured
            self.variables.update(cell for cells in deduction.pictured if len(cells) < model.size for cell in cells)
            for case in deduction.cases:
                inner = Focus(w, case.steps)
                self.facts += [fact for fact in inner.facts if fact.rule]
                self.variables |= inner.variables
                for step in case.steps:
                    self.premises |= step.placed
                    self.variables.update(model.variables_in(step.placed))
            if deduction.chain:
                # The other digits of its sets would hide the chain.
                self.premises = earlier | union(deduction.chain)

    def _cite(self, citation: Citation, lit: bool) -> None:
        if isinstance(citation, Relation):
            # To light the whole grid would be to light nothing.
            if len(citation.variables) < self.model.cell_count:
                self.variables.update(v for v in citation.variables if lit or v in self.model.unknowns)
            derived = isinstance(citation, Sum) and citation.parts
            self.facts += [part for part, _ in derived] if derived else [citation]
            return
        self.premises |= citation.mask
        if isinstance(citation, HasDigit):
            self.facts.append(citation.house)
        elif isinstance(citation, HasValue):
            self.variables.add(citation.variable)
        elif isinstance(citation, Needs):
            self._cite(citation.relation, lit)
        elif isinstance(citation, Rectangle | Grave):
            self.variables.update(self.model.variables_in(citation.mask))

    @property
    def house_cells(self) -> set[int]:
        houses = [fact.variables for fact in self.facts if isinstance(fact, Distinct)]
        return set[int]().union(*houses, *(cells for cells in self.sets if len(cells) >= self.model.size))

    def cells(self, variables: Iterable[int]) -> set[int]:
        """These variables' cells: an unknown stands for the cells that it colours."""
        unknowns = self.model.unknowns
        return {cell for v in variables for cell in (unknowns[v].cells if v in unknowns else (v,))}


def blockers(w: Words, step: Deduction) -> int:
    """For a single, or a cell or house that has run out: a few placed digits that rule out the other options."""
    if len(step.cites) != 1 or not isinstance(clause := step.cites[0], HasValue | HasDigit) or step.cases:
        return 0
    model, strikes, digits = w.model, w.board.strikes, w.known & w.model.cell_candidates
    # A digit that is placed and yet ruled out is one of a clashing pair.
    gone = clause.mask & ~w.candidates & (digits | ~model.scope(model.variables_in(digits)))
    found, near = gone & digits, [candidate for candidate in bits(digits) if strikes[candidate] & gone]
    while near and strikes[best := max(near, key=lambda candidate: (strikes[candidate] & gone).bit_count())] & gone:
        found |= 1 << best
        gone &= ~strikes[best]
    return found


def failing_cells(w: Words, step: Deduction) -> set[int]:
    """Where a contradiction lies: the cell, house or clue that cannot be met, or the two digits that clash."""
    if clashing := blockers(w, step) if step.cites and step.cites[0].scope & w.known & ~w.candidates else 0:
        return set(w.model.variables_in(clashing))
    focus = Focus(w, [step])
    return focus.cells(focus.variables) or focus.house_cells or set(w.model.grid.cells)
