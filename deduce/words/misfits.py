"""Words for why a candidate does not fit a clue, where the reason is that cells which see each other must differ."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ..core.bits import bits, union
from ..core.facts import Relation
from ..tables.ways import Ways
from .phrases import braces, listed
from .stages import Reason, by_trouble
from .words import Words

_MOST_FORCED = 3
_MOST_CROWDED = 5
_MOST_CELLS = 12


class Shortfall(str):
    """A reason whose subject is the one cell that lacks the partners: "r1c1 has no 4"."""


class _OfOneDigit(str):
    """A trouble that names the supposed digit, and so is true of that digit alone."""


class _Trouble(NamedTuple):
    """What goes wrong, to follow "would"."""

    text: str = ""
    #: Where a digit would repeat, the same without the digit, so that it holds for others too.
    gist: str = ""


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


def _pairless(values: Sequence[int]) -> str:
    return f"nothing pairs with {listed(values, 'or')}"


def no_partners(
    w: Words, relation: Relation, pair: Sequence[int], lonely: Callable[[list[int]], str] = _pairless
) -> list[Reason]:
    """Why each lost candidate of a relation's two open variables has no partner in the other.

    `lonely` words the values that no digit at all would partner.
    """
    model = w.model
    free = w.ways(relation.loosened, w.candidates | model.scope(pair))
    if not free:
        return []
    gaps: list[tuple[int, list[int], int]] = []
    reasons: list[Reason] = []
    twins = alone = 0
    for one, other in (pair, pair[::-1]):
        lost = w.lost & model.masks[one]
        partners = {c: free.within(~model.masks[one] | 1 << c).support & model.masks[other] for c in bits(lost)}
        twins |= union(1 << c for c, some in partners.items() if some & w.candidates)
        lost &= ~twins
        missing = model.values_in(union(some for c, some in partners.items() if lost >> c & 1), other)
        if missing and (len(w.values(other)) < 4 or len(missing) > 3 or other in model.unknowns):
            reasons.append((Shortfall(w.holding(other)), lost))
            continue
        alone |= union(1 << c for c, some in partners.items() if not some)
        gaps += [(other, missing, lost & ~alone)] * bool(missing)
    if len(gaps) == 2 and gaps[0][1] == gaps[1][1]:
        reasons.append((f"neither cell has {listed(gaps[0][1], 'or')}", gaps[0][2] | gaps[1][2]))
    else:
        reasons += [
            (Shortfall(f"{w.name(other)} has no {listed(missing, 'or')}"), lost) for other, missing, lost in gaps
        ]
    if alone:
        reasons.append((lonely(w.values_of(alone)), alone))
    if twins and len(reasons) == 1 and len(model.variables_in(reasons[0][1] | twins)) == 1 and not alone:
        return [(f"{reasons[0][0]} and the two differ", reasons[0][1] | twins)]
    if twins:
        reasons.append((f"the two cannot both be {listed(w.values_of(twins), 'or')}", twins))
    return reasons


def misfits(w: Words, relation: Relation, path: Sequence[int] = ()) -> Reason:
    """A reason for those of the lost candidates that have a short one.

    With a `path`, each cell binds only the next, so a reason names the cells that pass the effect along.
    """
    loose = w.ways(relation.loosened)
    if not loose:
        return "", 0
    troubles: list[tuple[int, str]] = []
    for variable in w.model.variables_in(w.lost):
        groups = (w.model.values_in(w.lost & some, variable) for some in (~loose.support, loose.support))
        found = [each for values in groups if values for each in _troubles(w, loose, variable, values, path)]
        gists = [trouble.gist for _, trouble in found]
        troubles += [(lost, gist if gist and gists.count(gist) > 1 else text) for lost, (text, gist) in found]
    return by_trouble(w, troubles)


def _troubles(
    w: Words, loose: Ways, variable: int, values: Sequence[int], path: Sequence[int]
) -> Iterator[tuple[int, _Trouble]]:
    """One trouble for all of these values; failing that, for the low and the high ones; failing that, for each."""
    trouble = _trouble(w, loose, variable, values, path)
    if trouble.text and not (values[1:] and isinstance(trouble.text, _OfOneDigit)):
        yield w.model.only(variable, values), trouble
    elif values[1:]:
        halves = [[value for value in values if (2 * value > w.board.size) == high] for high in (False, True)]
        for group in halves if all(halves) else ([value] for value in values):
            yield from _troubles(w, loose, variable, group, path)


def _trouble(w: Words, loose: Ways, variable: int, values: Sequence[int], path: Sequence[int]) -> _Trouble:
    """What goes wrong with these values, following only the digits that they force; no text if that is not enough."""
    model = w.model
    supposed = model.only(variable, values)
    ways = loose.within(w.candidates & ~model.masks[variable] | supposed)
    if not ways.support:
        return _Trouble(_plain_misfit(w, loose.relation, variable, supposed))
    settled = union(model.masks[v] for v in loose.relation.variables if len(w.values(v)) == 1)
    cells = [cell for cell in loose.relation.variables if cell < model.cell_count]
    forced: list[str] = []
    while ways.support:
        left = {cell: model.values_in(ways.support, cell) for cell in cells}
        crowd = _crowd(w, left)
        if crowd:
            spots = [path.index(cell) for cell in (variable, *crowd) if cell in path]
            passing = path[min(spots) : max(spots)] if spots else ()
            cut = [c for c in passing if c not in (variable, *crowd) and left[c] != w.values(c) and len(left[c]) < 3]
            is_direct = len(crowd) == 2 and not forced and len(cut) < 2
            forced += [told for cell in cut if (told := w.holding(cell, left[cell], verb="")) not in forced]
            gist = f"need the same digit in {w.names(cell for cell in crowd if cell != variable)}"
            gist += f", through {w.names(cut)}" * bool(cut)
            return _Trouble(_after(forced, _crowd_text(w, crowd, left, variable)), gist * is_direct)
        singles = union(model.only(cell, left[cell]) for cell in cells if len(left[cell]) == 1)
        useful = [c for c in bits(singles) if w.board.strikes[c] & ways.support]
        if not useful or len(forced) > _MOST_FORCED:
            return _Trouble()
        news = [c for c in useful if not (settled | supposed) >> c & 1]
        forced += [w.holding(model.variable_of[c], [model.value_of[c]]) for c in news]
        struck = union(w.board.strikes[c] for c in useful)
        rest = [cell for cell in cells if struck & ways.support & model.masks[cell]]
        ways = ways.within(ways.support & ~struck)
    return _Trouble(_after(forced, f"leave {w.names(rest)} nothing that fits"))


def _after(forced: Sequence[str], trouble: str) -> str:
    return type(trouble)(f"make {listed(forced)}, and {trouble}") if forced else trouble


def _plain_misfit(w: Words, relation: Relation, variable: int, supposed: int) -> str:
    """A misfit that does not rest on cells seeing each other."""
    others = [v for v in relation.variables if v != variable and w.model.masks[v] & ~w.candidates]
    causes = needed_causes(w.concluding(supposed), relation, others)
    return f"not fit, as {w.holdings(causes)}" if causes else "never fit"


def crowded(w: Words, left: Mapping[int, Sequence[int]], supposed: int) -> str:
    """What goes wrong if a supposed variable leaves cells only these digits, to follow "would"; "" if nothing."""
    crowd = _crowd(w, left)
    return _crowd_text(w, crowd, left, supposed) if crowd else ""


def _crowd(w: Words, left: Mapping[int, Sequence[int]]) -> tuple[int, ...]:
    """The fewest cells that all see each other and have too few digits between them."""
    cells = sorted(left, key=lambda cell: len(left[cell]))[:_MOST_CELLS]
    for count in range(2, _MOST_CROWDED + 1):
        for crowd in combinations(sorted(cell for cell in cells if len(left[cell]) < count), count):
            if len({digit for cell in crowd for digit in left[cell]}) < count and w.all_differ(crowd):
                return crowd
    return ()


def _crowd_text(w: Words, crowd: Sequence[int], left: Mapping[int, Sequence[int]], supposed: int) -> str:
    digits = sorted({digit for cell in crowd for digit in left[cell]})
    if len(digits) > 1:
        return f"leave only {braces(digits)} for {w.names(crowd)}"
    if supposed in crowd:
        return _OfOneDigit(f"need another {digits[0]} in {w.names(cell for cell in crowd if cell != supposed)}")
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


def homes(w: Words, cells: Sequence[int], wanted: Sequence[int]) -> list[Reason]:
    """Where digits that the cells must hold have only as many cells as they need, and so oust the others."""
    model, digit_masks = w.model, w.board.digit_masks
    reasons: list[Reason] = []
    places = {digit: {cell for cell in cells if digit in w.values(cell)} for digit in wanted}
    waiting = w.lost
    while waiting:
        for digits in (some for n in range(1, _MOST_CROWDED + 1) for some in combinations(places, n)):
            room, needed = set().union(*(places[digit] for digit in digits)), [d for d in wanted if d in digits]
            ousted = model.scope(room) & waiting & ~union(digit_masks[digit] for digit in digits)
            if len(room) == len(needed) and ousted:
                break
        else:
            break
        reasons.append((f"only {w.names(sorted(room))} can hold {_several(needed)}", ousted))
        waiting &= ~ousted
        # Cells that these digits fill are closed to the others, as far as the step says so.
        for digit in digits:
            del places[digit]
        for digit, some in places.items():
            some -= {cell for cell in room if ousted & model.only(cell, [digit])}
    return reasons


def _several(digits: Sequence[int]) -> str:
    """Digits that may repeat: "3 and both 4s"."""
    counts = {digit: digits.count(digit) for digit in digits}
    return listed(d if n == 1 else f"both {d}s" if n == 2 else f"all {n} {d}s" for d, n in counts.items())
