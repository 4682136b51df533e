"""Chains on one digit: the turbot fish family, which has two strong links, and longer X-chains."""

from collections.abc import Iterator, Sequence

from deduce.plugin import Clause, Deduction, HasDigit, State, Technique, Words, capital, doubtful, technique

from .chain import at_a_glance, growing, shaped, shortest_first
from .chain_words import Chain, eureka, outcome, reasons
from .links import Link, WeakLinks, pairs, splits
from .search import Graph, Shape, any_shape


def _kept_graphs(state: State) -> dict[bool, dict[int, tuple[int, Graph]]]:
    """By whether links may be grouped and by digit, its places and its graph."""
    return {}


def _graphs(state: State, grouped: bool) -> list[Graph]:
    """A graph for each digit that is in doubt. It is kept until that digit's candidates change."""
    board, live = state.board, state.open
    kept = state.cache(_kept_graphs).setdefault(grouped, {})
    graphs = []
    for digit in doubtful(state):
        places = live & board.digit_masks[digit]
        if digit not in kept or kept[digit][0] != places:
            weak = WeakLinks(state, places)
            clauses = digit_clauses(state, digit)
            kept[digit] = places, Graph(splits(clauses, weak) if grouped else pairs(clauses), weak)
        graphs.append(kept[digit][1])
    return graphs


def digit_clauses(state: State, digit: int) -> list[tuple[int, Clause]]:
    """Each house where a digit has a choice of places, with those candidates."""
    board, live = state.board, state.open
    clauses = board.clauses[board.field(0, digit) :: board.size]
    return [(members, clause) for clause in clauses if (members := clause.mask & live) & members - 1]


def _say_two_links(chain: Chain, w: Words) -> str:
    one, other = chain.links
    assert isinstance(one.source, HasDigit) and isinstance(other.source, HasDigit)
    group = w.board.shared_group(*w.model.variables_in(one.end | other.start))
    if group and len(group.variables) > 2 and not (one.start | other.end) & group.scope:
        clash = f"They cannot both be in {group.name}"
    else:
        sees = "sees" if one.end.bit_count() == 1 else "see"
        clash = f"{w.places(one.end, 'and')} {sees} {w.places(other.start, 'and')}{reasons(w, one.end, other.start)}"
    return (
        f"{capital(one.source.house.name)} has its {one.source.digit} in {w.places(one.start | one.end)}, and "
        f"{other.source.house.name} in {w.places(other.start | other.end)}. {clash}, so "
        f"{w.one_of(one.start | other.end)}: {outcome(chain, w)}.{eureka(w, chain)}"
    )


def _in_houses(*allowed: set[str]) -> Shape:
    """The shape of two links whose kinds of house make one of these sets."""

    def shape(links: Sequence[Link]) -> bool:
        return len(links) < 2 or {k.source.house.kind for k in links if isinstance(k.source, HasDigit)} in allowed

    return shape


def _two_links(state: State, grouped: bool, difficulty: float, shape: Shape = any_shape) -> Iterator[Deduction]:
    def fits(links: Sequence[Link]) -> bool:
        # Larger groups are left to the grouped X-chain.
        return at_a_glance(state.board, links) and shape(links)

    for graph in _graphs(state, grouped):
        yield from shaped(graph, 2, difficulty, fits, _say_two_links)


@technique("skyscraper", 4.0)
def skyscraper(state: State) -> Iterator[Deduction]:
    """A digit has two places in each of two parallel lines, and one end of each sees the other. One of the far
    ends holds the digit, so a cell that sees both does not.

    The near ends cannot both hold it. This and its relatives are chains of two strong links.
    """
    return _two_links(state, False, skyscraper.difficulty, _in_houses({"row"}, {"column"}))


@technique("two-string-kite", 4.1, "Two-string kite")
def two_string_kite(state: State) -> Iterator[Deduction]:
    """A digit has two places in a row and two in a column, and one end of each sees the other, as in a box.
    One of the far ends holds the digit, so a cell that sees both does not."""
    return _two_links(state, False, two_string_kite.difficulty, _in_houses({"row", "column"}))


@technique("turbot-fish", 4.2)
def turbot_fish(state: State) -> Iterator[Deduction]:
    """A digit has two places in each of any two houses, and one end of each sees the other. One of the far
    ends holds the digit, so a cell that sees both does not."""
    return _two_links(state, False, turbot_fish.difficulty)


@technique("empty-rectangle", 4.3)
def empty_rectangle(state: State) -> Iterator[Deduction]:
    """A digit's places in a box lie along one row and one column. Barred from one arm it is in the other, so
    with a line that has two places for it, the box turns a chain round a corner."""
    shape = _in_houses({"region", "row"}, {"region", "column"})
    return _two_links(state, True, empty_rectangle.difficulty, shape)


@technique("grouped-turbot-fish", 4.3)
def grouped_turbot_fish(state: State) -> Iterator[Deduction]:
    """A skyscraper, kite or turbot fish in which a few cells, seen all at once, stand for one end."""
    return _two_links(state, True, grouped_turbot_fish.difficulty)


X_CHAIN = {2: 5.4, 3: 5.4, 4: 5.8} | growing(6.6, first=5)
_GROUPED = {2: 5.7, 3: 5.7, 4: 6.1} | growing(6.8, first=5)
X_CYCLE = Technique(
    "x-cycle",
    X_CHAIN[2],
    "An X-chain whose ends see each other. One end of each weak link then holds the digit, so a cell that sees both"
    " does not.",
    "X-cycle",
)


@technique("x-chain", X_CHAIN[2], "X-chain")
def x_chain(state: State) -> Iterator[Deduction | float]:
    """Follow one digit through houses where it has two places: not here, so there, so not in the next. One
    end of the chain holds the digit, and a cell that sees both ends does not."""
    return shortest_first(_graphs(state, False), X_CHAIN, X_CYCLE)


@technique("grouped-x-chain", _GROUPED[2], "Grouped X-chain")
def grouped_x_chain(state: State) -> Iterator[Deduction | float]:
    """An X-chain in which a few cells, seen all at once, stand for one place."""
    return shortest_first(_graphs(state, True), _GROUPED, X_CYCLE)
