"""Words for a clue that is read on values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product

from deduce.plugin import (
    Needs,
    Stages,
    Sum,
    Valued,
    Ways,
    Words,
    about,
    bits,
    braces,
    capital,
    listed,
    needed_causes,
    union,
)

_MOST_ROWS, _MOST_WAYS, _MOST_CAUSES, _MOST_SUMMED = 6, 3000, 4, 9
#: A cell's role and digit.
Entry = tuple[int, int]


def number(value: float) -> str:
    return f"{value:g}".replace("-", "−")


def _numbers(values: Iterable[float], among: Sequence[float] = ()) -> str:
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


def _entries(w: Words, clue: Valued, cell: int) -> list[Entry]:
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


def _worth(clue: Valued, cell: int, entry: Entry) -> float:
    return clue.values.worths[cell][entry[0]][entry[1]]


def _written(clue: Valued, cell: int, entry: Entry) -> str:
    return f"{entry[1]}→{number(_worth(clue, cell, entry))}" if entry[0] else str(entry[1])


def _rows(w: Words, clue: Valued, all_ways: Sequence[Ways]) -> Iterator[str]:
    """The ways written out, if they are few: in order, and as sets where a set says as much."""
    model, roles, inner = w.model, clue.values.roles, clue.inner
    cells = [cell for cell in clue.cells if not w.is_placed(cell) or w.values(roles[cell])[1:]]
    if not cells or sum(ways.count for ways in all_ways) > _MOST_WAYS:
        return
    fillings = [{model.variable_of[c]: model.value_of[c] for c in bits(way)} for x in all_ways for way in x.fillings]
    if not all(cell in filling for filling in fillings for cell in cells):
        return
    rows = sorted({tuple((filling[roles[cell]], filling[cell]) for cell in cells) for filling in fillings})
    texts = [[_written(clue, cell, entry) for cell, entry in zip(cells, row, strict=True)] for row in rows]
    names = ", ".join(map(w.name, cells))
    if len(rows) <= _MOST_ROWS:
        yield f"{names} can only be {listed((f'({row})' if cells[1:] else row for row in map(', '.join, texts)), 'or')}"
    sets = dict.fromkeys(",".join(sorted(row)) for row in texts)
    digits = union(w.board.digit_masks[digit] for row in rows for _, digit in row)
    alike = isinstance(inner, Sum) and len({inner.weights[cell] for cell in cells}) == 1
    names = "the values" if _is_whole(clue) and cells == clue.cells else names
    # A set does not show which cell has which digit, nor which is modified.
    shown = digits | model.scope(roles[cell] for cell in cells) * any(role for row in rows for role, _ in row)
    if alike and len(sets) <= _MOST_ROWS and not w.lost & shown and cells[1:]:
        yield f"{names} can only be {listed((f'{{{row}}}' for row in sets), 'or')}"


def _state_of(w: Words, clue: Valued, cell: int) -> str:
    """What is known of a cell's value."""
    entries = _entries(w, clue, cell)
    roles = w.values(clue.values.roles[cell])
    if not entries:
        return f"{w.name(cell)} has no digit that suits its role"
    if roles == [0]:
        return f"{w.name(cell)} is an ordinary {w.options(cell)}"
    if len(w.values(cell)) == w.model.size and roles[1:]:
        return w.holding(clue.values.roles[cell])
    return f"{w.name(cell)} is worth {_numbers((_worth(clue, cell, e) for e in entries), clue.values.ranges[cell])}"


def _causes(w: Words, clue: Valued, changed: Sequence[int]) -> list[str]:
    """What the step rests on, besides the candidates of the one cell that it changes."""
    roles = clue.values.roles
    needed = needed_causes(w, clue, [v for v in clue.variables if w.model.masks[v] & ~w.candidates])
    cells = [c for c in clue.cells if (c in needed or roles[c] in needed) and [c] != changed]
    plain = [cell for cell in cells if cell not in needed and w.values(roles[cell]) == [0]]
    parts = [_state_of(w, clue, cell) for cell in cells if cell not in plain]
    parts += [f"{w.names(plain)} {'are' if plain[1:] else 'is'} ordinary"] * bool(plain)
    return parts + [w.holding(v) for v in needed if v >= w.model.cell_count and v not in roles]


def _given(causes: Sequence[str]) -> str:
    return "with the candidates that are left, " if causes[_MOST_CAUSES:] else f"as {listed(causes)}, " * bool(causes)


def _by_runs(w: Words, clue: Valued, left: Mapping[int, set[Entry]]) -> str:
    """For a clue whose values climb, its least run and its greatest; empty for any other."""
    model, roles, cells = w.model, clue.values.roles, clue.cells
    if len(cells) < 3 or isinstance(clue.inner, Sum) or not all(left.values()):
        return ""
    worths = [sorted(_worth(clue, cell, entry) for entry in left[cell]) for cell in cells]
    runs = {"least": [values[0] for values in worths], "most": [values[-1] for values in worths]}
    if any(low >= high for run in runs.values() for low, high in pairwise(run)):
        return ""
    sides = set()
    for cell, values in zip(cells, worths, strict=True):
        for role, digit in _entries(w, clue, cell):
            if w.lost & (model.only(cell, [digit]) | model.only(roles[cell], [role])):
                value = _worth(clue, cell, (role, digit))
                sides.add("least" if value < values[0] else "most" if value > values[-1] else "within")
    told = listed(f"at {side} ({', '.join(map(number, run))})" for side, run in runs.items() if side in sides)
    noun = f"{'different digits and ' * ('within' in sides)}one {_noun(clue)} to a house"
    digits = [v for v in clue.variables if v not in clue.inner.variables and v not in roles]
    causes = needed_causes(w, clue, [v for v in digits if model.masks[v] & ~w.candidates]) if told else []
    span = f"{w.name(cells[0])} to {w.name(cells[-1])}"
    return told and f"{_given([*map(w.holding, causes)])}with {noun}, {span} run {told}"


def _by_values(w: Words, clue: Valued, left: Mapping[int, set[Entry]]) -> str:
    """The values that are left for each cell that loses something."""
    model, roles = w.model, clue.values.roles
    changed = [cell for cell in clue.cells if w.lost & model.scope([cell, roles[cell]]) and left[cell]]
    groups: dict[str, list[int]] = {}
    crowded = False
    for cell in changed:
        values = {_worth(clue, cell, entry) for entry in left[cell]}
        before = {entry: _worth(clue, cell, entry) for entry in _entries(w, clue, cell)}
        groups.setdefault(_numbers(values, sorted(set(before.values()))), []).append(cell)
        fitting = (entry for entry, value in before.items() if value in values)
        crowded |= any(w.lost & (model.only(cell, [d]) | model.only(roles[cell], [role])) for role, d in fitting)
    worths = [f"{w.names(cells)} {'are' if cells[1:] else 'is'} worth {told}" for told, cells in groups.items()]
    causes, noun = _causes(w, clue, changed), _noun(clue)
    causes += [f"no house repeats a digit or {'an' if noun[0] in 'aeiou' else 'a'} {noun}"] * crowded
    if not changed and w.lost & ~model.scope(clue.inner.variables):
        held = {digit for entries in left.values() for role, digit in entries if role}
        worths = [f"it needs its {noun}, which can only be {_numbers(held)}"]
    return f"{_given(causes)}{listed(worths) or 'nothing else fits'}"


def _noun(clue: Valued) -> str:
    first, *others = clue.values.modifiers
    return "modifier" if others else first.noun


def ordinary_totals(w: Words, clue: Valued) -> set[float]:
    """The totals that a plain sum's cells could make as digits; none if it is no such sum."""
    model = w.model
    if not clue.is_cage or len(clue.cells) > _MOST_SUMMED:
        return set()
    layer: set[tuple[int, int]] = {(0, w.candidates & model.scope(clue.cells))}
    for cell in clue.cells:
        mask = model.masks[cell]
        layer = {
            (total + model.value_of[c], rest & ~mask & ~w.board.strikes[c])
            for total, rest in layer
            for c in bits(rest & mask)
        }
        if len(layer) > 10 * _MOST_WAYS:
            return set()
    return {total for total, _ in layer}


def why_needed(w: Words, needs: Needs, label: str) -> str:
    """That a clue cannot be met without a modifier in some of its cells, as a clause."""
    clue = needs.relation
    assert isinstance(clue, Valued)
    roles = w.model.scope(clue.values.roles[cell] for cell in clue.cells)
    others = roles & w.candidates & ~needs.mask & ~union(w.model.only(clue.values.roles[c], [0]) for c in clue.cells)
    if others:
        return f"{clue.name} cannot be met without {label} in {w.places(needs.mask)}"
    totals, inner = ordinary_totals(w, clue), clue.inner
    if totals and isinstance(inner, Sum) and not min(totals) <= inner.total <= max(totals):
        reach = f"most {max(totals)}" if max(totals) < inner.total else f"least {min(totals)}"
        return f"{clue.name} makes at {reach} without {label}"
    return f"{clue.name} cannot be met without {label}"


def finding(w: Words, clue: Valued, all_ways: Sequence[Ways]) -> str:
    """What these ways show, with the step's result. It lacks its capital and full stop."""
    if not any(ways.support for ways in all_ways):
        return f"{_given(_causes(w.concluding(0), clue, []))}that is impossible"
    if not clue.on_values:
        return f"{_given(_causes(w, clue, []))}{w.result()}"
    each = list(map(used, all_ways))
    left = {cell: {entry for entries in each for entry in entries[cell]} for cell in clue.cells}
    best = min([*_rows(w, clue, all_ways), _by_runs(w, clue, left) or _by_values(w, clue, left)], key=len)
    return str(Stages(w, [(best, -1)]))


def _is_whole(clue: Valued) -> bool:
    """Whether it is a plain sum of all of its clue's cells, and the clue's name gives the total."""
    inner = clue.inner
    is_named = isinstance(inner, Sum) and clue.name.label == str(inner.total) and not inner.reason
    return is_named and clue.is_cage and clue.rule is not None and len(clue.rule.cells) == len(clue.cells)


def demand(w: Words, clue: Valued) -> str:
    """The clue's name, and what it asks of the values."""
    inner = clue.inner
    if not clue.on_values:
        return f"{capital(w.name(inner.variables[-1]))} is what {_noun(clue)}s add to its digits."
    if _is_whole(clue):
        return f"Take the values of {clue.name}."
    if isinstance(inner, Sum) and not inner.modulus and inner.counting is None and not inner.reason:
        return about("By", clue.name, f"{equation(w, inner)} in value")
    return about("By", clue.name, f"{inner.reason} in value") if inner.reason else f"Take the values of {clue.name}."


def equation(w: Words, inner: Sum) -> str:
    sides: list[list[str]] = [[], []]
    for variable, weight in inner.weights.items():
        unknown = w.model.unknowns.get(variable)
        # An unknown that counts halves already shows its values as such.
        times = abs(weight) * (2 if unknown and unknown.label is not str else 1)
        sides[weight < 0].append(f"{f'{times:g}×' * (times != 1)}{w.name(variable)}")
    left, right = (" + ".join(side) for side in sides)
    if not left or not right:
        return f"{left or right} = {number(inner.total if left else -inner.total or 0)}"
    return f"{left} = {right}" + f" {'+' if inner.total > 0 else '−'} {abs(inner.total):g}" * bool(inner.total)


def value_text(clue: Valued, w: Words) -> str:
    ways = w.ways(clue)
    found = finding(w, clue, [ways]) if ways else f"so {w.result()}"
    # What a whole line asks is said once for its kind. A pair or a sum names its own cells, so is always said.
    is_general = len(clue.cells) > 2 and not isinstance(clue.inner, Sum)
    if (is_general and not w.first_time(f"{clue.name.noun} {clue.reason}")) or _is_whole(clue):
        return about("On" if is_general else "In", clue.name, found)
    return f"{demand(w, clue)} {capital(found)}."
