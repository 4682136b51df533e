"""Chains of almost locked sets: XYZ-wings, ALS-XZ, ALS-XY-wings and longer ones."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from deduce.plugin import (
    Deduction,
    Distinct,
    HasDigit,
    Needs,
    State,
    Technique,
    Words,
    bits,
    braces,
    called,
    mask_of,
    technique,
)

from .alternating import grouped_links
from .bivalue import bivalue_cells
from .chain import chain_step, growing, shaped, shortest_first
from .chain_words import Chain, by, chain_text, eureka, outcome
from .clue_links import clue_links
from .links import AlmostLocked, Link, Strong, WeakLinks, weak_links
from .search import Graph
from .spare import MOST_ROOM, nearly_crowding

#: The most cells in a set, and in one that a longer chain passes through.
_MOST_CELLS, _MOST_IN_CHAIN = MOST_ROOM - 1, 5

_ByCells = dict[tuple[int, ...], AlmostLocked]


def _set_of(state: State, group: Distinct, cells: Sequence[int], indexes: Sequence[int]) -> AlmostLocked:
    """The set of some cells, given their digits counted from 0."""
    held, masks, digit_masks = 0, state.model.masks, state.board.digit_masks
    for cell in cells:
        held |= masks[cell]
    held &= state.candidates
    return AlmostLocked(group, cells, [held & digit_masks[index + 1] for index in indexes])


def _kept_sets(state: State) -> dict[int, dict[Distinct, tuple[int, _ByCells]]]:
    """By number of cells and by group, its candidates and its almost locked sets."""
    return {}


def _almost_locked(state: State, count: int) -> list[AlmostLocked]:
    """Every almost locked set of so many cells. A group's are kept until its candidates change."""
    live, fields = state.open, state.fields()
    kept = state.cache(_kept_sets).setdefault(count, {})
    found: _ByCells = {}
    for group in state.model.groups:
        if len(group.variables) < count:
            continue
        here = live & group.scope
        if group not in kept or kept[group][0] != here:
            state.tick()
            cells = group.variables
            kept[group] = here, {}
            for places, digits in nearly_crowding(tuple([fields[cell] for cell in cells])).get((count, count + 1), ()):
                chosen = tuple(sorted([cells[place] for place in bits(places)]))
                kept[group][1][chosen] = _set_of(state, group, chosen, bits(digits))
        found.update(kept[group][1])
    return list(found.values())


def _single_cells(state: State) -> list[AlmostLocked]:
    """The cells with two candidates, as sets of one."""
    groups_at, alike = state.board.groups_at, state.view(bivalue_cells)
    return [_set_of(state, groups_at[cell][0], [cell], bits(digits)) for digits in alike for cell in alike[digits]]


class _Sets:
    """Some almost locked sets, with what is looked up to join them to others."""

    def __init__(self, weak: WeakLinks, sets: Sequence[AlmostLocked]) -> None:
        self.weak, self.sets = weak, sets

    @cached_property
    def doors(self) -> list[tuple[int, int, int, AlmostLocked]]:
        """Each node that strikes something: the node, what it strikes, what its set's others do, and its set."""
        found, struck = [], self.weak.struck
        for one in self.sets:
            self.weak.state.tick()
            strikes = [struck(node) for node in one.nodes]
            once = twice = 0
            for hit in strikes:
                twice |= once & hit
                once |= hit
            found += [(node, hit, once ^ hit | twice, one) for node, hit in zip(one.nodes, strikes, strict=True) if hit]
        return found

    @cached_property
    def by_top(self) -> dict[int, list[tuple[int, int, AlmostLocked]]]:
        """By its top candidate: a node, what its set's others strike or are, and its set."""
        found: dict[int, list[tuple[int, int, AlmostLocked]]] = {}
        for node, _, reach, one in self.doors:
            found.setdefault(node.bit_length() - 1, []).append((node, reach | sum(one.nodes) ^ node, one))
        return found

    def joined(self, others: "_Sets") -> Iterator[list[Link]]:
        """The chains from one of these sets to one of the others that rule something out, or make a loop."""
        entries = others.by_top
        tops = mask_of(entries)
        for node, hit, near, one in self.doors:
            rest = hit & tops
            while rest:
                top = rest.bit_length() - 1
                rest ^= 1 << top
                for entry, reach, other in entries[top]:
                    if near & reach and entry & hit == entry and sum(other.nodes) & ~one.group.scope:
                        self.weak.state.tick()
                        yield from _ends(self.weak, one, node, other, entry)


def _by_size(state: State) -> dict[int, _Sets]:
    return {}


def _sets(state: State, count: int) -> _Sets:
    known = state.view(_by_size)
    if count not in known:
        known[count] = _Sets(
            state.view(weak_links), _single_cells(state) if count == 1 else _almost_locked(state, count)
        )
    return known[count]


def _ends(weak: WeakLinks, one: AlmostLocked, way_out: int, other: AlmostLocked, way_in: int) -> Iterator[list[Link]]:
    """The chains through a weak link between two sets that rule something out: the loop alone, if there is one."""
    starts = [(node, weak.struck(node)) for node in one.nodes if node != way_out]
    ends = [(node, weak.struck(node)) for node in other.nodes if node != way_in]
    loop = next(((start, end) for start, _ in starts for end, far in ends if far & start == start), None)
    if loop is None:
        chosen = [(start, end) for start, near in starts for end, far in ends if near & far]
    else:
        locked = [(node, node) for node, _ in starts + ends if node not in loop]
        fruitful = any(weak.struck(a) & weak.struck(b) for a, b in (*locked, loop, (way_out, way_in)))
        chosen = [loop] if fruitful else []
    for start, end in chosen:
        yield [Link(start, way_out, one), Link(way_in, end, other)]


def _say_xyz(chain: Chain, w: Words) -> str:
    pair, wing = chain.links
    assert isinstance(pair.source, AlmostLocked) and isinstance(wing.source, AlmostLocked)
    pivot = w.model.variable_of[pair.end.bit_length() - 1]
    (near,), (far,) = [cell for cell in pair.source.cells if cell != pivot], wing.source.cells
    sight = by(called(w, clue) for clue in chain.through[0]) or w.odd_sights([pivot], [near, far])
    return (
        f"{w.holding(pivot)}, with wings {w.name(near)} {braces(w.values(near))} and {w.name(far)} "
        f"{braces(w.values(far))}{sight}. Whichever digit it takes, {w.one_of(pair.start | wing.end)}: "
        f"{outcome(chain, w)}.{eureka(w, chain)}"
    )


@technique("xyz-wing", 4.4, "XYZ-wing")
def xyz_wing(state: State) -> Iterator[Deduction]:
    """A pivot cell has the candidates x, y and z, and sees wing cells with x and z, and with y and z. One of the
    three is z, so a cell that sees all three is not.

    The pivot and one wing are an almost locked set, so this is the smallest ALS-XZ.
    """
    model, board, fields, weak = state.model, state.board, state.fields(), state.view(weak_links)
    pivots = [cell for cell in model.grid.cells if fields[cell].bit_count() == 3]
    pairs = [
        _set_of(state, group, [pivot, wing], bits(fields[pivot]))
        for digits, wings in state.view(bivalue_cells).items()
        for pivot in pivots
        if not digits & ~fields[pivot]
        for wing in wings
        if board.sees(pivot, wing) and (group := board.shared_group(pivot, wing))
    ]
    for links in _Sets(weak, pairs).joined(_sets(state, 1)) if pairs else ():
        if links[0].end.bit_count() == 1 and len(model.variables_in(links[0].start)) == 2:
            step = chain_step(weak, links, xyz_wing.difficulty, _say_xyz)
            if step.removed:
                yield step


def _say_xz(chain: Chain, w: Words) -> str:
    one, other = chain.links
    x, z = ({w.model.value_of[c] for c in bits(nodes)} for nodes in (one.end | other.start, one.start | other.end))
    if any(chain.through) or len(x) > 1 or len(z) > 1:
        return chain_text(chain, w)
    sets = []
    for link in chain.links:
        assert isinstance(link.source, AlmostLocked)
        cells, group = link.source.cells, link.source.group
        have = f"in {group.name} have" if len(cells) > 1 else "has"
        sets.append(f"{w.names(cells)} {have} {braces(w.digits_in(cells))}")
    near, far = (w.model.variables_in(node) for node in (one.end, other.start))
    sight = w.odd_sights(near, far)
    if chain.closed:
        ending = f"{sight}, nor both {min(z)}. So each lacks one of those two, and holds all its other digits"
    else:
        since = f"{w.names(near)} see{'s' * (len(near) == 1)} {w.names(far)}{sight}"
        ending = f", since {since}. So one of them holds {min(z)}, in {w.places(one.start | other.end)}"
    return (
        f"{sets[0]}, and {sets[1]}: each set lacks just one of its digits. They cannot both hold {min(x)}"
        f"{ending}: {outcome(chain, w)}.{eureka(w, chain)}"
    )


#: By the cells in the two sets. With one cell on one side, these are the WXYZ-wing and its larger kin.
_XZ = {(2, 1): 5.5, (3, 1): 5.5, (4, 1): 6.3, (5, 1): 6.6, (6, 1): 7.5} | {
    (larger, total - larger): min(7.9, round(7.1 + total / 10, 1))
    for total in range(4, 2 * _MOST_CELLS + 1)
    for larger in range((total + 1) // 2, min(total - 2, _MOST_CELLS) + 1)
}


@technique("als-xz", _XZ[2, 1], "ALS-XZ")
def als_xz(state: State) -> Iterator[Deduction | float]:
    """An almost locked set is some cells of a house with one digit more than cells: it can lack only one digit.
    If two such sets cannot both hold x, one holds all its other digits, so a cell that sees every z in both is not z.

    If they cannot both hold a second digit either, each lacks one of the two, and holds all the rest.
    """
    if state.attained:
        return
    weak = state.view(weak_links)
    for (larger, smaller), difficulty in _XZ.items():
        yield difficulty
        if (others := _sets(state, smaller)).sets:
            for links in _sets(state, larger).joined(others):
                yield chain_step(weak, links, difficulty, _say_xz, loops=True, locking=True)


def _links(state: State) -> list[Strong]:
    return [(one.nodes, one) for count in range(1, _MOST_IN_CHAIN + 1) for one in _sets(state, count).sets]


@technique("als-xy-wing", 7.9, "ALS-XY-wing")
def als_xy_wing(state: State) -> Iterator[Deduction]:
    """An XY-wing whose three cells are almost locked sets. The middle set can lack only one of x and y, and so
    locks one of the outer sets. A cell that sees every z in both of those is not z."""
    return shaped(Graph(state.view(_links), state.view(weak_links)), 3, als_xy_wing.difficulty)


_CHAIN = {length: difficulty for length, difficulty in growing(7.9).items() if difficulty < 8.3}
CLUE_LINK = Technique(
    "clue-link-chain",
    _CHAIN[2],
    "A chain in which a clue is a strong link: if the clue lacks one thing, every way that is left has another.",
    "Chain with a clue as a link",
)


@technique("als-chain", _CHAIN[2], "Chain with almost locked sets")
def als_chain(state: State) -> Iterator[Deduction | float]:
    """An alternating inference chain that passes through almost locked sets: if such a set lacks one of its
    digits, it holds all the others."""
    # A cell split into groups of digits is one kind of vagueness too many in such a chain.
    grouped = state.view(grouped_links)
    links = [(nodes, why) for nodes, why in grouped if isinstance(why, HasDigit) or sum(nodes).bit_count() < 4]
    through = [] if CLUE_LINK.name in state.banned else clue_links(state)
    sources = {source for _, source in through if isinstance(source, Needs)}
    for step in shortest_first([Graph([*links, *state.view(_links), *through], state.view(weak_links))], _CHAIN):
        yield step._replace(technique=CLUE_LINK) if isinstance(step, Deduction) and sources & set(step.cites) else step
