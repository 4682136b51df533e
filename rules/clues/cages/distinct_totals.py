"""Unknowns that must all differ, and the subsets that they form."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deduce.plugin import Model, Table, Technique

from ._total_words import comparing

DIFFERENT = Technique("different-totals", 1.6, "A value that one total has taken is barred from all the others.")


class Differing(Table):
    def __init__(self, one: int, other: int, reason: str) -> None:
        say = comparing("differs from")
        super().__init__((one, other), int.__ne__, tag="differ", reason=reason, technique=DIFFERENT, say=say)


def all_different(model: Model, variables: Sequence[int], reason: str) -> Iterator[Differing]:
    """That no two of these have one value. Cells that see each other need no telling."""
    for one, other in combinations(variables, 2):
        is_plain = one != other and max(one, other) < model.cell_count and model.grid.sees(one, other)
        if not is_plain and not set(model.values[one]).isdisjoint(model.values[other]):
            yield Differing(one, other, reason)
