"""Counting a class of digits in a house: odd and even, low and high, mod 3, or any few digits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import Citation, Deduction, Distinct, Needs, State, Words, bits, braces, has_clues, technique, union

from .count_words import say_all_used, say_room
from .shares import Claim, Share, candidates_for, cell_least, digit_sets, packings, shared, shares_of

EASIEST, _DERIVED, _SPARE = 4.1, 5.3, 7.0


def _counted(state: State, house: int, digits: int) -> int:
    board = state.board
    return candidates_for(board, digits) & state.open & board.houses[house].scope


def _needs(
    state: State, cells: int, packing: Sequence[Share], digits: int, counted_: int
) -> tuple[list[Claim], list[int]]:
    """What the shares need of some digits, and those of the other cells that must hold one."""
    least = [(share, min([(choice & digits).bit_count() for choice in share.choices])) for share in packing]
    # A share that only has cells confined to the digits says no more than they do.
    claims = [(share, n) for share, n in least if n > len(_confined(state, share.cells, counted_))]
    return claims, _confined(state, cells & ~union([share.cells for share, _ in claims]), counted_)


def _citations(state: State, claims: Sequence[Claim], singles: Sequence[int], counted_: int) -> list[Citation]:
    cites: list[Citation] = [state.board.has_value[cell] for cell in singles]
    for share, count in claims:
        cites += [Needs(share.ways.relation, some) for some in share.needs(state.model, counted_, count)]
    return cites


def _idea(house: Distinct, digits: int, spare: str, w: Words) -> str:
    return f"count {braces(bits(digits))} in {house.name}: how many does each clue there need? {spare} is to spare."


def _room_step(state: State, house: int, packing: Sequence[Share], digits: int, difficulty: float) -> Deduction | None:
    """What follows when just one of the digits is to spare: no clue can have two more than it needs."""
    for share in packing:
        counts = [(choice & digits).bit_count() for choice in share.choices]
        if max(counts) > (room := min(counts) + 1) < digits.bit_count() - 1:
            counted_ = _counted(state, house, digits)
            if lost := _crowded_out(share, counted_ & state.model.scope(bits(share.cells)), room) & state.open:
                others = [other for other in packing if other is not share]
                claims, singles = _needs(state, state.board.house_cells[house] & ~share.cells, others, digits, counted_)
                say = partial(say_room, state.board.houses[house], digits, claims, singles, (share, room))
                cites = [share.ways.relation, *_citations(state, claims, singles, counted_)]
                idea = partial(_idea, state.board.houses[house], digits, "Only one")
                return Deduction(difficulty, say, cites, lost, idea=idea)
    return None


def _step(state: State, house: int, packing: Sequence[Share], digits: int, difficulty: float) -> Deduction | None:
    """What follows when the shares, and the cells that have only these digits, need every one of them."""
    board, model = state.board, state.model
    counted_ = _counted(state, house, digits)
    claims, singles = _needs(state, board.house_cells[house], packing, digits, counted_)
    if not claims or len(claims) + len(singles) < 2:
        return None
    claimed = model.scope([*singles, *(cell for share, _ in claims for cell in bits(share.cells))])
    lost = counted_ & ~claimed
    overfull = sum([count for _, count in claims]) + len(singles) > digits.bit_count()
    cites: list[Citation] = []
    for share, count in claims:
        spare = not overfull and any((choice & digits).bit_count() > count for choice in share.choices)
        if spare and (extra := _crowded_out(share, counted_ & model.scope(bits(share.cells)), count) & state.open):
            cites += [share.ways.relation] * (share.ways.relation not in cites)
            lost |= extra
    if not lost and not overfull:
        return None
    cites += _citations(state, claims, singles, counted_)
    say = partial(say_all_used, board.houses[house], digits, claims, singles)
    idea = partial(_idea, board.houses[house], digits, "None")
    return Deduction(difficulty, say, cites, 0 if overfull else lost, contradiction=overfull, idea=idea)


def _confined(state: State, cells: int, within: int) -> list[int]:
    masks = state.model.masks
    return [cell for cell in bits(cells) if masks[cell] & within and not masks[cell] & state.candidates & ~within]


def _crowded_out(share: Share, counted_: int, count: int) -> int:
    """The clue's candidates that are used only by ways with more than so many of the counted ones."""
    edges, below, above = share.ways.edges, {0: 0}, {share.ways.root: 0}
    for node, mask, after, candidate in edges:
        below[node] = min(below.get(node, count + 1), below[after] + (candidate >= 0 and bool(mask & counted_)))
    kept = 0
    for node, mask, after, candidate in reversed(edges):
        before = above[node] + (candidate >= 0 and bool(mask & counted_))
        above[after] = min(above.get(after, before), before)
        if before + below[after] <= count:
            kept |= mask
    return share.ways.support & ~kept


def _tight(state: State, house: int, packing: Sequence[Share], spare: int) -> Iterator[int]:
    """The sets of open digits that are needed as often as the house has them, but for so many to spare."""
    size, fields = state.board.size, state.fields()
    loose = state.board.house_cells[house] & ~union([share.cells for share in packing])
    needed = sum([share.least for share in packing])
    needed += sum([cell_least(size, fields[cell] << 1) for cell in bits(loose) if fields[cell]])
    missing = union([fields[cell] for cell in state.board.houses[house].variables]) << 1
    sets = digit_sets(size)
    guards = int.from_bytes(b"\x80" * len(sets), "little")
    short = (needed | guards) - shared(size, (2 << size) - 2)
    for guard in bits(short + (guards >> 7) & ~short & guards if spare else short & guards):
        if sets[guard >> 3] != missing and not (spare and sets[guard >> 3] & ~missing):
            yield sets[guard >> 3]


def _worth(step: Deduction) -> tuple[float, bool, int]:
    """Of the counts in one house, the easiest; and of those the one that shows most, as it may spare the others."""
    return step.difficulty, not step.contradiction, -step.removed.bit_count()


def _spent(state: State) -> set[tuple[object, ...]]:
    """The houses that gave nothing, each with its candidates and its clues' least counts."""
    return set()


@technique("house-count", EASIEST, "Counting in a house", applies=has_clues)
def house_count(state: State) -> Iterator[Deduction | float]:
    """A house has only so many digits of a class, such as even or low. If its clues and cells need them all, no
    other cell can have one, and no clue can have an extra one. If they need all but one, no clue can have two extra.

    The clues' shares of the house have no cell in common, so the digits that they need are different ones.
    """
    spent = state.cache(_spent)
    for floor, family, spare in (EASIEST, State.stated_clues, 0), (_DERIVED, State.clues, 0), (_SPARE, State.clues, 1):
        yield floor
        shares: list[list[Share]] = [[] for _ in state.board.houses]
        for ways in family(state):
            for house, share in shares_of(state, ways).items():
                shares[house].append(share)
        steps = []
        for house, here in enumerate(shares):
            key = (
                house,
                spare,
                state.open & state.board.houses[house].scope,
                *[(s.least, spare and s.ways.count) for s in here],
            )
            if here and key not in spent:
                state.tick()
                found = (
                    (_room_step if spare else _step)(
                        state, house, packing, digits, round(floor + 0.2 * (digits.bit_count() - 2), 1)
                    )
                    for packing in packings(here)
                    for digits in _tight(state, house, packing, spare)
                )
                if step := min(filter(None, found), key=_worth, default=None):
                    steps.append(step)
                else:
                    spent.add(key)
        yield from sorted(steps, key=lambda step: step.difficulty)
