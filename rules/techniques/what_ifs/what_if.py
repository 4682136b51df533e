"""What-ifs and forcing chains, followed with singles and single clues."""

from __future__ import annotations

from collections.abc import Iterator

from deduce.plugin import Deduction, State, technique

from .branch import Branch, BranchPoint
from .choice import EASIEST, Finding, best, deduction, depth, findings
from .trials import Supposition, Trials, candidates_to_try, splits

HARDEST = 9.2
#: The work after which the search for one what-if makes do with what it has: some seconds' worth.
_MOST_WORK = 30_000_000


def _difficulty(point: BranchPoint, waves: int) -> float:
    # Through a clue a digit takes two waves: one to narrow its cell, and one to place it.
    rounds = (waves + 1) // 2 if point.clues else waves
    return round(min(HARDEST, EASIEST + max(0, rounds - 5) * 0.1), 1)


def rated(trials: Trials, finding: Finding) -> float:
    return _difficulty(trials.point, depth(trials, finding))


def difficulties(state: State) -> set[float]:
    """Those of the what-ifs found so far."""
    return {EASIEST}


@technique("what-if", EASIEST, "What-if", what_if=True)
def what_if(state: State) -> Iterator[Deduction | float]:
    """Suppose a candidate, or one of a few, and follow singles and single clues. If a contradiction comes, it goes.

    Each inference holds in any solution that has a supposed candidate, so there is none. In a forcing chain, the
    solution has one of the cases, and so lacks whatever they all rule out.
    """
    # Once a what-if has been needed, any other that is no harder costs the rating nothing, so choose among them all.
    reached, waves = max(state.notes(difficulties)), 0
    if reached > HARDEST or not (supposed := candidates_to_try(state)):
        return
    point = BranchPoint(state)

    def catch_up(branch: Branch) -> Branch:
        while branch.waves < waves and branch.moving:
            branch.advance()
        return branch

    trials, cases = Trials(point, catch_up), splits(point)
    every = [*(Supposition(1 << candidate) for candidate in supposed), *(case for _, some in cases for case in some)]
    moving = [trials[case] for case in dict.fromkeys(every)]
    while moving:
        waves += 1
        for branch in moving:
            if branch.moving and point.work < _MOST_WORK:
                branch.advance()
        moving = [branch for branch in moving if branch.moving and point.work < _MOST_WORK]
        difficulty, following = _difficulty(point, waves), _difficulty(point, waves + 1)
        if moving and following <= max(reached, difficulty):
            continue
        if found := findings(trials, cases):
            state.notes(difficulties).add(difficulty)
            finding = best(trials, found)
            yield deduction(trials, finding, rated(trials, finding) if difficulty <= reached else difficulty)
            return
        if following > state.ceiling:
            return
