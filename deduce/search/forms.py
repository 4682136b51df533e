"""Chooses the form in which the search runs a relation."""

from __future__ import annotations

from math import prod

from ..core.facts import Sum
from .filters import MOST_STATES, Diagram, Filter, Peers, TooLarge, Totals, compiled
from .rows import MOST_ROWS, Rows, paths, rows_of_paths, rows_of_sum

#: The most states to compile when knowing which cells see each other: for a sum, and for any other relation.
_MOST_FOR_SUM, _MOST_APART = 600, 2500
#: The most to compile before the search has proved hard.
_MOST_AT_FIRST = 500
_WIDEST_SUM = 100_000


def quick_form(plain: Filter, peers: Peers, patterns: dict[str, Rows]) -> Filter:
    """A form that is cheap to build. `patterns` keeps the first table of each."""
    model, relation = plain.model, plain.relation
    if relation.pattern in patterns:
        return Rows(plain, patterns[relation.pattern].columns, peers)
    if isinstance(relation, Sum):
        if prod(sorted(len(model.values[variable]) for variable in relation.variables)[:-1]) <= MOST_ROWS:
            return Rows(plain, rows_of_sum(model, relation), peers)
        if not relation.modulus and relation.counting is None and (totals := Totals(plain)).span <= _WIDEST_SUM:
            return totals
    form = _compiled(plain, peers, {}, _MOST_AT_FIRST) or plain
    if relation.pattern and isinstance(form, Rows):
        patterns[relation.pattern] = form
    return form


def strong_form(quick: Filter, peers: Peers) -> Filter:
    """The form that rules out most, for a search that has proved hard."""
    # What reads the whole grid, and was too large at first, is so by far.
    waits = type(quick) is Filter and len(quick.relation.variables) < quick.model.cell_count
    form = _compiled(quick, peers, {}, MOST_STATES) if waits else None
    if peers and not form and (waits or isinstance(quick, Totals)):
        form = _compiled(quick, peers, peers, _MOST_APART if waits else _MOST_FOR_SUM)
    return form or quick


def _compiled(plain: Filter, peers: Peers, apart: Peers, most: int) -> Filter | None:
    """None if it takes more states than the most. Only a table can learn of peers that it was not compiled with."""
    try:
        edges, root = compiled(plain.model, plain.relation, plain.scope, apart, most, plain.tick)
    except TooLarge:
        return None
    if paths(edges, root) > MOST_ROWS:
        return Diagram(plain, edges, root)
    return Rows(plain, rows_of_paths(plain, edges, root), peers)
