"""The least and most that the terms of a sum can make, and the words for what that rules out."""

from collections.abc import Callable, Mapping, Sequence

from deduce.plugin import Words, bits, counted, listed

Terms = Mapping[int, int]
#: Past this many partial fillings, cells are no longer kept different, which only loosens a bound.
_MOST_FILLINGS = 500
_HANDS = {1: "left", -1: "right"}


def added(w: Words, weights: Terms, name: Callable[[int], str] | None = None) -> str:
    """Terms as "r1c1 + 2×r1c2 − r3c3"."""
    name = name or w.name
    terms = sorted(weights.items(), key=lambda term: term[1] < 0)
    text = " ".join(f"{'+' if k > 0 else '−'} {f'{abs(k)}×' if abs(k) > 1 else ''}{name(v)}" for v, k in terms)
    return text.removeprefix("+ ")


def side(weights: Terms, sign: int) -> dict[int, int]:
    """The terms on one side of the equals sign: the left for 1, the right for -1."""
    return {variable: weight * sign for variable, weight in weights.items() if weight * sign > 0}


def without(terms: Terms, variable: int) -> dict[int, int]:
    return {other: weight for other, weight in terms.items() if other != variable}


def extreme(w: Words, terms: Terms, sign: int) -> tuple[int, tuple[int, ...]]:
    """The least that the terms can make, or for sign -1 the most, and values that make it."""
    # By the candidates that it leaves to the terms still to come, the best start.
    starts: dict[int, tuple[int, tuple[int, ...]]] = {w.candidates & w.model.scope(terms): (0, ())}
    for variable, weight in terms.items():
        mask, after = w.model.masks[variable], dict[int, tuple[int, tuple[int, ...]]]()
        for rest, (total, values) in starts.items():
            # One of a cell's best few candidates is always free.
            for candidate in bits(rest & mask)[::sign][: len(terms)]:
                left = rest & ~mask & ~(w.board.strikes[candidate] if len(starts) < _MOST_FILLINGS else 0)
                value = w.model.value_of[candidate]
                start = total + sign * weight * value, (*values, value)
                after[left] = min(start, after.get(left, start))
        starts = after
    total, values = min(starts.values(), default=(0, ()))
    return sign * total, values


def totals(w: Words, terms: Terms, candidates: int) -> set[int] | None:
    """All that the terms can make from these candidates; None if that is too much to work out."""
    starts = {(candidates & w.model.scope(terms), 0)}
    for variable, weight in terms.items():
        mask = w.model.masks[variable]
        starts = {
            (rest & ~mask & ~w.board.strikes[candidate], total + weight * w.model.value_of[candidate])
            for rest, total in starts
            for candidate in bits(rest & mask)
        }
        if len(starts) > _MOST_FILLINGS:
            return None
    return {total for _, total in starts}


def _amount(terms: Terms, total: int, values: Sequence[int]) -> str:
    """A bound, with the digits that reach it where they are not seen at a glance."""
    shown = len(terms) > 2 and set(terms.values()) == {1}
    return f"{total} ({'+'.join(map(str, sorted(values)))})" if shown else str(total)


def reach(w: Words, terms: Terms, sign: int, name: str = "") -> str:
    """A bound on some terms: "r1c1 + r1c2 is at least 3"."""
    return f"{name or added(w, terms)} is {_word(sign)} {_amount(terms, *extreme(w, terms, sign))}"


def _word(sign: int) -> str:
    return "at least" if sign > 0 else "at most"


def _obvious(w: Words, terms: Terms, sign: int) -> bool:
    """Whether the bound is only that a digit is at least 1, or at most the highest."""
    (variable, *others) = terms
    edge = 1 if sign > 0 else w.model.size
    return not others and variable < w.model.cell_count and edge in w.values(variable)


def bounds(w: Words, weights: Terms, total: int, lost: int) -> tuple[list[str], int]:
    """Reasons that some of the lost candidates are too large or too small, and the candidates that they cover."""
    reasons: list[str] = []
    covered = 0
    for hand in (1, -1):
        own, other = side(weights, hand), side(weights, -hand)
        for sign in (1, -1):
            rests: dict[int, tuple[int, tuple[int, ...]]] = {}
            changed = [variable for variable in own if lost & w.model.masks[variable]]
            limit = extreme(w, other, -sign)[0] + total * hand if changed else 0
            for variable in changed:
                rest = extreme(w, without(own, variable), sign)
                values = w.model.values_in(lost, variable)
                if beyond := [value for value in values if sign * (own[variable] * value + rest[0] - limit) > 0]:
                    covered |= w.model.only(variable, beyond)
                    rests[variable] = rest
            if not rests:
                continue
            telling = {v: r for v, r in rests.items() if r[1] and not (other and _obvious(w, without(own, v), sign))}
            reasons += _rests(w, own, telling, sign, f" on the {_HANDS[hand]}" * bool(other))
            if other and (len(telling) < len(rests) or not _obvious(w, other, -sign)):
                whole = len(other) > 2 and total * hand <= 0
                reasons.append(reach(w, other, -sign, f"the {_HANDS[-hand]} side" * whole))
    return _merged(reasons), covered


def _rests(w: Words, own: Terms, rests: Mapping[int, tuple[int, tuple[int, ...]]], sign: int, where: str) -> list[str]:
    """The bounds on what is left of one side without each of some variables."""
    if len(own) * len(rests) <= 4:
        return [reach(w, without(own, variable), sign) for variable in rests]
    groups: dict[int, list[int]] = {}
    for variable, (total, _) in rests.items():
        groups.setdefault(total, []).append(variable)
    if len(groups) > 1:
        parts = (f"{total} without {w.names(group, 'or')}" for total, group in groups.items())
        return [f"the rest{where} make {_word(sign)} {', and '.join(parts)}"]
    (group,) = groups.values()
    amount = f"{_word(sign)} {_amount(without(own, group[0]), *rests[group[0]])}"
    if len(group) == len(own):
        return [f"any {counted(len(own) - 1, 'cell')}{where} make {amount}"]
    return [f"without {w.names(group, 'or')}, the rest{where} make {amount}"]


def _merged(reasons: Sequence[str]) -> list[str]:
    """The bounds with each subject named once."""
    limits: dict[str, list[str]] = {}
    for reason in dict.fromkeys(reasons):
        subject, found, limit = reason.partition(" is at ")
        limits.setdefault(subject, []).extend([f"at {limit}"] * bool(found))
    merged = []
    for subject, own in limits.items():
        amounts = {limit.split()[2] for limit in own}
        said = amounts.pop() if len(own) == 2 and len(amounts) == 1 else listed(sorted(own))
        merged.append(f"{subject} is {said}" if own else subject)
    return merged
