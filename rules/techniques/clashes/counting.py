"""Counting a class of digits in a house: odd and even, low and high, mod 3, or any few digits.

Counts are kept for many sets of digits at once, in one int with a byte for each set.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from deduce.plugin import (
    Citation,
    Deduction,
    Distinct,
    Needs,
    Relation,
    State,
    Ways,
    Words,
    bits,
    braces,
    called,
    capital,
    digit_marks,
    has_clues,
    in_words,
    introduction,
    listed,
    mask_of,
    technique,
    union,
)

from .ways_words import open_variables, options

EASIEST, _DERIVED = 4.1, 5.3
_MOST_DIGITS, _MOST_CELLS, _MOST_WAYS = 5, 6, 5000


@cache
def digit_sets(size: int) -> list[int]:
    """The sets worth counting, smallest first. Above 9 digits, only pairs, runs and classes."""
    digits = range(1, size + 1)
    sets = [mask_of(some) for n in range(2, _MOST_DIGITS + 1 if size <= 9 else 3) for some in combinations(digits, n)]
    classes = [digits[first::step] for step in (2, 3) for first in range(step)]
    classes += [run for n in range(3, size // 2 + 1) for run in (digits[:n], digits[-n:])]
    return sorted(dict.fromkeys([*sets, *map(mask_of, classes)]), key=int.bit_count)


@cache
def _shared(size: int, digits: int) -> int:
    """For each set, how many of these digits it has."""
    return int.from_bytes(bytes([(digits & some).bit_count() for some in digit_sets(size)]), "little")


def _least(size: int, choices: Sequence[int]) -> int:
    """For each set, the fewest that any of these choices of digits shares with it."""
    guards = int.from_bytes(b"\x80" * len(digit_sets(size)), "little")
    least = _shared(size, choices[0])
    for digits in choices[1:]:
        counts = _shared(size, digits)
        lower = (least | guards) - counts & guards
        least ^= (least ^ counts) & lower - (lower >> 7)
    return least


@cache
def _cell_least(size: int, digits: int) -> int:
    return _least(size, [1 << digit for digit in bits(digits)])


class Share(NamedTuple):
    """The open cells that a clue has in a house, the sets of digits that they may hold, and the least counts."""

    ways: Ways
    cells: int
    choices: list[int]
    least: int


def _kept_shares(state: State) -> dict[Relation, tuple[Ways, int, dict[int, Share]]]:
    """By clue, its ways and placed digits, and the shares that they give."""
    return {}


def _shares(state: State, ways: Ways) -> dict[int, Share]:
    """By house, the clue's share of it."""
    kept = state.cache(_kept_shares)
    board, model, relation = state.board, state.model, ways.relation
    if kept.get(relation, ())[:2] != (ways, state.placed & relation.scope):
        state.tick()
        unplaced = mask_of(model.variables_in(relation.scope & state.open & model.cell_candidates))
        by_cells: dict[int, Share] = {}
        found = {}
        for house, cells in enumerate(cells & unplaced for cells in board.house_cells):
            if 1 < cells.bit_count() <= _MOST_CELLS and ways.count <= _MOST_WAYS:
                if cells not in by_cells:
                    marks, digits = [0] * len(board.strikes), digit_marks(board)
                    for candidate in bits(ways.support & model.scope(bits(cells))):
                        marks[candidate] = digits[candidate]
                    choices = sorted(ways.collections(marks))
                    by_cells[cells] = Share(ways, cells, choices, _least(board.size, choices))
                found[house] = by_cells[cells]
        kept[relation] = ways, state.placed & relation.scope, found
    return kept[relation][2]


def _packings(shares: Sequence[Share]) -> list[list[Share]]:
    """Some choices of shares that have no cell in common."""
    ordered, found = sorted(shares, key=lambda share: (-share.cells.bit_count(), len(share.choices))), []
    for first in ordered:
        chosen, used = [], first.cells
        for share in ordered:
            if share is first or not share.cells & used:
                chosen.append(share)
                used |= share.cells
        if chosen not in found:
            found.append(chosen)
    return found


def _class_name(size: int, digits: int) -> str:
    """A set of digits by its usual name, if it has one: "even digits"."""
    every = range(1, size + 1)
    half = size // 2
    named = {"odd": every[::2], "even": every[1::2], "low": every[:half], "high": every[-half:]}
    name = next((name for name, members in named.items() if mask_of(members) == digits), "")
    return f"the {name} digits {braces(bits(digits))}" if name else braces(bits(digits))


def _claims(w: Words, claims: Sequence[tuple[Share, int]]) -> list[str]:
    """What each clue needs, with clues that need the same taken together."""
    alike: dict[tuple[int, str, str], list[str]] = {}
    for share, count in claims:
        cells, relation = bits(share.cells), share.ways.relation
        where = "" if cells == sorted(open_variables(w, relation)) else f" in {', '.join(map(w.name, cells))}"
        rows = options(w, share.ways, cells) if len(share.choices) <= 6 else None
        shown = rows and (len(share.choices) <= 2 or w.first_time(f"{relation.name}{where}: {rows}"))
        alike.setdefault((count, where, f" ({rows})" if shown else ""), []).append(called(w, relation))
    return [
        f"{listed(clues)} {'each need' if clues[1:] else 'needs'} {in_words(count)}{where}{rows}"
        for (count, where, rows), clues in alike.items()
    ]


def _say(house: Distinct, digits: int, claims: Sequence[tuple[Share, int]], singles: Sequence[int], w: Words) -> str:
    reasons = [*_claims(w, claims), *(f"{w.name(cell)} takes one, being {w.options(cell)}" for cell in singles)]
    every = "both" if digits.bit_count() == 2 else f"all {in_words(digits.bit_count())}"
    claimed = w.model.scope(cell for share, _ in claims for cell in bits(share.cells))
    counted_ = w.lost & union(w.board.digit_masks[digit] for digit in bits(digits)) & house.scope & ~claimed
    crowded = [share.ways.relation for share, _ in claims if share.ways.relation.scope & w.lost and not counted_]
    extra = f"no clue can have another in {house.name}. By {called(w, crowded[0])}, then, " if crowded else ""
    ending = f"That uses {every}, so {extra}{w.result()}" if w.lost else f"That is more than {house.name} has"
    opening = f"Count {_class_name(w.board.size, digits)} in {house.name}. {capital('; '.join(reasons))}."
    return f"{introduction(w, [share.ways.relation for share, _ in claims])}{opening} {ending}."


def _step(state: State, house: int, packing: Sequence[Share], digits: int, difficulty: float) -> Deduction | None:
    """What follows when the shares, and the cells that have only these digits, need every one of them."""
    board, model = state.board, state.model
    counted_ = union([board.digit_masks[digit] for digit in bits(digits)]) & state.open & board.houses[house].scope
    least = [(share, min([(choice & digits).bit_count() for choice in share.choices])) for share in packing]
    # A share that only has cells confined to the digits says no more than they do.
    claims = [(share, n) for share, n in least if n > len(_confined(state, share.cells, counted_))]
    singles = _confined(state, board.house_cells[house] & ~union([share.cells for share, _ in claims]), counted_)
    if not claims or len(claims) + len(singles) < 2:
        return None
    claimed = model.scope([*singles, *(cell for share, _ in claims for cell in bits(share.cells))])
    lost = counted_ & ~claimed
    overfull = sum([count for _, count in claims]) + len(singles) > digits.bit_count()
    cites: list[Citation] = []
    for share, count in claims:
        spare = not lost and any((choice & digits).bit_count() > count for choice in share.choices)
        if spare and (lost := _crowded_out(share, counted_ & model.scope(bits(share.cells)), count) & state.open):
            cites.append(share.ways.relation)
    if not lost and not overfull:
        return None
    cites += [board.has_value[cell] for cell in singles]
    for share, count in claims:
        cells, relation = bits(share.cells), share.ways.relation
        cites += [Needs(relation, counted_ & model.scope(some)) for some in combinations(cells, len(cells) - count + 1)]
    say = partial(_say, board.houses[house], digits, claims, singles)
    return Deduction(difficulty, say, cites, 0 if overfull else lost, contradiction=overfull)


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


def _tight(state: State, house: int, packing: Sequence[Share]) -> Iterator[int]:
    """The sets of open digits that are needed as often as the house has them."""
    size, fields = state.board.size, state.fields()
    loose = state.board.house_cells[house] & ~union([share.cells for share in packing])
    needed = sum([share.least for share in packing])
    needed += sum([_cell_least(size, fields[cell] << 1) for cell in bits(loose) if fields[cell]])
    missing = union([fields[cell] for cell in state.board.houses[house].variables]) << 1
    sets = digit_sets(size)
    guards = int.from_bytes(b"\x80" * len(sets), "little")
    for guard in bits((needed | guards) - _shared(size, (2 << size) - 2) & guards):
        if sets[guard >> 3] != missing:
            yield sets[guard >> 3]


def _spent(state: State) -> set[tuple[object, ...]]:
    """The houses that gave nothing, each with its candidates and its clues' least counts."""
    return set()


@technique("house-count", EASIEST, "Counting in a house", applies=has_clues)
def house_count(state: State) -> Iterator[Deduction | float]:
    """A house has only so many digits of a class, such as even or low. If its clues and cells need them all, no
    other cell can have one, and no clue can have an extra one.

    The clues' shares of the house have no cell in common, so the digits that they need are different ones.
    """
    spent = state.cache(_spent)
    for floor, family in ((EASIEST, State.stated_clues), (_DERIVED, State.clues)):
        yield floor
        shares: list[list[Share]] = [[] for _ in state.board.houses]
        for ways in family(state):
            for house, share in _shares(state, ways).items():
                shares[house].append(share)
        steps = []
        for house, here in enumerate(shares):
            key = (house, state.open & state.board.houses[house].scope, *[share.least for share in here])
            if here and key not in spent:
                state.tick()
                found = (
                    _step(state, house, packing, digits, round(floor + 0.2 * (digits.bit_count() - 2), 1))
                    for packing in _packings(here)
                    for digits in _tight(state, house, packing)
                )
                if step := next(filter(None, found), None):
                    steps.append(step)
                else:
                    spent.add(key)
        yield from sorted(steps, key=lambda step: step.difficulty)
