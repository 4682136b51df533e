"""Sums that follow from the houses' totals, the innies and outies, which a search is slow to learn alone."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from ..core.facts import Distinct, Fact, Sum
from ..core.model import Model

_MOST_TERMS = 7


def leftovers(model: Model, facts: Sequence[Fact], tick: Callable[[], None]) -> Iterator[tuple[Sum, list[Fact]]]:
    """Each short sum left when clues' sums are taken from some houses, with the facts that it came from."""
    sums = [f for f in facts if isinstance(f, Sum) and f.variables and not f.modulus and f.counting is None]
    houses = [f for f in facts if isinstance(f, Distinct) and len(set(f.variables)) == model.size]
    seen = {frozenset(fact.weights.items()): fact.total for fact in sums}
    for block in _blocks(model, houses) if sums else ():
        tick()
        weights = {cell: 1 for house in block for cell in house.variables}
        total, used = model.grid.house_total * len(block), list[Fact](block)
        # First the sums that lie wholly inside, which leaves the innies; then those that stick out.
        for inside_only in (True, False):
            for fact in sums:
                if fact not in used and not (inside_only and fact.weights.keys() - weights.keys()):
                    for times in (1, -1):
                        shorter = _less(weights, fact, times)
                        if shorter is not None:
                            weights, total = shorter, total - times * fact.total
                            used.append(fact)
                            break
            key = frozenset(weights.items())
            if len(used) > len(block) and len(weights) <= _MOST_TERMS and seen.get(key) != total:
                seen[key] = total
                yield model.adopt(Sum(weights.items(), total)), list(used)


def _less(weights: dict[int, int], fact: Sum, times: int) -> dict[int, int] | None:
    """The weights less a multiple of a sum, if that leaves fewer terms."""
    gained = sum((v not in weights) - (weights.get(v) == times * weight) for v, weight in fact.weights.items())
    if gained >= 0:
        return None
    after = weights | {v: weights.get(v, 0) - times * weight for v, weight in fact.weights.items()}
    return {variable: weight for variable, weight in after.items() if weight}


def _blocks(model: Model, houses: Sequence[Distinct]) -> Iterator[Sequence[Distinct]]:
    """Single houses, runs of rows or of columns, and pairs of regions."""
    yield from ([house] for house in houses)
    for kind in ("row", "column"):
        lines = [house for house in houses if house.kind == kind]
        yield from (lines[start:end] for start, end in combinations(range(len(lines) + 1), 2) if end - start > 1)
    yield from combinations([house for house in houses if house.kind == "region"], 2)
