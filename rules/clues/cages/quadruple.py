"""Quadruple circles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from deduce.plugin import (
    Automaton,
    Distinct,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Name,
    Proposal,
    Reason,
    Rule,
    Said,
    Shape,
    Sketch,
    Spec,
    Stages,
    Sum,
    Technique,
    Ways,
    Wording,
    Words,
    about,
    capital,
    counted,
    homes,
    listed,
    misfits,
    union,
)

QUADRUPLE = Technique(
    "quadruple",
    1.3,
    "Every digit in a circle needs a cell round it. Cells that those digits fill have no room for others.",
)


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """Up to a 9x9, "123" is three digits. A "?" asks for nothing."""
    words = figure.text.replace(",", " ").replace("?", " ").split()
    digits = list("".join(words)) if said.grid.size < 10 else words
    if digits and all(digit.isascii() and digit.isdecimal() and len(digit) < 3 for digit in digits):
        yield {"cells": figure.cells, "digits": [*map(int, digits)]}


class Quadruple(Rule):
    """Each of the `digits` occurs among the `cells`, at least as often as it is listed."""

    type = "quadruple"
    sentence = "Each digit in a circle occurs in the cells round it, at least as often as it is shown."
    wordings = (
        Wording(
            "corner",
            says=[
                "[show | list] [4 | small | some] (digits | clues) "
                "([at least once] & in [at least 1 | 1 [or more]] $around)",
                "$around [at least 1 [copy] | 1] digits [at least once]",
                "digits digits round it! [at least as often as given]",
            ],
            names="quadruple | quad",
            also=[
                "$may_repeat",
                "$any_order",
                "('?' | question mark) [wild/wildcard [and]] [may] [show | stand | refer to] (any! | unknown) digit",
                "if digit (twice | repeat) [at least] (twice | many times) $around",
                "at least as (many times | often) as [they]",
            ],
            tables=_tables,
        ),
    )

    def read(self, spec: Spec) -> None:
        self.cells = spec.cells("cells")
        self.digits = tuple(sorted(spec.digits("digits")))
        if len(self.digits) > len(self.cells):
            spec.fail("digits", f"{len(self.digits)} digits do not fit the cells. Give at most {len(self.cells)}.")

    @property
    def name(self) -> str:
        return Name("quadruple", "at", self.grid.name(min(self.cells)))

    def holds(self, digits: Filled) -> bool:
        held = digits.at(self.cells)
        return all(held.count(digit) >= self.digits.count(digit) for digit in self.digits)

    def facts(self, model: Model) -> Iterator[Fact]:
        if self.digits:
            reason = f"its cells include {listed(self.digits)}"
            yield Automaton(self.cells, self.digits, self._step, reason=reason, technique=QUADRUPLE, say=self._say)
        if len(self.digits) == len(self.cells):
            # The digits fill the cells, so their total is known. It is for adding to other sums.
            yield Sum(self.cells, sum(self.digits), technique=QUADRUPLE, extra=1.0)
            if len(set(self.digits)) == len(self.digits):
                yield Distinct(self.cells)

    def _step(self, wanted: tuple[int, ...], index: int, digit: int) -> tuple[int, ...] | None:
        if digit in wanted:
            place = wanted.index(digit)
            wanted = wanted[:place] + wanted[place + 1 :]
        return wanted if len(wanted) < len(self.cells) - index else None

    def _say(self, w: Words, ways: Ways) -> str | None:
        wanted, cells = list(self.digits), [cell for cell in self.cells if not w.is_placed(cell)]
        for digit in (w.values(cell)[0] for cell in self.cells if cell not in cells and w.values(cell)):
            if digit in wanted:
                wanted.remove(digit)
        needs = f"{capital(self.name)} {'still ' * (len(wanted) < len(self.digits))}needs {listed(wanted)}"
        if not ways.support:
            homeless = [digit for digit in wanted if digit not in w.digits_in(cells)]
            if len(wanted) > len(cells):
                return f"{needs}, but has {counted(len(cells), 'cell')} left."
            return f"{needs}, but none of its cells can hold {homeless[0]}." if homeless else None
        stages = Stages(w)
        if len(wanted) == len(cells) > 1:
            stages.add("its digits fill the open cells", ~union(w.board.digit_masks[d] for d in wanted))
        for _ in self.cells:
            stages.extend(_confined(stages.now, cells, wanted)[:1])
        if stages.done:
            return about("On", self.name, stages)
        stages.add(*misfits(stages.now, ways.relation))
        return f"{needs}. {capital(str(stages))}." if stages.done else None

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        cells = sketch.area(4, 4)
        return {
            "cells": sketch.names(cells),
            "digits": sketch.random.sample(sketch.at(cells), sketch.random.randint(0, 4)),
        }

    def draw(self) -> Iterator[Shape]:
        yield Shape("circle", self.cells, " ".join(map(str, self.digits)), colour="black", fill="white", size=0.6)


def _confined(w: Words, cells: Sequence[int], wanted: Sequence[int]) -> list[Reason]:
    """Where the wanted digits that these cells have not yet taken must go."""
    taken = Counter(digit for cell in cells if w.is_placed(cell) for digit in w.values(cell))
    still, cells = Counter(wanted) - taken, [cell for cell in cells if not w.is_placed(cell)]
    reasons = homes(w, cells, list(still.elements()))
    for digit in (digit for digit in still if still[digit] == 2):
        pairs = combinations([cell for cell in cells if digit in w.values(cell)], 2)
        apart = [pair for pair in pairs if not w.board.sees(*pair)]
        own = w.board.digit_masks[digit]
        lost = union(w.model.masks[c] & own for c in cells if not any(c in pair for pair in apart))
        lost |= union(w.model.masks[c] & ~own for c in cells if all(c in pair for pair in apart))
        if apart and lost & w.lost:
            places = ", or ".join(map(w.names, apart))
            reasons.append((f"the two {digit}s cannot see each other, so they are in {places}:", lost))
    return reasons
