"""Words for what a clue may still be, for steps that set it against something else."""

from collections.abc import Iterable, Sequence

from deduce.plugin import (
    NumberedWays,
    Relation,
    Sum,
    Ways,
    Words,
    bits,
    braces,
    called,
    listed,
    mask_of,
)

MOST_LISTED = 8


def open_variables(w: Words, relation: Relation) -> list[int]:
    """The variables worth listing: not placed cells, nor colours, which their cells show."""
    colours = [variable for variable, unknown in w.model.unknowns.items() if unknown.cells]
    return [variable for variable in relation.variables if not w.is_placed(variable) and variable not in colours]


def rows_of(w: Words, fillings: Iterable[int], variables: Sequence[int], by_sets: bool = True) -> str:
    """What some ways put in these variables, "{1,9} or {2,8}" or "1-9 or 2-8"; "" if that is too long to list.

    A variable that a way leaves free reads "?".
    """
    model, scope = w.model, w.model.scope(variables)
    sets = by_sets and w.all_differ(variables)
    rows: dict[int, int] = {}
    for filling in fillings:
        part = filling & scope
        rows[mask_of([model.value_of[candidate] for candidate in bits(part)]) if sets else part] = part
        if len(rows) > MOST_LISTED:
            return ""
    if sets:
        return listed(map(braces, sorted(map(bits, rows))), "or")
    ordered = sorted([model.values_in(part, variable) for variable in variables] for part in rows)
    spelt = (
        [w.choice(v, values) if values else "?" for v, values in zip(variables, row, strict=True)] for row in ordered
    )
    return listed(map("-".join, spelt), "or")


def options(w: Words, ways: Ways, variables: Sequence[int], by_sets: bool = True) -> str:
    """As `rows_of`, for all of a clue's ways."""
    if ways.count > NumberedWays.MOST:
        return ""
    # Read off the diagram, so that thousands of ways which agree on these variables are not gone through.
    scope = w.model.scope(variables) & ways.support
    marks = [0] * len(w.board.strikes)
    sets = by_sets and w.all_differ(variables)
    for candidate in bits(scope):
        marks[candidate] = 1 << (w.model.value_of[candidate] if sets else candidate)
    found = ways.collections(marks)
    if not sets:
        return rows_of(w, found, variables, by_sets=False)
    return listed(map(braces, sorted(map(bits, found))), "or") if len(found) <= MOST_LISTED else ""


def holds(w: Words, relation: Relation, variables: Sequence[int], rows: str) -> str:
    """That a clue's variables are one of some rows."""
    whole = len(variables) == len(relation.variables) and rows.startswith("{")
    if whole and not (isinstance(relation, Sum) and relation.parts):
        return f"{relation.name} is {rows}"
    # Where a relation covers only some of its clue's cells, its reason says how they are tied.
    tied = len(variables) > 2 and not isinstance(relation, Sum) and w.name(variables[0]) in relation.reason
    given = f"as {relation.reason}, " if tied else ""
    return f"{given}{called(w, relation)} leaves {', '.join(map(w.name, variables))} only {rows}"
