"""Chooses the form in which the search runs a relation."""

from __future__ import annotations

from math import prod

from ..core.facts import Sum
from .filters import MOST_STATES, Diagram, Filter, Peers, TooLarge, Totals, compiled
from .rows import MOST_ROWS, Rows, paths, rows_of_paths, rows_of_sum

#: The most states to compile when knowing which cells see each other: for a sum, and for any other relation.
_MOST_FOR_SUM, _MOST_APART = 600, 2500
_MOST_AT_FIRST = 1000
_WIDEST_SUM = 100_000


def quick_form(plain: Filter, peers: Peers) -> Filter:
    """A form that is cheap to build."""
    model, relation = plain.model, plain.relation
    if isinstance(relation, Sum):
        if prod(sorted(len(model.values[variable]) for variable in relation.variables)[:-1]) <= MOST_ROWS:
            return Rows(plain, rows_of_sum(model, relation), peers)
        if not relation.modulus and relation.counting is None and (totals := Totals(plain)).span <= _WIDEST_SUM:
            return totals
    return _compiled(plain, peers, {}, _MOST_AT_FIRST) or plain


def strong_form(quick: Filter, peers: Peers) -> Filter:
    """The form that rules out most, for a search that has proved hard."""
    if isinstance(quick, Totals):
        return peers and _compiled(quick, peers, peers, _MOST_FOR_SUM) or quick
    if type(quick) is Filter:
        return _compiled(quick, peers, {}, MOST_STATES) or _compiled(quick, peers, peers, _MOST_APART) or quick
    return quick


def _compiled(plain: Filter, peers: Peers, apart: Peers, most: int) -> Filter | None:
    """None if it takes more states than the most. Only a table can learn of peers that it was not compiled with."""
    try:
        edges, root = compiled(plain.model, plain.relation, plain.scope, apart, most, plain.tick)
    except TooLarge:
        return None
    if paths(edges, root) > MOST_ROWS:
        return Diagram(plain, edges, root)
    return Rows(plain, rows_of_paths(plain.scope, edges, root), peers)
