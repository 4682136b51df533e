"""The end of a broken puzzle."""

from collections.abc import Iterator

from deduce.plugin import Deduction, State, lowest, technique, unmet


@technique("contradiction", 1.0, essential=True)
def contradiction(state: State) -> Iterator[Deduction]:
    """A cell with no candidate, or a digit with no place in a house, shows that there is no solution.

    Every earlier step holds in every solution, and a solution has a digit in each cell and each digit in
    each house.
    """
    if state.empty:
        yield unmet(state.board.clauses[lowest(state.empty) // state.board.width])
