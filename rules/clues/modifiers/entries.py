"""A cell's entries, which are its roles with its digits, and words for what is known of them."""

from collections.abc import Iterable, Sequence
from itertools import product

from deduce.plugin import (
    Valued,
    Ways,
    Words,
    braces,
    listed,
    needed_causes,
)

#: A cell's role and digit.
Entry = tuple[int, int]


def number(value: float) -> str:
    return f"{value:g}".replace("-", "−")


def numbers(values: Iterable[float], among: Sequence[float] = ()) -> str:
    """As "4", "2, 4 or 8", "3 to 9" or "{1-5,8}"; or "at least 4" if they are all such that lie `among` some."""
    values = sorted(set(values))
    whole = [int(value) for value in values if value == int(value)]
    if len(values) > 2 and whole == values == list(range(whole[0], whole[-1] + 1)):
        return f"{number(values[0])} to {number(values[-1])}"
    if 3 < len(values) < len(among) and values in (among[: len(values)], among[-len(values) :]):
        return f"at most {number(values[-1])}" if values[0] == among[0] else f"at least {number(values[0])}"
    if len(values) > 4 and whole == values and whole[0] >= 0:
        return braces(whole)
    return listed(map(number, values), "or")


def entries_of(w: Words, clue: Valued, cell: int) -> list[Entry]:
    """What the pencil marks allow a cell."""
    roles, found = w.values(clue.values.roles[cell]), []
    for role in roles:
        unknown = clue.unknown_of(cell, role)
        found += [(role, digit) for digit in w.values(cell) if unknown is None or digit in w.values(unknown)]
    return found


def used(ways: Ways) -> dict[int, set[Entry]]:
    """By cell, the entries that some way gives it. A role's edge leads straight to the edges of its digits."""
    clue = ways.relation
    assert isinstance(clue, Valued)
    model, found = clue.values.model, {cell: set[Entry]() for cell in clue.cells}
    of_roles = model.scope(clue.values.roles[cell] for cell in clue.cells)
    roles = {after: model.value_of[c] for _, mask, after, c in ways.edges if c >= 0 and mask & of_roles}
    for node, _, _, candidate in ways.edges:
        if node in roles and candidate >= 0 and model.variable_of[candidate] in found:
            found[model.variable_of[candidate]].add((roles[node], model.value_of[candidate]))
    for unread in {mask for _, mask, _, candidate in ways.edges if candidate < 0 and mask & of_roles}:
        for cell, entries in found.items():
            entries.update(product(model.values_in(unread, clue.values.roles[cell]), model.values_in(unread, cell)))
    return found


def worth_of(clue: Valued, cell: int, entry: Entry) -> float:
    return clue.values.worths[cell][entry[0]][entry[1]]


def written(clue: Valued, cell: int, entry: Entry) -> str:
    return f"{entry[1]}→{number(worth_of(clue, cell, entry))}" if entry[0] else str(entry[1])


def _state_of(w: Words, clue: Valued, cell: int) -> tuple[str, str]:
    """What is known of a cell's value, as it is said of one cell and of several."""
    entries = entries_of(w, clue, cell)
    roles = w.values(clue.values.roles[cell])
    if not entries:
        return "has no digit that suits its role", "have no digit that suits their role"
    if roles == [0]:
        return f"is an ordinary {w.options(cell)}", f"are ordinary and {w.options(cell)}"
    if len(w.values(cell)) == w.model.size and roles[1:]:
        return f"is {w.options(clue.values.roles[cell])}", f"are each {w.options(clue.values.roles[cell])}"
    worth = numbers((worth_of(clue, cell, e) for e in entries), clue.values.ranges[cell])
    return f"is worth {worth}", f"are worth {worth}"


def narrowed(w: Words, clue: Valued) -> list[int]:
    return [variable for variable in clue.variables if w.model.masks[variable] & ~w.candidates]


def causes_of(w: Words, clue: Valued, changed: Sequence[int], needed: Sequence[int] | None = None) -> list[str]:
    """What the step rests on, besides the candidates of the one cell that it changes."""
    roles = clue.values.roles
    needed = needed_causes(w, clue, narrowed(w, clue)) if needed is None else needed
    alike: dict[tuple[str, str], list[int]] = {}
    for cell in clue.cells:
        if (cell in needed or roles[cell] in needed) and [cell] != changed:
            is_plain = cell not in needed and w.values(roles[cell]) == [0]
            alike.setdefault(("is ordinary", "are ordinary") if is_plain else _state_of(w, clue, cell), []).append(cell)
    parts = [f"{w.names(cells)} {told[len(cells) > 1]}" for told, cells in alike.items()]
    return parts + [w.holding(v) for v in needed if v >= w.model.cell_count and v not in roles]


def given(causes: Sequence[str]) -> str:
    return f"as {listed(causes)}, " * bool(causes)
