"""A congruence on every run of cells."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import gcd
from typing import Any

from deduce.plugin import DIRECTIONS, Fact, Filled, Model, Name, Proposal, Sketch, Spec, Sum, Technique, Ways, Words

from .cycles import BY_CELL, NOUNS, UNEVEN, WHOLE, Cycles, Directed, cycles_of, lines
from .relations import Tour, when_even
from .successor_words import say_tour

WINDOW = Technique(
    "window-congruence", 1.3, "The weighted sum of a window is a multiple of the modulus, which limits its last digit."
)
EQUAL_STEPS = Technique(
    "cycle-windows", WHOLE, "Every window fits the one cycle, which leaves few cycles that close up.", "Cycle windows"
)
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


class WindowCongruence(Directed):
    """Every run of cells in `direction`, times `weights`, adds up to 0 mod `modulus`. On a plane, runs stop at the
    edge."""

    type = "window-congruence"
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
        yield from when_even(cycles, self.direction, fits, reason=reason, difficulty=WHOLE)
        for window in self._windows():
            name = Name("window", place="-".join(map(self.grid.name, window)))
            fact = Sum(zip(window, self.weights, strict=True), 0, self.modulus, name=name, technique=WINDOW)
            fact.reason = f"its digits in order have {self.demand}"
            if cycles.steering(self.direction):
                fact.difficulty, fact.alone = BY_CELL, True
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

    def __init__(self, rule: WindowCongruence, cycles: Cycles) -> None:
        self._rule, self._cycles = rule, cycles
        k = cycles.k if cycles.steering(rule.direction) else None
        reason = f"every window of the {rule.noun} cycle has {rule.demand}"
        super().__init__(cycles.successors(rule.direction), k, reason=reason, say=self._say, difficulty=WHOLE)
        self.technique = EQUAL_STEPS

    def first(self, lead: int) -> Any:
        return (1,)

    def advance(self, memory: Any, digit: int, following: int) -> Any:
        tour, width = (*memory, following), len(self._rule.weights)
        return tour if len(tour) < width or self._rule.fits(tour[-width:]) else None

    def close(self, memory: Any) -> bool:
        return self._rule.fits_round(memory[:-1])

    def _say(self, w: Words, ways: Ways) -> str | None:
        cycles, rule, size = self._cycles, self._rule, self._cycles.size
        if self._k is None or UNEVEN not in w.model.values_in(w.lost, self._k):
            return say_tour(self, self._successors, self._k, w, ways)
        gap = self._gap()
        if gap:
            chain = "" if gap == 1 else f" Going round in {gap}s visits all {size} steps, so all are equal."
            reason = f"so each step from one digit to the next equals the step {gap} further on.{chain}"
        else:
            reason = "so the first few digits limit the next. Followed round from 1, no uneven cycle closes up."
        steps = cycles.told([k for k in w.model.values_in(ways.support, cycles.k) if k != UNEVEN])
        ending = f"The {NOUNS[cycles.base]} cycle has one step k"
        if rule.direction != cycles.base:
            ending = f"The {rule.noun} cycle has one step, so t{ending[1:]}"
        coprime = f" k shares no factor with {size}, or the cycle would close early: k is {steps}." if steps else ""
        return f"In every window {rule.demand}, {reason} {ending}, mod {size}.{coprime}"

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
