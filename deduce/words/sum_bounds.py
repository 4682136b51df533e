"""The least and most that the terms of a sum can make, and the words for what that rules out."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial

from ..core.bits import bits, union
from ..tables.board import Board
from .phrases import counted
from .stages import Reason
from .words import Words

Terms = Mapping[int, int]
#: Past this many partial fillings, cells are no longer kept different, which only loosens a bound.
_MOST_FILLINGS = 500
HANDS = {1: "left", -1: "right"}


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
    return w.board.table(_extremes)(tuple(terms.items()), w.candidates & w.model.scope(terms), sign)


def _extremes(board: Board) -> Callable[..., tuple[int, tuple[int, ...]]]:
    """One step asks for the same bounds again and again, and so do the drafts of a walkthrough."""
    return lru_cache(1000)(partial(_extreme, board))


def _extreme(board: Board, terms: Sequence[tuple[int, int]], live: int, sign: int) -> tuple[int, tuple[int, ...]]:
    # By the candidates that it leaves to the terms still to come, the best start.
    starts: dict[int, tuple[int, tuple[int, ...]]] = {live: (0, ())}
    for variable, weight in terms:
        mask, after = board.model.masks[variable], dict[int, tuple[int, tuple[int, ...]]]()
        options = [
            (1 << c, ~mask & ~board.strikes[c] if len(starts) < _MOST_FILLINGS else ~mask, board.model.value_of[c])
            for c in bits(live & mask)[::sign]
        ]
        for rest, (total, values) in starts.items():
            # One of a cell's best few candidates is always free.
            for _, kept, value in [option for option in options if option[0] & rest][: len(terms)]:
                start = total + sign * weight * value, (*values, value)
                if start < after.setdefault(left := rest & kept, start):
                    after[left] = start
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


def bounds(w: Words, weights: Terms, total: int) -> list[Reason]:
    """Reasons for those of the lost candidates that are too large or too small."""
    reasons: list[Reason] = []
    # A lone cell, such as an arrow's circle, is settled first: the other side's limits depend on it.
    for hand in sorted((1, -1), key=lambda hand: len(side(weights, hand))):
        own, other = side(weights, hand), side(weights, -hand)
        for sign in (1, -1) if w.lost & w.model.scope(own) else ():
            limit = extreme(w, other, -sign)[0] + total * hand
            beyond = {v: _beyond(w, v, own[v], limit - extreme(w, without(own, v), sign)[0], sign) for v in own}
            beyond = {variable: lost for variable, lost in beyond.items() if lost}
            if not beyond:
                continue
            opposite = ""
            if other:
                opposite = reach(w, other, -sign, f"the {HANDS[-hand]} side" * (len(other) > 1 and total * hand <= 0))
            rests = _rests(w, own, beyond, sign, f" on the {HANDS[hand]}" * (len(other) > 1), bool(other))
            if len(rests) > 1 and not other:
                rests = _to_spare(w, own, limit, sign, union(beyond.values())) or rests
            if other and not (rests[0][0] and _obvious(w, other, -sign)):
                rests[0] = " and ".join(filter(None, (opposite, rests[0][0]))), rests[0][1]
            reasons += [(reason or opposite, lost) for reason, lost in rests]
    return reasons


def _beyond(w: Words, variable: int, weight: int, limit: int, sign: int) -> int:
    """The variable's lost candidates that are worth more than the limit, or for sign -1 less."""
    return w.model.only(variable, (v for v in w.model.values_in(w.lost, variable) if sign * (weight * v - limit) > 0))


def _rests(w: Words, own: Terms, beyond: Mapping[int, int], sign: int, where: str, terse: bool) -> list[Reason]:
    """The bounds on what is left of one side without each of some variables. If `terse`, an obvious one is ""."""
    groups: dict[int, list[int]] = {}
    for variable in beyond:
        groups.setdefault(extreme(w, without(own, variable), sign)[0], []).append(variable)
    reasons = []
    for group in groups.values():
        rest = without(own, group[0])
        amount = f"{_word(sign)} {_amount(rest, *extreme(w, rest, sign))}"
        if not rest or (terse and all(_obvious(w, without(own, variable), sign) for variable in group)):
            text = ""
        elif len(group) == len(own):
            text = (
                f"each cell is {amount}" if len(own) == 2 else f"any {counted(len(rest), 'cell')}{where} make {amount}"
            )
        elif len(group) == 1 and len(rest) < 3:
            text = reach(w, rest, sign)
        elif len(own) - len(group) < len(group) and len({own[variable] for variable in group}) == 1:
            fixed = added(w, {variable: weight for variable, weight in own.items() if variable not in group})
            others = "either other" if len(group) == 2 else f"any {counted(len(group) - 1, 'other')}"
            text = f"{fixed} and {others}{where} make {amount}"
        else:
            text = f"without {'one of ' * (len(group) > 1)}{w.names(group)} the rest{where} make {amount}"
        reasons.append((text, union(beyond[variable] for variable in group)))
    return sorted(reasons, key=lambda reason: bool(reason[0]))


def _to_spare(w: Words, terms: Terms, total: int, sign: int, lost: int) -> list[Reason]:
    """One reason for all these candidates, if each cell's least, or most, is enough to show them."""
    ends = {variable: w.values(variable)[0 if sign > 0 else -1] for variable in terms}
    spare = sign * (total - sum(ends.values()))
    shown = union(_beyond(w, variable, 1, end + sign * spare, sign) for variable, end in ends.items())
    if set(terms.values()) != {1} or lost & ~shown:
        return []
    which = "lowest" if sign > 0 else "highest"
    made = f"the {which} candidates make {sum(ends.values())} ({'+'.join(map(str, ends.values()))})"
    return [(f"{made}, with {spare or 'none'} to spare", lost)]
