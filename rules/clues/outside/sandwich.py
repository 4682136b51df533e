"""Sandwich sums."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Model,
    Name,
    Proposal,
    Relation,
    Rule,
    Shape,
    Sketch,
    Spec,
    Sum,
    Technique,
    Ways,
    Wording,
    Words,
    braces,
    capital,
)

from .edge import LEGEND, VIEW, from_edge
from .sandwich_words import SandwichWords, widths

SANDWICH = Technique(
    "sandwich",
    1.6,
    "The lowest and highest digits are the crusts. The sum tells how far apart they are, and what lies between.",
)
_CLOSED, _MET = ("closed",), ("met",)
#: In a state, that both crusts have been read.
_BOTH = -1


def filling(digits: Sequence[int]) -> int:
    """The sum of the digits between the lowest and the highest."""
    first, last = sorted((digits.index(min(digits)), digits.index(max(digits))))
    return sum(digits[first + 1 : last])


class _Filling(Relation):
    """Reads the line; if the sum is an unknown, only as far as the second crust, and then that.

    A state is (cells read, the first crust or 0 or `_BOTH`, the sum since the first).
    """

    tag = "sandwich"
    start = (0, 0, 0)

    def __init__(self, rule: "Sandwich", unknown: int | None) -> None:
        terms = rule.cells if unknown is None else (*rule.cells, unknown)
        reason = f"the digits between the 1 and the {len(rule.cells)} add up to {rule.sum}"
        super().__init__(terms, technique=SANDWICH, say=rule.say, reason=reason, extra=0.2)
        self._cells, self._unknown = rule.cells, unknown
        self._total = rule.sum if isinstance(rule.sum, int) else None

    def ask(self, state: Any) -> int | None:
        if state is _MET:
            return None
        return self._unknown if state[0] is _CLOSED else self._cells[state[0]]

    def tell(self, state: Any, value: int) -> Any:
        index, crust, running = state
        if index is _CLOSED:
            return _MET if value == running else None
        is_crust = value in (1, len(self._cells))
        if is_crust and crust in (value, _BOTH):
            return None
        if not is_crust:
            running += value if crust > 0 else 0
        elif not crust:
            crust = value
        elif self._total is None:
            return _CLOSED, 0, running
        elif running == self._total:
            crust = _BOTH
        else:
            return None
        if index + 1 == len(self._cells):
            return _MET if crust == _BOTH else None
        return None if self._total is not None and running > self._total else (index + 1, crust, running)


_CRUSTS = "(1 and #_size | #_size and 1 | (least and greatest | greatest and least) [[usually | ie] 1 and #_size])"
_FILLING = f"""[$its_line [clue]] ([sandwiched | placed] between | sandwiched by)
    [[but | and] (not including | excluding)] {_CRUSTS} [crusts | exclusive] {VIEW}"""


class Sandwich(Rule):
    """In a row or column, `line`, the digits between the lowest and the highest add up to `sum`. It never wraps."""

    type = "sandwich"
    wordings = (
        Wording(
            "outside pointer",
            says=[
                f"[$clue] $gives_sum {_FILLING}",
                f"{_FILLING} $sum_to ($clue | @mention) [$if_given]",
                f"sum {_FILLING} $equals $clue",
            ],
            names="sandwich [sum]",
            also=[
                f"(not [including] | excluding) ({_CRUSTS} | crusts) | {_CRUSTS} not (counted | included!) [sum]",
                f"[if] [clue | sum] 0 [clue | show] {_CRUSTS} adjacent [to]",
                LEGEND,
                "without wrapping",
            ],
            tables=from_edge("sum", sided=False),
        ),
    )

    def read(self, spec: Spec) -> None:
        self.line, self.cells = spec.line("line")
        self.sum = spec.total("sum")
        self.sentence = (
            f"A sandwich clue is the sum of the digits between the 1 and the {self.grid.size} of its row or column"
            f"{', without wrapping' if self.grid.torus else ''}."
        )

    def join(self, rules: Sequence[Rule]) -> None:
        # Two numbers for one line disagree before any digit is read.
        self._rival = None
        if isinstance(self.sum, int):
            twins = (rule for rule in rules if isinstance(rule, Sandwich) and rule.cells == self.cells)
            first = next(rule for rule in twins if isinstance(rule.sum, int))
            self._rival = first if first.sum != self.sum else None

    # It joins the others only to check them, so under fog it is like any rule.
    glimpse = Rule.glimpse

    @property
    def name(self) -> str:
        return Name("sandwich", "in", self.line, label=self.sum)

    def holds(self, digits: Filled) -> bool:
        return filling(digits.at(self.cells)) == digits.value(self.sum)

    def named_unknowns(self) -> Mapping[str, int]:
        return {self.sum: self.grid.house_total - 1 - self.grid.size} if isinstance(self.sum, str) else {}

    def readings(self, digits: Sequence[int]) -> Mapping[str, int]:
        return dict.fromkeys(self.named_unknowns(), filling([digits[cell] for cell in self.cells]))

    def facts(self, model: Model) -> Iterator[Fact]:
        if isinstance(self.sum, int):
            yield from self._first_looks(self.sum)
        yield _Filling(self, model.numbers[self.sum] if isinstance(self.sum, str) else None)
        if self._rival:
            text = f"{capital(self._rival.name)} and {self.name} give two different sums to the same digits."
            yield Sum([], 1, tag="rival", technique=SANDWICH, say=lambda w, ways: text)

    def _first_looks(self, total: int) -> Iterator[Relation]:
        """The easier halves of the clue: the distance between the crusts, and then the digits between them."""
        size, allowed = self.grid.size, widths(self.grid.size, total)

        def step(by_digits: bool, state: tuple[int, int, int], index: int, digit: int) -> tuple[int, int, int] | None:
            """The state is the first crust, the amount since, and the digits used for it."""
            crust, amount, used = state
            if digit in (1, size):
                if crust in (digit, _BOTH) or (crust and amount not in ([total] if by_digits else allowed)):
                    return None
                return _BOTH if crust else digit, 0, 0
            if crust <= 0:
                return state
            if not by_digits:
                return crust, amount + 1, 0
            return None if used >> digit & 1 or amount + digit > total else (crust, amount + digit, used | 1 << digit)

        look = partial(Automaton, self.cells, (0, 0, 0), accept=lambda state: state[0] == _BOTH, technique=SANDWICH)
        yield look(partial(step, False), tag="crusts", say=self._say_crusts, difficulty=1.7, apart=False, alone=True)
        yield look(partial(step, True), tag="between", say=self.say, difficulty=2.6, apart=False, alone=True)

    def _say_crusts(self, w: Words, ways: Ways) -> str:
        assert isinstance(self.sum, int)
        return SandwichWords(w, self.name, self.cells, [self.sum]).by_distance(ways)

    def say(self, w: Words, ways: Ways) -> str:
        if isinstance(self.sum, int):
            return SandwichWords(w, self.name, self.cells, [self.sum]).by_filling(ways)
        unknown = w.model.numbers[self.sum]
        own, sentences = w.model.masks[unknown], []
        if w.lost & own:
            lost = w.model.values_in(w.lost, unknown)
            sums = w.concluding(w.lost & own).result()
            sentences += [f"No crusts in {self.line} have digits between them that make {braces(lost)}, so {sums}."]
        if w.lost & ~own or not ways.support:
            rest = w.concluding(w.removed & ~own, w.placed & ~own)
            totals = w.model.values_in(w.candidates & ~w.lost, unknown)
            name = f"{self.name}, where {w.holding(unknown, totals)},"
            sentences += [SandwichWords(rest, name, self.cells, totals).by_filling(ways)]
        return " ".join(sentences)

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, str(self.sum))

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        line, cells = sketch.line()
        return {"line": line, "sum": sketch.total(filling(sketch.at(cells)))}
