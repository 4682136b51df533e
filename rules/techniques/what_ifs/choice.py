"""Of all that some trials rule out, the what-if that is shortest for the progress that it makes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from deduce.plugin import Board, Case, Clause, Deduction, HasDigit, HasValue, State, Technique, bits, union

from .argument import Argument, cut, left_by
from .case_words import say_forced, say_refuted
from .progress import gain, promise
from .trials import Split, Supposition, Trials, clauses, digits_in_clues

EASIEST = 8.3
#: The most removals of each kind whose progress is worked out, and the most findings whose length is.
_MOST_TRIED, _MOST_WEIGHED = 20, 10
#: The most suppositions that one step refutes.
_MOST_REFUTED = 4
#: What a what-if costs a reader, in inferences. Each makes the next dearer, so a hard puzzle takes longer strides.
_OVERHEAD = 3


def _forcing(kind: str, split: str) -> Technique:
    lesson = f"Take {split} in turn and follow it. One of them is true, so whatever every case rules out goes."
    return Technique(f"{kind}-forcing-chain", EASIEST, lesson, what_if=True)


CELL = _forcing("cell", "each candidate of a cell")
HOUSE = _forcing("house", "each place for a digit in a house")
CLUE = _forcing("clue", "each of a clue's few sets of digits, or each place for a digit that it needs,")


def _technique(clause: Clause) -> Technique:
    return HOUSE if isinstance(clause, HasDigit) else CELL if isinstance(clause, HasValue) else CLUE


class Finding(NamedTuple):
    """Candidates that go: because each case is refuted, or because every case of the clause loses them."""

    removed: int
    cases: Sequence[Supposition]
    clause: Clause | None = None


def findings(trials: Trials, splits: Sequence[Split]) -> list[Finding]:
    state = trials.point.state
    found = [Finding(case.options, [case]) for case, branch in trials.items() if branch.broken]
    refuted = union(finding.removed for finding in found)
    for clause, cases in splits:
        if not clause.mask & refuted and _technique(clause).name not in state.banned:
            kept = 0
            for case in cases:
                kept |= trials[case].live
            if kept != state.candidates and not any(trials[case].broken for case in cases):
                found.append(Finding(state.candidates & ~kept, cases, clause))
    return found


def _bundles(trials: Trials, refuted: int) -> dict[int, Supposition]:
    """Refuted candidates that belong together: a cell's digits, or a digit's places in a house or in a clue."""
    parts = (clause.mask & refuted for clause in clauses(trials.point.state))
    found = {part: Supposition(part) for part in parts if part.bit_count() > 1}
    return found | {case.options: case for case in digits_in_clues(trials.point) if not case.options & ~refuted}


def _refuting(trials: Trials, bundle: Supposition, most: int) -> Iterator[Finding]:
    """A bundle in as few suppositions as can be found, and each of those that has several candidates."""
    cases: list[Supposition] = [bundle] if trials[bundle].broken else []
    for candidate in () if cases else bits(bundle.options):
        for number, case in enumerate(cases):
            if trials[wider := Supposition(case.options | 1 << candidate)].broken:
                cases[number] = wider
                break
        else:
            cases.append(Supposition(1 << candidate))
    cases = sorted(cases, key=lambda case: -case.options.bit_count())[:most]
    yield Finding(union(case.options for case in cases), cases)
    yield from (Finding(case.options, [case]) for case in cases if cases[1:] and case.options.bit_count() > 1)


def _numbers(state: State) -> Iterator[int]:
    """Numbers the what-ifs of a solve."""
    return count(1)


def best(trials: Trials, found: Sequence[Finding]) -> Finding:
    """One of the findings, a part of one, or several that refute candidates which belong together."""
    state = trials.point.state
    progress = cache(partial(gain, trials))
    number = next(state.notes(_numbers))

    def promising(removals: Iterator[int]) -> list[int]:
        return sorted(dict.fromkeys(removals), key=lambda removed: -promise(state, removed))[:_MOST_TRIED]

    divisible = [finding for finding in found if finding.clause or finding.removed.bit_count() == 1]
    lone = union(promising(1 << candidate for candidate in bits(union(finding.removed for finding in divisible))))
    weighed = [finding._replace(removed=1 << c) for finding in divisible for c in bits(finding.removed & lone)]
    # The first few refute one supposition each, since plain steps may then do the rest. With no clues they mostly do,
    # so a forcing chain is then weighed by one conclusion.
    stride = min(max(1, number - 2), _MOST_REFUTED)
    whole = found if stride > 1 or trials.point.clues else [finding for finding in found if not finding.clause]
    several = {finding.removed: finding for finding in whole if finding.removed.bit_count() > 1}
    weighed += [several[removed] for removed in promising(iter(several))]
    bundles = _bundles(trials, union(finding.removed for finding in divisible if not finding.clause))
    for removed in sorted(promising(iter(bundles)), key=progress, reverse=True)[: _MOST_WEIGHED // 2]:
        weighed += _refuting(trials, bundles[removed], stride)
    argument = cache(lambda case: Argument(trials[case], case.options))

    def rough_cost(finding: Finding) -> tuple[float, int]:
        return (number + len(finding.cases) * 2) / progress(finding.removed), depth(trials, finding)

    def cost(finding: Finding) -> float:
        steps = (_steps(argument(case), finding, exact=False) for case in finding.cases)
        return (_OVERHEAD * number + sum(1 + len(inferences) for inferences in steps)) / progress(finding.removed)

    return min(sorted(weighed, key=rough_cost)[:_MOST_WEIGHED], key=cost)


def depth(trials: Trials, finding: Finding) -> int:
    """The most waves that any of its cases took."""
    return max(trials[case].waves for case in finding.cases)


def _steps(argument: Argument, finding: Finding, exact: bool) -> list[Deduction]:
    return argument.ruling_out(finding.removed, exact) if finding.clause else argument.refutation(exact)


def deduction(trials: Trials, finding: Finding, difficulty: float) -> Deduction:
    arguments = (Argument(trials[case], case.options) for case in finding.cases)
    cases = [argument.case(_steps(argument, finding, exact=True)) for argument in arguments]
    state = trials.point.state
    removed = state.candidates & ~union(left_by(state, case) for case in cases) if finding.clause else finding.removed
    return _step(state.board, state.candidates, difficulty, finding.clause, cases, removed)


def _step(
    board: Board, before: int, difficulty: float, clause: Clause | None, cases: Sequence[Case], removed: int
) -> Deduction:
    def only(wanted: int) -> Deduction:
        if clause is None:
            return _step(board, before, difficulty, None, [case for case in cases if case.options & wanted], wanted)
        fewer = [case if _is_refuted(case) else cut(board, before, case, wanted) for case in cases]
        return _step(board, before, difficulty, clause, fewer, wanted)

    if clause is None:
        return Deduction(difficulty, partial(say_refuted, cases), (), removed, cases=cases, only=only)
    say = partial(say_forced, clause, cases)
    return Deduction(difficulty, say, (clause,), removed, technique=_technique(clause), cases=cases, only=only)


def _is_refuted(case: Case) -> bool:
    return any(step.contradiction for step in case.steps)
