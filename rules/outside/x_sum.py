"""X-sum clues."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from deduce.plugin import Automaton, Fact, Filled, Model, Shape, Spec, Sum, Table, Technique, Ways, Words

from .edge import EdgeClue

X_SUM = Technique(
    "x-sum",
    1.5,
    "The first digit of an X-sum counts its cells. Only some counts can make the clue, each in a few ways.",
    "X-sum",
)


class XSum(EdgeClue):
    """Seen from `side`, if the first digit of the `line` is X, the first X digits add up to `sum`."""

    type = "x-sum"
    sentence = "An X-sum clue gives the sum of the first X digits from its side, where X is the first of them."

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.sum = spec.total("sum")

    @property
    def name(self) -> str:
        return f"the X-sum {self.sum} {self.place}"

    def _total(self, digits: Sequence[int]) -> int:
        return sum(digits[cell] for cell in self.cells[: digits[self.cells[0]]])

    def holds(self, digits: Filled) -> bool:
        return self._total(digits) == digits.value(self.sum)

    def named_unknowns(self) -> Mapping[str, int]:
        return {self.sum: self.grid.house_total} if isinstance(self.sum, str) else {}

    def readings(self, digits: Sequence[int]) -> Mapping[str, int]:
        return dict.fromkeys(self.named_unknowns(), self._total(digits))

    def _reach(self, length: int) -> range:
        """From the least to the most that so many different digits make, when their number is one of them."""
        others = [digit for digit in self.grid.digits if digit != length]
        return range(length + sum(others[: length - 1]), length + sum(others[::-1][: length - 1]) + 1)

    def facts(self, model: Model) -> Iterator[Fact]:
        reason = f"the first {self.grid.name(self.cells[0])} digits add up to {self.sum}"
        if isinstance(self.sum, str):
            variables = [model.numbers[self.sum], *self.cells]
            yield Automaton(variables, (0, 0), self._step_from_unknown, reason=reason, technique=X_SUM)
            return
        lengths = [length for length in self.grid.digits if self.sum in self._reach(length)]
        yield Table(
            self.cells[:1],
            lambda length: length in lengths,
            reason=reason,
            tag="length",
            technique=X_SUM,
            say=self._say_length,
            difficulty=1.5,
            alone=True,
        )
        if len(lengths) == 1:
            yield Sum(self.cells[: lengths[0]], self.sum, technique=X_SUM)
        yield Automaton(self.cells, (0, self.sum), self._step, reason=reason, technique=X_SUM, say=self._say)

    def _step(self, state: tuple[int, int], index: int, digit: int) -> Any:
        """The state is how many cells are still to be added, and what they must make."""
        count, left = (state[0] if index else digit) - 1, state[1] - digit
        least = count * (count + 1) // 2
        if not least <= left <= count * (self.grid.size + 1) - least:
            return None
        return (count, left) if count else Automaton.DONE

    def _step_from_unknown(self, state: tuple[int, int], index: int, value: int) -> Any:
        return self._step(state, index - 1, value) if index else (0, value)

    def _say_length(self, w: Words, ways: Ways) -> str | None:
        return None

    def _say(self, w: Words, ways: Ways) -> str | None:
        return None

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, f"X{self.sum}" if isinstance(self.sum, int) else f"X:{self.sum}")
