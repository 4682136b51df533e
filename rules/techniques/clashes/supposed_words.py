"""Words for what a clue would have to be, once something is supposed."""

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
    misfits,
)

from .objections import Obstacle
from .obstacle_words import has_sets
from .ways_words import Rows, is_whole, open_variables, options, rows_of

_MOST_FORCED, _MOST_PAIRED, _MOST_WAYS, _MOST_TROUBLES = 3, 5, 500, 2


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
    return _filled(w, relation, cells, rows) if 0 < len(rows.texts) <= _MOST_FORCED else ""


def by_two_lists(w: Words, numbered: NumberedWays, fits: int, supposed: int, other: Ways) -> str:
    """To follow "would": the sets that are left to each of two clues in one house, of which no two go together."""
    relation, model = numbered.ways.relation, w.model
    theirs = (w.ways(other.relation) or other).within(~w.board.struck_by_all(supposed))
    cells, others = _rest(w, relation, supposed), _rest(w, other.relation, supposed)
    if not (cells and others and theirs.support) or set(cells) & set(others) or not w.all_differ(cells + others):
        return ""
    mine = numbered.ways.within(numbered.used_by(fits))
    marks = [1 << digit for digit in model.value_of]
    sets = [
        ways.collections([mark * (scope >> c & 1) for c, mark in enumerate(marks)])
        for ways, scope in ((mine, model.scope(cells)), (theirs, model.scope(others)))
    ]
    if max(map(len, sets)) > _MOST_PAIRED or not all(one & two for one in sets[0] for two in sets[1]):
        return ""
    rows, their_rows = options(w, mine, cells), options(w, theirs, others)
    wanted = f"{'the same' if rows == their_rows else their_rows} in {', '.join(map(w.name, others))}"
    who = "" if other.relation.name == relation.name else f"{called(w, other.relation)} "
    return f"{_filled(w, relation, cells, rows)}, and {who}{wanted}; any two would share a digit"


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
    opening = f"{capital(house.house.name)}'s {house.digit} is on {called(w, relation)}, in {w.places(places)}."
    if not troubles:
        return f"{opening} {'Wherever it is' if places.bit_count() > 2 else 'Either way'}, {w.result()}."
    even = "even " * (len(troubles) < places.bit_count())
    return f"{opening} {capital(even + '. And '.join(troubles))}. So {w.result()}."
