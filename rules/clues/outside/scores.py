"""What the clues that keep a score along some cells share."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, ClassVar

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Model,
    Rule,
    Stages,
    Technique,
    Ways,
    Words,
    bits,
    by_trouble,
    capital,
)

#: What a clue remembers of the digits so far, and their score.
Tally = tuple[int, int]


class ScoreClue(Rule):
    """The score of the `run` is the `total`: a number, the name of an unknown, or the digit in the cell `shown`."""

    technique: ClassVar[Technique]
    run: tuple[int, ...]
    total: int | str
    shown: int | None = None
    #: The greatest score that there could be.
    most: int
    #: What the score is, to follow "is": "the number of digits that it sees".
    measure: str

    def after(self, tally: Tally, index: int, digit: int) -> Tally:
        """A score never falls."""
        raise NotImplementedError

    def score(self, digits: Sequence[int]) -> int:
        start: Tally = (0, 0)
        return reduce(lambda tally, at: self.after(tally, at, digits[self.run[at]]), range(len(self.run)), start)[1]

    def holds(self, digits: Filled) -> bool:
        return self.score(digits) == (digits.value(self.total) if self.shown is None else digits[self.shown])

    def named_unknowns(self) -> Mapping[str, int]:
        return {self.total: self.most} if isinstance(self.total, str) else {}

    def readings(self, digits: Sequence[int]) -> Mapping[str, int]:
        return dict.fromkeys(self.named_unknowns(), self.score(digits))

    def _holder(self, model: Model) -> int | None:
        """The variable that holds the total, unless that is a number."""
        return model.numbers[self.total] if isinstance(self.total, str) else self.shown

    def facts(self, model: Model) -> Iterator[Fact]:
        holder, last = self._holder(model), len(self.run)

        def step(tally: Tally, index: int, value: int) -> Any:
            if index == last:
                return tally if tally[1] == value else None
            return self.after(tally, index, value)

        for apart, difficulty in ((False, 2.2), (True, 3.4)):
            yield Automaton(
                self.run if holder is None else (*self.run, holder),
                (0, 0),
                step,
                lambda tally: holder is not None or tally[1] == self.total,
                reason=f"it is {self.measure}",
                tag="score" if apart else "rough score",
                technique=self.technique,
                say=self.say,
                difficulty=difficulty,
                apart=apart,
                alone=not apart,
            )

    def _scores(self, w: Words, candidate: int) -> list[int]:
        """The scores that the run can make with this candidate, if its digits may repeat."""
        tallies: set[Tally] = {(0, 0)}
        for index, cell in enumerate(self.run):
            digits = [w.model.value_of[candidate]] if cell == w.model.variable_of[candidate] else w.values(cell)
            tallies = {self.after(tally, index, digit) for tally in tallies for digit in digits}
        return sorted({score for _, score in tallies})

    def _trouble(self, w: Words, candidate: int) -> str:
        """What a lost candidate would do to the score."""
        holder, scores = self._holder(w.model), self._scores(w, candidate)
        is_total = w.model.variable_of[candidate] == holder
        wanted = (
            [int(self.total)] if holder is None else [w.model.value_of[candidate]] if is_total else w.values(holder)
        )
        if not set(scores).isdisjoint(wanted):
            return "need a digit twice"
        if scores[-1] < wanted[0]:
            return "be too much" if is_total else "leave it too low"
        if scores[0] > wanted[-1]:
            return "be too little" if is_total else "make it too high"
        return "never be met exactly" if is_total else "make it too high or too low"

    def say(self, w: Words, ways: Ways) -> str | None:
        if not ways.support:
            return None
        troubles = [(1 << candidate, self._trouble(w, candidate)) for candidate in bits(w.lost)]
        opening, kinds = f"{capital(self.name)} is {self.measure}", {trouble for _, trouble in troubles}
        if len(kinds) == 1 and len(w.model.variables_in(w.lost)) > 2:
            return f"{opening}. {capital(w.result())}: anything else would {kinds.pop()}."
        return f"{opening}. {capital(str(Stages(w, [by_trouble(w, troubles)])))}."
