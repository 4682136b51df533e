"""Words for why a candidate does not fit a clue, where the reason is that cells which see each other must differ."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from deduce.plugin import Relation, Ways, Words, bits, braces, listed, union

_MOST_REASONS, _MOST_FORCED = 6, 3
_MOST_CROWDED = 5
_MOST_CELLS = 12


def all_differ(w: Words, variables: Sequence[int]) -> bool:
    cells = all(variable < w.model.cell_count for variable in variables)
    return cells and all(w.board.sees(a, b) for a, b in combinations(variables, 2))


def can_differ(options: Sequence[Collection[int]]) -> bool:
    """Whether each can have one of its options to itself."""
    owners: dict[int, int] = {}

    def claim(index: int, tried: set[int]) -> bool:
        for option in options[index]:
            if option not in tried:
                tried.add(option)
                if option not in owners or claim(owners[option], tried):
                    owners[option] = index
                    return True
        return False

    return all(claim(index, set()) for index in range(len(options)))


def supposing(w: Words, variable: int, values: Sequence[int]) -> str:
    """Some values of a variable, as the subject of "would": "6 in r1c2", "r1c2 = {1,2}"."""
    if variable in w.model.unknowns:
        return f"making {w.name(variable)} {w.choice(variable, values)}"
    run = len(values) > 2 and values[-1] - values[0] == len(values) - 1
    return f"{f'{values[0]} to {values[-1]}' if run else listed(values, 'or')} in {w.name(variable)}"


def reasons_text(reasons: Sequence[str]) -> str:
    """The first few of some like reasons."""
    return "; ".join(reasons[:_MOST_REASONS]) + ("; and so on" if len(reasons) > _MOST_REASONS else "")


def joined(reasons: Sequence[str]) -> str:
    """Reasons that all hold, as part of one sentence."""
    if len(reasons) > 1 and any(", " in reason for reason in reasons):
        return "; ".join(reasons)
    return (", and " if " and " in "".join(reasons) else " and ").join(reasons) if len(reasons) < 3 else listed(reasons)


def length(text: str) -> int:
    return len(text.split())


def no_partners(w: Words, relation: Relation, pair: Sequence[int]) -> list[str]:
    """Why each lost candidate of a relation's two open variables has no partner in the other."""
    model, reasons = w.model, []
    free = w.ways(relation.loosened, w.candidates | model.scope(pair))
    twins, lonely = set[int](), set[int]()
    for one, other in (pair, pair[::-1]) if free else ():
        lost = model.values_in(w.lost, one)
        partners = {
            value: model.values_in(free.within(~model.masks[one] | model.only(one, [value])).support, other)
            for value in lost
            if free
        }
        held, wanted = w.values(other), {partner for some in partners.values() for partner in some}
        twins |= wanted & set(held)
        missing = sorted(wanted - set(held))
        if missing and (len(held) < 4 or w.placed or len(missing) > 2 or other in model.unknowns):
            reasons.append(w.holding(other))
        else:
            reasons += [f"{w.name(other)} has no {listed(missing, 'or')}"] * bool(missing)
            lonely |= {value for value in lost if not partners[value]}
    reasons += [f"{listed(sorted(lonely), 'or')} would have no partner"] * bool(lonely)
    return reasons + [f"the two cannot both be {listed(sorted(twins), 'or')}"] * bool(twins)


def misfits(w: Words, relation: Relation) -> list[str] | None:
    """A reason for each candidate that the step rules out; None if some have no short one."""
    loose = w.ways(relation.loosened)
    if not loose:
        return None
    reasons: list[str] = []
    for variable in w.model.variables_in(w.lost):
        troubles: dict[str, list[int]] = {}
        for some in (w.lost & ~loose.support, w.lost & loose.support):
            values = w.model.values_in(some, variable)
            together = _trouble(w, loose, variable, values) if values else ""
            # A trouble that names the supposed digit is true of that digit alone.
            for group in [values] if together and "another" not in together else ([value] for value in values):
                troubles.setdefault(_trouble(w, loose, variable, group), []).extend(group)
        if "" in troubles:
            return None
        reasons += [f"{supposing(w, variable, some)} would {trouble}" for trouble, some in troubles.items()]
    return reasons


def _trouble(w: Words, loose: Ways, variable: int, values: Sequence[int]) -> str:
    """What goes wrong with these values, following only the digits that they force; "" if that is not enough."""
    model = w.model
    supposed = model.only(variable, values)
    ways = loose.within(w.candidates & ~model.masks[variable] | supposed)
    if not ways.support:
        return _plain_misfit(w, loose.relation, variable, supposed)
    settled = union(model.masks[v] for v in loose.relation.variables if len(w.values(v)) == 1)
    cells = [cell for cell in loose.relation.variables if cell < model.cell_count]
    forced: list[str] = []
    while ways.support:
        left = {cell: model.values_in(ways.support, cell) for cell in cells}
        crowd = _crowd(w, left)
        if crowd:
            return _after(forced, _crowd_text(w, crowd, left, variable))
        singles = union(model.only(cell, left[cell]) for cell in cells if len(left[cell]) == 1)
        useful = [c for c in bits(singles) if w.board.strikes[c] & ways.support]
        if not useful or len(forced) > _MOST_FORCED:
            return ""
        news = [c for c in useful if not (settled | supposed) >> c & 1]
        forced += [w.holding(model.variable_of[c], [model.value_of[c]]) for c in news]
        struck = union(w.board.strikes[c] for c in useful)
        rest = [cell for cell in cells if struck & ways.support & model.masks[cell]]
        ways = ways.within(ways.support & ~struck)
    return _after(forced, f"leave {w.names(rest)} nothing that fits")


def _after(forced: Sequence[str], trouble: str) -> str:
    return f"force {listed(forced)}, and {trouble}" if forced else trouble


def _plain_misfit(w: Words, relation: Relation, variable: int, supposed: int) -> str:
    """A misfit that does not rest on cells seeing each other."""
    others = [v for v in relation.variables if v != variable and w.model.masks[v] & ~w.candidates]
    causes = needed_causes(w.concluding(supposed), relation, others)
    return f"not fit, as {holdings(w, causes)}" if causes else "never fit"


def _crowd(w: Words, left: Mapping[int, Sequence[int]]) -> tuple[int, ...]:
    """The fewest cells that all see each other and have too few digits between them."""
    cells = sorted(left, key=lambda cell: len(left[cell]))[:_MOST_CELLS]
    for count in range(2, _MOST_CROWDED + 1):
        for crowd in combinations(sorted(cell for cell in cells if len(left[cell]) < count), count):
            if len({digit for cell in crowd for digit in left[cell]}) < count and all_differ(w, crowd):
                return crowd
    return ()


def _crowd_text(w: Words, crowd: Sequence[int], left: Mapping[int, Sequence[int]], supposed: int) -> str:
    digits = sorted({digit for cell in crowd for digit in left[cell]})
    if len(digits) > 1:
        return f"leave only {braces(digits)} for {w.names(crowd)}"
    if supposed in crowd:
        return f"need another {digits[0]} in {w.names(cell for cell in crowd if cell != supposed)}"
    return f"need {digits[0]} in both {w.names(crowd)}"


def needed_causes(w: Words, relation: Relation, variables: Sequence[int]) -> list[int]:
    """Of these variables, some whose candidates are enough for the conclusions, whatever the rest hold."""
    if len(variables) >= _MOST_CELLS:
        return list(variables)
    candidates, needed = w.candidates, []
    for variable in sorted(variables, key=lambda v: -len(w.values(v))):
        ways = w.ways(relation, candidates | w.model.masks[variable])
        if ways and not (ways.support & w.lost if w.lost else ways.support):
            candidates |= w.model.masks[variable]
        else:
            needed.append(variable)
    return [variable for variable in variables if variable in needed]


def holdings(w: Words, variables: Sequence[int]) -> str:
    """What some variables may be, with like cells together: "r1c1 and r1c2 are {1,2} and r1c3 = 4"."""
    groups: dict[tuple[int, ...], list[int]] = {}
    for variable in variables:
        values = tuple(w.values(variable))
        groups.setdefault(values if len(values) > 1 and variable < w.model.cell_count else (-variable,), []).append(
            variable
        )
    parts = [
        f"{', '.join(map(w.name, group))} are {braces(values)}" if len(group) > 1 else w.holding(group[0])
        for values, group in groups.items()
    ]
    return listed(parts)


def homes(w: Words, cells: Sequence[int], wanted: Sequence[int], within: int) -> tuple[list[str], int]:
    """Where digits that the cells must hold have only as many cells as they need, among the candidates `within`.

    Returns a clause for each such set of digits, and the conclusions that they account for.
    """
    model, reasons, covered = w.model, [], 0
    places = {digit: {cell for cell in cells if within & model.only(cell, [digit])} for digit in wanted}
    told: list[tuple[set[int], set[int]]] = []
    for count in range(1, min(len(places), _MOST_CROWDED) + 1):
        for digits in map(set, combinations(places, count)):
            room = set().union(*(places[digit] for digit in digits))
            if len(room) != sum(digit in digits for digit in wanted):
                continue
            ousted = model.scope(room) & w.lost & ~union(w.board.digit_masks[digit] for digit in digits)
            earlier = [(some, taken) for some, taken in told if some < digits]
            fresh = digits.difference(*(some for some, _ in earlier))
            left = room.difference(*(taken for _, taken in earlier))
            ousted |= model.scope(left) & w.lost & ~union(w.board.digit_masks[digit] for digit in fresh)
            if ousted & ~covered and fresh and len(left) == sum(digit in fresh for digit in wanted):
                covered |= ousted
                told.append((digits, room))
                needed = listed(digit for digit in wanted if digit in fresh)
                reasons.append(f"{'then ' * bool(earlier)}only {w.names(sorted(left))} can hold {needed}")
    return reasons, covered
