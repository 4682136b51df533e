"""Follows a proof as an alternating chain, in which each inference rests on the one before it and on no other."""

from __future__ import annotations

from collections.abc import Iterator

from ..core.bits import bits, union
from ..core.facts import Relation, Sum
from .logic import Premises


class Chains:
    """A *node* is a set of candidates of which one is true, and a link leads from what it rules out to the next node.

    A link is a cited clause, or an almost locked set of cited cells. A relation adds to what a candidate rules out.
    Every link is read in the candidates before the step, so nothing builds up on the way, as it does in a what-if.
    """

    def __init__(self, premises: Premises, live: int) -> None:
        self.logic, self.model, self.live = premises.logic, premises.logic.model, live
        self.relations = premises.relations
        self.clauses = {clause & live for clause in premises.clauses + premises.variables}
        self.sets = set(self._almost_locked(set(premises.clauses)))
        self.twins = [[self.model.first[cell] for cell in r.variables] for r, _ in self.relations if self._equates(r)]
        self._excluded: dict[int, int] = {}
        self._followed: dict[int, tuple[int, set[int]]] = {}

    def refutes(self, candidate: int, links: float) -> bool:
        """Whether at most so many links lead from this candidate to a node that rules it out."""
        nodes, seen = {1 << candidate}, set[int]()
        while nodes and links >= 0:
            self.logic.spend(len(nodes))
            followed = [self._follow(node) for node in nodes]
            if any(struck >> candidate & 1 for struck, _ in followed):
                return True
            seen |= nodes
            nodes = set[int]().union(*(onward for _, onward in followed)) - seen
            links -= 1
        return False

    def _follow(self, node: int) -> tuple[int, set[int]]:
        """What a node rules out, and the nodes one link on."""
        if node not in self._followed:
            self.logic.spend(node.bit_count() + len(self.clauses) + len(self.sets))
            struck = self.live
            for member in bits(node):
                struck &= self._excludes(member)
            self._followed[node] = struck, set(self._onward(struck))
        return self._followed[node]

    def _onward(self, struck: int) -> Iterator[int]:
        """The nodes that are true if these candidates are false."""
        yield from (clause & ~struck for clause in self.clauses if clause & struck)
        for digits in self.sets:
            if lost := next((places for places in digits if not places & ~struck), 0):
                yield from (places for places in digits if places != lost)

    def _excludes(self, candidate: int) -> int:
        """What a candidate rules out: by sight, by the sight of cells that equal its own, or by one relation."""
        if candidate not in self._excluded:
            left = self.live & ~self.logic.clashes(candidate)
            found = self._with_twins(union(map(self.logic.clashes, bits(self._with_twins(1 << candidate)))))
            for relation, apart in self.relations:
                if relation.scope >> candidate & 1:
                    found |= relation.scope & ~self.logic.support(relation, apart, left)
            self._excluded[candidate] = found
        return self._excluded[candidate]

    def _equates(self, fact: Relation) -> bool:
        if not isinstance(fact, Sum) or fact.total or fact.modulus or fact.counting is not None:
            return False
        return sorted(fact.weights.values()) == [-1, 1] and not fact.scope & ~self.model.cell_candidates

    def _with_twins(self, candidates: int) -> int:
        """These candidates, and the same digits in the cells that equal theirs."""
        digits, before = self.model.masks[0], 0
        while candidates != before:
            before = candidates
            for one, other in self.twins:
                both = (candidates >> one | candidates >> other) & digits
                candidates |= both << one | both << other
        return candidates

    def _almost_locked(self, cited: set[int]) -> Iterator[tuple[int, ...]]:
        """For each set of cited cells in one group that has one digit to spare, the places of each digit."""
        model = self.model
        for group in model.groups:
            subsets = [(0, 0, 0)]
            for cell in dict.fromkeys(group.variables):
                if model.masks[cell] in cited:
                    self.logic.spend(len(subsets))
                    own = model.masks[cell] & self.live
                    subsets += [(n + 1, held | own, digits | own >> model.first[cell]) for n, held, digits in subsets]
            for count, held, digits in subsets:
                if digits.bit_count() == count + 1 > 2:
                    yield tuple(held & self.logic.ones << index for index in bits(digits))
