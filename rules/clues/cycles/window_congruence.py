"""A congruence on every run of cells."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import gcd
from typing import Any

from deduce.plugin import (
    DIRECTIONS,
    Board,
    Deduction,
    Fact,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Sketch,
    Spec,
    State,
    Sum,
    Technique,
    Ways,
    Wording,
    Words,
    narrowing,
    technique,
)

from .cycles import LINE, NOUNS, OWN, STEP, THEOREM, UNEVEN, Cycles, Directed, cycles_of, lines
from .relations import when_even
from .tours import Tour

WINDOW = Technique(
    "window-congruence", 1.3, "The weighted sum of a window is a multiple of the modulus, which limits its last digit."
)
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


_PARTS = {
    "letter": " | ".join(f"{letter}! <at={at}>" for at, letter in enumerate(_LETTERS)),
    "term": "[#weight] $letter",
}


def _meaning(parses: Sequence[Keys]) -> Keys | None:
    """The article "a" may be passed over, so the parse with the most letters is the one that is meant."""
    parse = max(parses, key=lambda parse: sum(len(parse.get(key, ())) for key in ("run", "left", "right")))
    weights = [0] * len(parse["run"])
    terms = [(term, sign) for key, sign in (("left", 1), ("right", -1)) for term in parse.get(key, ())]
    if any(term["at"] >= len(weights) for term, _ in terms):
        return None
    for term, sign in terms:
        weights[term["at"]] += sign * term.get("weight", 1)
    is_run = [letter["at"] for letter in parse["run"]] == [*range(len(weights))]
    return {"direction": parse["direction"], "weights": weights, "modulus": parse["modulus"]} if is_run else None


class WindowCongruence(Directed):
    """Every run of cells in `direction`, times `weights`, adds up to 0 mod `modulus`. On a plane, runs stop at the
    edge."""

    type = "window-congruence"
    wordings = (
        Wording(
            "",
            f"digits {{run $letter}}* in run along {LINE} (0 | {{left $term}} ['+' {{left $term}}]*) "
            "'≡' (0 | {right $term} ['+' {right $term}]*) mod #modulus",
            meaning=_meaning,
            parts=_PARTS,
        ),
    )
    claim = 2

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.weights = spec.numbers("weights")
        if not 1 <= len(self.weights) <= len(_LETTERS):
            spec.fail("weights", f"it needs 1 to {len(_LETTERS)} numbers, one for each cell of a window.")
        self.modulus = spec.number("modulus", least=1)
        letters = _LETTERS[: len(self.weights)]
        self.demand = f"{self._side(1)} ≡ {self._side(-1)} (mod {self.modulus})"
        self.sentence = f"Any digits {', '.join(letters)} in a run along a {self.noun} have {self.demand}."

    def _side(self, sign: int) -> str:
        terms = [(weight * sign, letter) for weight, letter in zip(self.weights, _LETTERS, strict=False)]
        return " + ".join(f"{weight if weight > 1 else ''}{letter}" for weight, letter in terms if weight > 0) or "0"

    @property
    def name(self) -> str:
        return Name("window rule", "on", f"{self.noun}s")

    def _runs(self, line: Sequence[int]) -> list[list[int]]:
        width = len(self.weights)
        starts = len(line) if self.grid.torus else len(line) - width + 1
        return [[line[(start + index) % len(line)] for index in range(width)] for start in range(starts)]

    def _windows(self) -> list[list[int]]:
        return [window for line in lines(self.grid, self.direction) for window in self._runs(line)]

    def fits(self, digits: Sequence[int]) -> bool:
        return sum(weight * digit for weight, digit in zip(self.weights, digits, strict=True)) % self.modulus == 0

    def fits_round(self, cycle: Sequence[int]) -> bool:
        return all(map(self.fits, self._runs(cycle)))

    def holds(self, digits: Filled) -> bool:
        return all(self.fits(digits.at(window)) for window in self._windows())

    def facts(self, model: Model) -> Iterator[Fact]:
        cycles = cycles_of(model)
        if self.direction in cycles.whole:
            yield _Windows(self, cycles)

        def fits(step: int) -> bool:
            return all(self.fits_round(cycles.orbit(step, digit)) for digit in self.grid.digits)

        reason = f"with one step all the way round, every window must still have {self.demand}"
        yield from when_even(cycles, self.direction, fits, reason=reason)
        for window in self._windows():
            name = Name("window", place="-".join(map(self.grid.name, window)))
            fact = Sum(zip(window, self.weights, strict=True), 0, self.modulus, name=name, technique=WINDOW)
            fact.reason = f"its digits in order have {self.demand}"
            if cycles.steering(self.direction):
                fact.difficulty, fact.alone = OWN, True
            if fact.variables:
                yield fact

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        direction, size = sketch.random.choice(list(DIRECTIONS)), sketch.grid.size
        weights = sketch.random.choice(
            ([1, -1, -1, 1], [1, -2, 1], [1, 0, -1], [1, 1, 1], [1, 1, -2], [1, 0, 0, -1], [1, 0, 0, 0, -1], [1] * size)
        )
        own = {"direction": direction, "weights": weights, "modulus": sketch.random.choice((2, 3, size))}
        return [own, {"type": "same-cycle", "direction": direction}] if sketch.chance() else own


class _Windows(Tour):
    """Every window of an uneven cycle fits. The memory is the tour so far."""

    tag = "windows"
    judges = True

    def __init__(self, rule: WindowCongruence, cycles: Cycles) -> None:
        self._rule, self._cycles = rule, cycles
        k = cycles.k if cycles.steering(rule.direction) else None
        reason = f"every window of the {rule.noun} cycle has {rule.demand}"
        super().__init__(cycles.successors(rule.direction), k, reason=reason, technique=cycle_windows)

    def first(self, lead: int) -> Any:
        return (1,)

    def advance(self, memory: Any, digit: int, following: int) -> Any:
        tour, width = (*memory, following), len(self._rule.weights)
        return tour if len(tour) < width or self._rule.fits(tour[-width:]) else None

    def close(self, memory: Any) -> bool:
        return self._rule.fits_round(memory[:-1])

    def _evens_out(self, lost: int) -> bool:
        """Whether a step that loses these candidates can show by algebra that the cycle is even."""
        return self._k is not None and UNEVEN in self._cycles.model.values_in(lost, self._k) and bool(self._gap())

    def step(self, state: State) -> Deduction | None:
        ways = state.ways(self) if self._evens_out(state.candidates) else None
        step = narrowing(state, ways, THEOREM) if ways else super().step(state)
        # One window stands for them all.
        return step and step._replace(pictured=self._rule._windows()[:1])

    def _say(self, w: Words, ways: Ways) -> str:
        if not self._evens_out(w.lost):
            return super()._say(w, ways)
        cycles, rule, size, gap = self._cycles, self._rule, self._cycles.size, self._gap()
        chain = "" if gap == 1 else f" Going round in {gap}s visits all {size} steps."
        also = "" if rule.direction == cycles.base else f"the {rule.noun} cycle has one step, and then "
        steps = cycles.told(w.model.values_in(ways.support, cycles.k))
        coprime = f" k shares no factor with {size}, or the cycle would close early: k is {steps}." if steps else ""
        return (
            f"As {rule.demand} in every window, each step from digit to digit equals the step {gap} further on.{chain}"
            f" So {also}the {NOUNS[cycles.base]} cycle has one step k, mod {size}.{coprime}"
        )

    def _gap(self) -> int:
        """If the rule says just that steps some distance apart are equal, and that links them all, the distance."""
        rule, size = self._rule, self._cycles.size
        *of_steps, whole = (total % size for total in accumulate(rule.weights))
        terms = [(index, weight) for index, weight in enumerate(of_steps) if weight]
        if rule.modulus != size or whole or len(terms) != 2:
            return 0
        (first, weight), (second, other) = terms
        linked = (weight + other) % size == 0 and gcd(weight, size) == gcd(second - first, size) == 1
        return second - first if linked else 0


def _has_windows(model: Model) -> bool:
    return any(isinstance(relation, _Windows) for relation in model.relations)


def _tours(board: Board) -> list[_Windows]:
    return [relation for relation in board.model.relations if isinstance(relation, _Windows)]


@technique("cycle-windows", STEP, "Cycle windows", applies=_has_windows)
def cycle_windows(state: State) -> Iterator[Deduction]:
    """Every window must fit the one cycle.

    Each run of digits in the cycle is a window somewhere in the grid.
    """
    found = (tour.step(state) for tour in state.board.table(_tours))
    yield from sorted(filter(None, found), key=lambda step: step.difficulty)
