"""Words for the steps on a total that is an unknown."""

from collections.abc import Callable

from deduce.plugin import Stages, Ways, Words, braces, capital, digit_sets, listed

_MOST_LISTED = 5


def say_total(w: Words, ways: Ways) -> str | None:
    """For some cells that add up to the last variable: by their few combinations, if those account for the step."""
    *cells, total = ways.relation.variables
    name, before = capital(ways.relation.name), w.values(total)
    if not ways.support or len(before) == 1 or total not in w.model.unknowns:
        return None
    if len(cells) == 1:
        return f"{name} is one cell, which must equal {w.name(total)}. {_in_turn(w, ways)}."
    sets = digit_sets(w, ways) if w.all_differ(cells) and not any(map(w.is_placed, cells)) else []
    is_enough = set(w.values_of(w.lost & w.model.scope(cells))).isdisjoint(digit for some in sets for digit in some)
    if not (is_enough and 0 < len(sets) <= _MOST_LISTED and len(before) <= _MOST_LISTED):
        return None
    options = listed((f"{braces(some)} for {sum(some)}" for some in sorted(sets, key=sum)), "or")
    return f"{name} makes {listed(before, 'or')}, and can only be {options}: {w.result()}."


def comparing(phrase: str) -> Callable[[Words, Ways], str | None]:
    """Words a step across two totals, of which the first is this to the second."""

    def say(w: Words, ways: Ways) -> str | None:
        variables = ways.relation.variables
        if len(variables) < 2:
            return None
        claim = f"{capital(w.name(variables[0]))} {phrase} {w.name(variables[1])}"
        return f"{claim}. {_in_turn(w, ways)}." if ways.support else f"{claim}, but {w.holdings(variables)}."

    return say


def _in_turn(w: Words, ways: Ways) -> str:
    """What each variable loses, because of what the others hold."""
    stages, variables = Stages(w), ways.relation.variables
    for variable in sorted(variables, key=lambda variable: -len(w.values(variable))):
        stages.add(stages.now.holdings([other for other in variables if other != variable]), w.model.masks[variable])
    return capital(str(stages))
