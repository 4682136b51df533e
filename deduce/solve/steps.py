"""The steps that several techniques make."""

from functools import partial

from ..core.bits import bits
from ..core.proof import HasDigit, HasValue
from ..tables.ways import Ways
from ..words import Words, capital
from ..words.clue import clue_text
from ..words.derived import DerivedSum, derived_text
from .deduction import Deduction
from .state import State


def narrowing(state: State, ways: Ways, difficulty: float) -> Deduction | None:
    """The step that cuts a relation's candidates down to those that its ways use, if it cuts any."""
    relation = ways.relation
    lost = state.candidates & relation.scope & ~ways.support
    if ways.support and not lost:
        return None
    removed, placed = state.outcome(lost) if ways.support else (0, 0)
    whole = relation.strict or relation
    say = partial(derived_text, whole) if isinstance(whole, DerivedSum) else partial(clue_text, relation)
    return Deduction(difficulty, say, (relation,), removed, placed, not ways.support, relation.technique)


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
