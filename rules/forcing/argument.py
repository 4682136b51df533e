"""Cuts a branch down to the inferences that its conclusion needs, and puts them into words."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.plugin import (
    Case,
    Deduction,
    HasDigit,
    HasValue,
    Relation,
    State,
    Words,
    bits,
    capital,
    listed,
    scarce,
    union,
)

from ..basic.contradiction import unmet
from .branch import Branch, Ground, Wave

#: A step, with the candidates that it was drawn from.
Inference = tuple[int, Deduction]


def _say_single(clause: HasValue | HasDigit, w: Words) -> str:
    reason = f"its only place in {clause.house.name}" if isinstance(clause, HasDigit) else "its last candidate"
    return f"{w.result()}, {reason}."


def _say_clue(relation: Relation, causes: Sequence[int], w: Words) -> str:
    given = f"As {listed(map(w.holding, causes))}, " if causes else ""
    return capital(f"{given}{relation.name} {f'gives {w.result()}' if w.lost else 'cannot be met'}.")


def _clue(relation: Relation, removed: int, causes: Sequence[int] = ()) -> Deduction:
    return Deduction(0, partial(_say_clue, relation, causes), (relation,), removed, contradiction=not removed)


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
                yield entry.before, Deduction(0, partial(_say_single, clause), (clause,), 0, clause.mask & entry.before)
        for ways, support in entry.narrowed:
            yield entry.before, _clue(ways.relation, entry.before & ways.relation.scope & ~support if support else 0)


def _effect(ground: Ground, deduction: Deduction) -> int:
    return deduction.removed | ground.state.struck_by(deduction.placed)


class Argument:
    """The inferences of one branch, from a candidate supposed true."""

    def __init__(self, branch: Branch, supposed: int) -> None:
        self.ground, self.supposed = branch.ground, supposed
        self._start = live = self.ground.state.candidates & ~self.ground.board.strikes[supposed]
        #: Each inference, with all that it rules out and what it was the first to rule out.
        self._chain: list[tuple[int, Deduction, int, int]] = []
        #: The ways to end in a contradiction.
        self.endings: list[Inference] = []
        for before, deduction in _inferences(branch):
            if deduction.contradiction:
                self.endings.append((before, deduction))
            else:
                effect = _effect(self.ground, deduction)
                self._chain.append((before, deduction, effect, effect & live))
                live &= ~effect
        empty, _ = scarce(self.ground.board, branch.tally, branch.unmet)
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
                needed = needed & ~_effect(self.ground, deduction) | premises
                kept.append(deduction)
        return kept[::-1]

    def _premises(self, before: int, deduction: Deduction, wanted: int, exact: bool) -> tuple[Deduction, int]:
        """The deduction cut down to what is wanted of it, and the candidates that must have gone before it."""
        gone = self.ground.state.candidates & ~before & union(citation.scope for citation in deduction.cites)
        relation = deduction.cites[0]
        if deduction.difficulty or not isinstance(relation, Relation):
            return deduction._replace(removed=deduction.removed & wanted), gone
        model, ways = self.ground.state.model, self.ground.ways[relation]
        if exact:
            # A cell that has lost little is the least likely to matter.
            for variable in sorted(model.variables_in(gone), key=lambda v: -(before & model.masks[v]).bit_count()):
                if not ways.within(~gone | model.masks[variable]).support & (wanted or -1):
                    gone &= ~model.masks[variable]
        return _clue(relation, wanted, model.variables_in(gone)), gone

    def case(self, steps: Sequence[Deduction]) -> Case:
        """The steps as a proof: a clue that leaves a cell one digit places it, and a broken single ends the case."""
        model, board = self.ground.state.model, self.ground.board
        live, known, tidy = self._start, self.ground.state.placed | 1 << self.supposed, []
        for step in steps:
            clause = step.cites[0]
            if isinstance(clause, HasValue | HasDigit) and not clause.mask & live:
                return Case(self.supposed, (*tidy, unmet(clause)))
            if isinstance(clause, Relation) and not step.difficulty:
                for cell in model.variables_in(step.removed & live & model.cell_candidates):
                    left = live & model.masks[cell] & ~step.removed
                    if left.bit_count() == 1:
                        step = step._replace(removed=step.removed & ~model.masks[cell], placed=step.placed | left)
            step = step._replace(removed=step.removed & live, placed=step.placed & ~known)
            if step.removed or step.placed or step.contradiction:
                tidy.append(step)
                live &= ~step.removed & ~union(board.strikes[candidate] for candidate in bits(step.placed))
                known |= step.placed
        return Case(self.supposed, tuple(tidy))


def left_by(state: State, case: Case) -> int:
    """The candidates that a case's own inferences leave."""
    if case.steps and case.steps[-1].contradiction:
        return 0
    placed = union([1 << case.supposed, *(step.placed for step in case.steps)])
    return state.candidates & ~state.struck_by(placed) & ~union(step.removed for step in case.steps)


def lines(w: Words, case: Case) -> list[str]:
    """A sentence for each inference of a case."""
    strikes = w.board.strikes
    live, known = w.candidates & ~strikes[case.supposed], w.known | 1 << case.supposed & w.model.cell_candidates
    found = []
    for step in case.steps:
        found.append(step.say(Words(w.board, live, known, step.removed, step.placed)).replace("\n", " "))
        live &= ~step.removed & ~union(strikes[candidate] for candidate in bits(step.placed))
        known |= step.placed
    return found


def say_refuted(case: Case, w: Words) -> str:
    return "\n".join([f"Suppose {w.one_of(1 << case.supposed)}.", *lines(w, case), f"So {w.result()}."])
