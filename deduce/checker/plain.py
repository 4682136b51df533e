"""A plain step's proof: a pattern in a few places, or a chain."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from ..core.bits import bits
from .bounds import Bounds, is_pattern, limits
from .chains import Chains
from .citations import Citations
from .logic import Rejected

_TOO_LARGE = "its proof is neither a pattern nor a chain of the size that its difficulty allows"


class Plain:
    """A pattern is small, so it may be worked through in any way. Whatever is larger must be a chain."""

    def __init__(self, citations: Citations, proof: Any, live: int, bounds: Bounds, supposed: int = 0) -> None:
        self.model, self.logic, self.live, self.bounds = citations.model, citations.logic, live, bounds
        cites, most = proof["cites"], limits(self.model.size)
        premises, stated, summed = citations.premises(cites, live, bounds)
        self.premises = premises
        if supposed.bit_count() > 1:
            premises.variables.append(supposed)
        if (proof["kind"] == "clauses") == bool(premises.relations) or "cases" in proof or "witness" in proof:
            raise Rejected(f"its proof is not of the kind {proof['kind']!r}, as it says")
        self.split = [citations.variable(name) for name in proof.get("split", ())]
        premises.variables += [self.model.masks[variable] for variable in self.split]
        clauses = len(self.split) + sum(not premises.is_idle(clause, live) for clause in stated)
        if clauses > bounds.clauses:
            raise Rejected(f"its proof has {clauses} open clauses, and its difficulty allows {bounds.clauses}")
        self.pattern = clauses <= most.clauses and summed <= most.summed and is_pattern(premises, live, bounds)

    def left(self, removed: int, placed: int, broken: bool) -> int:
        """What the proof leaves, once it has ruled out as much of the step's conclusions as it can."""
        left = self.premises.survivors(self.live, self.split) if self.pattern else self.live
        if broken:
            return 0 if self._refutes(left, 0) else left
        for candidate in bits(removed & left):
            if self._refutes(left & ~self.logic.clashes(candidate), 1 << candidate):
                left ^= 1 << candidate
        for candidate in bits(placed):
            others = left & self.model.masks[self.model.variable_of[candidate]] & ~(1 << candidate)
            if others and self._refutes(left & ~(1 << candidate), others):
                left ^= others
        return left

    def _refutes(self, live: int, supposed: int) -> bool:
        """Whether the premises fail with these candidates, of which one of `supposed` is true."""
        if self.pattern:
            self.premises.branches = self.bounds.branches
            refuted = self.premises.refutes(live, self.split)
            if refuted or self.premises.branches >= 0:
                return refuted
        if supposed and all(self._chains.refutes(candidate, self.bounds.links) for candidate in bits(supposed)):
            return True
        raise Rejected(_TOO_LARGE)

    @cached_property
    def _chains(self) -> Chains:
        return Chains(self.premises, self.live)
