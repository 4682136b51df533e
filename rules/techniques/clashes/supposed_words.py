"""Words for what a clue would have to be, once something is supposed."""

from itertools import product

from deduce.plugin import (
    HasDigit,
    HasValue,
    NumberedWays,
    Relation,
    Ways,
    Words,
    bits,
    called,
    capital,
    digit_marks,
    misfits,
    word_count,
)

from .objections import Obstacle
from .obstacle_words import has_sets
from .ways_words import Rows, is_whole, open_variables, options, rows_of

_MOST_FORCED, _MOST_PAIRED, _MOST_WAYS, _MOST_TROUBLES = 4, 5, 500, 2


def _rest(w: Words, relation: Relation, supposed: int) -> list[int]:
    """The open variables, but for one that is supposed to have one value."""
    return [v for v in open_variables(w, relation) if supposed.bit_count() > 1 or not supposed & w.model.masks[v]]


def _filled(w: Words, relation: Relation, cells: list[int], rows: Rows) -> str:
    return f"be {rows}" if is_whole(w, relation, cells, rows) else f"need {rows} in {', '.join(map(w.name, cells))}"


def forced_rows(w: Words, numbered: NumberedWays, fits: int, supposed: int, obstacle: Obstacle | None = None) -> str:
    """To follow "would": the ways that fit what is supposed, if they are few. Sets do where order is no matter."""
    relation = numbered.ways.relation
    cells = _rest(w, relation, supposed)
    if fits.bit_count() > _MOST_WAYS or numbered.leaves_unread or len(cells) < 2:
        return ""
    is_seen = obstacle is None or (isinstance(obstacle, HasValue) and w.all_differ([*cells, obstacle.variable]))
    ways = [numbered.filling(number) for number in bits(fits)]
    by_sets = is_seen and has_sets(relation, cells)
    whole = open_variables(w, relation)
    if by_sets and is_whole(w, relation, whole, rows_of(w, ways, whole)) and has_sets(relation, whole):
        cells = whole
    rows = rows_of(w, ways, cells, by_sets)
    return _filled(w, relation, cells, rows) if 0 < len(rows.texts) <= _MOST_FORCED - (not rows.as_sets) else ""


def by_two_lists(w: Words, numbered: NumberedWays, fits: int, supposed: int, other: Ways) -> str:
    """To follow "would": the sets that are left to each of two clues in one house, of which no two go together."""
    relation = numbered.ways.relation
    theirs = (w.ways(other.relation) or other).within(~w.board.struck_by_all(supposed))
    mine, tellings = numbered.ways.within(numbered.used_by(fits)), []
    rests = _rest(w, relation, supposed), _rest(w, other.relation, supposed)
    for house in w.board.houses if theirs.support else ():
        cells, others = ([cell for cell in rest if cell in house.variables] for rest in rests)
        if len(cells) < 2 or len(others) < 2 or set(cells) & set(others):
            continue
        sets = [_sets(w, mine, cells), _sets(w, theirs, others)]
        if max(map(len, sets)) <= _MOST_PAIRED and all(one & two for one, two in product(*sets)):
            wanted = "the same" if sets[0] == sets[1] else options(w, theirs, others)
            who = "" if other.relation.name == relation.name else f"{called(w, other.relation)} "
            both = f"{_filled(w, relation, cells, options(w, mine, cells))}, and {who}{wanted}"
            tellings.append(f"{both} in {', '.join(map(w.name, others))}; any two would share a digit")
    return min(tellings, key=word_count, default="")


def _sets(w: Words, ways: Ways, cells: list[int]) -> set[int]:
    scope = w.model.scope(cells)
    return ways.collections([mark * (scope >> c & 1) for c, mark in enumerate(digit_marks(w.board))])


def by_places(w: Words, relation: Relation, house: HasDigit) -> str:
    """A house's digit that lies on a clue, followed from each of its places; "" if that is not short."""
    model, places = w.model, house.mask & w.candidates
    loose = w.ways(relation.loosened)
    if not loose or w.lost & ~relation.scope:
        return ""
    troubles: list[str] = []
    for place in bits(places):
        live = w.candidates & ~w.board.strikes[place]
        doubtful = w.lost & loose.within(live).support
        if doubtful:
            trouble, covered = misfits(Words(w.board, live, w.known, doubtful), relation)
            if doubtful & ~covered or len(troubles) == _MOST_TROUBLES:
                return ""
            troubles.append(f"with it in {w.name(model.variable_of[place])}, {trouble}")
    clue = called(w, relation, places)
    opening = f"{capital(house.house.name)}'s {house.digit} is on {clue}, in {w.places(places)}."
    if not troubles:
        return f"{opening} {'Wherever it is' if places.bit_count() > 2 else 'Either way'}, {w.result()}."
    even = "even " * (len(troubles) < places.bit_count())
    return f"{opening} {capital(even + '. And '.join(troubles))}. So {w.result()}."
