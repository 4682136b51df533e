"""What may be supposed, and the branch of each supposition."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from deduce.plugin import Clause, Deduction, Needs, Relation, State, Ways, bits, digit_marks, union

from .branch import Branch, BranchPoint
from .case_words import say_having

#: The most cases of a cell, a house or a digit that a clue needs; and the most sets that a clue is split into.
_MOST_CASES, _MOST_SETS = 4, 3
_MOST_WAYS = 5000


class Supposition(NamedTuple):
    """One of some candidates is true: one alone, digits of a cell, or places for a digit in a house or in a `clue`."""

    options: int
    clue: Relation | None = None


class Split(NamedTuple):
    """Suppositions that cover a clause, so that one of them is true."""

    clause: Clause
    cases: tuple[Supposition, ...]


def candidates_to_try(state: State) -> list[int]:
    """Every candidate that is neither placed nor the last value of an unknown."""
    if state.attained:
        return []
    masks = state.model.masks
    settled = union(masks[unknown] for unknown in state.model.unknowns if len(state.values(unknown)) == 1)
    return bits(state.open & ~settled)


def suppose(point: BranchPoint, supposition: Supposition) -> Branch:
    options, clue = supposition
    if options.bit_count() == 1:
        return Branch(point, 0, options)
    branch = Branch(point, point.board.struck_by_all(options) & point.state.candidates, 0)
    if clue:
        numbered = point.state.numbered(point.ways[clue])
        ways = numbered.using(options)
        lost = union([1 << c for c in bits(numbered.reach & branch.live) if not ways & ~numbered.clashes[c]])
        branch.take(Deduction(0, partial(say_having, clue, options), (clue,), lost, looks_at=clue.scope))
    return branch


class Trials(dict[Supposition, Branch]):
    """By supposition, its branch. One that is missing is started, and then followed as far as the others were."""

    def __init__(self, point: BranchPoint, follow: Callable[[Branch], Branch]) -> None:
        self.point, self.follow = point, follow

    def __missing__(self, supposition: Supposition) -> Branch:
        branch = self[supposition] = self.follow(suppose(self.point, supposition))
        return branch


def _small_clues(point: BranchPoint) -> list[Ways]:
    few = [ways for ways in point.state.stated_clues() if ways.count <= _MOST_WAYS and ways.relation in point.ways]
    return [ways for ways in few if not point.state.numbered(ways).leaves_unread]


def clauses(state: State) -> list[Clause]:
    return [*state.open_clauses(), *state.board.has_value[state.model.cell_count :]]


def digits_in_clues(point: BranchPoint) -> Iterator[Supposition]:
    """For each clue and each digit that it may have in several cells, that it has that digit."""
    for ways in _small_clues(point):
        for digit in point.board.digit_masks:
            if (places := ways.support & point.state.open & digit).bit_count() > 1:
                yield Supposition(places, ways.relation)


def _by_sets(point: BranchPoint, ways: Ways) -> Split | None:
    """A clue with two or three sets of digits, split by a digit that each set has and the others lack."""
    board, state = point.board, point.state
    sets = sorted(ways.collections(digit_marks(board)), key=bits)
    if not 1 < len(sets) <= _MOST_SETS:
        return None
    cases = []
    for digits in sets:
        own = digits & ~union(other for other in sets if other != digits)
        if not own:
            return None
        places = min((ways.support & state.open & board.digit_masks[digit] for digit in bits(own)), key=int.bit_count)
        cases.append(Supposition(places, ways.relation if places.bit_count() > 1 else None))
    return Split(Needs(ways.relation, union(case.options for case in cases)), tuple(cases))


def splits(point: BranchPoint) -> list[Split]:
    """The clauses with few enough candidates to take one by one, and the clues with few enough sets of digits."""
    state = point.state
    needed = [needs for relation in point.ways if not relation.alone for needs in state.needs(relation)]
    found = [
        Split(clause, tuple(Supposition(1 << candidate) for candidate in bits(members)))
        for clause in (*clauses(state), *needed)
        if 1 < (members := clause.mask & state.candidates).bit_count() <= _MOST_CASES
    ]
    found += filter(None, (_by_sets(point, ways) for ways in _small_clues(point)))
    return list({split.cases: split for split in reversed(found)}.values())[::-1]
