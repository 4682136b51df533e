"""Words for a step that takes one exact sum alone: by its combinations, its bounds, or what is left over."""

from collections.abc import Mapping

from deduce.plugin import Sum, Ways, Words, bits, braces, capital, digit_marks, listed, union

from .misfit_words import all_differ

_MOST_COMBINATIONS = 6


def open_part(w: Words, relation: Sum) -> tuple[dict[int, int], int]:
    """The sum's weights and total with the placed digits taken out, turned so most weights are positive."""
    weights, total = {}, relation.total
    for variable, weight in relation.weights.items():
        if w.is_placed(variable) and w.values(variable):
            total -= weight * w.values(variable)[0]
        else:
            weights[variable] = weight
    if sum(1 if weight > 0 else -1 for weight in weights.values()) < 0:
        return {variable: -weight for variable, weight in weights.items()}, -total
    return weights, total


def added(w: Words, weights: Mapping[int, int]) -> str:
    """Terms as "r1c1 + 2×r1c2 − r3c3"."""
    terms = sorted(weights.items(), key=lambda term: term[1] < 0)
    text = " ".join(f"{'+' if k > 0 else '−'} {f'{abs(k)}×' if abs(k) > 1 else ''}{w.name(v)}" for v, k in terms)
    return text.removeprefix("+ ")


def equation(w: Words, weights: Mapping[int, int], total: int) -> str:
    """A sum with no minus signs: "r1c1 + r1c2 = r2c2 + 3"."""
    left = [added(w, {v: k for v, k in weights.items() if k > 0}), str(-total) if total < 0 else ""]
    right = [added(w, {v: -k for v, k in weights.items() if k < 0}), str(total) if total > 0 else ""]
    return " = ".join(" + ".join(filter(None, side)) or "0" for side in (left, right))


def digit_sets(w: Words, ways: Ways) -> list[list[int]]:
    """The combinations of digits that the cells not yet placed can hold."""
    marks = [0 if w.known >> c & 1 else mark for c, mark in enumerate(digit_marks(w.board))]
    return sorted(bits(found) for found in ways.collections(marks))


def sum_text(w: Words, relation: Sum, ways: Ways) -> str:
    weights, total = open_part(w, relation)
    name = capital(relation.name)
    if not weights:
        return f"{name} is full, and misses its total by {abs(total)}."
    if len(weights) == 1 and w.placed and abs(*weights.values()) == 1:
        if len(relation.weights) == 1:
            return f"{name} gives {w.result()}."
        known = [v for v in relation.variables if w.is_placed(v)]
        others = listed(map(w.holding, known)) if len(known) < 3 else "its other digits placed"
        return f"With {others}, {relation.name} gives {w.result()}."
    return f"{name} needs {equation(w, weights, total)}. {capital(sum_reason(w, relation, ways))}."


def sum_reason(w: Words, relation: Sum, ways: Ways) -> str:
    """Why the conclusions follow from the sum's open part, and the conclusions."""
    weights, total = open_part(w, relation)
    variables, changed = list(weights), w.model.variables_in(w.lost)
    if not ways.support:
        low, high = _extremes(w, weights)
        if not low <= total <= high:
            return f"but {added(w, weights)} is {f'at least {low}' if total < low else f'at most {high}'}"
        return f"that is impossible with {listed(map(w.holding, variables))}"
    if len(variables) == 1:
        return f"so {w.result()}"
    sets = digit_sets(w, ways) if set(weights.values()) == {1} and all_differ(w, variables) else []
    few = 0 < len(sets) <= _MOST_COMBINATIONS
    offered = listed(map(braces, sets), "or")
    if few and not w.lost & union(w.board.digit_masks[digit] for digits in sets for digit in digits):
        return f"only {offered} fit{'s' * (len(sets) == 1)}, so {w.result()}"
    if len(variables) == 2:
        partners = [v for v in variables if changed != [v] and w.model.masks[v] & ~w.candidates]
        loose = w.ways(relation.loosened)
        notes = [*map(w.holding, partners), *(["they differ"] if loose and loose.support & w.lost else [])]
        return f"as {listed(notes)}, {w.result()}" if notes else f"so {w.result()}"
    bounds = [_bound(w, weights, total, variable) for variable in changed]
    if all(bounds) and len(bounds) <= 2:
        return f"{', and '.join(bounds)}, so {w.result()}"
    if all(bounds):
        low, high = _extremes(w, weights)
        edge = f"least that they can make is {low}" if total - low < high - total else f"most is {high}"
        if len(set(weights.values())) > 1:
            edge = f"{'least' if total - low < high - total else 'most'} that {added(w, weights)} can make is "
            edge += str(low if total - low < high - total else high)
        return f"the {edge}, which leaves little room: {w.result()}"
    if ways.count <= 4 or (ways.count <= 8 and len(changed) > 2):
        rows = ("-".join(str(w.model.values_in(way, v)[0]) for v in variables) for way in ways.fillings)
        return f"in that order only {listed(rows, 'or')} fit{'s' * (ways.count == 1)}, so {w.result()}"
    reasons = [bound or _left_over(w, weights, total, v, sets) for v, bound in zip(changed, bounds, strict=True)]
    opening = f"the digits are {offered}; " if few else ""
    return f"{opening}{'; '.join(reasons)}. So {w.result()}"


def _extremes(w: Words, weights: Mapping[int, int]) -> tuple[int, int]:
    """The least and most that these terms can make, with different digits in cells that see each other."""

    def least(terms: Mapping[int, int]) -> int:
        # Each entry is the cheapest total that leaves these candidates to the terms still to come.
        rests = {w.candidates & w.model.scope(terms): 0}
        for variable, weight in terms.items():
            mask = w.model.masks[variable]
            after: dict[int, int] = {}
            for rest, total in rests.items():
                for candidate in bits(rest & mask):
                    left = rest & ~mask & ~(w.board.strikes[candidate] if len(rests) < 2000 else 0)
                    value = total + weight * w.model.value_of[candidate]
                    after[left] = min(value, after.get(left, value))
            rests = after
        return min(rests.values(), default=0)

    return least(weights), -least({variable: -weight for variable, weight in weights.items()})


def _others(weights: Mapping[int, int], total: int, variable: int) -> tuple[dict[int, int], int, int]:
    """The sum solved for the other terms: they equal `total - weight * value`."""
    others = {v: k for v, k in weights.items() if v != variable}
    if all(weight < 0 for weight in others.values()):
        return {v: -k for v, k in others.items()}, -total, -weights[variable]
    return others, total, weights[variable]


def _bound(w: Words, weights: Mapping[int, int], total: int, variable: int) -> str:
    """If the range of the other terms accounts for all that a variable loses, that range in words."""
    others, total, weight = _others(weights, total, variable)
    low, high = _extremes(w, others)
    wanted = [total - weight * value for value in w.model.values_in(w.lost, variable)]
    if any(low <= value <= high for value in wanted):
        return ""
    limits = [f"at least {low}"] * (min(wanted) < low) + [f"at most {high}"] * (max(wanted) > high)
    return f"{added(w, others)} is {listed(limits)}"


def _left_over(w: Words, weights: Mapping[int, int], total: int, variable: int, sets: list[list[int]]) -> str:
    others, total, weight = _others(weights, total, variable)
    values = w.model.values_in(w.lost, variable)
    rests = [[d for d in digits if d != value] for value in values for digits in sets if value in digits]
    supposed = f"{listed(values, 'or')} in {w.name(variable)}"
    if 0 < len(rests) <= 3:
        return f"{supposed} leaves {listed(map(braces, rests), 'or')}, which {w.names(others)} cannot take"
    wanted = listed((total - weight * value for value in values), "or")
    return f"{supposed} leaves {wanted}, which {added(w, others)} cannot then make"
