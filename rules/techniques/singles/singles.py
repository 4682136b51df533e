"""Hidden and naked singles."""

from collections.abc import Iterator
from functools import partial

from deduce.plugin import Deduction, HasDigit, HasValue, State, Words, bits, technique

IN_REGION, IN_LINE, NAKED = 1.2, 1.5, 2.3


def _say(clause: HasValue | HasDigit, w: Words) -> str:
    if isinstance(clause, HasValue):
        return f"{w.name(clause.variable)} has one candidate left: {w.result()}."
    if (w.known & clause.house.scope).bit_count() == w.model.size - 1:
        return f"The last digit of {clause.house.name}: {w.result()}."
    return f"In {clause.house.name}, {clause.digit} has one place: {w.result()}."


def single(state: State, clause: HasValue | HasDigit, difficulty: float) -> Deduction:
    """The placement of a clause's last candidate."""
    return Deduction(difficulty, partial(_say, clause), (clause,), 0, clause.mask & state.candidates)


@technique("hidden-single", IN_REGION, single=True)
def hidden_single(state: State) -> Iterator[Deduction]:
    """A digit with one place left in a house goes there.

    A house has as many cells as digits and no repeats, so it holds every digit. A smaller group need not.
    """
    board = state.board
    in_regions = state.singles & board.region_guards
    if in_regions:
        yield single(state, board.clauses[(in_regions & -in_regions).bit_length() // board.width - 1], IN_REGION)
        return
    clauses = [board.clauses[guard // board.width] for guard in bits(state.singles & ~board.cell_guards)]
    for clause in clauses:
        # The last cell of any house is as easy to see as a single in a box.
        if isinstance(clause, HasDigit) and (state.placed & clause.house.scope).bit_count() == board.size - 1:
            yield single(state, clause, IN_REGION)
    for clause in clauses:
        yield single(state, clause, IN_LINE)


@technique("naked-single", NAKED, single=True)
def naked_single(state: State) -> Iterator[Deduction]:
    """A cell with one candidate left holds that digit.

    Every cell holds some digit, and the others have been ruled out.
    """
    board = state.board
    for guard in bits(state.singles & board.cell_guards):
        yield single(state, board.clauses[guard // board.width], NAKED)
