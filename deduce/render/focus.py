"""What a step looks at, read from its citations."""

from __future__ import annotations

from collections.abc import Iterable

from ..core.facts import Distinct, Fact, Relation, Sum
from ..core.model import Model
from ..core.proof import Citation, Grave, HasDigit, HasValue, Needs, Rectangle
from ..solve.deduction import Deduction


class Focus:
    def __init__(self, model: Model, deductions: Iterable[Deduction]) -> None:
        self.model = model
        #: The houses and the rules' facts that are cited.
        self.facts: list[Fact] = []
        #: The cells and unknowns that the argument is about.
        self.variables: set[int] = set()
        #: The candidates that it turns on, and those that a what-if supposes.
        self.premises = self.supposed = 0
        for deduction in deductions:
            for citation in deduction.cites:
                self._cite(citation)
            for case in deduction.cases:
                self.supposed |= 1 << case.supposed
                inner = Focus(model, case.steps)
                self.facts += [fact for fact in inner.facts if fact.rule]
                self.variables |= inner.variables
                for step in case.steps:
                    self.premises |= step.placed
                    self.variables.update(model.variables_in(step.placed))
            for node in deduction.chain:
                self.premises |= node

    def _cite(self, citation: Citation) -> None:
        if isinstance(citation, Relation):
            # To light the whole grid would be to light nothing.
            if len(citation.variables) < self.model.cell_count:
                self.variables.update(citation.variables)
            derived = isinstance(citation, Sum) and citation.parts
            self.facts += [part for part, _ in derived] if derived else [citation]
            return
        self.premises |= citation.mask
        if isinstance(citation, HasDigit):
            self.facts.append(citation.house)
        elif isinstance(citation, HasValue):
            self.variables.add(citation.variable)
        elif isinstance(citation, Needs):
            self._cite(citation.relation)
        elif isinstance(citation, Rectangle | Grave):
            self.variables.update(self.model.variables_in(citation.mask))

    @property
    def house_cells(self) -> set[int]:
        return {cell for fact in self.facts if isinstance(fact, Distinct) for cell in fact.variables}

    def cells(self, variables: Iterable[int]) -> set[int]:
        """These variables' cells: an unknown stands for the cells that it colours."""
        unknowns = self.model.unknowns
        return {cell for v in variables for cell in (unknowns[v].cells if v in unknowns else (v,))}
