"""Replays steps from a puzzle, checking each against its certificate."""

from __future__ import annotations

from typing import Any

from ..core.bits import bits, union
from ..core.errors import quoted
from ..core.puzzle import Puzzle, filled
from ..core.views import Views, carried
from .bounds import Bounds, limits
from .citations import Citations
from .logic import Rejected
from .plain import Plain

_PLAIN = ("clauses", "linear", "local")


class Replay:
    """The candidates left, and those placed, after the steps so far."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.broken = puzzle, False
        self._limits = limits(puzzle.grid.size)
        self._views = Views(puzzle)
        #: What the last reveal showed. With no fog, that is the whole puzzle.
        self._seen = self._views.at(puzzle._lit_by(()))
        self._stand_on(self._seen)
        self.placed = self._givens()
        self.live = self._after(self.model.everything, 0, self.placed)

    def _stand_on(self, view: Puzzle) -> None:
        self.citations = Citations(view, fogged=view is not self.puzzle)
        self.model, self.logic = self.citations.model, self.citations.logic
        self._objective = next((rule.objective for rule in view.rules if rule.objective), None)

    def _givens(self) -> int:
        givens = enumerate(self.citations.puzzle.givens)
        return sum(1 << self.model.candidate(cell, digit) for cell, digit in givens if digit)

    def _look(self, step: Any) -> None:
        """Stand on what a step may see: what the last reveal showed, or what is lit and the cells that it peeks at."""
        grid, under = self.puzzle.grid, step.get("under", "")
        if step.get("peeks", False) is not bool(under):
            raise Rejected("its flag for peeking does not match the cells that it looks at under the fog")
        view = self._seen
        if under or step["proof"]["kind"] == "reveal":
            lit = self.puzzle._lit_by(self.model.variables_in(self.placed & self.model.cell_candidates))
            view = self._views.at(lit | {grid.cells[self.citations.variable(name)] for name in under.split()})
            self._seen = self._seen if under else view
        if view is not self.citations.puzzle:
            old = self.model
            self._stand_on(view)
            gone, self.placed = carried(old, self.model, old.everything & ~self.live, self.placed)
            self.live = self._after(self.model.everything, gone, self.placed)

    def _reveal(self, step: Any) -> tuple[int, int]:
        placed = self.citations.candidates(step["placed"])
        if not self.puzzle.fog or placed != self._givens() & ~self.placed or step["removed"] or "contradiction" in step:
            raise Rejected("a reveal must place the givens that the fog has left, and do nothing else")
        return self._after(self.live, 0, placed), placed

    def take(self, step: Any) -> bool:
        """Make a step, or raise `Rejected`. Says whether its proof assumes that the solution is unique."""
        if self.broken:
            raise Rejected("it comes after a contradiction")
        self._look(step)
        self.logic.renew_budget()
        self.citations.assumed_unique = False
        if type(step["difficulty"]) not in (int, float) or not isinstance(step["technique"], str):
            raise Rejected("it needs a technique's name and a difficulty")
        if step["proof"]["kind"] == "reveal":
            live, placed = self._reveal(step)
        else:
            live, placed = self._check(step, self.live, self._limits.at(step["difficulty"]))
        if step["what_if"] is not (step["proof"]["kind"] not in (*_PLAIN, "reveal")):
            raise Rejected("its what-if flag does not match its proof")
        if step.get("assumes_unique", False) is not self.citations.assumed_unique:
            raise Rejected("its flag for assuming a unique solution does not match its proof")
        self.broken = bool(step.get("contradiction"))
        if not self.broken:
            self.live, self.placed = live, self.placed | placed
        return bool(self.citations.assumed_unique)

    def _after(self, live: int, removed: int, placed: int) -> int:
        for candidate in bits(placed):
            removed |= self.logic.clashes(candidate)
        return live & ~removed

    def _check(self, step: Any, live: int, bounds: Bounds, supposed: int = 0) -> tuple[int, int]:
        """The candidates left after a step that holds, and those that it places.

        Inside a what-if, one of the `supposed` candidates is true.
        """
        removed, placed = self.citations.candidates(step["removed"]), self.citations.candidates(step["placed"])
        proof, broken = step["proof"], bool(step.get("contradiction"))
        if placed & ~live:
            raise Rejected(f"it places {self._name(placed & ~live)}, which is already ruled out")
        if proof["kind"] in _PLAIN:
            left = Plain(self.citations, proof, live, bounds, supposed).left(removed, placed, broken)
        elif supposed:
            raise Rejected("it nests a what-if")
        elif proof["kind"] == "what-if":
            left = self._what_if(proof, live, bounds)
        elif proof["kind"] == "witness":
            left = self._witness(proof["witness"], live)
        else:
            raise Rejected(f"there is no kind of proof called {quoted(proof['kind'])}")
        if broken and left:
            raise Rejected("its premises lead to no contradiction")
        if left & removed:
            raise Rejected(f"its premises do not rule out {self._name(left & removed)}")
        for candidate in bits(placed):
            if left & self.model.masks[self.model.variable_of[candidate]] & ~(1 << candidate):
                raise Rejected(f"its premises do not force {self._name(1 << candidate)}")
        return self._after(live, removed, placed), placed

    def _what_if(self, proof: Any, live: int, bounds: Bounds) -> int:
        """A refuted supposition goes. If the cases cover a clause, so does whatever every case loses."""
        if all(case["suppose"][0] == self._objective for case in proof["cases"]):
            # Version 1 has traces that give every refutation of a cost one difficulty, whatever it takes.
            bounds = self._limits.rows[-1]
        inferences = sum(len(case["steps"]) for case in proof["cases"])
        if inferences > bounds.inferences:
            raise Rejected(f"it has {inferences} inferences, and its difficulty allows {bounds.inferences}")
        supposed = refuted = survivors = 0
        for case in proof["cases"]:
            options = self.citations.candidates([case["suppose"], *case.get("or", ())])
            supposed |= options
            left = union(self._after(live, 0, 1 << candidate) for candidate in bits(options))
            for number, step in enumerate(case["steps"], 1):
                try:
                    left, _ = self._check(step, left, bounds, options)
                except Rejected as error:
                    raise Rejected(f"supposing {self._name(options)}, at inference {number}: {error}") from None
                if step.get("contradiction"):
                    left = 0
                    refuted |= options
            survivors |= left
        clauses = self.citations.premises(proof["cites"], live, bounds).premises.clauses
        covered = any(not clause & live & ~supposed for clause in clauses)
        return (survivors if covered else live) & ~refuted

    def _witness(self, digits: Any, live: int) -> int:
        """No solution costs more than a grid that every other rule accepts."""
        objective = self._objective
        if objective is None:
            raise Rejected("the puzzle has no minimising rule")
        whole = len(digits) == self.model.cell_count and all(type(digit) is int for digit in digits)
        grid = filled(self.puzzle.rules, digits) if whole and self.puzzle.accepts(digits) else None
        if grid is None:
            raise Rejected("its witness breaks a rule")
        cost = self.model.numbers[objective]
        dearer = [value for value in self.model.values[cost] if value > grid.unknowns[objective]]
        return live & ~self.model.only(cost, dearer)

    def _name(self, candidates: int) -> str:
        return "{} = {}".format(*self.model.pair(bits(candidates)[0]))
