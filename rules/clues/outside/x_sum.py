"""X-sum clues."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Model,
    Name,
    Proposal,
    Shape,
    Sketch,
    Spec,
    Stages,
    Sum,
    Table,
    Technique,
    Ways,
    Wording,
    Words,
    bits,
    braces,
    by_trouble,
    capital,
    digit_marks,
    equation,
    listed,
    open_part,
    sum_reason,
)

from .edge import CELLS, FIRST, LEGEND, NEAREST, VIEW, EdgeClue, from_edge, random_view

X_SUM = Technique(
    "x-sum",
    1.5,
    "The first digit of an X-sum counts its cells. Only some counts can make the clue, each in a few ways.",
    "X-sum",
)
_MOST_LISTED = 5


_FIRST = f"({FIRST} x/n | x/n {FIRST}) [seen] {CELLS} {VIEW} [including x/n] {VIEW}"
_FIRST_DIGIT = f"{VIEW} ({FIRST} [such] [{CELLS}] [to] | {NEAREST}) {VIEW} [{NEAREST} | clue]"
_WHERE = f"([where] x/n $equals [show] {_FIRST_DIGIT} | [if] {_FIRST_DIGIT} $equals x/n)"


class XSum(EdgeClue):
    """Seen from `side`, if the first digit of the `line` is X, the first X digits add up to `sum`."""

    type = "x-sum"
    sentence = "An X-sum clue gives the sum of the first X digits from its side, where X is the first of them."
    wordings = (
        Wording(
            "outside pointer",
            says=[
                f"[{_WHERE}] ([$clue] ($gives_sum | sum) {_FIRST} | {_FIRST} $sum_to ($clue | @mention)) [{_WHERE}]",
                f"{_FIRST_DIGIT} show how many {CELLS} {VIEW} [and] [including | itself!]* $sum_to $clue",
            ],
            names="x sum",
            also=[_WHERE, LEGEND],
            tables=from_edge("sum"),
        ),
    )

    def read(self, spec: Spec) -> None:
        super().read(spec)
        self.sum = spec.total("sum")

    @property
    def name(self) -> str:
        return Name("X-sum", place=f"{self.sum} {self.place}")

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
        reason = f"the first X digits add up to {self.sum}, where X is {self.grid.name(self.cells[0])}"
        if isinstance(self.sum, str):
            variables = [model.numbers[self.sum], *self.cells]
            say = self._say_unknown
            yield Automaton(
                variables, (0, 0), self._step_from_unknown, reason=reason, ties=True, technique=X_SUM, say=say
            )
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
        yield Automaton(self.cells, (0, self.sum), self._step, reason=reason, ties=True, technique=X_SUM, say=self._say)

    def _step(self, state: tuple[int, int], index: int, digit: int) -> Any:
        """The state is how many cells are still to be added, and what they must make."""
        count, left = (state[0] if index else digit) - 1, state[1] - digit
        least = count * (count + 1) // 2
        if not least <= left <= count * (self.grid.size + 1) - least:
            return None
        return (count, left) if count else Automaton.DONE

    def _step_from_unknown(self, state: tuple[int, int], index: int, value: int) -> Any:
        return self._step(state, index - 1, value) if index else (0, value)

    def _say_unknown(self, w: Words, ways: Ways) -> str | None:
        total, first = ways.relation.variables[:2]
        if not ways.support:
            return None
        stages = Stages(w, [(f"with X {w.options(first)}, no other sum can be made", w.model.masks[total])])
        sums = stages.now.options(total)
        stages.add(f"with {w.supposing(stages.now.lost)}, the first X digits cannot make {sums}")
        return f"{capital(self.name)} has X in {w.name(first)}. {capital(str(stages))}."

    def _say_length(self, w: Words, ways: Ways) -> str | None:
        """A step by the least and most that each count of digits can make."""
        assert isinstance(self.sum, int)
        lengths = w.model.values_in(w.lost, self.cells[0]) if ways.support else w.values(self.cells[0])
        short = [length for length in lengths if self._reach(length)[-1] < self.sum]
        long = [length for length in lengths if self._reach(length)[0] > self.sum]
        limits = [f"X = {x} makes {'at most' if x > 1 else 'only'} {self._reach(x)[-1]}" for x in short[-1:]]
        limits += [f"X = {x} makes at least {self._reach(x)[0]}" for x in long[:1]]
        ending = f", so {w.result()}" if ways.support else f", and {w.holding(self.cells[0])}"
        return f"{capital(self.name)} has X in {w.name(self.cells[0])}. {capital(listed(limits))}{ending}."

    def _say(self, w: Words, ways: Ways) -> str | None:
        assert isinstance(self.sum, int)
        first = self.cells[0]
        lengths = w.model.values_in(ways.support, first)
        if not lengths:
            return None
        if len(w.values(first)) == 1:
            return self._say_known(w, ways, lengths[0])
        stages = Stages(w)
        sets = sorted((bits(found) for found in ways.collections(digit_marks(w.board))), key=len)
        if len(sets) <= _MOST_LISTED and w.lost & ~w.model.masks[first]:
            offered = [f"{len(digits)} + {braces(set(digits) - {len(digits)})}" for digits in sets]
            return f"{capital(self.name)} can only be {listed(offered, 'or')}, so {w.result()}."
        stages.add(self._too_far(w, w.model.values_in(w.lost, first)), w.model.masks[first])
        troubles = ((1 << candidate, self._misfit(w, lengths, candidate)) for candidate in bits(stages.now.lost))
        stages.add(*by_trouble(w, troubles))
        return f"{capital(self.name)} has X in {w.name(first)}. {capital(str(stages))}."

    def _rest(self, w: Words, length: int) -> Sum:
        """The sum of the cells after the first, if that is X."""
        assert isinstance(self.sum, int)
        return w.model.adopt(Sum(self.cells[1:length], self.sum - length))

    def _too_far(self, w: Words, lengths: Sequence[int]) -> str:
        wanted = [f"{self._rest(w, x).total} in {self._span(w, x)} (X = {x})" for x in lengths if x > 1]
        reasons = ["X = 1 makes only 1"] * (1 in lengths)
        return ", and ".join(reasons + [f"the digits other than X cannot make {listed(wanted, 'or')}"] * bool(wanted))

    def _span(self, w: Words, length: int) -> str:
        cells = self.cells[1:length]
        return f"{w.name(cells[0])} to {w.name(cells[-1])}" if len(cells) > 2 else w.names(cells) or "no cells"

    def _misfit(self, w: Words, lengths: Sequence[int], candidate: int) -> str:
        """Why a digit further along fits none of the values of X."""
        others = [length for length in lengths if length != w.model.value_of[candidate]]
        needs = listed((f"{self._rest(w, x).total} in {self._span(w, x)} (X = {x})" for x in others), "or")
        return f"leave no way to make {needs}" if needs else "leave no value for X"

    def _say_known(self, w: Words, ways: Ways, length: int) -> str | None:
        """With X known the clue is a cage, whose digits are barred from the rest of the line."""
        rest, inside = self._rest(w, length), w.model.scope(self.cells[1:length])
        own = w.ways(rest)
        weights, total = open_part(w, rest)
        if not own or not weights or own.support & w.lost:
            return None
        placed = self.sum - total if isinstance(self.sum, int) else 0
        known = f"{capital(self.name)} has X = {length}" + f" and {placed} so far" * (placed > length)
        within = w.concluding(w.removed & inside, w.placed & inside)
        if len(weights) == 1:
            (last,) = weights
            sentences = [f"{known}, which leaves {w.holding(last, [total])}."]
        else:
            sentences = [f"{known}, which leaves {equation(w, weights, total)}."]
            sentences += [f"{capital(sum_reason(within, rest, own))}."] if within.lost else []
        if w.lost & ~inside:
            used = w.values_of(w.lost & ~inside)
            beyond = w.concluding(w.removed & ~inside, w.placed & ~inside).result()
            always = "That takes" if own.count == 1 or within.placed else "Every way to make it takes"
            sentences.append(f"{always} {listed(used)} from the rest of {self.line}: {beyond}.")
        return " ".join(sentences)

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        keys, digits = random_view(sketch)
        return {**keys, "sum": sketch.total(sum(digits[: digits[0]]))}

    def draw(self) -> Iterator[Shape]:
        yield Shape("outside", self.cells, f"X{self.sum}" if isinstance(self.sum, int) else f"X:{self.sum}")
