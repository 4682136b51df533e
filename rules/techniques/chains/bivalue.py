"""Chains of cells that have two candidates: XY- and W-wings, remote pairs and XY-chains."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from deduce.plugin import Deduction, HasDigit, HasValue, State, Technique, Words, bits, braces, technique

from .chain import LONGEST, chain_step, growing, never_returns, shaped, shortest_first
from .chain_words import Chain, by, eureka, following, means, outcome
from .links import Link, WeakLinks, pairs, weak_links
from .search import Graph
from .single_digit import digit_clauses


def bivalue_cells(state: State) -> dict[int, list[int]]:
    """By pair of digits, as a tally field, the cells that have just that pair. For `State.view`."""
    found: dict[int, list[int]] = {}
    for cell, digits in enumerate(state.fields()[: state.model.cell_count]):
        if digits.bit_count() == 2:
            found.setdefault(digits, []).append(cell)
    return found


def _graph_of(state: State, cells: list[int], weak: WeakLinks) -> Graph:
    clauses = [state.board.has_value[cell] for cell in cells]
    return Graph(pairs([(clause.mask & state.candidates, clause) for clause in clauses]), weak)


def _graph(state: State) -> Graph:
    cells = [cell for alike in state.view(bivalue_cells).values() for cell in alike]
    return _graph_of(state, cells, state.view(weak_links))


def _say_wing(chain: Chain, w: Words) -> str:
    left, pivot, right = chain.links
    assert isinstance(pivot.source, HasValue)
    ends = [(_reversed(pivot), _reversed(left), chain.through[0]), (pivot, right, chain.through[1])]
    (one, first, near), (other, second, far) = sorted(
        (w.model.value_of[link.end.bit_length() - 1], following(w, link, wing, clues), means(chain, w, wing.end))
        for link, wing, clues in ends
    )
    opening = f"{w.name(pivot.source.variable)} is {one} or {other}. If it is {one}, then {first}"
    if near == far or not chain.striking:
        return f"{opening}; if {other}, then {second}. Either way {outcome(chain, w)}.{eureka(w, chain)}"
    lost = w.none_of(w.removed)
    return f"{opening}, so {lost}{by(near)}. If {other}, then {second}, so again {lost}{by(far)}.{eureka(w, chain)}"


def _reversed(link: Link) -> Link:
    return Link(link.end, link.start, link.source)


@technique("xy-wing", 4.2, "XY-wing")
def xy_wing(state: State) -> Iterator[Deduction]:
    """A pivot cell has two candidates, and each forces a neighbouring wing cell to the same third digit. A cell
    that sees both wings cannot hold that digit.

    It is a chain of three cells. The pivot may also reach its wings through a clue.
    """
    return shaped(state.view(_graph), 3, xy_wing.difficulty, say=_say_wing)


def _say_w_wing(chain: Chain, w: Words) -> str:
    left, bridge, right = chain.links
    assert isinstance(bridge.source, HasDigit)
    cells, places = (
        [w.model.variable_of[node.bit_length() - 1] for node in nodes] for nodes in ((left.end, right.end), bridge[:2])
    )
    near, far = (
        f"{w.name(place)}, which sees {w.name(cell)}{w.odd_sights([place], [cell])}"
        for place, cell in zip(places, cells, strict=True)
    )
    return (
        f"{w.names(cells)} are both {braces(w.values(cells[0]))}. In {bridge.source.house.name}, "
        f"{bridge.source.digit} is in {near}, or in {far}. So {w.one_of(left.start | right.end)}: "
        f"{outcome(chain, w)}.{eureka(w, chain)}"
    )


@technique("w-wing", 6.5, "W-wing")
def w_wing(state: State) -> Iterator[Deduction]:
    """Two cells have the same two candidates, and a house's two places for one of the digits see one cell
    each. One of the cells holds the other digit, so a cell that sees both does not.

    Were both cells the first digit, the house would have no place for it.
    """
    board, weak = state.board, WeakLinks(state, state.open)
    for digits, cells in state.view(bivalue_cells).items():
        for (one, other), (barred, held) in product(combinations(cells, 2), permutations(bits(digits))):
            left = Link(1 << one * board.size + held, 1 << one * board.size + barred, board.has_value[one])
            right = Link(1 << other * board.size + barred, 1 << other * board.size + held, board.has_value[other])
            if weak.struck(left.start) & weak.struck(right.end):
                for places, clause in pairs(digit_clauses(state, barred + 1)):
                    for near, far in permutations(places):
                        if near & weak.struck(left.end) and far & weak.struck(right.start):
                            links = [left, Link(near, far, clause), right]
                            yield chain_step(weak, links, w_wing.difficulty, _say_w_wing)


def _say_remote(chain: Chain, w: Words) -> str:
    cells = [w.model.variable_of[link.start.bit_length() - 1] for link in chain.links]
    sights = "".join(dict.fromkeys(w.odd_sights([a], [b]) for a, b in zip(cells, cells[1:], strict=False)))
    return (
        f"{w.names(cells)} are all {braces(w.values(cells[0]))}, and each sees the next{sights}, so they alternate. "
        f"{w.names([cells[0], cells[-1]])} hold one digit each: {outcome(chain, w)}.{eureka(w, chain)}"
    )


#: Remote pairs of 2n cells make what an X-chain of n links does, and are rated alike.
_REMOTE = {4: 4.0, 6: 5.4} | dict.fromkeys(range(8, LONGEST + 1, 2), 5.8)


@technique("remote-pair", _REMOTE[4])
def remote_pair(state: State) -> Iterator[Deduction | float]:
    """Cells with the same two candidates, each seeing the next, alternate. A cell that sees two of them an odd
    number of steps apart holds neither digit."""
    model = state.model
    graphs = [
        (_graph_of(state, cells, WeakLinks(state, state.open)), len(cells))
        for cells in state.view(bivalue_cells).values()
        if len(cells) >= 4
    ]
    for length, difficulty in _REMOTE.items():
        graphs = [(graph, cells) for graph, cells in graphs if cells >= length]
        if graphs:
            yield difficulty
        for graph, _ in graphs:
            for links in graph.chains(length, never_returns):
                step = chain_step(graph.weak, links, difficulty, _say_remote)
                ends = [model.variable_of[c] for c in bits(links[0].start | links[-1].end)]
                if len(ends) == 2 and ends[0] != ends[1]:
                    # The chain holds for the other digit too.
                    other = graph.weak.struck(links[0].end) & graph.weak.struck(links[-1].start)
                    yield step._replace(removed=step.removed | other)


_XY = growing(6.6)
XY_CYCLE = Technique(
    "xy-cycle",
    _XY[2],
    "An XY-chain that closes on itself. Each two neighbours in it hold the digit that joins them, so a cell that sees"
    " both does not.",
    "XY-cycle",
)


@technique("xy-chain", _XY[2], "XY-chain")
def xy_chain(state: State) -> Iterator[Deduction | float]:
    """Follow cells that have two candidates, each forcing the next. If the first is not some digit the last is,
    so a cell that sees both ends cannot hold it."""
    return shortest_first([state.view(_graph)], _XY, XY_CYCLE)
