"""Words for digits that a clue must contain, and so keeps out of the cells that see them."""

from collections.abc import Sequence

from deduce.plugin import Needs, Relation, Sum, Ways, Words, called, capital, introduction, listed, union, value_sets

from .ways_words import Rows, holds, open_variables, options

#: A sum's combinations are the reason. Another clue's long list only hides its rule.
_MOST_ROWS, _MOST_CAUSES = 4, 5


def pointing_text(relation: Relation, needs: Sequence[Needs], w: Words) -> str:
    needs = [need for need in needs if w.board.struck_by_all(need.mask) & w.removed]
    homes = w.model.variables_in(union(need.mask for need in needs) & w.candidates)
    targets = w.model.variables_in(w.removed)
    result = w.barring(union(w.board.struck_by_all(need.mask & w.candidates) for need in needs)).result()
    opening, result = introduction(w, [relation]), result + w.odd_sights(targets, homes)
    shown, rows = _rows(w, relation, needs, homes)
    if not rows and (ways := w.ways(relation)) and (sets := value_sets(ways).values()):
        values = f"The values of {called(w, relation)} can only be {listed(sets, 'or')}"
        return f"{opening}{values}. That puts {_wanted(w, needs)}, so {result}."
    is_sum = isinstance(relation, Sum)
    causes = [] if rows and (is_sum or len(rows.texts) == 1) else _causes(w, relation, needs)
    if not rows or not (causes or is_sum or len(rows.texts) == 1):
        given = f"As {w.holdings(causes)}, " if 0 < len(causes) <= _MOST_CAUSES else ""
        return f"{opening}{capital(given + called(w, relation))} needs {_wanted(w, needs)}, so {result}."
    claim = opening + capital(holds(w, relation, shown, rows))
    if not all(cell < w.model.cell_count and w.board.sees(cell, target) for cell in shown for target in targets):
        return f"{claim}, with {_wanted(w, needs)}, so {result}."
    if len(rows.texts) == 1:
        return f"{claim}, so {result}."
    return f"{claim}, always with {listed(sorted({_digit(w, need) for need in needs}))}, so {result}."


def _rows(w: Words, relation: Relation, needs: Sequence[Needs], homes: list[int]) -> tuple[list[int], Rows]:
    """Some of the clue's cells, and a short list of what they can be that shows the needs; empty if there is none."""
    ways = w.ways(relation)
    for shown in (homes, open_variables(w, relation)) if ways else ():
        assert ways
        together = shown is homes or all(need.mask & ways.support == _whole(w, need, ways) for need in needs)
        rows = options(w, ways, shown, together and w.all_differ(shown))
        if rows and len(shown) > 1 and (isinstance(relation, Sum) or len(rows.texts) <= _MOST_ROWS):
            return shown, rows
    return [], Rows()


def _digit(w: Words, need: Needs) -> int:
    return w.model.value_of[need.mask.bit_length() - 1]


def _whole(w: Words, need: Needs, ways: Ways) -> int:
    return ways.support & w.board.digit_masks[_digit(w, need)] & ~w.known


def _wanted(w: Words, needs: Sequence[Needs]) -> str:
    """Where the clue must have its digits: "4 and 7 in r1c1 and r1c2", "a 6 in sight of each of r2c1 and r3c5"."""
    places: dict[tuple[int, ...], list[int]] = {}
    scattered = []
    for digit in dict.fromkeys(_digit(w, need) for need in needs):
        masks = [need.mask & w.candidates for need in needs if _digit(w, need) == digit]
        if masks[1:]:
            scattered.append(f"{digit} in sight of each of {w.places(w.removed & w.board.digit_masks[digit], 'and')}")
        else:
            places.setdefault(tuple(w.model.variables_in(masks[0])), []).append(digit)
    homes = [
        f"{listed(digits)} among {w.names(cells)}" if digits[1:] else f"{digits[0]} in {w.names(cells, 'or')}"
        for cells, digits in places.items()
    ]
    return "; ".join([*homes, *scattered])


def _causes(w: Words, relation: Relation, needs: Sequence[Needs]) -> list[int]:
    """The open variables whose lost candidates make the clue need these. That a cell lacks the digit is no cause."""
    live, found = w.candidates, []
    lacked = union(w.board.digit_masks[_digit(w, need)] for need in needs)
    for variable in open_variables(w, relation):
        wider = live | w.model.masks[variable] & ~lacked
        spare = (w.ways(relation, wider & ~need.mask) for need in needs)
        if wider != live and any(ways is None or ways.support for ways in spare):
            found.append(variable)
        else:
            live = wider
    return found
