"""Words for a clue held against its surroundings.

Such a step is told in one of two ways: by crossing off the clue's ways and listing those that are left,
or by showing what each lost candidate would force.
"""

from collections.abc import Sequence

from deduce.plugin import (
    HasDigit,
    HasValue,
    NumberedWays,
    Ways,
    Words,
    bits,
    called,
    capital,
    introduction,
    listed,
    lowest,
    union,
)

from .objections import Objection, Obstacle
from .ways_words import Rows, holds, open_variables, options, rows_of

#: The most ways that are listed in order, and the most cells that a supposition is said to force.
MOST_SURVIVORS, _MOST_FORCED = 6, 3


def _by_obstacle(w: Words, found: Sequence[Objection]) -> list[tuple[Obstacle, list[tuple[int, ...]]]]:
    """Each obstacle with its patterns. A clue with too many ways to list needs a reason for each pattern."""
    patterns: dict[Obstacle, list[tuple[int, ...]]] = {}
    for objection in found:
        patterns.setdefault(objection.obstacle, []).append(objection.pattern)
    told = []
    for obstacle, some in patterns.items():
        apart = isinstance(obstacle, Ways) and not _choices(w, obstacle)
        told += [(obstacle, [pattern]) for pattern in some] if apart else [(obstacle, some)]
    return told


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
            pieces.append(_somewhere(w, members))
        else:
            anywhere = members == unplaced & w.board.digit_masks[digit]
            homes.setdefault(() if anywhere else tuple(variables), []).append(digit)
    for cells, digits in homes.items():
        some = f"both {listed(sorted(digits))}" if len(digits) == 2 else listed(sorted(digits))
        anywhere_text = some if digits[1:] else f"{'an' if digits[0] in (8, 11) else 'a'} {some}"
        where = f"among {w.names(cells)}" if digits[1:] else f"in {w.names(cells, 'or')}"
        pieces.insert(0, f"{some} {where}" if cells else anywhere_text)
    return pieces[0] + (f" with {listed(pieces[1:])}" if pieces[1:] else "")


def _somewhere(w: Words, candidates: int) -> str:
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


def _choices(w: Words, ways: Ways) -> str:
    """In brackets, what a clue can be, if that is short."""
    variables = open_variables(w, ways.relation)
    rows = options(w, ways, variables, by_sets=ways.count > 3) if variables[1:] else Rows()
    return f" ({', '.join(map(w.name, variables))} are {rows})" if rows else ""


def _failure(w: Words, obstacle: Ways, patterns: Sequence[tuple[int, ...]], shown: set[Ways]) -> str:
    """That another clue could not be met: with its ways unless `shown`, or else with what its cells would be left."""
    failing, choices = f"{called(w, obstacle.relation)} could not be met", _choices(w, obstacle)
    if choices:
        first = obstacle not in shown
        shown.add(obstacle)
        return failing + choices * first
    left = w.candidates & ~union([w.board.struck_by_all(members) for members in patterns[0]])
    hit = w.model.variables_in(obstacle.support & ~left & w.model.cell_candidates)
    cut: dict[tuple[int, ...], list[int]] = {}
    for cell in hit:
        cut.setdefault(tuple(w.model.values_in(left, cell)), []).append(cell)
    held = [
        f"{', '.join(map(w.name, cells))} are {w.choice(cells[0], digits)}"
        if cells[1:]
        else w.holding(cells[0], digits)
        for digits, cells in cut.items()
        if digits
    ]
    return f"{failing} ({'; '.join(held)})" if held else failing


def _only_places(w: Words, clause: HasDigit) -> str:
    several = (clause.mask & w.candidates).bit_count() > 1
    return f"{clause.digit} in {w.places(clause.mask)}, its only place{'s' * several} in {clause.house.name}"


def _demands(w: Words, numbered: NumberedWays, found: Sequence[Objection]) -> list[str]:
    """A sentence for each obstacle, with "It" for the clue."""
    sentences, shown = [], set[Ways]()
    for obstacle, patterns in _by_obstacle(w, found):
        if isinstance(obstacle, HasDigit) and not patterns[0]:
            sentences.append(f"It must have {_only_places(w, obstacle)}.")
            continue
        if isinstance(obstacle, HasDigit):
            reason = f"{obstacle.house.name} needs its {obstacle.digit} in {w.places(obstacle.mask)}"
        elif isinstance(obstacle, HasValue):
            reason = w.holding(obstacle.variable)
        else:
            assert isinstance(obstacle, Ways)
            reason = f"then {_failure(w, obstacle, patterns, shown)}"
        texts = dict.fromkeys(_pattern_text(w, pattern, numbered) for pattern in patterns)
        sentences.append(f"It cannot have {', or '.join(texts)}, as {reason}.")
    return sentences


def _survivors(w: Words, numbered: NumberedWays, left: int) -> Rows:
    """The remaining ways, listed so that they show the conclusions."""
    model, relation = w.model, numbered.ways.relation
    variables = open_variables(w, relation)
    if left.bit_count() > 2000 or numbered.leaves_unread:
        return Rows()
    used = numbered.used_by(left) & ~w.known & model.cell_candidates
    digits = union([w.board.digit_masks[model.value_of[candidate]] for candidate in bits(used)])
    by_sets = w.all_differ(variables) and not w.lost & relation.scope & digits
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
    rest = _survivors(w, numbered, left) if left else Rows()
    homes = _homes(w, numbered, left) if left and not rest else ""
    if left and not (rest or homes):
        return "", False
    # Candidates cannot record that a combination is gone, so a later step would list it again.
    if rest.as_sets and w.lost & relation.scope:
        kept = numbered.everything & ~numbered.using(w.lost | w.board.struck_by(w.placed))
        if kept != left and _survivors(w, numbered, kept) != rest:
            return "", False
    any_order = all(len(w.model.variables_in(members)) > 1 for objection in found for members in objection.pattern)
    rows = (
        options(w, numbered.ways, variables, by_sets=any_order or numbered.ways.count > 4) if variables[1:] else Rows()
    )
    short = 0 < len(rows.texts) <= 5
    opening = f"{capital(holds(w, relation, variables, rows))}." if short else f"Take {called(w, relation)}."
    cells = "" if short and rest.as_sets and rows.as_sets else f" for {', '.join(map(w.name, variables))}"
    ending = f"That leaves {rest}{cells}, so {w.result()}." if left else "That leaves it no way at all."
    if homes:
        ending = f"That puts {homes}, so {w.result()}."
    elif left and w.result() == f"{', '.join(map(w.name, variables))} are {rest}":
        ending = f"So {w.result()}."
    return " ".join([opening, *_demands(w, numbered, found), ending]), short and rows.as_sets and len(rows.texts) > 1


def _outcome(w: Words, obstacle: Obstacle, patterns: Sequence[tuple[int, ...]], shown: set[Ways]) -> str:
    if isinstance(obstacle, HasDigit):
        return (
            f"{obstacle.house.name} would lose its last places for {obstacle.digit} ({w.places(obstacle.mask, 'and')})"
        )
    if isinstance(obstacle, HasValue) and all(union(pattern) & obstacle.mask for pattern in patterns):
        return "those cells see each other"
    if isinstance(obstacle, HasValue):
        return f"{w.name(obstacle.variable)}, which is {w.options(obstacle.variable)}, would have nothing left"
    assert isinstance(obstacle, Ways)
    return _failure(w, obstacle, patterns, shown)


def _supposing(
    w: Words, numbered: NumberedWays, found: Sequence[Objection], lost: int, clue: str, shown: set[Ways]
) -> str:
    """Why these candidates fail, where the same objections cover the ways of each."""
    model = w.model
    fits = union([numbered.everything ^ numbered.clashes[candidate] for candidate in bits(lost)])
    used = numbered.used_by(fits)
    one_cell = len(model.variables_in(lost)) == 1
    cases = []
    for obstacle, patterns in _by_obstacle(w, found):
        if isinstance(obstacle, HasDigit) and not patterns[0]:
            unsettled = used & model.scope(open_variables(w, numbered.ways.relation)) & ~lost
            forced = [w.one_of(1 << c) for c in bits(unsettled) if numbered.users[c] & fits == fits]
            gives = f"have {listed(forced)}, and " if len(found) == 1 and 0 < len(forced) <= _MOST_FORCED else "have "
            cases.append(f"{gives}no {_only_places(w, obstacle)}")
            continue
        narrowed = [tuple(members & used for members in pattern) for pattern in patterns]
        rests = [
            [members for members in pattern if members != lost and (members & ~lost or not one_cell)]
            for pattern in narrowed
        ]
        if not all(rests):
            return f"With {_somewhere(w, lost)}, {_outcome(w, obstacle, patterns, shown)}."
        if len(found) == 1 and union(narrowed[0]) == lost and all(part.bit_count() == 1 for part in narrowed[0]):
            together = listed(map(w.one_of, narrowed[0]))
            return f"{together} go together by {clue}, and {_outcome(w, obstacle, narrowed, shown)}."
        needs = ", or ".join(dict.fromkeys(_pattern_text(w, rest, numbered) for rest in rests))
        cases.append(f"need {needs}, and {_outcome(w, obstacle, narrowed, shown)}")
    return f"With {_somewhere(w, lost)}, {clue} would {'; or it would '.join(cases) or 'fail'}."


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
    names = [called(w, numbered.ways.relation), *["it"] * len(groups)]
    sentences = [
        _supposing(w, numbered, [found[number] for number in numbers], lost, name, shown)
        for (numbers, lost), name in zip(groups.items(), names, strict=False)
    ]
    return " ".join([*sentences, f"So {w.result()}."])


def clash_text(numbered: NumberedWays, found: Sequence[Objection], w: Words) -> str:
    others = dict.fromkeys(o.obstacle.relation for o in found if isinstance(o.obstacle, Ways))
    left = numbered.everything & ~union([objection.ways for objection in found])
    text, combinations = _by_crossing_off(w, numbered, found, left)
    if left:
        supposing = _by_supposing(w, numbered, found)
        # Solvers cross off combinations, and do not suppose many cells at once, so crossing off may be a little longer.
        many = len(w.model.variables_in(w.lost)) > 1
        if not text or len(text) > len(supposing) * (1.4 if combinations or many else 1):
            text = supposing
    return introduction(w, [numbered.ways.relation, *others]) + text
