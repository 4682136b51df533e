"""Words for digits that a clue must contain, and so keeps out of the cells that see them."""

from collections.abc import Iterator, Sequence

from deduce.plugin import (
    Link,
    Needs,
    Relation,
    Sum,
    Ways,
    Words,
    braces,
    called,
    capital,
    introduction,
    listed,
    misfits,
    union,
    value_sets,
    why_needed,
    word_count,
)

from .pattern_words import among
from .ways_words import Rows, holds, open_variables, options

#: A sum's combinations are the reason. Another clue's long list only hides its rule.
_MOST_ROWS, _MOST_CAUSES, _MOST_HOMES, _MOST_ARGUED, _MOST_SEARCHED = 5, 5, 3, 2, 8
#: What a clue of no more cells always needs is plain from its rule.
_SHORT = 4
_List = tuple[list[int], Rows]


def pointing_text(relation: Relation, needs: Sequence[Needs], w: Words) -> str:
    needs = [need for need in needs if w.board.struck_by_all(need.mask) & w.removed]
    homes = w.model.variables_in(union(need.mask for need in needs) & w.candidates)
    result = w.barring(union(w.board.struck_by_all(need.mask & w.candidates) for need in needs)).cleared(homes)
    sights = w.odd_sights(w.model.variables_in(w.removed), homes)
    return f"{introduction(w, [relation])}{capital(_claim(w, relation, needs, homes))} {result}{sights}."


def _claim(w: Words, relation: Relation, needs: Sequence[Needs], homes: list[int]) -> str:
    """That the clue needs the digits, with what shows it, and a word that leads to the result."""
    ways, clue, is_sum = w.ways(relation), called(w, relation), isinstance(relation, Sum)
    is_ban = isinstance(relation, Link) and relation.bond.ban
    if is_ban and len(digits := w.digits_in(homes)) == len(homes) and w.all_differ(homes):
        # Two cells with two digits need no help from a mark that is not there.
        return f"{w.names(homes)} use up {braces(digits)}, so"
    lists = list(_lists(w, relation, ways, needs, homes)) if ways else []
    is_plain = bool(lists) and (is_sum or len(lists[0][1].texts) <= 2)
    if not is_plain and ways and (sets := value_sets(ways).values()):
        return f"the values of {clue} can only be {listed(sets, 'or')}. That puts {_wanted(w, relation, needs)}, so"
    causes = [] if is_plain else _causes(w, relation, needs)
    if is_plain or (lists and (causes or len(lists[0][0]) > _SHORT)):
        tellings = [(holds(w, relation, shown, rows), _with(w, relation, needs, shown, rows)) for shown, rows in lists]
        # One set is best shown in the cells that hold it.
        best = tellings[0] if len(lists[0][1].texts) == 1 else min(tellings, key=lambda t: word_count("".join(t)))
        return f"{''.join(best)}, so"
    if why := why_needed(w, relation, [need.mask for need in needs]):
        return f"{clue} needs {_wanted(w, relation, needs)}{why}, so"
    if causes and len(needs) <= _MOST_ARGUED and len(open_variables(w, relation)) > 3:
        reasons = [_without(w, relation, need) for need in needs]
        if all(reasons):
            return f"{clue} needs {_wanted(w, relation, needs)}. {' '.join(reasons)} So"
    given = f"as {w.holdings(causes)}, " if 0 < len(causes) <= _MOST_CAUSES else ""
    return f"{given}{clue} needs {_wanted(w, relation, needs)}, so"


def _lists(w: Words, relation: Relation, ways: Ways, needs: Sequence[Needs], homes: list[int]) -> Iterator[_List]:
    """Some of the clue's cells, and a short list of what they can be that shows the needs."""
    for shown in (homes, open_variables(w, relation)):
        together = shown is homes or all(need.mask & ways.support == _whole(w, need, ways) for need in needs)
        rows = options(w, ways, shown, together and w.all_differ(shown))
        if rows and len(shown) > 1 and (isinstance(relation, Sum) or len(rows.texts) <= _MOST_ROWS):
            yield shown, rows


def _with(w: Words, relation: Relation, needs: Sequence[Needs], shown: Sequence[int], rows: Rows) -> str:
    """What to notice in a list: the digits, and their cells unless any of the listed ones would do."""
    targets = w.model.variables_in(w.removed)
    if not all(cell < w.model.cell_count and w.board.sees(cell, target) for cell in shown for target in targets):
        return f", with {_wanted(w, relation, needs)}"
    return f", always with {listed(sorted({_digit(w, need) for need in needs}))}" * (len(rows.texts) > 1)


def _digit(w: Words, need: Needs) -> int:
    return w.model.value_of[need.mask.bit_length() - 1]


def _whole(w: Words, need: Needs, ways: Ways) -> int:
    return ways.support & w.board.digit_masks[_digit(w, need)] & ~w.known


def _wanted(w: Words, relation: Relation, needs: Sequence[Needs]) -> str:
    """Where the clue must have its digits: "4 and 7 in r1c1 and r1c2", "a 6 in sight of each of r2c1 and r3c5"."""
    places: dict[tuple[int, ...] | str, list[int]] = {}
    scattered = []
    for digit in dict.fromkeys(_digit(w, need) for need in needs):
        masks = [need.mask & w.candidates for need in needs if _digit(w, need) == digit]
        if masks[1:]:
            each = [among(w, [digit], w.model.variables_in(mask)) for mask in masks]
            scattered += each if len(masks) == 2 else [f"{digit} in sight of each cell that loses it"]
        else:
            cells = w.model.variables_in(masks[0])
            places.setdefault(_in_short(w, relation, digit, cells) or tuple(cells), []).append(digit)
    homes = [f"{listed(some)} {at}" if isinstance(at, str) else among(w, some, at) for at, some in places.items()]
    return ", and ".join([*homes, *scattered])


def _in_short(w: Words, relation: Relation, digit: int, cells: Sequence[int]) -> str:
    """Many places of a digit go by the house in which they see the cells that lose it; "" if they must be listed."""
    if len(cells) <= _MOST_HOMES:
        return ""
    targets = w.model.variables_in(w.removed & w.board.digit_masks[digit])
    if (group := w.board.shared_group(*cells, *targets)) and not group.rule:
        return f"in {group.name}"
    is_all = relation.rule and set(cells) == {cell for cell in relation.rule.cells if not w.is_placed(cell)}
    return "somewhere" if is_all else ""


def _without(w: Words, relation: Relation, need: Needs) -> str:
    """Why the clue cannot do without a digit, by the few values that one of its cells would then have."""
    live = w.candidates & ~need.mask
    loose = w.ways(relation.loosened, live)
    if not loose or not loose.support:
        return ""
    reasons = []
    for variable in open_variables(w, relation):
        values = loose.support & w.model.masks[variable]
        text, covered = misfits(Words(w.board, live, w.known, values), relation)
        narrowed = f"{w.holding(variable, w.values_of(values))}, and " * (values != live & w.model.masks[variable])
        reasons += [f"Without that {_digit(w, need)}, {narrowed}{text}."] * (covered == values)
    return min(reasons, key=word_count, default="")


def _causes(w: Words, relation: Relation, needs: Sequence[Needs]) -> list[int]:
    """The open variables whose lost candidates make the clue need these. That a cell lacks the digit is no cause."""
    live, found = w.candidates, list[int]()
    if len(open_variables(w, relation)) > _MOST_SEARCHED:
        return found
    lacked = union(w.board.digit_masks[_digit(w, need)] for need in needs)
    for variable in open_variables(w, relation):
        wider = live | w.model.masks[variable] & ~lacked
        spare = (w.ways(relation, wider & ~need.mask) for need in needs)
        if wider != live and any(ways is None or ways.support for ways in spare):
            found.append(variable)
        else:
            live = wider
    return found
