"""Simple colouring: one digit, followed through the houses where it has two places."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import Deduction, HasDigit, State, Words, bits, digit_by_digit, listed, technique, union

from .chain import LONGEST
from .single_digit import X_CHAIN, digit_clauses

#: By candidate, the house through which it was coloured and the candidate before it; None for the first.
_Tree = dict[int, tuple[HasDigit, int] | None]


def _colour(pairs: dict[int, list[tuple[HasDigit, int]]], first: int) -> tuple[_Tree, list[int]]:
    """All that one candidate colours, and those candidates by their distance from it."""
    tree: _Tree = {first: None}
    rings = [1 << first]
    while rings[-1]:
        ring = 0
        for candidate in bits(rings[-1]):
            for clause, other in pairs[candidate]:
                if other not in tree:
                    tree[other] = clause, candidate
                    ring |= 1 << other
        rings.append(ring)
    return tree, rings[:-1]


def _path(tree: _Tree, last: int) -> tuple[list[int], list[HasDigit]]:
    candidates, clauses = [last], []
    while link := tree[candidates[-1]]:
        clauses.append(link[0])
        candidates.append(link[1])
    return candidates, clauses


def _colouring(clauses: Sequence[HasDigit], blue: int, green: int, w: Words) -> str:
    return (
        f"{clauses[0].digit} has two places in each of {listed(clause.house.name for clause in clauses)}. Colour "
        f"them by turns: blue {w.places(blue, 'and')}; green {w.places(green, 'and')}. One colour holds the "
        f"{clauses[0].digit}s."
    )


def _say_trap(clauses: Sequence[HasDigit], path: Sequence[int], w: Words) -> str:
    blue, green = (union(1 << candidate for candidate in path[start::2]) for start in (0, 1))
    ends, targets = [w.model.variable_of[path[end]] for end in (0, -1)], w.model.variables_in(w.removed)
    return (
        f"{_colouring(clauses, blue, green, w)} {w.names(targets)} see{'s' * (len(targets) == 1)} blue "
        f"{w.name(ends[0])} and green {w.name(ends[1])}{w.odd_sights(targets, ends)}: {w.result()}."
    )


def _say_wrap(clauses: Sequence[HasDigit], blue: int, green: int, ends: Sequence[int], w: Words) -> str:
    clash = f"Blue {w.names(ends)} see each other{w.odd_sights(ends[:1], ends[1:])}"
    return f"{_colouring(clauses, blue, green, w)} {clash}, so it is green: {w.none_of(w.removed)}."


def _steps(state: State, digit: int) -> Iterator[Deduction]:
    strikes, live = state.board.strikes, state.open & state.board.digit_masks[digit]
    pairs: dict[int, list[tuple[HasDigit, int]]] = {}
    for members, clause in digit_clauses(state, digit):
        if members.bit_count() == 2 and isinstance(clause, HasDigit):
            one, other = bits(members)
            pairs.setdefault(one, []).append((clause, other))
            pairs.setdefault(other, []).append((clause, one))
    for first in pairs:
        tree, rings = _colour(pairs, first)
        blue, green = union(rings[::2]), union(rings[1::2])
        for distance, ring in enumerate(rings[3 : 2 * LONGEST], 3):
            difficulty = X_CHAIN[(distance + 1) // 2]
            for last in bits(ring >> first << first):
                if distance % 2 and (removed := strikes[first] & strikes[last] & live & ~blue & ~green):
                    path, clauses = _path(tree, last)
                    nodes = [1 << candidate for candidate in path]
                    yield Deduction(difficulty, partial(_say_trap, clauses, path), clauses, removed, chain=nodes)
                elif not distance % 2 and strikes[first] >> last & 1:
                    clauses = [link[0] for link in tree.values() if link]
                    ends = state.model.variables_in(1 << first | 1 << last)
                    yield Deduction(difficulty, partial(_say_wrap, clauses, blue, green, ends), clauses, blue)


@technique("simple-colouring", X_CHAIN[3])
def simple_colouring(state: State) -> Iterator[Deduction]:
    """Where a digit has two places in a house, give them opposite colours, and carry on. One colour holds the
    digit throughout. A cell that sees both colours loses it, and a colour that sees itself is the wrong one.

    Each such house has the digit in exactly one of its two places. A step is rated as the X-chain inside it.
    """
    steps = digit_by_digit(state, simple_colouring, partial(_steps, state))
    return iter(sorted(steps, key=lambda step: (step.difficulty, len(step.cites))))
