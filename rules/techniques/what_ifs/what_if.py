"""What-ifs and forcing chains, followed with singles and single clues."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deduce.plugin import Clause, Deduction, HasDigit, HasValue, State, Technique, bits, technique, union

from .argument import Argument, left_by
from .branch import Branch, BranchPoint
from .case_words import say_forced, say_refuted
from .progress import gain, promise

EASIEST, HARDEST = 8.3, 9.2
_MOST_CASES, _MOST_WEIGHED = 4, 12
#: What any what-if costs a reader, in inferences.
_OVERHEAD = 3
#: The work after which the search for one what-if makes do with what it has: some seconds' worth.
_MOST_WORK = 30_000_000


def _forcing(kind: str, split: str) -> Technique:
    lesson = f"Take {split} in turn and follow it. One of them is true, so whatever every case rules out goes."
    return Technique(f"{kind}-forcing-chain", EASIEST, lesson, what_if=True)


CELL = _forcing("cell", "each candidate of a cell")
HOUSE = _forcing("house", "each place for a digit in a house")
CLUE = _forcing("clue", "each place for a digit that a clue needs")


def _technique(clause: Clause) -> Technique:
    return HOUSE if isinstance(clause, HasDigit) else CELL if isinstance(clause, HasValue) else CLUE


def _difficulty(point: BranchPoint, waves: int) -> float:
    # Through a clue a digit takes two waves: one to narrow its cell, and one to place it.
    rounds = (waves + 1) // 2 if point.clues else waves
    return round(min(HARDEST, EASIEST + max(0, rounds - 5) * 0.1), 1)


class _Finding(NamedTuple):
    """Candidates that go: because the one case is refuted, or because every case of the clause loses them."""

    removed: int
    cases: Sequence[int]
    clause: Clause | None = None


def suppositions(state: State) -> list[int]:
    """Every candidate that is neither placed nor the last value of an unknown."""
    if state.attained:
        return []
    masks = state.model.masks
    settled = union(masks[unknown] for unknown in state.model.unknowns if len(state.values(unknown)) == 1)
    return bits(state.open & ~settled)


def suppose(point: BranchPoint, candidate: int) -> Branch:
    return Branch(point, 0, 1 << candidate)


def _splits(state: State, point: BranchPoint) -> list[tuple[Clause, list[int]]]:
    """The clauses with few enough candidates to take one by one."""
    board, model = state.board, state.model
    clauses: list[Clause] = [*state.open_clauses(), *board.has_value[model.cell_count :]]
    clauses += [needs for relation in point.ways if not relation.alone for needs in state.needs(relation)]
    distinct = {clause.mask & state.candidates: clause for clause in reversed(clauses)}
    return [
        (clause, bits(members))
        for members, clause in reversed(distinct.items())
        if 1 < members.bit_count() <= _MOST_CASES and _technique(clause).name not in state.banned
    ]


def _findings(state: State, branches: dict[int, Branch], splits: list[tuple[Clause, list[int]]]) -> list[_Finding]:
    found = [_Finding(1 << candidate, [candidate]) for candidate, branch in branches.items() if branch.broken]
    refuted = union(finding.removed for finding in found)
    for clause, cases in splits:
        if not clause.mask & refuted:
            kept = 0
            for candidate in cases:
                kept |= branches[candidate].live
            if kept != state.candidates:
                found.append(_Finding(state.candidates & ~kept, cases, clause))
    return found


def _best(point: BranchPoint, branches: dict[int, Branch], findings: Sequence[_Finding]) -> _Finding:
    """The finding that is shortest for the progress that it makes."""
    each = [finding._replace(removed=1 << candidate) for finding in findings for candidate in bits(finding.removed)]
    removals = sorted(dict.fromkeys(finding.removed for finding in each), key=lambda r: -promise(point.state, r))
    gains = {removed: gain(point, removed) for removed in removals[: 4 * _MOST_WEIGHED]}
    weighed = [finding for finding in each if finding.removed in gains]
    weighed = sorted(weighed, key=lambda f: (-gains[f.removed] / len(f.cases), _depth(branches, f)))[:_MOST_WEIGHED]
    cases = dict.fromkeys(case for finding in weighed for case in finding.cases)
    arguments = {case: Argument(branches[case], case) for case in cases}

    def cost(finding: _Finding) -> float:
        steps = (_steps(arguments[case], finding, exact=False) for case in finding.cases)
        return (_OVERHEAD + sum(1 + len(inferences) for inferences in steps)) / gains[finding.removed]

    return min(weighed, key=cost)


def _depth(branches: dict[int, Branch], finding: _Finding) -> int:
    return max(len(branches[case].log) for case in finding.cases)


def _steps(argument: Argument, finding: _Finding, exact: bool) -> list[Deduction]:
    return argument.ruling_out(finding.removed, exact) if finding.clause else argument.refutation(exact)


def _deduction(branches: dict[int, Branch], finding: _Finding, difficulty: float) -> Deduction:
    arguments = (Argument(branches[case], case) for case in finding.cases)
    cases = [argument.case(_steps(argument, finding, exact=True)) for argument in arguments]
    if finding.clause is None:
        return Deduction(difficulty, partial(say_refuted, cases[0]), (), finding.removed, cases=cases)
    say, named = partial(say_forced, finding.clause, cases), _technique(finding.clause)
    state = branches[finding.cases[0]].point.state
    removed = state.candidates & ~union(left_by(state, case) for case in cases)
    return Deduction(difficulty, say, (finding.clause,), removed, technique=named, cases=cases)


def _difficulties(state: State) -> set[float]:
    """Those of the what-ifs found so far."""
    return {EASIEST}


@technique("what-if", EASIEST, "What-if", what_if=True)
def what_if(state: State) -> Iterator[Deduction | float]:
    """Suppose a candidate, and follow singles and single clues. If they reach a contradiction, it goes.

    Each inference holds in any solution that has the supposed candidate, so there is none. In a forcing chain, the
    solution has one of the cases, and so lacks whatever they all rule out.
    """
    if not (supposed := suppositions(state)):
        return
    point = BranchPoint(state)
    branches = {candidate: suppose(point, candidate) for candidate in supposed}
    splits, moving = _splits(state, point), list(branches.values())
    # Once a what-if has been needed, any other that is no harder costs the rating nothing, so choose among them all.
    reached = max(state.notes(_difficulties))
    waves = 0
    while moving:
        waves += 1
        for branch in moving:
            if branch.moving and point.work < _MOST_WORK:
                branch.advance()
        moving = [branch for branch in moving if branch.moving and point.work < _MOST_WORK]
        difficulty, following = _difficulty(point, waves), _difficulty(point, waves + 1)
        if moving and following <= max(reached, difficulty):
            continue
        if findings := _findings(state, branches, splits):
            state.notes(_difficulties).add(difficulty)
            finding = _best(point, branches, findings)
            rated = _difficulty(point, _depth(branches, finding)) if difficulty <= reached else difficulty
            yield _deduction(branches, finding, rated)
            return
        if following > state.ceiling:
            return
