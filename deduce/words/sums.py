"""Words for a step that takes one exact sum alone: by its combinations, its bounds, or what is left over."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from typing import TypeGuard

from ..core.bits import bits, union
from ..core.facts import Relation, Sum
from ..tables.board import digit_marks
from ..tables.ways import Ways
from .misfits import homes, no_partners
from .phrases import braces, listed, word_count
from .stages import Reason, Stages, about, by_trouble
from .sum_bounds import HANDS, Terms, added, bounds, extreme, reach, side, totals, without
from .sum_ways import MOST_WAYS, fitting, listing, repeating, unordered
from .typesetting import capital, opens_with_cell
from .words import Words

_MOST_COMBINATIONS, _MOST_COMPLETIONS = 6, 3
#: A list of ways only says what fits, so a single real reason is preferred unless it takes this many more words.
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
    marks = list(digit_marks(w.board))
    for candidate in bits(w.known & ways.support):
        marks[candidate] = 0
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
        (last,) = weights
        if last in w.model.unknowns:
            return f"With {others}, {relation.name} makes {w.name(last)} {total * weights[last]}."
        return f"With {others}, {relation.name} gives {w.result()}."
    if len(weights) == 1 or not ways.support or not _named_by_total(relation):
        stated = equation(w, weights, total, partial(_term_name, w, relation))
        opening = about("By", relation.name, stated) if ways.support else f"{name} needs {stated}."
        return f"{opening} {capital(sum_reason(w, relation, ways))}."
    reason = _reason(w, relation, ways, shown=False)
    if len(weights) < len(relation.weights):
        return f"{name} has {total} left. {capital(reason)}."
    return about("In" if opens_with_cell(reason) else "For", relation.name, reason)


def _term_name(w: Words, relation: Sum, variable: int) -> str:
    """In a clue's own equation, the unknown that is named after those very cells is "its total"."""
    cells = sorted(other for other in relation.variables if other != variable)
    if w.model.names[variable] != "+".join(w.model.names[cell] for cell in cells) or variable not in w.model.unknowns:
        return w.name(variable)
    return f"its total ({listed(w.values(variable), 'or') if len(w.values(variable)) < 4 else w.options(variable)})"


def _named_by_total(relation: Sum) -> bool:
    """Whether the clue's name and picture already give its equation, as a cage's do."""
    whole = relation.rule is not None and relation.weights == dict.fromkeys(relation.rule.cells, 1)
    return whole and relation.name.label == str(relation.total)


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
    sets = digit_sets(w, ways) if set(weights.values()) == {1} and w.all_differ(list(weights)) else []
    argued = [_by_reasons(Stages(w), relation, sets)]
    if 0 < len(sets) <= _MOST_COMBINATIONS:
        argued.append(_by_combinations(w, relation, sets))
    options = [(word_count(str(stages)), str(stages)) for stages in argued if stages.done]
    listings = [] if sets else [unordered(w, weights, total, ways)]
    if ways.count <= MOST_WAYS:
        listings.append(listing(w, weights if shown else dict(sorted(weights.items())), total, ways, shown))
    dull = _WORTH_A_REASON if ways.count > 2 and min(map(len, argued)) == 1 else 0
    options += [(word_count(text) + dull, text) for text in (f"{one}, so {w.result()}" for one in listings if one)]
    return min(options, key=lambda option: option[0])[1] if options else str(argued[0])


def _by_reasons(stages: Stages, relation: Sum, sets: Sequence[Sequence[int]]) -> Stages:
    """Finish with partners for two cells; for more, with bounds and then with what each digit would leave over."""
    weights, total = open_part(stages.now, relation)
    two_sided = bool(side(weights, -1))
    if len(weights) == 2:
        if max(weights) in stages.now.model.unknowns:
            stages.extend(bounds(stages.now, weights, total))
        partners = no_partners(stages.now, relation, list(weights), partial(_no_partner, weights, total))
        stages.extend(reason for reason in partners if reason[0])
    if len(weights) > 1 and not stages.done:
        stages.extend(bounds(stages.now, weights, total))
        w = stages.now
        stages.extend(_unbalanced(w, relation, weights, total) if two_sided else [_left_over(w, weights, total, sets)])
    return stages


def _no_partner(weights: Terms, total: int, values: Sequence[int]) -> str:
    """Why no digit would partner these; "" leaves that to the bounds."""
    if set(weights.values()) == {1} and (values[0] >= total or values[-1] < total / 2):
        return f"{listed(values, 'or')} is too {'large' if values[0] >= total else 'small'}"
    return ""


def _by_combinations(w: Words, relation: Sum, sets: Sequence[Sequence[int]]) -> Stages:
    """The sets of digits that fit, and where the digits common to them all must go."""
    offered, cells = fitting([braces(digits) for digits in sets]), list(open_part(w, relation)[0])
    unused = w.lost & ~union(w.board.digit_masks[digit] for digits in sets for digit in digits)
    certain = [digit for digit in sets[0] if all(digit in digits for digits in sets)]
    stages = Stages(w, [(offered, unused)])
    confined = homes(stages.now, cells, certain)
    if confined and not stages:
        confined[0] = f"{offered}, and {confined[0][0]}", confined[0][1]
    stages.extend(confined)
    return _by_reasons(stages, relation, sets if stages and not w.placed else ())


def is_exact(relation: Relation) -> TypeGuard[Sum]:
    """Whether it is a sum of the values themselves, to a total and not to a remainder."""
    return isinstance(relation, Sum) and not relation.modulus and relation.counting is None


def out_of_reach(w: Words, relation: Sum) -> str:
    """If an exact sum fails by its bounds alone, those bounds: "at most 7+8+9 = 24"; else ""."""
    weights, total = open_part(w, relation)
    left, right = side(weights, 1), side(weights, -1)
    for sign in (1, -1) if weights else ():
        (near, values), (far, others) = extreme(w, left, sign), extreme(w, right, -sign)
        if len(values + others) == len(weights) and sign * (near - far - total) > 0:
            terms = [f"{k}×{value}" if k > 1 else str(value) for k, value in zip(left.values(), values, strict=True)]
            # A few digits are as easy to match to their cells in any order, and then read alike wherever they lie.
            terms = list(map(str, sorted(values))) if len(left) <= 3 and set(left.values()) == {1} else terms
            extra = -total * (bool(right) and total < 0)
            terms += [str(extra)] * bool(extra)
            working = f"{'+'.join(terms)} = " * (len(terms) > 1)
            bound = f"at {'least' if sign > 0 else 'most'} {working}{near + extra}"
            if right:
                return f"{bound}, against at {'most' if sign > 0 else 'least'} {far + total + extra}"
            return f"{bound}, not {total}"
    return ""


def wrong_parity(w: Words, relation: Sum) -> str:
    """If each term of an exact sum is known to be odd or even, and it fails by that alone, how; else ""."""
    weights, total = open_part(w, relation)
    terms = [{weight * value % 2 for value in w.values(variable)} for variable, weight in weights.items()]
    if not terms or any(len(term) != 1 for term in terms) or sum(map(min, terms)) % 2 == total % 2:
        return ""
    if side(weights, -1):
        return "one side odd and the other even"
    return f"an {'even' if total % 2 else 'odd'} total, not {total}"


def _impossible(w: Words, weights: Terms, total: int) -> str:
    left, right = side(weights, 1), side(weights, -1)
    for sign in (1, -1):
        least, values = extreme(w, left, sign)
        if len(values) == len(left) and sign * (least - extreme(w, right, -sign)[0] - total) > 0:
            return listed(reach(w, terms, way) for terms, way in ((left, sign), (right, -sign)) if terms)
    narrowed = [variable for variable in weights if w.model.masks[variable] & ~w.candidates]
    different = "different " * w.all_differ(list(weights))
    return f"no {different}digits fit{f', as {w.holdings(narrowed)}' if narrowed else ''}"


def _left_over(w: Words, weights: Terms, total: int, sets: Sequence[Sequence[int]]) -> Reason:
    """What each lost candidate would leave for the other cells to make."""
    #: By why the rest cannot do it, and then by what is left for them, the candidates.
    troubles: dict[str, dict[str, int]] = {}
    changed = w.model.variables_in(w.lost)
    for variable in changed:
        others, values = without(weights, variable), w.model.values_in(w.lost, variable)
        cells = w.names(others) if len(changed) == 1 and len(others) < 3 else "the rest"
        wanted = [total - weights[variable] * value for value in values]
        rests = [braces(set(digits) - {value}) for value in values for digits in sets if value in digits]
        if len(sets) != 1 or len(rests) != len(values):
            rests = _completions(w, weights, total, values)
        if 0 < len(rests) <= _MOST_COMPLETIONS:
            left, why = listed(rests, "or"), f"{cells} cannot take"
        else:
            made = totals(w, others, w.candidates)
            left = listed(wanted, "or") if len(wanted) < 4 else braces(wanted)
            why = f"{cells} cannot make" + " without a repeat" * (made is None or not made.isdisjoint(wanted))
        alike = troubles.setdefault(why, {})
        alike[left] = alike.get(left, 0) | w.lost & w.model.masks[variable]
    told = (
        ", and ".join(f"{w.supposing(some)} leaves {left}" for left, some in alike.items()) + f", which {why}"
        for why, alike in troubles.items()
    )
    return "; ".join(told), w.lost


def _completions(w: Words, weights: Terms, total: int, values: Sequence[int]) -> list[str]:
    """For different digits that make a total, the sets that could go with each of these; none if one has none."""
    if set(weights.values()) != {1} or len(weights) <= 3 or not w.all_differ(list(weights)):
        return []
    sets = [digits for digits in combinations(w.digits_in(weights), len(weights)) if sum(digits) == total]
    found = [[braces(set(digits) - {value}) for digits in sets if value in digits] for value in values]
    return [rest for some in found for rest in some] if all(found) else []


def _unbalanced(w: Words, relation: Sum, weights: Terms, total: int) -> list[Reason]:
    """Why the two sides cannot meet with each lost candidate."""
    reasons, troubles = [], []
    for variable in w.model.variables_in(w.lost):
        hand, lost = 1 if weights[variable] > 0 else -1, w.lost & w.model.masks[variable]
        own, other = side(weights, hand), side(weights, -hand)
        supposed = w.candidates & ~w.model.masks[variable] | lost
        made, offered = totals(w, own, supposed), totals(w, other, w.candidates)
        wanted = {amount - total * hand for amount in made or ()}
        verb, subject = "make" if len(other) > 1 else "be", added(w, other)
        subject = f"the {HANDS[-hand]} side" if len(other) > 1 and total * hand <= 0 else subject
        if not made or not offered:
            troubles.append((lost, "leave no way to balance the two sides"))
        elif wanted & offered:
            troubles.append((lost, repeating(w, relation, weights, total, supposed)))
        elif len(own) == 1:
            limit = f"can only {verb} {_amounts(offered)}" if len(offered) < len(wanted) else ""
            reasons.append((f"{subject} {limit or f'cannot {verb} {_amounts(wanted)}'}", lost))
        else:
            low, high = min(offered), max(offered)
            near = {amount for amount in wanted if low < amount < high}
            amounts = [f"less than {low}"] * (min(wanted) < low) + [_amounts(near)] * bool(near)
            amounts += [f"more than {high}"] * (max(wanted) > high)
            are_digits = len(other) > 1 or wanted <= set(w.model.values[min(other)])
            needed = _amounts(wanted) if len(wanted) < 5 and are_digits else ", or ".join(amounts)
            troubles.append((lost, f"need {subject} to {verb} {needed}"))
    return [*reasons, by_trouble(w, troubles)]


def _amounts(amounts: set[int]) -> str:
    return listed(sorted(amounts), "or") if len(amounts) < 4 else braces(amounts)
