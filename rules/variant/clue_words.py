"""Words for what a clue may still be, for steps that set it against something else."""

from collections.abc import Iterable, Sequence

from deduce.plugin import Relation, Sum, Ways, Words, bits, braces, counted, listed, mask_of

from ..basic.misfit_words import all_differ
from ..basic.sum_words import equation, open_part
from .derived import DerivedSum, derivation, source

MOST_LISTED = 8


def introduction(w: Words, relations: Iterable[Relation]) -> str:
    """Where each derived sum comes from, with a space to follow; the rules' own clues need no introduction."""
    sums = (relation.strict or relation for relation in relations)
    return "".join(f"{derivation(w, derived)} " for derived in sums if isinstance(derived, DerivedSum))


def called(w: Words, relation: Relation) -> str:
    """A clue's name; for a derived sum, once it has been introduced, its equation or else its length and source."""
    if isinstance(relation, Sum) and relation.parts:
        weights, total = open_part(w, relation)
        if len(weights) > 3:
            return f"the {counted(len(weights), '').split()[0]}-cell sum from {source(relation)}"
        return f"the sum {equation(w, weights, total)}"
    return relation.name


def open_variables(w: Words, relation: Relation) -> list[int]:
    """The variables worth listing: not placed cells, nor colours, which their cells show."""
    colours = [variable for variable, unknown in w.model.unknowns.items() if unknown.cells]
    return [variable for variable in relation.variables if not w.is_placed(variable) and variable not in colours]


def digits_of(w: Words, filling: int, cells: Sequence[int]) -> int:
    """The digits that a way puts in some cells, as a set."""
    return mask_of(w.model.value_of[candidate] for candidate in bits(filling & w.model.scope(cells)))


def in_order(w: Words, fillings: Iterable[int], variables: Sequence[int]) -> list[str]:
    """Each different way to fill these variables: "1-2-4". One that a way leaves free reads "?"."""
    rows = {tuple(tuple(w.model.values_in(filling, v)) for v in variables) for filling in fillings}
    return [
        "-".join(w.choice(v, values) if values else "?" for v, values in zip(variables, row, strict=True))
        for row in sorted(rows)
    ]


def as_sets(w: Words, fillings: Iterable[int], cells: Sequence[int]) -> list[str]:
    """Each different set of digits that the ways put in these cells: "{1,2,4}"."""
    return [braces(digits) for digits in sorted(map(bits, {digits_of(w, filling, cells) for filling in fillings}))]


def options(w: Words, ways: Ways, variables: Sequence[int], by_sets: bool = True) -> str:
    """What some of a clue's variables can be together, "{1,9} or {2,8}"; "" if that is too long to list."""
    if ways.count > 20_000:
        return ""
    sets = by_sets and all_differ(w, variables)
    rows = as_sets(w, ways.fillings, variables) if sets else in_order(w, ways.fillings, variables)
    return listed(rows, "or") if len(rows) <= MOST_LISTED else ""


def holds(w: Words, relation: Relation, variables: Sequence[int], rows: str) -> str:
    """That a clue's variables are one of some rows."""
    whole = len(variables) == len(relation.variables) and rows.startswith("{")
    if whole and not (isinstance(relation, Sum) and relation.parts):
        return f"{relation.name} is {rows}"
    return f"{called(w, relation)} leaves {', '.join(map(w.name, variables))} only {rows}"
