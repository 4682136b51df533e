"""Words for a step that takes one exact sum alone: by its combinations, its bounds, or what is left over."""

from collections.abc import Callable, Sequence

from deduce.plugin import Sum, Ways, Words, bits, braces, capital, digit_marks, listed, union

from .misfit_words import all_differ, holdings, homes, joined, length, no_partners, supposing
from .sum_bounds import Terms, added, bounds, extreme, reach, side, totals, without

__all__ = ["added", "digit_sets", "equation", "open_part", "sum_reason", "sum_text"]

_MOST_COMBINATIONS, _MOST_WAYS = 6, 8
#: A list of ways only says what fits, so a real reason is preferred unless it takes this many more words.
_WORTH_A_REASON = 6


def _settled(w: Words, variable: int) -> bool:
    return len(w.values(variable)) == 1 and (w.is_placed(variable) or variable in w.model.unknowns)


def open_part(w: Words, relation: Sum) -> tuple[dict[int, int], int]:
    """The sum's weights and total with the placed digits taken out, turned so most weights are positive."""
    weights, total = {}, relation.total
    for variable, weight in relation.weights.items():
        if _settled(w, variable):
            total -= weight * w.values(variable)[0]
        else:
            weights[variable] = weight
    if sum(1 if weight > 0 else -1 for weight in weights.values()) < 0:
        return {variable: -weight for variable, weight in weights.items()}, -total
    return weights, total


def equation(w: Words, weights: Terms, total: int, name: Callable[[int], str] | None = None) -> str:
    """A sum with no minus signs: "r1c1 + r1c2 = r2c2 + 3"."""
    hands = ((added(w, side(weights, sign), name), str(abs(total)) * (total * sign < 0)) for sign in (1, -1))
    return " = ".join(" + ".join(filter(None, hand)) or "0" for hand in hands)


def digit_sets(w: Words, ways: Ways) -> list[list[int]]:
    """The combinations of digits that the cells not yet placed can hold."""
    marks = [0 if w.known >> c & 1 else mark for c, mark in enumerate(digit_marks(w.board))]
    return sorted(bits(found) for found in ways.collections(marks))


def sum_text(w: Words, relation: Sum, ways: Ways) -> str:
    weights, total = open_part(w, relation)
    name = capital(relation.name)
    if not weights:
        return f"{name} is full, and misses its total by {abs(total)}."
    if len(weights) == 1 and ways.count == 1 and abs(*weights.values()) == 1:
        if len(relation.weights) == 1:
            return f"{name} gives {w.result()}."
        known = [v for v in relation.variables if v not in weights]
        others = listed(map(w.holding, known)) if len(known) < 3 else "its other digits placed"
        return f"With {others}, {relation.name} gives {w.result()}."
    if len(weights) == 1 or not _named_by_total(relation):
        return f"{name} needs {equation(w, weights, total)}. {capital(sum_reason(w, relation, ways))}."
    reason = _reason(w, relation, ways, shown=False)
    if len(weights) < len(relation.weights):
        return f"{name} has {total} left. {capital(reason)}."
    return f"For {relation.name}, {reason.removeprefix('but ')}."


def _named_by_total(relation: Sum) -> bool:
    """Whether the clue's name and picture already give its equation, as a cage's do."""
    whole = relation.rule is not None and relation.weights == dict.fromkeys(relation.rule.cells, 1)
    return whole and relation.name.split()[1:2] == [str(relation.total)]


def sum_reason(w: Words, relation: Sum, ways: Ways) -> str:
    """Why the conclusions follow from the equation of the sum's open part, and the conclusions."""
    return _reason(w, relation, ways, shown=True)


def _reason(w: Words, relation: Sum, ways: Ways, shown: bool) -> str:
    """`shown` says whether the reader has just seen the equation, and so the order of its cells."""
    weights, total = open_part(w, relation)
    if not ways.support:
        return f"but {_impossible(w, weights, total)}"
    if len(weights) == 1 or not w.lost:
        return f"so {w.result()}"
    sets = digit_sets(w, ways) if set(weights.values()) == {1} and all_differ(w, list(weights)) else []
    offered = _fitting([braces(digits) for digits in sets]) if 0 < len(sets) <= _MOST_COMBINATIONS else ""
    unused = w.lost & ~union(w.board.digit_masks[digit] for digits in sets for digit in digits)
    if len(weights) == 2:
        options = [no_partners(w, relation, list(weights))]
    else:
        options = [_in_stages(w, weights, total, w.lost, sets)]
    if offered:
        certain = [digit for digit in sets[0] if all(digit in digits for digits in sets)]
        confined, housed = homes(w.concluding(w.lost & ~unused), list(weights), certain, w.candidates)
        rest = w.lost & ~unused & ~housed
        if len(weights) > 2 or not rest:
            options.append([offered, *confined, *_in_stages(w, weights, total, rest, sets)])
    best = min(map(joined, filter(None, options)), key=length, default="")
    if ways.count <= _MOST_WAYS:
        listing = _listing(w, weights if shown else dict(sorted(weights.items())), total, ways, shown)
        if not best or length(listing) + _WORTH_A_REASON * (ways.count > 2) < length(best):
            best = listing
    return f"{best}. So {w.result()}" if ";" in best else f"{best}, so {w.result()}" if best else f"so {w.result()}"


def _fitting(options: Sequence[str]) -> str:
    return f"only {listed(options, 'or')} fit{'s' * (len(options) == 1)}"


def _listing(w: Words, weights: Terms, total: int, ways: Ways, shown: bool) -> str:
    """Every way: "only 1+2+4 or 2+1+4 fit"."""

    def written(way: int) -> str:
        row = equation(w, weights, total, lambda v: str(w.model.values_in(way, v)[0])).replace(" ", "")
        return row if side(weights, -1) else row.partition("=")[0]

    rows = sorted(map(written, ways.fillings))
    order = "" if len(rows) == 1 else "in that order " if shown else "in reading order "
    return f"{order}{_fitting(rows)}"


def _impossible(w: Words, weights: Terms, total: int) -> str:
    left, right = side(weights, 1), side(weights, -1)
    for sign in (1, -1):
        least, values = extreme(w, left, sign)
        if len(values) == len(left) and sign * (least - extreme(w, right, -sign)[0] - total) > 0:
            return listed(reach(w, terms, way) for terms, way in ((left, sign), (right, -sign)) if terms)
    narrowed = [variable for variable in weights if w.model.masks[variable] & ~w.candidates]
    different = "different " * all_differ(w, list(weights))
    return f"no {different}digits fit{f', as {holdings(w, narrowed)}' if narrowed else ''}"


def _in_stages(w: Words, weights: Terms, total: int, lost: int, sets: Sequence[Sequence[int]]) -> list[str]:
    """Reasons for these lost candidates: bounds where they will do, and then what each would leave over."""
    reasons, covered = bounds(w, weights, total, lost)
    troubles: dict[tuple[tuple[int, ...], str], list[int]] = {}
    for variable in w.model.variables_in(lost & ~covered):
        values = tuple(w.model.values_in(lost & ~covered, variable))
        if side(weights, -1):
            reasons.append(_unbalanced(w, weights, total, variable, values))
        else:
            troubles.setdefault((values, _left_over(weights[variable], total, values, sets)), []).append(variable)
    for (values, wanted), variables in troubles.items():
        others = without(weights, variables[0])
        cells = w.names(others) if len(variables) == 1 and len(others) < 3 else "the rest"
        supposed = supposing(w, variables[0], values) + "".join(f" or {w.name(v)}" for v in variables[1:])
        repeat = "" if sets else _repeat(w, others, {total - weights[variables[0]] * value for value in values})
        verb = "take" if "{" in wanted else "make"
        reasons.append(f"{supposed} leaves {wanted}, which {cells} cannot {verb}{repeat}")
    return reasons


def _repeat(w: Words, terms: Terms, wanted: set[int]) -> str:
    made = totals(w, terms, w.candidates)
    return " without a repeat" if made is None or made & wanted else ""


def _left_over(weight: int, total: int, values: Sequence[int], sets: Sequence[Sequence[int]]) -> str:
    rests = [[[d for d in digits if d != value] for digits in sets if value in digits] for value in values]
    if all(rests) and sum(map(len, rests)) <= 3 and len(sets) == 1:
        return listed((braces(rest) for some in rests for rest in some), "or")
    return listed((total - weight * value for value in values), "or")


def _unbalanced(w: Words, weights: Terms, total: int, variable: int, values: Sequence[int]) -> str:
    """Why the two sides cannot meet with these values."""
    hand = 1 if weights[variable] > 0 else -1
    own, other = side(weights, hand), side(weights, -hand)
    made = totals(w, own, w.candidates & ~w.model.masks[variable] | w.model.only(variable, values))
    offered, supposed = totals(w, other, w.candidates), supposing(w, variable, values)
    if made is None or offered is None:
        return f"no digits balance {supposed}"
    wanted = {amount - total * hand for amount in made}
    if wanted & offered:
        return f"{supposed} would balance only with a repeated digit"
    verb = "make" if len(other) > 1 else "be"
    # Amounts beyond the other side's range need no mention.
    near = sorted(amount for amount in wanted if min(offered, default=0) < amount < max(offered, default=0))
    if 0 < len(offered) < min(len(wanted), 5) or not near:
        limit = f"{added(w, other)} can only {verb} {_amounts(offered)}"
        return limit if len(own) == 1 else f"{limit}, which {supposed} cannot balance"
    if len(own) == 1:
        return f"{added(w, other)} cannot {verb} {_amounts(wanted)}"
    return f"with {supposed}, {added(w, other)} would have to {verb} {_amounts(wanted)}"


def _amounts(amounts: set[int]) -> str:
    return listed(sorted(amounts), "or") if len(amounts) < 4 else braces(amounts)
