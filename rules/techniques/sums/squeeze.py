"""Squeezes: houses and sums added up, until what is left can only just be met."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from deduce.plugin import Deduction, DerivedSum, Distinct, Model, State, Sum, Technique, mask_of, technique, union

from .limits import Counting, Limits
from .plans import Plan, plans
from .squeeze_words import say_counts, say_totals

TOTALS, COUNTS = 6.9, 7.0
#: The most that a reader is asked to follow: houses and sums, shares of several cells, and times that one is taken.
_MOST_PARTS, _MOST_SHARES, _MOST_TIMES = 18, 14, 2
#: After a search in vain, the next waits until no more than this much of the open candidates is left.
_PATIENCE = 0.9

SET_EQUIVALENCE = Technique(
    "set-equivalence",
    TOTALS,
    "Two sets of houses hold the same digits, and so do their cells that are not shared. If the least that one set"
    " can make is nearly the most that the other can, neither has room to move.",
)


def _added(model: Model, plan: Plan) -> Sum:
    added, counting = DerivedSum(model, plan.parts), plan.counting
    # A count adds up only houses, each of which holds every counted digit once.
    total = added.total if counting is None else len(counting) * sum(times for _, times in plan.parts)
    return model.adopt(Sum(added.weights.items(), total, counting=counting, apart=False))


def _step(limits: Limits, plan: Plan) -> Deduction | None:
    """No share can exceed its least by more than the total exceeds all the leasts together."""
    state, model = limits.state, limits.state.model
    whole = _added(model, plan)
    if not 0 < len({fact.name for fact, _ in plan.parts}) <= _MOST_PARTS:
        return None
    on_clues = [share for share in plan.shares if share[1]]
    cuts = (limits.cut(whole.weights, proposed) for proposed in (on_clues, plan.shares))
    every = max(cuts, key=lambda cut: sum(min(costs.values(), default=0) for _, _, costs in cut))
    shares = [(terms, clue) for terms, clue, _ in every if terms[1:]]
    if len(shares) > _MOST_SHARES or any(abs(whole.weights[v]) > _MOST_TIMES for terms, _ in shares for v, _ in terms):
        return None
    if not all(costs for _, _, costs in every):
        return None
    spare, lost = whole.total - sum(min(costs.values()) for _, _, costs in every), 0
    for _, _, costs in every:
        most = min(costs.values()) + spare
        lost |= mask_of(candidate for candidate, cost in costs.items() if cost > most)
    # A clash is for plainer steps to show. Nor is so long an argument worth a candidate or two.
    left = state.candidates & ~lost
    if not all(left & mask for mask in model.masks) or 3 * lost.bit_count() < len(plan.parts) + len(shares):
        return None
    clues = dict.fromkeys(clue.strict or clue for _, clue in shares if clue)
    whole.parts = (*plan.parts, *((clue, 0) for clue in clues))
    # Single cells go without saying, but one share must mark the sum as a squeeze.
    whole.shares = tuple((terms, min(costs.values()), clue) for terms, clue, costs in every[: len(shares) or 1])
    looks_at = whole.scope | union(clue.scope for clue in clues)
    houses = [times for fact, times in plan.parts if isinstance(fact, Distinct)]
    named = SET_EQUIVALENCE if len(houses) > 2 and not sum(houses) else None
    difficulty, say = (TOTALS, say_totals) if plan.counting is None else (COUNTS, say_counts)
    removed, placed = state.outcome(lost)
    return Deduction(difficulty, partial(say, whole), (whole,), removed, placed, technique=named, looks_at=looks_at)


@dataclass
class _Search:
    """The plans that have given a step, and how many open candidates call for another search."""

    plans: list[Plan] = field(default_factory=list)
    due: float = float("inf")


def _searches(state: State) -> dict[Counting, _Search]:
    return {}


def _steps(state: State, countings: Iterable[Counting]) -> Iterator[Deduction]:
    searches = {counting: state.notes(_searches).setdefault(counting, _Search()) for counting in countings}
    for counting, search in searches.items():
        yield from filter(None, (_step(Limits(state, counting), plan) for plan in search.plans))
    for counting, search in searches.items():
        if (left := state.open.bit_count()) <= search.due and not state.attained:
            limits = Limits(state, counting)
            for plan in plans(limits):
                if step := _step(limits, plan):
                    search.plans.append(plan)
                    yield step
            search.due = left * _PATIENCE


def _classes(size: int) -> list[frozenset[int]]:
    """The even digits, the lowest or highest few, and each digit. Above nine digits, only the evens and the halves."""
    digits = range(1, size + 1)
    runs = [run for count in range(size // 2, 1, -1) for run in (digits[:count], digits[-count:])]
    return [frozenset(some) for some in (digits[1::2], *runs, *([digit] for digit in digits))][
        : 3 if size > 9 else None
    ]


def _is_variant(model: Model) -> bool:
    return bool(model.rules)


@technique("squeeze", TOTALS, applies=_is_variant)
def squeeze(state: State) -> Iterator[Deduction]:
    """Add up some houses and sums, and cut the cells that are left into shares. If the least that the shares can make
    is nearly the total, none can be much above its least.

    The solution meets the added equation, and makes each share at least its least.
    """
    return _steps(state, [None])


@technique("class-count", COUNTS, "Counting across houses", applies=_is_variant)
def class_count(state: State) -> Iterator[Deduction]:
    """Count one digit, or the even, low or high ones, over several houses. If the clues and cells need as many as the
    houses have, or have room for no more, every count is exact.

    It is a squeeze in which those digits are worth 1 and the others nothing.
    """
    return _steps(state, _classes(state.board.size))
