"""Cuts a branch down to the inferences that its conclusion needs."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import Case, Deduction, HasDigit, HasValue, Model, Relation, State, bits, scarce, union, unmet

from .branch import Branch, BranchPoint, Wave
from .case_words import ByClue, say_single

#: A step, with the candidates that it was drawn from.
Inference = tuple[int, Deduction]
#: With no more edges than this, a clue is asked which very candidates an inference rests on.
_SMALL = 500


def _clue(relation: Relation, removed: int, gone: int = 0) -> Deduction:
    return Deduction(0, ByClue(relation, gone), (relation,), removed, contradiction=not removed)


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
            yield entry.before, _clue(ways.relation, entry.before & ways.relation.scope & ~support if support else 0)


def _effect(point: BranchPoint, deduction: Deduction) -> int:
    return deduction.removed | point.board.struck_by(deduction.placed)


class Argument:
    """The inferences of one branch, from a candidate supposed true."""

    def __init__(self, branch: Branch, supposed: int) -> None:
        self.point, self.supposed = branch.point, supposed
        self._start = live = self.point.state.candidates & ~self.point.board.strikes[supposed]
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
        relation = deduction.cites[0]
        if deduction.difficulty or not isinstance(relation, Relation):
            return deduction._replace(removed=deduction.removed & wanted), gone
        model, ways = self.point.state.model, self.point.ways[relation]
        if exact:
            # A cell that has lost little is the least likely to matter.
            for variable in sorted(model.variables_in(gone), key=lambda v: -(before & model.masks[v]).bit_count()):
                if not ways.within(~gone | model.masks[variable]).support & (wanted or -1):
                    gone &= ~model.masks[variable]
            for candidate in bits(gone) if len(ways.edges) <= _SMALL else ():
                if not ways.within(~gone | 1 << candidate).support & (wanted or -1):
                    gone ^= 1 << candidate
        return _clue(relation, wanted, gone), gone

    def case(self, steps: Sequence[Deduction]) -> Case:
        """The steps as a proof: a clue that leaves a cell one digit places it, and a broken single ends the case."""
        state = self.point.state
        live, known = self._start, state.placed | 1 << self.supposed
        tidy: list[Deduction] = []
        for step in _joined(steps):
            clause = step.cites[0]
            if isinstance(clause, HasValue | HasDigit) and not clause.mask & live:
                return Case(self.supposed, (*tidy, unmet(clause)))
            if isinstance(step.say, ByClue):
                step = _settling(state.model, step, step.say, live)
            step = step._replace(removed=step.removed & live, placed=step.placed & ~known)
            if step.contradiction:
                return Case(self.supposed, (*tidy, step))
            if step.removed or step.placed:
                tidy.append(step)
                live &= ~step.removed & ~state.board.struck_by(step.placed)
                known |= step.placed
        return Case(self.supposed, tuple(tidy))


def _joined(steps: Sequence[Deduction]) -> list[Deduction]:
    """The steps, with two in a row from one clue made one."""
    joined: list[Deduction] = []
    for step in steps:
        last = joined[-1] if joined else step
        if joined and isinstance(step.say, ByClue) and isinstance(last.say, ByClue) and step.cites == last.cites:
            gone = (last.say.gone | step.say.gone) & ~last.removed
            joined[-1] = _clue(step.say.relation, step.removed and step.removed | last.removed, gone)
        else:
            joined.append(step)
    return joined


def _settling(model: Model, step: Deduction, say: ByClue, live: int) -> Deduction:
    """A clue's step, placing each cell that it leaves one digit. If it leaves a cell none, the clue fails."""
    for cell in model.variables_in(step.removed & live & model.cell_candidates):
        left = live & model.masks[cell] & ~step.removed
        if not left:
            return _clue(say.relation, 0, say.gone | model.masks[cell] & ~live)
        if left.bit_count() == 1:
            step = step._replace(removed=step.removed & ~model.masks[cell], placed=step.placed | left)
    return step


def left_by(state: State, case: Case) -> int:
    """The candidates that a case's own inferences leave."""
    if case.steps and case.steps[-1].contradiction:
        return 0
    placed = union([1 << case.supposed, *(step.placed for step in case.steps)])
    return state.candidates & ~state.board.struck_by(placed) & ~union(step.removed for step in case.steps)
