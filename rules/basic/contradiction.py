"""The end of a broken puzzle."""

from collections.abc import Iterator

from deduce.plugin import Deduction, HasDigit, HasValue, State, Words, bits, capital, lowest, technique


def unmet(clause: HasValue | HasDigit) -> Deduction:
    """The contradiction of a clause with no candidate left."""

    def say(w: Words) -> str:
        # Two equal digits that see each other strike each other out.
        for candidate in bits(clause.mask & w.known):
            for twin in bits(w.board.strikes[candidate] & w.known):
                cell, other = w.model.variable_of[candidate], w.model.variable_of[twin]
                group = w.board.shared_group(cell, other)
                if group and cell != other:
                    digit = w.model.value_of[candidate]
                    return f"{w.names([cell, other])} are both {digit}, which repeats in {group.name}."
        if isinstance(clause, HasDigit):
            return f"{capital(clause.house.name)} has no place for {clause.digit}."
        return f"{capital(w.name(clause.variable))} has no candidate left."

    return Deduction(1.0, say, (clause,), contradiction=True)


@technique("contradiction", 1.0)
def contradiction(state: State) -> Iterator[Deduction]:
    """A cell with no candidate, or a digit with no place in a house, shows that there is no solution.

    Every earlier step holds in every solution, and a solution has a digit in each cell and each digit in
    each house.
    """
    if state.empty:
        yield unmet(state.board.clauses[lowest(state.empty) // state.board.width])
