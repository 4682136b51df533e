"""The step that a minimising rule needs once ordinary steps leave several costs."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from deduce.plugin import Deduction, Model, State, Words, capital, look_ahead, technique

from .argument import Argument
from .branch import BranchPoint
from .case_words import say_refuted
from .choice import EASIEST
from .long_what_if import follow
from .trials import Supposition, suppose

#: The least that it asks: to take a cost on trust, and solve on to the end.
DIFFICULTY = 5.4


def _minimises(model: Model) -> bool:
    return any(rule.objective for rule in model.rules)


def _say(cost: int, reached: int, w: Words) -> str:
    return (
        f"{capital(w.holding(cost))}, and must be as small as the other rules allow. Take {reached}: the steps that"
        f" follow finish a grid that meets them all, so nothing dearer counts. So {w.result()}."
    )


class _Attempt(NamedTuple):
    """How the solve ends with one cost taken, and its hardest step on the way."""

    status: str
    digits: list[int]
    hardest: float


def _attempts(state: State) -> dict[int, _Attempt]:
    """By a cost's candidate, the one attempt that is made with it."""
    return {}


def _attempt(state: State, least: int) -> _Attempt:
    fork = state.fork()
    fork.change(state.board.strikes[least], 0)
    status, moves = look_ahead(fork, [t for t in state.techniques if t is not least_cost and not t.needs_unique])
    return _Attempt(status, fork.digits(), max((move.deduction.difficulty for move in moves), default=0))


def _refutation(state: State, least: int) -> Iterator[Deduction]:
    branch = suppose(BranchPoint(state), Supposition(1 << least))
    follow(branch, EASIEST)
    if branch.broken:
        argument = Argument(branch, 1 << least)
        case = argument.case(argument.refutation(exact=True))
        yield Deduction(EASIEST, partial(say_refuted, [case]), (), 1 << least, cases=[case])
    else:
        attempts = state.notes(_attempts)
        attempts[least] = attempts[least]._replace(status="stuck")


@technique("least-cost", DIFFICULTY, applies=_minimises, what_if=True)
def least_cost(state: State) -> Iterator[Deduction | float]:
    """Take the least cost that is left. It stands if it leads to a finished grid, and goes if to a contradiction.

    A finished grid that meets every other rule shows that the least cost is no more than its own. If neither
    happens, the step is withdrawn. Taking the cost is as hard as the hardest step that finishes the grid. Refuting it
    is a what-if like any other, and no inference in it is harder than that.
    """
    model = state.model
    rule = next(rule for rule in model.rules if rule.objective)
    assert rule.objective
    cost = model.numbers[rule.objective]
    costs = state.values(cost)
    if len(costs) < 2:
        return
    least, attempts = model.candidate(cost, costs[0]), state.notes(_attempts)
    if least not in attempts:
        attempts[least] = _attempt(state, least)
    status, digits, hardest = attempts[least]
    if status == "solved":
        reached = rule.readings(digits)[rule.objective]
        if dearer := model.only(cost, [value for value in costs if value > reached]):
            yield Deduction(max(DIFFICULTY, hardest), partial(_say, cost, reached), (), dearer, witness=digits)
    elif status == "contradiction":
        yield EASIEST
        yield from _refutation(state, least)
