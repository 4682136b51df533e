"""Words for the digits that a clue would need, or cannot have."""

from collections.abc import Sequence
from math import factorial

from deduce.plugin import NumberedWays, Relation, Words, braces, listed, lowest, union

from .ways_words import is_whole, open_variables, rows_of


def is_all_of_its_clue(relation: Relation) -> bool:
    """Whether "a 1" needs no cells after it, as it would for one piece of a line that has several."""
    rule = relation.rule
    return rule is None or relation.name != rule.name or set(rule.cells) <= set(relation.variables)


def among(w: Words, digits: Sequence[int], cells: Sequence[int]) -> str:
    """Digits that are all somewhere in some cells: "1 in r1c1 or r1c2", "{1,9} in r1c1 and r1c2"."""
    if len(digits) == 1:
        return f"{digits[0]} in {w.names(cells, 'or')}"
    some = f"{braces(digits)} in" if len(digits) == len(cells) else f"{listed(sorted(digits))} among"
    return f"{some} {w.names(cells)}"


def _pattern_text(w: Words, pattern: Sequence[int], numbered: NumberedWays) -> str:
    """A pattern as something to have: "both 1 and 9", "5 in r1c1 or r1c2 with r1c3 = 4"."""
    model = w.model
    unplaced = numbered.ways.support & ~w.known
    homes: dict[tuple[int, ...], list[int]] = {}
    pieces = []
    taken = model.scope(spread[0] for spread in map(model.variables_in, pattern) if len(spread) == 1)
    for members in pattern:
        # A cell that one part of the pattern takes is no home for another.
        members = members & ~taken or members
        variables, digit = model.variables_in(members), model.value_of[lowest(members)]
        if len(variables) == 1:
            pieces.append(somewhere(w, members))
        else:
            anywhere = members == unplaced & w.board.digit_masks[digit] and is_all_of_its_clue(numbered.ways.relation)
            homes.setdefault(() if anywhere else tuple(variables), []).append(digit)
    for cells, digits in homes.items():
        some = f"both {listed(sorted(digits))}" if len(digits) == 2 else listed(sorted(digits))
        anywhere_text = some if digits[1:] else f"{'an' if digits[0] in (8, 11) else 'a'} {some}"
        pieces.insert(0, among(w, digits, cells) if cells else anywhere_text)
    return pieces[0] + (f" with {listed(pieces[1:])}" if pieces[1:] else "")


def any_of(w: Words, patterns: Sequence[Sequence[int]], numbered: NumberedWays) -> str:
    """Some patterns. Those that are digits in the same cells name the cells once: "{1,2} or {1,3} among r1c1, ..."."""

    def is_one_digit(members: int) -> bool:
        return members.bit_count() == 1 and bool(members & w.model.cell_candidates)

    relation = numbered.ways.relation
    parts = [members for pattern in patterns for members in pattern]
    homes = {tuple(w.model.variables_in(members)) for members in parts}
    if patterns[1:] and len(homes) == 1 and all(len(w.values_of(members)) == 1 for members in parts):
        (cells,) = homes
        if cells[1:]:
            sets = map(braces, sorted({tuple(w.values_of(union(pattern))) for pattern in patterns}))
            anywhere = set(cells) == set(open_variables(w, relation)) and is_all_of_its_clue(relation)
            return listed(sets, "or") + f" among {w.names(cells)}" * (not anywhere)
    if patterns[1:] and len(parts) == len(patterns) and all(len(cells) == 1 for cells in homes):
        return somewhere(w, union(parts))
    if patterns[1:] and len(parts) == len(homes) * len(patterns) and all(map(is_one_digit, parts)):
        variables, ways = w.model.variables_in(union(parts)), [union(pattern) for pattern in patterns]
        unordered, ordered = rows_of(w, ways, variables), rows_of(w, ways, variables, by_sets=False)
        if unordered.as_sets and len(ordered.texts) == len(unordered.texts) * factorial(len(variables)):
            return f"{unordered}" + f" in {w.names(variables)}" * (not is_whole(w, relation, variables, unordered))
        if ordered:
            return f"{ordered} in {', '.join(map(w.name, variables))}"
    return ", or ".join(dict.fromkeys(_pattern_text(w, pattern, numbered) for pattern in patterns))


def somewhere(w: Words, candidates: int) -> str:
    """One of these candidates, as something to have: "r1c1 = 5", "7 or 8 in r1c1 or r1c2"."""
    model = w.model
    homes: dict[tuple[int, ...], list[int]] = {}
    for variable in model.variables_in(candidates):
        homes.setdefault(tuple(model.values_in(candidates, variable)), []).append(variable)
    return ", or ".join(
        f"{listed(values, 'or')} in {w.names(variables, 'or')}"
        if variables[-1] < model.cell_count and len(values) + len(variables) > 2
        else listed((w.holding(variable, values, verb="as") for variable in variables), "or")
        for values, variables in homes.items()
    )
