"""Patterns that lead straight to a hidden single, and so can be seen without pencil marks.

Such a step only places its digit. Were it to remove the pattern's candidates too, the score would depend on
whether some easier step happened to place that digit first.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import Deduction, HasDigit, State, Words, bits, capital, technique

from .locked_candidates import locked
from .subsets import filling, hidden_idea, hidden_subsets


def _say_locked(source: HasDigit, single: HasDigit, w: Words) -> str:
    cells = w.model.variables_in(source.mask & w.candidates)
    barred = w.model.variables_in(single.mask & w.candidates & ~w.placed)
    where = f"{capital(source.house.name)} has its {source.digit} in {w.names(cells, 'or')}"
    barring = f"not {w.names(barred, 'or')}{w.odd_sights(barred, cells)}"
    return f"{where}, so {barring}. That leaves {single.house.name} one place: {w.result()}."


def _locked_idea(source: HasDigit, single: HasDigit, w: Words) -> str:
    return f"see where {source.digit} can go in {source.house.name}, and what that leaves it in {single.house.name}."


def _after_locking(state: State, from_regions: bool, difficulty: float) -> Iterator[Deduction]:
    board = state.board
    for source, removed in state.view(locked):
        kind = source.house.kind
        if (kind == "region") == from_regions:
            left = state.candidates & ~removed
            for number, house in enumerate(board.houses):
                if house.kind == kind and house.scope & removed:
                    single = board.has_digit(number, source.digit)
                    if (single.mask & left).bit_count() == 1:
                        say, idea = (partial(words, source, single) for words in (_say_locked, _locked_idea))
                        yield Deduction(difficulty, say, (source, single), 0, single.mask & left, idea=idea)


def _say_hidden(clauses: Sequence[HasDigit], single: HasDigit, w: Words) -> str:
    return f"{filling(clauses, w)}, which leaves {single.digit} one place: {w.result()}."


def _after_subset(state: State, count: int, difficulty: float) -> Iterator[Deduction]:
    board = state.board
    for clauses, removed in hidden_subsets(state, count):
        house = board.houses.index(clauses[0].house)
        for digit in sorted({state.model.value_of[candidate] for candidate in bits(removed)}):
            single = board.has_digit(house, digit)
            left = single.mask & state.candidates & ~removed
            if left.bit_count() == 1:
                say, idea = partial(_say_hidden, clauses, single), partial(hidden_idea, clauses)
                yield Deduction(difficulty, say, (*clauses, single), 0, left, idea=idea)


@technique("direct-pointing", 1.7)
def direct_pointing(state: State) -> Iterator[Deduction]:
    """A digit's places in one box all see some cells of another box, which leaves it one place there.

    It is pointing and then a hidden single, seen at one glance.
    """
    return _after_locking(state, True, direct_pointing.difficulty)


@technique("direct-claiming", 1.9)
def direct_claiming(state: State) -> Iterator[Deduction]:
    """A digit's places in one line all see some cells of a parallel line, which leaves it one place there.

    It is claiming and then a hidden single, seen at one glance.
    """
    return _after_locking(state, False, direct_claiming.difficulty)


@technique("direct-hidden-pair", 2.0)
def direct_hidden_pair(state: State) -> Iterator[Deduction]:
    """Two digits fill two cells of a house, which leaves a third digit one place in it.

    It is a hidden pair and then a hidden single, seen at one glance.
    """
    return _after_subset(state, 2, direct_hidden_pair.difficulty)


@technique("direct-hidden-triple", 2.5)
def direct_hidden_triple(state: State) -> Iterator[Deduction]:
    """Three digits fill three cells of a house, which leaves a fourth digit one place in it."""
    return _after_subset(state, 3, direct_hidden_triple.difficulty)
