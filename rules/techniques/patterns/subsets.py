"""Naked and hidden pairs, triples and quads."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from deduce.plugin import Deduction, Distinct, HasDigit, State, Words, bits, braces, in_words, listed, technique, union

from .pigeonhole import confined, crowding


def _mutual(w: Words, cells: Sequence[int]) -> str:
    """Why some cells differ, to follow their names: "in row 3", "(which all see each other)"."""
    group = w.board.shared_group(*cells)
    if group and len(group.variables) > 2:
        return f"in {group.name}"
    groups = (w.board.shared_group(*pair) for pair in combinations(cells, 2))
    rules = dict.fromkeys(group.name for group in groups if group and group.rule)
    return f"(which must differ, by {listed(rules)})" if rules else "(which see each other)"


def _say_naked(cells: Sequence[int], w: Words) -> str:
    model, board = w.model, w.board
    targets = model.variables_in(w.removed)
    digits = braces(w.digits_in(cells))
    group = board.shared_group(*cells, *targets)
    if group:
        return f"In {group.name}, {w.names(cells)} use up {digits}: {w.result()}."
    homes = [board.shared_group(*cells, target) for target in targets]
    if all(homes):
        groups = listed(dict.fromkeys(home.name for home in homes if home))
        return f"{w.names(cells)} use up {digits} in {groups}: {w.result()}."
    return f"{w.names(cells)} {_mutual(w, cells)} use up {digits}, so {w.result()}{w.odd_sights(targets, cells)}."


def _naked_idea(cells: Sequence[int], w: Words) -> str:
    group, count = w.board.shared_group(*cells), in_words(len(cells))
    which = f"{count} cells in {group.name}" if group else f"{count} cells near {w.name(cells[0])} that see each other,"
    return f"find {which} with only {count} digits between them."


def _naked(state: State, count: int, difficulty: float) -> Iterator[Deduction]:
    board, model, candidates = state.board, state.model, state.candidates
    for chosen, digits in confined(state.fields()[: model.cell_count], count, count, board.peers):
        if digits.bit_count() == count:
            cells = bits(chosen)
            held = candidates & model.scope(cells)
            struck = union([board.struck_by_all(held & board.digit_masks[index + 1]) for index in bits(digits)])
            if removed := struck & candidates & ~held:
                cites = [board.has_value[cell] for cell in cells]
                yield Deduction(
                    difficulty, partial(_say_naked, cells), cites, removed, idea=partial(_naked_idea, cells)
                )


def hidden_subsets(state: State, count: int) -> Iterator[tuple[list[HasDigit], int]]:
    """The clauses of some digits that fill as many cells of a house, and the other candidates of those cells."""
    board, fields = state.board, state.fields()
    size, first = board.size, state.model.cell_count
    for number, house in enumerate(board.houses):
        for digits, places in crowding(fields[first + number * size : first + number * size + size], count):
            clauses = [board.has_digit(number, index + 1) for index in bits(digits)]
            held = state.candidates & state.model.scope(house.variables[place] for place in bits(places))
            yield clauses, held & ~union(clause.mask for clause in clauses)


def filling(clauses: Sequence[HasDigit], w: Words) -> str:
    """A hidden subset in words: "In row 3, {1,2} fit only in r3c1 and r3c5"."""
    house: Distinct = clauses[0].house
    places = w.places(union(clause.mask for clause in clauses), "and")
    return f"In {house.name}, {braces(clause.digit for clause in clauses)} fit only in {places}"


def _say_hidden(clauses: Sequence[HasDigit], w: Words) -> str:
    others = ~union(w.board.digit_masks[clause.digit] for clause in clauses)
    return f"{filling(clauses, w)}, so {w.barring(others).result()}."


def hidden_idea(clauses: Sequence[HasDigit], w: Words) -> str:
    digits, cells = listed(clause.digit for clause in clauses), in_words(len(clauses))
    return f"see where {digits} can go in {clauses[0].house.name}. They have only {cells} cells between them."


def _hidden(state: State, count: int, difficulty: float) -> Iterator[Deduction]:
    for clauses, removed in hidden_subsets(state, count):
        yield Deduction(difficulty, partial(_say_hidden, clauses), clauses, removed, idea=partial(hidden_idea, clauses))


@technique("naked-pair", 3.0)
def naked_pair(state: State) -> Iterator[Deduction]:
    """Two cells that see each other and have the same two candidates use both up, for any cell that sees them.

    Cells that all see each other differ, so n of them with n digits between them hold each of those digits.
    They need not share a house.
    """
    return _naked(state, 2, naked_pair.difficulty)


@technique("naked-triple", 3.6)
def naked_triple(state: State) -> Iterator[Deduction]:
    """Three cells that see each other and have three candidates between them use all three up."""
    return _naked(state, 3, naked_triple.difficulty)


@technique("naked-quad", 5.0)
def naked_quad(state: State) -> Iterator[Deduction]:
    """Four cells that see each other and have four candidates between them use all four up."""
    return _naked(state, 4, naked_quad.difficulty)


@technique("hidden-pair", 3.4)
def hidden_pair(state: State) -> Iterator[Deduction]:
    """Two digits that fit only in the same two cells of a house fill them, leaving no room for others.

    A house holds every digit, so n digits with n places between them take all those places.
    """
    return _hidden(state, 2, hidden_pair.difficulty)


@technique("hidden-triple", 4.0)
def hidden_triple(state: State) -> Iterator[Deduction]:
    """Three digits that fit only in three cells of a house fill them, leaving no room for others."""
    return _hidden(state, 3, hidden_triple.difficulty)


@technique("hidden-quad", 5.4)
def hidden_quad(state: State) -> Iterator[Deduction]:
    """Four digits that fit only in four cells of a house fill them, leaving no room for others."""
    return _hidden(state, 4, hidden_quad.difficulty)
