"""Alternating inference chains, which mix the links of cells, houses, unknowns and clues."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import (
    Clause,
    Deduction,
    HasDigit,
    HasValue,
    Needs,
    Relation,
    State,
    Technique,
    Words,
    bits,
    braces,
    has_clues,
    listed,
    technique,
)

from .bivalue import bivalue_cells
from .chain import growing, shaped, shortest_first
from .chain_words import Chain, eureka, outcome
from .links import Link, Strong, WeakLinks, open_clauses, pairs, splits, weak_links
from .search import Graph


def _plain_graph(state: State) -> Graph:
    return Graph(pairs(state.view(open_clauses)), state.view(weak_links))


def grouped_links(state: State) -> list[Strong]:
    """The strong links of every clause, for `State.view`."""
    return list(splits(state.view(open_clauses), state.view(weak_links)))


def _grouped_graph(state: State) -> Graph:
    return Graph(state.view(grouped_links), state.view(weak_links))


def _say_w_wing(chain: Chain, w: Words) -> str:
    left, bridge, right = chain.links
    assert isinstance(bridge.source, HasDigit)
    cells = [w.model.variable_of[link.start.bit_length() - 1] for link in (left, right)]
    places = [w.model.variable_of[node.bit_length() - 1] for node in bridge[:2]]
    seeing = [f"{w.name(p)}, which sees {w.name(c)}{w.odd_sights([p], [c])}" for p, c in zip(places, cells, strict=True)]
    return (
        f"{w.names(cells)} are both {braces(w.values(cells[0]))}. In {bridge.source.house.name}, "
        f"{bridge.source.digit} is in {seeing[0]}, or in {seeing[1]}. So {w.one_of(left.start | right.end)}: "
        f"{outcome(chain, w)}. {eureka(w, chain)}"
    )


@technique("w-wing", 6.5, "W-wing")
def w_wing(state: State) -> Iterator[Deduction]:
    """Two cells have the same two candidates, and a house's two places for one of the digits see one cell
    each. One of the cells holds the other digit, so a cell that sees both does not.

    Were both cells the first digit, the house would have no place for it.
    """
    board, live = state.board, state.open

    def shape(links: Sequence[Link]) -> bool:
        if len(links) == 2:
            return isinstance(links[1].source, HasDigit) and links[1].source.digit == digit(links[0].end)
        return isinstance(links[-1].source, HasValue) and (len(links) == 1 or digit(links[2].start) == digit(links[0].end))

    def digit(node: int) -> int:
        return state.model.value_of[node.bit_length() - 1]

    for digits, cells in state.view(bivalue_cells).items():
        if len(cells) > 1:
            clauses: list[Clause] = [board.has_value[cell] for cell in cells]
            for index in bits(digits):
                clauses += board.clauses[board.field(0, index + 1) :: board.size]
            graph = Graph(pairs([(clause.mask & live, clause) for clause in clauses]), WeakLinks(state, live))
            yield from shaped(graph, 3, w_wing.difficulty, shape, _say_w_wing)


def _say_every_case(clause: Clause, clues: Sequence[Relation], w: Words) -> str:
    if isinstance(clause, HasDigit):
        cases = f"In {clause.house.name}, {clause.digit} is in {w.places(clause.mask)}"
    elif isinstance(clause, Needs):
        cases = f"For {clause.relation.name}, {w.one_of(clause.mask & w.candidates)}"
    else:
        cases = w.one_of(clause.mask & w.candidates)
    names = listed(dict.fromkeys(clue.name for clue in clues if clue.scope & w.removed))
    return f"{cases}. Whichever it is, {w.result()}{f' (by {names})' if names else ''}."


@technique("common-exclusion", 3.9, applies=has_clues)
def common_exclusion(state: State) -> Iterator[Deduction]:
    """Every place for a digit in a house, or every digit for a cell, rules out the same candidate, by sight or
    through a clue.

    It is pointing with a clue's exclusions counted as lines of sight, and the shortest chain of all.
    """
    weak = state.view(weak_links)
    for members, clause in state.view(open_clauses):
        if removed := weak.struck(members):
            clues = weak.clues_between(members, removed)
            if clues or isinstance(clause, Needs):
                say = partial(_say_every_case, clause, clues)
                yield Deduction(common_exclusion.difficulty, say, (clause, *clues), removed)


_THROUGH_CLUES = {2: 4.8, 3: 6.0}


@technique("clue-chain", _THROUGH_CLUES[2], "Chain through a clue", applies=has_clues)
def clue_chain(state: State) -> Iterator[Deduction | float]:
    """A short chain that passes through a clue: the clue keeps two candidates apart, or needs one of a few.

    Two candidates that share no way of meeting a clue are weakly linked, like two that see each other.
    """
    graph = state.view(_grouped_graph)
    for length, difficulty in _THROUGH_CLUES.items():
        yield difficulty
        for step in shaped(graph, length, difficulty):
            if any(isinstance(citation, Relation | Needs) for citation in step.cites):
                yield step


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
    return shortest_first([state.view(_grouped_graph)], _GROUPED, LOOP)
