"""Words for a clue that is read on values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from deduce.plugin import (
    Needs,
    Stages,
    Sum,
    Valued,
    Ways,
    Words,
    about,
    bits,
    capital,
    listed,
    needed_causes,
    union,
    value_sets,
)

from .entries import Entry, causes_of, entries_of, given, narrowed, number, numbers, used, worth_of, written

_MOST_ROWS, _MOST_WAYS, _MOST_SUMMED = 6, 3000, 9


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
    texts = [[written(clue, cell, entry) for cell, entry in zip(cells, row, strict=True)] for row in rows]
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


def _by_runs(w: Words, clue: Valued, left: Mapping[int, set[Entry]]) -> str:
    """For a clue whose values climb, its least run and its greatest; empty for any other."""
    model, roles, cells = w.model, clue.values.roles, clue.cells
    if len(cells) < 3 or isinstance(clue.inner, Sum) or not all(left.values()):
        return ""
    worths = [sorted(worth_of(clue, cell, entry) for entry in left[cell]) for cell in cells]
    runs = {"least": [values[0] for values in worths], "most": [values[-1] for values in worths]}
    if any(low >= high for run in runs.values() for low, high in pairwise(run)):
        return ""
    sides = set()
    for cell, values in zip(cells, worths, strict=True):
        for role, digit in entries_of(w, clue, cell):
            if w.lost & (model.only(cell, [digit]) | model.only(roles[cell], [role])):
                value = worth_of(clue, cell, (role, digit))
                sides.add("least" if value < values[0] else "most" if value > values[-1] else "within")
    told = listed(f"at {side} ({', '.join(map(number, run))})" for side, run in runs.items() if side in sides)
    noun = f"{'different digits and ' * ('within' in sides)}one {_noun(clue)} to a house"
    digits = [v for v in clue.variables if v not in clue.inner.variables and v not in roles]
    causes = needed_causes(w, clue, [v for v in digits if model.masks[v] & ~w.candidates]) if told else []
    span = f"{w.name(cells[0])} to {w.name(cells[-1])}"
    return told and f"{given([*map(w.holding, causes)])}with {noun}, {span} run {told}"


def _lacking(w: Words, clue: Valued, cell: int, entry: Entry, sets: Iterable[Sequence[float]]) -> set[float] | None:
    """Of each set with the entry's value, a value that no other cell could then have. None if a set lacks none."""
    own = worth_of(clue, cell, entry)
    supplied = {own} | {
        worth_of(clue, other, (role, digit))
        for other in clue.cells
        for role, digit in entries_of(w, clue, other)
        if other != cell and not (w.all_differ([cell, other]) and (digit == entry[1] or role == entry[0] != 0))
    }
    gaps = [set(values) - supplied for values in sets if own in values]
    if not all(gaps):
        return None
    common = set.intersection(*gaps) if gaps else set()
    return {min(common)} if common else set(map(min, gaps))


def _by_sets(w: Words, clue: Valued, all_ways: Sequence[Ways], left: Mapping[int, set[Entry]]) -> str:
    """The clue's few sets of values, and the entries that would leave no cell for one of them; else nothing."""
    model, roles = w.model, clue.values.roles
    if not clue.cells[2:] or isinstance(clue.inner, Sum) or not (sets := value_sets(*all_ways)):
        return ""
    troubles: dict[tuple[str, str], list[int]] = {}
    is_argued = not all_ways[1:]
    for cell in clue.cells:
        for role, digit in sorted(set(entries_of(w, clue, cell)) - left[cell]):
            if w.lost & (model.only(cell, [digit]) | model.only(roles[cell], [role])):
                lacking = _lacking(w, clue, cell, (role, digit), sets)
                is_argued &= lacking is not None
                if lacking:
                    troubles.setdefault((written(clue, cell, (role, digit)), numbers(lacking)), []).append(cell)
    live, needed = w.candidates, []
    for variable in sorted(narrowed(w, clue), key=lambda v: -len(w.values(v))) if is_argued else ():
        wider = w.ways(clue, live | model.masks[variable])
        if wider and value_sets(wider).keys() == sets.keys():
            live |= model.masks[variable]
        else:
            needed.append(variable)
    causes = causes_of(w, clue, [], needed if is_argued else None)
    told = [f"{given(causes)}the values can only be {listed(sets.values(), 'or')}"]
    told += [f"{entry} in {w.names(at, 'or')} would leave no cell worth {gap}" for (entry, gap), at in troubles.items()]
    return "; ".join(told)


def _extremes(w: Words, clue: Valued, all_ways: Sequence[Ways]) -> str:
    """For a sum whose unknown total loses its ends, the values that make the least and the most of it."""
    model, roles = w.model, clue.values.roles
    totals = [v for v in clue.inner.variables if v >= model.cell_count and w.lost & model.masks[v]]
    if len(totals) != 1 or all_ways[1:] or not isinstance(clue.inner, Sum) or not clue.cells[1:]:
        return ""
    (total,), (ways,), told = totals, all_ways, []
    kept, lost = model.values_in(ways.support, total), model.values_in(w.lost, total)
    for side, end, is_cut in (("least", kept[0], lost[0] < kept[0]), ("most", kept[-1], lost[-1] > kept[-1])):
        way = ways.within(~model.masks[total] | model.only(total, [end]))
        for variable in (v for cell in clue.cells for v in (roles[cell], cell)) if is_cut else ():
            way = way.within(~model.masks[variable] | model.only(variable, model.values_in(way.support, variable)[:1]))
        if is_cut:
            entries = [
                (model.values_in(way.support, roles[c])[0], model.values_in(way.support, c)[0]) for c in clue.cells
            ]
            row = ", ".join(written(clue, cell, entry) for cell, entry in zip(clue.cells, entries, strict=True))
            told.append(f"at {side} {w.choice(total, [end])} ({row})")
    return f"that is {listed(told)}" * bool(told)


def _by_values(w: Words, clue: Valued, all_ways: Sequence[Ways], left: Mapping[int, set[Entry]]) -> str:
    """The values that are left for each cell that loses something."""
    model, roles = w.model, clue.values.roles
    changed = [cell for cell in clue.cells if w.lost & model.scope([cell, roles[cell]]) and left[cell]]
    groups: dict[str, list[int]] = {}
    crowded = False
    for cell in changed:
        values = {worth_of(clue, cell, entry) for entry in left[cell]}
        before = {entry: worth_of(clue, cell, entry) for entry in entries_of(w, clue, cell)}
        groups.setdefault(numbers(values, sorted(set(before.values()))), []).append(cell)
        fitting = (entry for entry, value in before.items() if value in values)
        crowded |= any(w.lost & (model.only(cell, [d]) | model.only(roles[cell], [role])) for role, d in fitting)
    worths = [f"{w.names(cells)} {'are' if cells[1:] else 'is'} worth {told}" for told, cells in groups.items()]
    causes, noun = causes_of(w, clue, changed), _noun(clue)
    causes += [f"no house repeats a digit or {'an' if noun[0] in 'aeiou' else 'a'} {noun}"] * crowded
    if not changed and w.lost & ~model.scope(clue.inner.variables):
        held = {digit for entries in left.values() for role, digit in entries if role}
        worths = [f"it needs its {noun}, which can only be {numbers(held)}"]
    return f"{given(causes)}{listed(worths) or _extremes(w, clue, all_ways) or 'nothing else fits'}"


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
        return f"{given(causes_of(w.concluding(0), clue, []))}that is impossible"
    if not clue.on_values:
        return f"{given(causes_of(w, clue, []))}{w.result()}"
    each = list(map(used, all_ways))
    left = {cell: {entry for entries in each for entry in entries[cell]} for cell in clue.cells}
    argued = _by_runs(w, clue, left) or _by_sets(w, clue, all_ways, left) or _by_values(w, clue, all_ways, left)
    best = min([*_rows(w, clue, all_ways), argued], key=len)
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
    if inner.reason and not clue.cells[2:]:
        return about("By", clue.name, f"{inner.reason} in value")
    return f"Take the values of {clue.name}{f': {inner.reason}' * bool(inner.reason)}."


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
