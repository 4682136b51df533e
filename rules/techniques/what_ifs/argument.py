"""Cuts a branch down to the inferences that its conclusion needs."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import (
    Board,
    Case,
    Deduction,
    HasDigit,
    HasValue,
    Model,
    Needs,
    State,
    bits,
    lowest,
    scarce,
    union,
    unmet,
)

from .branch import Branch, BranchPoint, Wave
from .case_words import ByClue, homes_of, placed_by, say_single

#: A step, with the candidates that it was drawn from.
Inference = tuple[int, Deduction]
#: With no more edges than this, a clue is asked which very candidates an inference rests on.
_SMALL = 500


def _inferences(branch: Branch) -> Iterator[Inference]:
    for entry in branch.log:
        if not isinstance(entry, Wave):
            yield entry
            continue
        placed = 0
        # A naked single has fewer reasons to check than a hidden one, and cells come first among the clauses.
        for clause in branch.clauses(entry.singles):
            if clause.mask & entry.before & ~placed:
                placed |= clause.mask & entry.before
                yield entry.before, Deduction(0, partial(say_single, clause), (clause,), 0, clause.mask & entry.before)
        for ways, support in entry.narrowed:
            lost = entry.before & ways.relation.scope & ~support if support else 0
            yield entry.before, ByClue(ways.relation).step(lost)


def _effect(point: BranchPoint, deduction: Deduction) -> int:
    return deduction.removed | point.board.struck_by(deduction.placed)


class Argument:
    """The inferences of one branch, which supposes that one of some candidates is true."""

    def __init__(self, branch: Branch, options: int) -> None:
        self.point, self._options = branch.point, options
        self._start = live = self.point.state.candidates & ~self.point.board.struck_by_all(options)
        #: Each inference, with all that it rules out and what it was the first to rule out.
        self._chain: list[tuple[int, Deduction, int, int]] = []
        #: The ways to end in a contradiction.
        self.endings: list[Inference] = []
        for before, deduction in _inferences(branch):
            if deduction.contradiction:
                self.endings.append((before, deduction))
            else:
                effect = _effect(self.point, deduction)
                self._chain.append((before, deduction, effect, effect & live))
                live &= ~effect
        empty, _ = scarce(self.point.board, branch.tally, branch.unmet)
        self.endings += [(live, unmet(clause)) for clause in branch.clauses(empty) if not clause.mask & live][:6]

    def refutation(self, exact: bool) -> list[Deduction]:
        """The fewest inferences that reach a contradiction. Unless `exact`, clues keep premises they do not need."""
        found = []
        for before, ending in self.endings:
            ending, premises = self._premises(before, ending, 0, exact)
            found.append([*self.ruling_out(premises, exact), ending])
        return min(found, key=len)

    def ruling_out(self, needed: int, exact: bool) -> list[Deduction]:
        """The inferences that it takes to rule out these candidates."""
        kept = []
        for before, deduction, effect, first in reversed(self._chain):
            if first & needed:
                deduction, premises = self._premises(before, deduction, effect & needed, exact)
                needed = needed & ~_effect(self.point, deduction) | premises
                kept.append(deduction)
        return kept[::-1]

    def _premises(self, before: int, deduction: Deduction, wanted: int, exact: bool) -> tuple[Deduction, int]:
        """The deduction cut down to what is wanted of it, and the candidates that must have gone before it."""
        gone = self.point.state.candidates & ~before & union(citation.scope for citation in deduction.cites)
        say, (first, *others) = deduction.say, deduction.cites
        if isinstance(say, ByClue):
            return self._from_clue(say, before, wanted, gone, exact)
        if isinstance(first, HasDigit) and wanted and not (others or deduction.placed):
            # A place that sees all that is wanted need not have gone.
            gone &= ~self.point.board.struck_by_all(wanted)
        return deduction._replace(removed=deduction.removed & wanted), gone

    def _from_clue(self, say: ByClue, before: int, wanted: int, gone: int, exact: bool) -> tuple[Deduction, int]:
        model, ways = self.point.state.model, self.point.ways[say.relation]
        homes = homes_of(self.point.board, say.relation, wanted) if say.points else []
        elsewhere, gone = gone & ~say.relation.scope, gone & say.relation.scope

        def still_fails(absent: int) -> bool:
            left = ways.within(~absent)
            if homes:
                return not any(left.within(~some).support for some in homes)
            return not (left.meeting(say.holds.mask) if say.holds else left.support) & (wanted or -1)

        if exact:
            # A cell that has lost little is the least likely to matter.
            for variable in sorted(model.variables_in(gone), key=lambda v: -(before & model.masks[v]).bit_count()):
                if still_fails(gone & ~model.masks[variable]):
                    gone &= ~model.masks[variable]
            for candidate in bits(gone) if len(ways.edges) <= _SMALL else ():
                if still_fails(gone ^ 1 << candidate):
                    gone ^= 1 << candidate
        step = say._replace(gone=gone).step(wanted)
        return step._replace(cites=[Needs(say.relation, some) for some in homes]) if homes else step, gone | elsewhere

    def case(self, steps: Sequence[Deduction]) -> Case:
        """The steps as a proof: a clue that leaves a cell one digit places it, and a broken single ends the case."""
        state = self.point.state
        supposed = lowest(self._options)
        case = Case(supposed, (), self._options ^ 1 << supposed)
        live, known = self._start, state.placed | placed_by(case)
        tidy: list[Deduction] = []
        for step in _joined(steps):
            clause = step.cites[0]
            if isinstance(clause, HasValue | HasDigit) and not clause.mask & live:
                return case._replace(steps=(*tidy, unmet(clause)))
            if isinstance(step.say, ByClue) and not step.say.points:
                step = _settling(state.model, step, step.say, live)
            step = step._replace(removed=step.removed & live, placed=step.placed & ~known)
            if step.contradiction:
                return case._replace(steps=(*tidy, step))
            if step.removed or step.placed:
                tidy.append(step)
                live &= ~step.removed & ~state.board.struck_by(step.placed)
                known |= step.placed
        return case._replace(steps=tuple(tidy))


def _joined(steps: Sequence[Deduction]) -> list[Deduction]:
    """The steps, with two in a row from one clue made one."""
    joined: list[Deduction] = []
    for step in steps:
        last = joined[-1] if joined else step
        one, other = last.say, step.say
        if joined and isinstance(one, ByClue) and isinstance(other, ByClue) and one.is_like(other):
            gone = (one.gone | other.gone) & ~last.removed
            joined[-1] = one._replace(gone=gone).step(step.removed and step.removed | last.removed)
        else:
            joined.append(step)
    return joined


def _settling(model: Model, step: Deduction, say: ByClue, live: int) -> Deduction:
    """A clue's step, placing each cell that it leaves one digit. If it leaves a cell none, the clue fails."""
    for cell in model.variables_in(step.removed & live & model.cell_candidates):
        left = live & model.masks[cell] & ~step.removed
        if not left:
            return say._replace(gone=say.gone | model.masks[cell] & ~live).step(0)
        if left.bit_count() == 1:
            step = step._replace(removed=step.removed & ~model.masks[cell], placed=step.placed | left)
    return step


def left_by(state: State, case: Case) -> int:
    """The candidates that a case's own inferences leave."""
    if case.steps and case.steps[-1].contradiction:
        return 0
    struck = state.board.struck_by_all(case.options) | state.board.struck_by(union(s.placed for s in case.steps))
    return state.candidates & ~struck & ~union(step.removed for step in case.steps)


def cut(board: Board, before: int, case: Case, needed: int) -> Case:
    """A case that starts from the candidates `before`, with only the inferences that it takes to rule out some."""
    lives = [before & ~board.struck_by_all(case.options)]
    for step in case.steps:
        lives.append(lives[-1] & ~step.removed & ~board.struck_by(step.placed))
    kept = []
    for step, live, after in reversed(list(zip(case.steps, lives, lives[1:], strict=False))):
        if needed & live & ~after:
            kept.append(step := step._replace(removed=step.removed & needed))
            if isinstance(step.say, ByClue):
                cells = board.model.scope(board.model.variables_in(step.placed))
                premises = step.say.gone | cells | (step.say.holds.scope if step.say.holds else 0)
            else:
                premises = step.looks_at or union(citation.scope for citation in step.cites)
            needed = needed & ~step.removed & ~board.struck_by(step.placed) | premises & ~live
    return case._replace(steps=tuple(reversed(kept)))
