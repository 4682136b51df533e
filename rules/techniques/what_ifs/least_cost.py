"""The step that a minimising rule needs once ordinary steps leave several costs."""

from collections.abc import Iterator
from functools import partial

from deduce.plugin import Deduction, Model, State, Words, capital, look_ahead, technique

from .argument import Argument
from .branch import BranchPoint
from .case_words import say_refuted
from .long_what_if import follow
from .what_if import EASIEST, suppose

DIFFICULTY = 5.0


def _minimises(model: Model) -> bool:
    return any(rule.objective for rule in model.rules)


def _say(cost: int, reached: int, w: Words) -> str:
    return (
        f"{capital(w.holding(cost))}, and must be as small as the other rules allow. Take {reached}: the steps that"
        f" follow finish a grid that meets them all, so nothing dearer counts. So {w.result()}."
    )


def _tried(state: State) -> set[int]:
    """The costs that have been followed to their end."""
    return set()


@technique("least-cost", DIFFICULTY, applies=_minimises, what_if=True)
def least_cost(state: State) -> Iterator[Deduction]:
    """Take the least cost that is left. It stands if it leads to a finished grid, and goes if to a contradiction.

    A finished grid that meets every other rule shows that the least cost is no more than its own. If neither
    happens, the step is withdrawn.
    """
    model = state.model
    rule = next(rule for rule in model.rules if rule.objective)
    assert rule.objective
    cost = model.numbers[rule.objective]
    costs = state.values(cost)
    tried = state.notes(_tried)
    if len(costs) < 2 or costs[0] in tried:
        return
    tried.add(costs[0])
    least = model.candidate(cost, costs[0])
    fork = state.fork()
    fork.change(state.board.strikes[least], 0)
    status, _ = look_ahead(fork, [t for t in state.techniques if t is not least_cost and not t.needs_unique])
    if status == "solved":
        reached = rule.readings(fork.digits())[rule.objective]
        dearer = model.only(cost, [value for value in costs if value > reached])
        if dearer:
            yield Deduction(DIFFICULTY, partial(_say, cost, reached), (), dearer, witness=fork.digits())
    elif status == "contradiction":
        branch = suppose(BranchPoint(state), least)
        follow(branch, min(state.ceiling, EASIEST))
        if branch.broken:
            argument = Argument(branch, least)
            case = argument.case(argument.refutation(exact=True))
            yield Deduction(DIFFICULTY, partial(say_refuted, case), (), 1 << least, cases=[case])
