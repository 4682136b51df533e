"""What a puzzle's cycle rules say together: successors, the step k, and the shift between lines.

Take one direction with a cycle through every digit as the *base*. On the torus, moves commute, so the successor
in any other direction commutes with the base cycle, and is therefore a fixed number of moves along it. One number,
the *shift*, then gives every cell its position in the base cycle. If that cycle also adds one *step* k to each
digit, then k, the shift and any one digit give the whole grid.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import gcd, inf
from typing import TYPE_CHECKING

from deduce.plugin import DIRECTIONS, Grid, Model, Name, Rule, Shape, Spec, Technique, Ways, Words, listed

if TYPE_CHECKING:
    import networkx as nx

#: The value of k for a cycle whose steps are not all equal.
UNEVEN = 0
#: Difficulties. First one fact of a cycle, and the easiest case of each argument about k and m.
BY_CELL, STEP, SHIFT, FIT = 3.2, 3.4, 3.6, 3.8
#: Seeing that a cycle has one step, or that two cycles commute; finding a cheapest grid; and any what-if.
THEOREM, LEAST, WHAT_IF = 5.0, 5.2, 8.3
#: The most cases in a step that is no what-if.
MOST_CASES = 18
#: As a fact's difficulty, leaves it to this family's techniques.
OWN = inf
_MOST_NAMED = 9

CYCLE = Technique("cycle", BY_CELL, "What is known of a cycle in one place holds in every other.")

NOUNS = {"right": "row", "down": "column", "up-right": "rising diagonal", "down-right": "falling diagonal"}
#: For phrasings: one of the `NOUNS`.
LINE = f"({' | '.join(f'{noun} <direction={direction}>' for direction, noun in NOUNS.items())})"
PHRASES = {"right": "right of", "down": "below", "up-right": "up-right of", "down-right": "down-right of"}


class Directed(Rule):
    """A rule about every cell and those that follow it in one `direction`."""

    #: Whether it makes the next digit depend on this digit alone, and whether that is one cycle of all digits.
    has_successors = whole_cycle = False
    #: Its claim to name the base direction. Steps are easiest to tell where the arithmetic is.
    claim = 0

    def read(self, spec: Spec) -> None:
        self.direction = spec.choice("direction", DIRECTIONS)
        self.noun = NOUNS[self.direction]
        if self.has_successors and not self.grid.torus:
            spec.fail(None, 'a cycle needs a grid that wraps. Add topology = "torus" at the top of the file.')

    def draw(self) -> Iterator[Shape]:
        """For a cycle, arrows where it leaves the grid and comes back, at a different place for each direction."""
        last = self.grid.size - 1
        places = {"right": (last // 2, last), "down": (last, last // 2), "up-right": (0, last // 4)}
        cell = self.grid.cell(*places.get(self.direction, (last, last - last // 4)))
        if self.has_successors:
            yield Shape("wrap", (cell, *self.grid.neighbours(cell, [DIRECTIONS[self.direction]])))

    def successor_graph(self, digits: Sequence[int]) -> nx.DiGraph[int]:
        """The graph with an edge from each digit of a finished grid to each that follows it."""
        import networkx as nx

        return nx.DiGraph((digits[cell], digits[after]) for cell, after in steps(self.grid, self.direction))


@lru_cache(maxsize=16)
def steps(grid: Grid, direction: str) -> list[tuple[int, int]]:
    """Each cell with the next in a direction."""
    return list(grid.adjacency(direction).edges)


@lru_cache(maxsize=16)
def lines(grid: Grid, direction: str) -> list[tuple[int, ...]]:
    return grid.lines(direction)


class Cycles:
    def __init__(self, model: Model) -> None:
        self.model, self.grid, self.size = model, model.grid, model.size
        rules = [rule for rule in model.rules if isinstance(rule, Directed)]
        whole = {rule.direction: rule for rule in reversed(rules) if rule.whole_cycle}
        #: The directions with one cycle through all the digits.
        self.whole = [direction for direction in DIRECTIONS if direction in whole]
        claims = {d: max(rule.claim for rule in rules if rule.direction == d) for d in self.whole}
        self.base = max(claims, key=claims.__getitem__, default="")
        #: The rule that states the facts which the cycle rules share.
        self.leader = whole.get(self.base)
        cyclic = {rule.direction for rule in rules if rule.has_successors}
        #: Another direction with successors, which with the base reaches every cell. There is a shift only if so.
        self.partner = next((d for d in DIRECTIONS if self.base and d in cyclic and self._spans(d)), "")
        self.rigid = bool(self.partner)
        #: The direction in which the shift is counted.
        self.across = "down" if self.base == "right" else "right"

    def _spans(self, direction: str) -> bool:
        (a, b), (c, d) = DIRECTIONS[self.base], DIRECTIONS[direction]
        return gcd(a * d - b * c, self.size) == 1

    @cached_property
    def k(self) -> int:
        """The unknown step of the base cycle. One that shares a factor with the size would close it early."""
        values = [UNEVEN, *(k for k in range(1, self.size) if gcd(k, self.size) == 1)]
        name = f"{NOUNS[self.base]} step"
        return self.model.unknown(name, values, lambda k: "uneven" if k == UNEVEN else self.signed(k), spoken="k")

    @cached_property
    def shift(self) -> int:
        """The unknown number of moves along the base cycle that one move across is worth."""
        return self.model.unknown(f"{NOUNS[self.across]} shift", range(self.size), multiple_of_k, spoken="m")

    @property
    def unknown_steps(self) -> list[int]:
        """k, and the shift if there is one."""
        return [self.k, self.shift] if self.rigid else [self.k]

    def signed(self, step: int) -> str:
        return "0" if not step else f"+{step}" if 2 * step <= self.size else f"−{self.size - step}"

    def told(self, steps: Sequence[int]) -> str:
        """Some steps in words, with opposite ones joined: "±1 or +2"."""
        both = [k for k in steps if 2 * k < self.size and self.size - k in steps]
        lone = [k for k in steps if k not in both and self.size - k not in both]
        return listed([*(f"±{k}" for k in both), *map(self.signed, lone)], "or")

    def shown(self, steps: Sequence[int]) -> str:
        """Some steps, each with its cycle: "±2 (135792468)"."""
        alike: dict[int, list[int]] = {}
        for step in steps:
            alike.setdefault(min(step, self.size - step), []).append(step)
        return listed((f"{self.told(some)} ({self.written(self.orbit(some[0]))})" for some in alike.values()), "or")

    def written(self, digits: Sequence[int]) -> str:
        return (" " if self.size > 9 else "").join(map(str, digits))

    def terms(self, rows: int, columns: int, lead: str = "") -> str:
        """What going so far down and right adds, after any `lead` term: "k − m"."""
        of_k, half = self.moves(rows, columns, 0), self.size // 2
        of_m = self.moves(rows, columns, 1) - of_k if self.rigid else 0
        signed = [((times + half) % self.size - half, symbol) for times, symbol in ((of_k, "k"), (of_m, "m"))]
        text = lead
        for times, symbol in sorted(signed, key=lambda term: term[0] < 0):
            if times:
                sign = (" − " if times < 0 else " + ") if text else "−" * (times < 0)
                text += f"{sign}{abs(times) if abs(times) > 1 else ''}{symbol}"
        return text or "0"

    def step_name(self, direction: str) -> str:
        return self.terms(*DIRECTIONS[direction])

    def introduction(self, w: Words) -> str:
        """What m means, while nothing is yet known of it."""
        if len(w.values(self.shift)) < self.size or not w.first_time("the shift"):
            return ""
        noun = NOUNS[self.base]
        return (
            f"Moves along the {noun} and {NOUNS[self.partner]} cycles can be made in either order, so going"
            f" {self.across} is always the same multiple of the {noun} step k: call it m. "
        )

    def successors(self, direction: str) -> dict[int, int]:
        """By digit, the unknown digit that follows it."""
        group = Name(f"{NOUNS[direction]} cycle")
        return {
            digit: self.model.unknown(f"{direction} of {digit}", self.grid.digits, group=group, spoken=spoken)
            for digit in self.grid.digits
            for spoken in [f"the digit {PHRASES[direction]} {digit}"]
        }

    def steering(self, direction: str) -> list[int]:
        """The unknowns that give a direction's step when the base cycle is even; none if nothing does."""
        return [self.k] if direction == self.base else [self.k, self.shift] if self.rigid else []

    def moves(self, rows: int, columns: int, shift: int) -> int:
        """How many moves along the base cycle it is worth to go so far down and right."""
        if self.base == "right":
            return (columns + shift * rows) % self.size
        down, right = DIRECTIONS[self.base]
        return (shift * columns + (1 - right * shift) * down * rows) % self.size

    def position(self, cell: int, shift: int) -> int:
        """How far along the base cycle a cell's digit is from the first cell's."""
        return self.moves(*self.grid.position(cell), shift)

    def step(self, direction: str, k: int, shift: int = 0) -> int:
        return k * self.moves(*DIRECTIONS[direction], shift) % self.size

    def steps_left(self, direction: str, w: Words) -> list[int]:
        """The steps that a direction may still have, if the base cycle is even."""
        choices = product(*map(w.values, self.steering(direction)))
        return sorted({self.step(direction, *values) for values in choices if values[0] != UNEVEN})

    def after(self, digit: int, step: int) -> int:
        return (digit + step - 1) % self.size + 1

    def orbit(self, step: int, digit: int = 1) -> list[int]:
        """The digits met in a full lap of the grid with one step."""
        return [self.after(digit, step * count) for count in range(self.size)]


def by_cases(easiest: float, cases: int) -> float:
    """The difficulty of an argument, which grows with each case after the first."""
    return round(easiest + 0.2 * (min(cases, MOST_CASES) - 1), 1)


def briefly(w: Words) -> str:
    """A step's conclusions. Those that come of comparing the ways left may touch every cell, and are summed up."""
    cells = w.removed & w.model.cell_candidates
    if len(w.model.variables_in(cells)) <= _MOST_NAMED:
        return w.result()
    rest = w.concluding(w.removed & ~cells, w.placed).result()
    return f"{rest}{'; and ' * bool(rest)}each {'other ' * bool(w.placed)}cell keeps only its digits in those"


def ending(w: Words, ways: Ways) -> str:
    return f"So {briefly(w)}." if ways.support else "That is impossible."


def multiple_of_k(count: int) -> str:
    return "0" if not count else "k" if count == 1 else f"{count}k"


@lru_cache(maxsize=4)
def cycles_of(model: Model) -> Cycles:
    return Cycles(model)


def has_cycle(model: Model) -> bool:
    return any(isinstance(rule, Directed) and rule.whole_cycle for rule in model.rules)
