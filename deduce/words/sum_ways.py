"""The few ways of a sum, written out as additions."""

from collections.abc import Sequence

from ..core.facts import Sum
from ..tables.ways import Ways
from .phrases import listed
from .sum_bounds import Terms, added, side
from .words import Words

MOST_WAYS, _MOST_SORTED, _MOST_REPEATING = 6, 400, 3


def fitting(options: Sequence[str]) -> str:
    return f"only {listed(options, 'or')} fit{'s' * (len(options) == 1)}"


def _written(w: Words, weights: Terms, total: int, way: int, tidy: bool = False) -> str:
    """One way as "1+2+4", or as "1+2 = 3" if the sum has two sides. If `tidy`, each side is sorted."""
    hands = []
    for sign in (1, -1):
        terms = side(weights, sign)
        worths = [weight * w.model.values_in(way, variable)[0] for variable, weight in terms.items()]
        worths = [sum(worths)] if set(terms.values()) - {1} else sorted(worths) if tidy else worths
        hands.append("+".join(map(str, worths + [abs(total)] * (total * sign < 0))))
    return " = ".join(hands) if side(weights, -1) else hands[0]


def listing(w: Words, weights: Terms, total: int, ways: Ways, shown: bool) -> str:
    """Every way: "only 1+2+4 or 2+1+4 fit"."""
    if any(set(terms.values()) - {1} and not _is_pill(terms) for terms in (side(weights, 1), side(weights, -1))):
        rows = ["-".join(str(w.model.values_in(way, v)[0]) for v in weights) for way in ways.fillings]
        return f"{', '.join(map(w.name, weights))} can only be {listed(sorted(rows), 'or')}"
    rows = sorted(_written(w, weights, total, way) for way in ways.fillings)
    if len(rows) == 1 or shown:
        return f"{'in that order ' * (len(rows) > 1)}{fitting(rows)}"
    return f"{added(w, weights)} can only be {listed(rows, 'or')}"


def _is_pill(terms: Terms) -> bool:
    return list(terms.values()) == [10**power for power in reversed(range(len(terms)))]


def unordered(w: Words, weights: Terms, total: int, ways: Ways) -> str:
    """The ways regardless of order, "only 2+4 = 6 or 2+5 = 7 fit", if they are few and show every conclusion."""
    hands = [terms for sign in (1, -1) if (terms := side(weights, sign))]
    if ways.count > _MOST_SORTED or not all(_is_pill(terms) or set(terms.values()) == {1} for terms in hands):
        return ""
    for terms in (terms for terms in hands if not _is_pill(terms)):
        used = {value for variable in terms for value in w.model.values_in(ways.support, variable)}
        if any(used.intersection(w.model.values_in(w.lost, variable)) for variable in terms):
            return ""
    rows = sorted({_written(w, weights, total, way, tidy=True) for way in ways.fillings})
    return f"{fitting(rows)}, in some order" if len(rows) < min(ways.count, MOST_WAYS - 1) else ""


def repeating(w: Words, relation: Sum, weights: Terms, total: int, candidates: int) -> str:
    """How a sum could be met with these candidates, were digits free to repeat."""
    ways = w.ways(relation.loosened, candidates)
    if ways and ways.count <= _MOST_SORTED:
        rows = sorted({_written(w, weights, total, way, tidy=True) for way in ways.fillings})
        if 0 < len(rows) <= _MOST_REPEATING:
            return f"repeat a digit, in {listed(rows, 'or')}"
    return "balance only with a repeated digit"
