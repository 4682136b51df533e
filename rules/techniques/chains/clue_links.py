"""A clue as a strong link: if it lacks this, it needs that, as an almost locked set does."""

from itertools import combinations

from deduce.plugin import Needs, NumberedWays, State, bits

from .links import Strong, WeakLinks, open_clues, weak_links

#: A clue with more ways than this is too much to hold in mind in the middle of a chain.
_MOST_WAYS = 3000


def _nodes(numbered: NumberedWays, weak: WeakLinks) -> set[int]:
    """The parts of a clue that one candidate can rule out: a digit in some cells, or some digits of a cell."""
    board, inside = numbered.board, numbered.ways.support & weak.within
    cells = [board.model.masks[variable] for variable in numbered.ways.relation.variables]
    struck = {weak.struck(1 << candidate) & inside for candidate in bits(weak.within & ~inside)}
    nodes = {some & kind for some in struck for kind in (*board.digit_masks, *cells)}
    return (nodes | {1 << candidate for candidate in bits(inside)}) - {0}


def _links(numbered: NumberedWays, weak: WeakLinks) -> list[Strong]:
    """The pairs of nodes of which every way has one, but for those with a smaller such pair inside."""
    everything = numbered.everything
    users = {node: numbered.using(node) for node in sorted(_nodes(numbered, weak), key=lambda n: (n.bit_count(), n))}
    nodes = [node for node, ways in users.items() if ways != everything]
    found: list[tuple[int, int]] = []
    for one, other in combinations(nodes, 2):
        if users[one] | users[other] == everything and not one & other:
            both = one | other
            if not any(not (a | b) & ~both for a, b in found) and not _is_plain(numbered, both):
                found.append((one, other))
    return [(pair, Needs(numbered.ways.relation, sum(pair))) for pair in found]


def _is_plain(numbered: NumberedWays, both: int) -> bool:
    """Whether some candidates say only that a cell has a digit, or that the clue needs one digit."""
    model, support = numbered.board.model, numbered.ways.support
    whole_cell = any(not support & model.masks[variable] & ~both for variable in model.variables_in(both))
    return whole_cell or any(both == support & digit for digit in numbered.board.digit_masks)


def clue_links(state: State) -> list[Strong]:
    weak = state.view(weak_links)
    few = (state.numbered(ways) for ways in state.view(open_clues) if ways.count <= _MOST_WAYS)
    return [link for numbered in few if not numbered.leaves_unread for link in _links(numbered, weak)]
