"""The sets of values that a clue may still have, beside doublers or the like."""

from ..core.values import Valued
from ..tables.ways import Ways
from .phrases import braces

_MOST_SETS, _MOST_HELD = 5, 2000
#: A value, and the digit that is modified to give it, or 0 for an ordinary digit.
_Worth = tuple[float, int]


def _worths(ways: Ways, clue: Valued) -> set[tuple[_Worth, ...]]:
    """What the ways put in the clue's cells, whichever cell has which. Empty if that is too much to go through."""
    model, values = clue.values.model, clue.values
    of_roles = model.scope(values.roles[cell] for cell in clue.cells)
    # A role's edge leads straight to the edges of its digits.
    roles = {after: model.value_of[c] for _, mask, after, c in ways.edges if c >= 0 and mask & of_roles}
    found: dict[int, set[tuple[_Worth, ...]]] = {0: {()}}
    for node, _, after, candidate in ways.edges:
        rests = found[after]
        if node in roles and candidate >= 0 and (cell := model.variable_of[candidate]) < model.cell_count:
            digit = model.value_of[candidate]
            worth = values.worths[cell][roles[node]][digit], digit * bool(roles[node])
            rests = {tuple(sorted((worth, *rest))) for rest in rests}
        found.setdefault(node, set()).update(rests)
        if len(found[node]) > _MOST_HELD:
            return set()
    whole = found.get(ways.root, set())
    return whole if all(len(row) == len(clue.cells) for row in whole) else set()


def value_sets(*all_ways: Ways) -> dict[tuple[float, ...], str]:
    """The sets of values that these ways of one clue have, if they are few, each with its text: "{4,5,3→6}".

    A value is written with its digit only where nothing else can give it.
    """
    clue = all_ways[0].relation
    if not isinstance(clue, Valued) or not clue.on_values:
        return {}
    each = [_worths(ways, clue) for ways in all_ways if ways.support]
    sets: dict[tuple[float, ...], list[tuple[_Worth, ...]]] = {}
    for row in sorted(set().union(*each)):
        sets.setdefault(tuple(value for value, _ in row), []).append(row)
    if not all(each) or len(sets) > _MOST_SETS:
        return {}
    return {values: _written(values, rows) for values, rows in sorted(sets.items())}


def _written(values: tuple[float, ...], rows: list[tuple[_Worth, ...]]) -> str:
    sources = [digits.pop() if len(digits := {row[at][1] for row in rows}) == 1 else 0 for at in range(len(values))]
    digits = {int(value) for value in values if value == int(value) > 0}
    if not any(sources) and len(digits) == len(values) > 1:
        return braces(sorted(digits))
    texts = (f"{f'{source}→' * bool(source)}{value:g}" for source, value in zip(sources, values, strict=True))
    return "{" + ",".join(texts).replace("-", "−") + "}"
