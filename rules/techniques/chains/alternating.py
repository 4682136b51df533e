"""Alternating inference chains, which mix the links of cells, houses, unknowns and clues."""

from collections.abc import Iterator

from deduce.plugin import Deduction, State, Technique, technique

from .chain import growing, shortest_first
from .links import Strong, open_clauses, pairs, splits, weak_links
from .search import Graph


def _plain_graph(state: State) -> Graph:
    return Graph(pairs(state.view(open_clauses)), state.view(weak_links))


def grouped_links(state: State) -> list[Strong]:
    """The strong links of every clause, for `State.view`."""
    return list(splits(state.view(open_clauses), state.view(weak_links)))


def grouped_graph(state: State) -> Graph:
    """Every link but those of almost locked sets, for `State.view`."""
    return Graph(state.view(grouped_links), state.view(weak_links))


_PLAIN, _GROUPED = growing(7.0), growing(7.3)
LOOP = Technique(
    "continuous-loop",
    _PLAIN[2],
    "An alternating inference chain whose ends exclude each other. One end of each weak link is then true, so whatever"
    " both rule out is false.",
)


@technique("aic", _PLAIN[2], "Alternating inference chain")
def aic(state: State) -> Iterator[Deduction | float]:
    """Alternate strong links (if not this, then that) with weak ones (if this, then not that). One end of the
    chain is true, so whatever both ends rule out is false."""
    return shortest_first([state.view(_plain_graph)], _PLAIN, LOOP)


@technique("grouped-aic", _GROUPED[2], "Grouped chain")
def grouped_aic(state: State) -> Iterator[Deduction | float]:
    """An alternating inference chain in which a node may be a digit in one of a few cells, or a cell with one
    of a few digits."""
    return shortest_first([state.view(grouped_graph)], _GROUPED, LOOP)
