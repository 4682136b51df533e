"""Words for what a clue may still be, for steps that set it against something else."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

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
    """The variables worth listing: not placed cells, nor a settled kind, nor what the cells show by themselves."""

    def is_shown(variable: int) -> bool:
        """A colour, a cell's being high or low, or a total that the step leaves alone."""
        if (unknown := w.model.unknowns.get(variable)) is None:
            return False
        if unknown.label is str:
            return bool(unknown.cells) or (is_total and not w.lost & w.model.masks[variable])
        return bool(unknown.cells) or unknown.spoken in w.model.numbers or not w.values(variable)[1:]

    variables = (relation.on_values or relation).variables
    is_total = isinstance(relation, Sum) and len(w.model.unknowns.keys() & variables) == 1 < len(variables) - 1
    return [variable for variable in variables if not w.is_placed(variable) and not is_shown(variable)]


class Rows(NamedTuple):
    """What some ways put in some variables: as sets, "{1,9} or {2,8}", or in order, "1-9 or 2-8".

    It is empty, and false, if they are too many to list.
    """

    texts: Sequence[str] = ()
    as_sets: bool = False

    def __bool__(self) -> bool:
        return bool(self.texts)

    def __str__(self) -> str:
        return listed(self.texts, "or")


def _as_sets(sets: Iterable[int]) -> Rows:
    return Rows([braces(digits) for digits in sorted(map(bits, sets))], as_sets=True)


def rows_of(w: Words, fillings: Iterable[int], variables: Sequence[int], by_sets: bool = True) -> Rows:
    """The rows of these ways. A variable that a way leaves free reads "?"."""
    model, scope = w.model, w.model.scope(variables)
    sets = by_sets and w.all_differ(variables)
    rows: dict[int, int] = {}
    for filling in fillings:
        part = filling & scope
        rows[mask_of([model.value_of[candidate] for candidate in bits(part)]) if sets else part] = part
        if len(rows) > MOST_LISTED:
            return Rows()
    if sets:
        return _as_sets(rows)
    ordered = sorted(rows, key=lambda part: [model.values_in(part, variable) for variable in variables])
    return Rows([w.filling(part, variables) for part in ordered] if variables else ())


def options(w: Words, ways: Ways, variables: Sequence[int], by_sets: bool = True) -> Rows:
    """As `rows_of`, for all of a clue's ways."""
    if ways.count > NumberedWays.MOST:
        return Rows()
    # Read off the diagram, so that thousands of ways which agree on these variables are not gone through.
    scope = w.model.scope(variables) & ways.support
    marks = [0] * len(w.board.strikes)
    sets = by_sets and w.all_differ(variables)
    for candidate in bits(scope):
        marks[candidate] = 1 << (w.model.value_of[candidate] if sets else candidate)
    found = ways.collections(marks)
    if not sets:
        return rows_of(w, found, variables, by_sets=False)
    return _as_sets(found) if len(found) <= MOST_LISTED else Rows()


def is_whole(w: Words, relation: Relation, variables: Sequence[int], rows: Rows) -> bool:
    """Whether the rows are sets of digits for all of a clue, so that its name says which cells they fill."""
    cells = relation.rule.cells if relation.rule else ()
    is_all = set(variables) == set(cells) or relation.name.place == "-".join(map(w.name, variables))
    return rows.as_sets and len(variables) == len(relation.variables) and is_all


def holds(w: Words, relation: Relation, variables: Sequence[int], rows: Rows) -> str:
    """That a clue's variables are one of some rows."""
    if is_whole(w, relation, variables, rows):
        return f"{relation.name} is {rows}"
    # The cells that follow say where the clue is.
    name = f"the {relation.name.kind}" if relation.rule and relation.name.at_a_cell else called(w, relation)
    given = f"as {relation.reason}, " if relation.ties and len(variables) > 2 and w.first_time(relation.reason) else ""
    return f"{given}by {name}, {', '.join(map(w.name, variables))} hold {rows}"
