"""Words for a clue held against its surroundings.

Such a step is told in one of two ways: by crossing off the clue's ways and listing those that are left,
or by showing what each lost candidate would force.
"""

from collections.abc import Sequence

from deduce.plugin import (
    HasDigit,
    HasValue,
    NumberedWays,
    Sum,
    Ways,
    Words,
    bits,
    called,
    capital,
    introduction,
    listed,
    union,
    word_count,
)

from .objections import Objection
from .obstacle_words import by_obstacle, outcome
from .pattern_words import any_of, is_all_of_its_clue, somewhere
from .supposed_words import by_places, by_two_lists, forced_rows
from .ways_words import Rows, holds, is_whole, open_variables, options, rows_of

#: The most ways that are listed in order, and the most cells that a supposition is said to force.
MOST_SURVIVORS, _MOST_FORCED, _MOST_CROSSED = 6, 3, 3
#: The words of a pattern, past which it is told only by what it takes from a cell.
_LONGEST_PATTERN = 12
#: Some objections, and the candidates whose ways they cover.
_Case = tuple[list[Objection], int]


def _only_places(w: Words, clause: HasDigit, numbered: NumberedWays) -> str:
    """A house's digit that the clue must take: "box 4's 6", with its places if the clue could hold it elsewhere."""
    elsewhere = numbered.ways.support & w.board.digit_masks[clause.digit] & ~clause.mask
    return f"{clause.house.name}'s {clause.digit}" + f" (in {w.places(clause.mask)})" * bool(elsewhere)


def _demands(w: Words, numbered: NumberedWays, found: Sequence[Objection]) -> list[str]:
    """For each obstacle, what the clue must or cannot have."""
    demands, shown = [], set[Ways]()
    for obstacle, patterns in by_obstacle(w, found):
        if isinstance(obstacle, HasDigit) and not patterns[0]:
            demands.append(f"must have {_only_places(w, obstacle, numbered)}")
            continue
        if isinstance(obstacle, HasDigit):
            reason = f"as {obstacle.house.name} needs its {obstacle.digit} in {w.places(obstacle.mask)}"
        elif isinstance(obstacle, HasValue):
            reason = f"as {w.holding(obstacle.variable)}"
        else:
            reason = f"which would {outcome(w, numbered.ways.relation, obstacle, patterns, shown)}"
        demands.append(f"cannot have {any_of(w, patterns, numbered)}, {reason}")
    return demands


def _survivors(w: Words, numbered: NumberedWays, left: int, housed: int = 0) -> Rows:
    """The remaining ways, listed so that they show the conclusions, but for those on a digit that is `housed`."""
    model, relation = w.model, numbered.ways.relation
    variables = open_variables(w, relation)
    if left.bit_count() > 2000 or numbered.leaves_unread:
        return Rows()
    used = numbered.used_by(left) & ~w.known & model.cell_candidates
    digits = union([w.board.digit_masks[model.value_of[candidate]] for candidate in bits(used)])
    by_sets = w.all_differ(variables) and not w.lost & relation.scope & digits & ~housed
    rows = rows_of(w, map(numbered.filling, bits(left)), variables) if by_sets else Rows()
    if not rows and left.bit_count() <= MOST_SURVIVORS:
        rows = rows_of(w, map(numbered.filling, bits(left)), variables, by_sets=False)
    return rows


def _homes(w: Words, numbered: NumberedWays, left: int) -> str:
    """Where the remaining ways put the digits that cells outside the clue lose; "" if cells inside lose any."""
    if w.lost & numbered.ways.relation.scope:
        return ""
    used = numbered.used_by(left)
    places = {(w.model.value_of[lost], w.board.strikes[lost] & used) for lost in bits(w.lost)}
    least = [(d, m) for d, m in sorted(places) if not any(other != m and other & m == other for _, other in places)]
    return listed(f"{digit} in {w.places(members)}" for digit, members in least) if len(least) <= 2 else ""


def _by_crossing_off(w: Words, numbered: NumberedWays, found: Sequence[Objection], left: int) -> tuple[str, bool]:
    """The telling, "" if there is none, and whether it starts from a choice of combinations."""
    relation = numbered.ways.relation
    variables = open_variables(w, relation)
    locked = [o.obstacle.digit for o in found if isinstance(o.obstacle, HasDigit) and not o.pattern]
    housed = union(w.board.digit_masks[digit] for digit in locked)
    rest = _survivors(w, numbered, left, housed) if left else Rows()
    homes = _homes(w, numbered, left) if left and not rest else ""
    # Where many cells lose by a locked digit alone, supposing each in turn would add nothing.
    bare = len(locked) == len(found) and len(w.model.variables_in(w.lost)) > 1
    bare = bare and not (isinstance(relation, Sum) and forced_rows(w, numbered, numbered.using(w.lost), w.lost))
    plain_text = (
        f"{capital(called(w, relation))} {listed(_demands(w, numbered, found))}, so {w.result()}." if bare else ""
    )
    if left and not (rest or homes):
        return plain_text, False
    # Candidates cannot record that a combination is gone, so a later step would list it again.
    if rest and w.lost & relation.scope:
        kept = numbered.everything & ~numbered.using(w.lost | w.board.struck_by(w.placed))
        if kept != left and _survivors(w, numbered, kept, housed) != rest:
            return plain_text, False
    any_order = all(len(w.model.variables_in(members)) > 1 for objection in found for members in objection.pattern)
    rows = (
        options(w, numbered.ways, variables, by_sets=any_order or numbered.ways.count > 4) if variables[1:] else Rows()
    )
    short = 0 < len(rows.texts) <= _MOST_CROSSED
    pronoun = "They" if short and not is_whole(w, relation, variables, rows) else "It"
    subjects = [pronoun if short else capital(called(w, relation)), *[pronoun] * len(found)]
    demands = [f"{subject} {demand}." for subject, demand in zip(subjects, _demands(w, numbered, found), strict=False)]
    plain = is_whole(w, relation, variables, rest) or (short and rest.as_sets and rows.as_sets)
    cells = "" if plain else f" for {', '.join(map(w.name, variables))}"
    ending = f"That leaves {rest}{cells}, so {w.result()}." if left else "That leaves it no way at all."
    if homes:
        ending = f"That puts {homes}, so {w.result()}."
    elif left and w.result() == f"{', '.join(map(w.name, variables))} are {rest}":
        ending = f"So {w.result()}."
    opening = [f"{capital(holds(w, relation, variables, rows))}."] if short else []
    return " ".join([*opening, *demands, ending]), short and rows.as_sets and len(rows.texts) > 1


def _supposing(w: Words, numbered: NumberedWays, found: Sequence[Objection], lost: int, shown: set[Ways]) -> str:
    """Why these candidates fail, where the same objections cover the ways of each.

    The clue is among those `shown` while the last sentence is about it, and is then "it".
    """
    model, relation = w.model, numbered.ways.relation
    one_cell = len(model.variables_in(lost)) == 1
    digits = w.values_of(lost & model.cell_candidates)
    everywhere = numbered.ways.support & union(w.board.digit_masks[digit] for digit in digits)
    is_anywhere = not one_cell and lost == everywhere and is_all_of_its_clue(relation)
    clue = "it" if numbered.ways in shown else called(w, relation, 0 if is_anywhere else lost)
    shown.add(numbered.ways)
    fits = union([numbered.everything ^ numbered.clashes[candidate] for candidate in bits(lost)])
    used = numbered.used_by(fits)
    cases = []
    for obstacle, patterns in by_obstacle(w, found):
        if isinstance(obstacle, HasDigit) and not patterns[0]:
            rows = forced_rows(w, numbered, fits, lost)
            unsettled = used & model.scope(open_variables(w, relation)) & ~lost
            forced = [w.one_of(1 << c) for c in bits(unsettled) if numbered.users[c] & fits == fits]
            gives = rows or f"have {listed(forced)}" * (0 < len(forced) <= _MOST_FORCED)
            room = f"no room for {_only_places(w, obstacle, numbered)}"
            cases.append(f"{gives}, with {room}" if gives and len(found) == 1 else f"have {room}")
            continue
        narrowed = [tuple(members & used for members in pattern) for pattern in patterns]
        rests = [
            [members for members in pattern if members != lost and (members & ~lost or not one_cell)]
            for pattern in narrowed
        ]
        if not all(rests):
            shown.discard(numbered.ways)
            return f"Having {somewhere(w, lost)} would {outcome(w, relation, obstacle, patterns, shown)}."
        if len(found) == 1 and union(narrowed[0]) == lost and all(part.bit_count() == 1 for part in narrowed[0]):
            together = listed(map(w.one_of, narrowed[0]))
            return f"{together} go together by {clue}, and would {outcome(w, relation, obstacle, narrowed, shown)}."
        needs = [f"need {any_of(w, rests, numbered)}"]
        if len(found) == 1 and (rows := forced_rows(w, numbered, fits, lost, obstacle)):
            needs.insert(0, rows)
        need = min(needs, key=word_count)
        if isinstance(obstacle, HasValue) and len(patterns) == 1 and word_count(need) > _LONGEST_PATTERN:
            cell = obstacle.variable
            cases.append(f"put {listed(w.values(cell))} in sight of {w.name(cell)}, and empty it")
        else:
            cases.append(f"{need}, and {outcome(w, relation, obstacle, narrowed, shown)}")
    supposed = f"any {listed(digits, 'or')}" if is_anywhere else somewhere(w, lost)
    options = ["; or ".join(cases) or "fail"]
    if cases[1:] and isinstance(other := found[0].obstacle, Ways) and all(o.obstacle is other for o in found):
        options += filter(None, [by_two_lists(w, numbered, fits, lost, other)])
    return f"With {supposed}, {clue} would {min(options, key=word_count)}."


def _by_supposing(w: Words, numbered: NumberedWays, found: Sequence[Objection]) -> str:
    groups: dict[tuple[int, ...], int] = {}
    for candidate in bits(w.lost):
        fits, numbers = numbered.everything ^ numbered.clashes[candidate], []
        while any(fits & objection.ways for objection in found):
            covered = [(fits & objection.ways).bit_count() for objection in found]
            numbers.append(covered.index(max(covered)))
            fits &= ~found[numbers[-1]].ways
        key = tuple(sorted(numbers))
        groups[key] = groups.get(key, 0) | 1 << candidate
    shown: set[Ways] = set()
    cases = _joined(w, [([found[number] for number in numbers], lost) for numbers, lost in groups.items()])
    return " ".join([*(_supposing(w, numbered, some, lost, shown) for some, lost in cases), f"So {w.result()}."])


def _joined(w: Words, cases: Sequence[_Case]) -> list[_Case]:
    """The digits of one cell that break another clue for one reason are supposed together."""

    def kind(case: _Case) -> object:
        found, lost = case
        is_direct = any(not union(objection.pattern) & ~lost for objection in found)
        return w.model.variables_in(lost), is_direct

    joined: list[_Case] = []
    for found, lost in cases:
        for at, (others, theirs) in enumerate(joined):
            both = list(dict.fromkeys([*others, *found]))
            is_alike = kind((found, lost)) == kind((others, theirs)) and len(w.model.variables_in(lost)) == 1
            if is_alike and all(isinstance(o.obstacle, Ways) for o in both) and len(by_obstacle(w, both)) == 1:
                joined[at] = both, theirs | lost
                break
        else:
            joined.append((found, lost))
    return joined


def clash_text(numbered: NumberedWays, found: Sequence[Objection], w: Words) -> str:
    others = dict.fromkeys(o.obstacle.relation for o in found if isinstance(o.obstacle, Ways))
    left = numbered.everything & ~union([objection.ways for objection in found])
    w = w.barring(numbered.ways.relation.scope & ~numbered.used_by(left)) if not numbered.leaves_unread else w
    text, combinations = _by_crossing_off(w, numbered, found, left)
    if left:
        supposing = _by_supposing(w, numbered, found)
        # Solvers cross off combinations, and do not suppose many cells at once, so crossing off may be a little longer.
        many = len(w.model.variables_in(w.lost)) > 1
        if not text or len(text) > len(supposing) * (1.4 if combinations or many else 1):
            text = supposing
    if left and len(found) == 1 and isinstance(house := found[0].obstacle, HasDigit) and not found[0].pattern:
        # A sum is best shown by its combinations.
        relation = numbered.ways.relation
        is_listed = isinstance(relation, Sum) and _survivors(w, numbered, left, w.board.digit_masks[house.digit])
        placed = "" if is_listed else by_places(w, relation, house)
        if placed and (left.bit_count() > MOST_SURVIVORS or word_count(placed) <= word_count(text)):
            text = placed
    return introduction(w, [numbered.ways.relation, *others]) + text
