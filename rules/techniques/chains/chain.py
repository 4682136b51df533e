"""A chain that has been found, and the step that it makes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import isqrt

from deduce.plugin import Board, Citation, Deduction, DerivedSum, Relation, Technique, Words, union

from .chain_words import Chain, chain_text, introduction, striking
from .links import AlmostLocked, Link, WeakLinks
from .search import Graph, Shape, any_shape

#: By length, what Sudoku Explainer adds to a chain's difficulty. No longer chain is sought.
_FOR_LENGTH = (0, 0, 0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6)
LONGEST = len(_FOR_LENGTH) - 1
_MOST_SUMS = 2

Wording = Callable[[Chain, Words], str]


def growing(base: float, first: int = 2) -> dict[int, float]:
    """By length from `first` on, a difficulty that is `base` for two links and grows slowly."""
    return {length: round(base + _FOR_LENGTH[length] / 10, 1) for length in range(first, LONGEST + 1)}


def closes(weak: WeakLinks, links: Sequence[Link]) -> bool:
    """Whether a weak link joins a chain's last node to its first."""
    return not links[0].start & ~weak.struck(links[-1].end)


def chain_step(
    weak: WeakLinks,
    links: Sequence[Link],
    difficulty: float,
    say: Wording = chain_text,
    loops: bool = False,
    locking: bool = False,
) -> Deduction:
    """The step that a chain makes. With `loops`, one whose ends are weakly linked is read from every link.

    In a loop each weak link joins the ends of a chain, the rest of the loop, so one of its nodes is true.
    That leaves one false node to each strong link, so with `locking` its almost locked sets hold their other digits.
    """
    board = weak.state.board
    gaps = [(link.end, after.start) for link, after in zip(links, [*links[1:], links[0]], strict=True)]
    last, first = gaps[-1]
    closed = loops and closes(weak, links)
    either = gaps.copy() if closed else gaps[-1:]
    for link in links if closed and locking else ():
        if isinstance(link.source, AlmostLocked):
            either += [(node, node) for node in link.source.nodes if node not in link[:2]]
    targets = [weak.struck(one) & weak.struck(other) for one, other in either]
    # A chain from a candidate back to itself places it, and needs nothing that the candidate rules out.
    placed = first if first == last and first.bit_count() == 1 and first & weak.state.model.cell_candidates else 0
    by_ends: list[Relation] = []
    for gap, struck in zip(either, targets, strict=True):
        by_ends += [clue for node in gap if not placed for clue in weak.clues_between(node, struck)]
    through = [weak.clues_between(*gap) for gap in (gaps if closed else gaps[:-1])]
    cites: list[Citation] = [clue for clues in through for clue in clues]
    for link in links:
        source = link.source
        cites += [board.has_value[cell] for cell in source.cells] if isinstance(source, AlmostLocked) else [source]
    chain = Chain(links, through, list(dict.fromkeys(by_ends)), closed, len(either) > len(gaps))
    nodes = [node for link in links for node in (link.start, link.end)]
    removed = 0 if placed else union(targets)
    told, cites = partial(_say, say, chain, cites), list(dict.fromkeys([*cites, *chain.striking]))
    sets = [link.source.cells for link in links if isinstance(link.source, AlmostLocked)]
    return Deduction(difficulty, told, cites, removed, placed, chain=nodes, pictured=sets)


def _say(say: Wording, chain: Chain, cites: Sequence[Citation], w: Words) -> str:
    return introduction(w, [*cites, *striking(chain, w)]) + say(chain, w)


def at_a_glance(board: Board, links: Sequence[Link]) -> bool:
    """The shape of a chain whose groups are no larger than a box is wide, or lie in one cell."""
    most = max(3, isqrt(board.size))
    return all(node.bit_count() <= most or len(board.model.variables_in(node)) == 1 for node in links[-1][:2])


def never_returns(links: Sequence[Link]) -> bool:
    """The shape of a chain that uses no cell, house or set twice."""
    return all(link.source is not links[-1].source for link in links[:-1])


def shaped(
    graph: Graph, length: int, difficulty: float, shape: Shape = any_shape, say: Wording = chain_text
) -> Iterator[Deduction]:
    """The steps of the chains of one length and shape, that use no cell, house or set twice."""
    for links in graph.chains(length, lambda links: never_returns(links) and shape(links)):
        step = chain_step(graph.weak, links, difficulty, say)
        # One that needs more sums worked out is no short pattern. The searches for long chains still find it.
        if sum(isinstance(cited, DerivedSum) for cited in step.cites) <= _MOST_SUMS:
            yield step


def shortest_first(
    graphs: Sequence[Graph], difficulties: dict[int, float], loop: Technique | None = None
) -> Iterator[Deduction | float]:
    """The steps of all the chains in some graphs, given the difficulty of each length and a name for loops."""
    done = 0
    for length, difficulty in difficulties.items():
        yield difficulty
        graphs = [graph for graph in graphs if graph.reaches(length)]
        if not graphs:
            return
        for graph in graphs:
            weak = graph.weak
            loops = loop is None or loop.name not in weak.state.banned
            for links in graph.chains(length, done=done):
                step = chain_step(weak, links, difficulty, loops=loops)
                done |= weak.struck(links[0].start) & weak.struck(links[-1].end)
                yield step._replace(technique=loop) if loops and closes(weak, links) else step
