"""Where patterns on one digit are worth looking for.

Such a pattern rules a candidate out by showing that, with it, the digit cannot get into every house. So none
touches a candidate that is part of some way to spread the digit over the grid. This only saves looking: no
step rests on it, and a candidate that it cannot clear quickly simply stays in doubt.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence

from .deduction import Deduction
from .state import State

#: The placements tried for one candidate before it is left in doubt.
_PATIENCE = 60


def _spread(houses: Sequence[int], strikes: Sequence[int], places: int, chosen: int, fresh: int) -> int:
    """Places, one in each house and none seeing another, that include `chosen` and favour `fresh`; or 0."""
    stack = [(0, places & ~strikes[chosen.bit_length() - 1], chosen)]
    for _ in range(_PATIENCE):
        if not stack:
            break
        index, places, chosen = stack.pop()
        while houses[index] & chosen:
            index += 1
            if index == len(houses):
                return chosen
        if options := houses[index] & places:
            top = (options & fresh or options).bit_length() - 1
            if options != 1 << top:
                stack.append((index, places ^ 1 << top, chosen))
            stack.append((index, places & ~strikes[top], chosen | 1 << top))
    return 0


def _kept_spreads(state: State) -> dict[int, tuple[int, int, list[int]]]:
    """By digit, its places, those in doubt, and the spreads that clear the rest."""
    return {}


def _doubtful(state: State) -> dict[int, int]:
    board, live = state.board, state.open
    kept = state.cache(_kept_spreads)
    found = {}
    for digit in state.model.grid.digits:
        places = live & board.digit_masks[digit]
        before, doubts, spreads = kept.get(digit, (0, 0, []))
        if places != before:
            gone = ~state.candidates
            spreads = [spread for spread in spreads if not spread & gone]
            doubts &= places
            fresh = places ^ doubts
            for spread in spreads:
                fresh &= ~spread
            clauses = board.clauses[board.field(0, digit) :: board.size] if fresh else []
            houses = sorted([members for clause in clauses if (members := clause.mask & places)], key=int.bit_count)
            while fresh:
                candidate = 1 << fresh.bit_length() - 1
                if spread := _spread(houses, board.strikes, places, candidate, fresh):
                    spreads.append(spread)
                else:
                    doubts |= candidate
                fresh &= ~(spread | candidate)
            kept[digit] = places, doubts, spreads
        if doubts:
            found[digit] = doubts
    return found


def doubtful(state: State) -> dict[int, int]:
    """By digit, the candidates that a pattern on that digit alone might rule out. Digits with none are left out."""
    return state.view(_doubtful)


def _barren(state: State) -> dict[Hashable, set[int]]:
    """By search, the sets of a digit's places in which it found nothing."""
    return {}


def digit_by_digit(state: State, key: Hashable, find: Callable[[int], Iterator[Deduction]]) -> Iterator[Deduction]:
    """The steps that `find` gives for each digit in doubt. One that gave none waits until its places change."""
    barren = state.cache(_barren).setdefault(key, set())
    for digit in doubtful(state):
        places = state.open & state.board.digit_masks[digit]
        if places not in barren:
            step = None
            for step in find(digit):
                yield step
            if step is None:
                barren.add(places)
