"""The totals of a clue that has no words of its own, where its ways show that nothing but its total matters."""

from collections import Counter
from collections.abc import Callable

from ..core.facts import Relation, Sum
from .phrases import listed
from .sum_bounds import added, extreme
from .sums import sum_reason
from .typesetting import capital
from .words import Words

_MOST_LISTED = 6


def _allowed(w: Words, relation: Relation) -> list[int]:
    """The totals that meet the clue, if every filling with one of them does."""
    model, cells = w.model, relation.variables
    ways = w.ways(relation.loosened, model.everything) if cells[1:] and max(cells) < model.cell_count else None
    if not ways or any(candidate < 0 for *_, candidate in ways.edges):
        return []
    below = {0: {0}}
    for node, _, after, candidate in ways.edges:
        below.setdefault(node, set()).update(total + model.value_of[candidate] for total in below[after])
    fillings = Counter([0])
    for _ in cells:
        shifted = (Counter({total + digit: n for total, n in fillings.items()}) for digit in model.grid.digits)
        fillings = sum(shifted, Counter[int]())
    totals = sorted(below.get(ways.root, ()))
    return totals if sum(fillings[total] for total in totals) == ways.count else []


def totals_text(w: Words, relation: Relation, otherwise: Callable[[], str]) -> str:
    """The totals within reach and what they leave, if they matter; then the reason, as a sum's or `otherwise`."""
    terms = {cell: 1 for cell in relation.variables if not w.is_placed(cell)}
    allowed = _allowed(w, relation) if terms else []
    if not allowed:
        return capital(otherwise())
    placed = sum(w.values(cell)[0] for cell in relation.variables if cell not in terms)
    least, most = (placed + extreme(w, terms, sign)[0] for sign in (1, -1))
    totals = [total for total in allowed if least <= total <= most]
    if not 0 < len(totals) <= _MOST_LISTED:
        return capital(otherwise())
    left = f", leaving {listed((total - placed for total in totals), 'or')} for {added(w, terms)}" * bool(placed)
    only = w.model.adopt(Sum(relation.variables, totals[0]))
    ways = None if totals[1:] else w.ways(only)
    reason = sum_reason(w, only, ways) if ways else otherwise()
    return f"The total can {'only ' * bool(ways)}be {listed(totals, 'or')}{left}. {capital(reason)}"
