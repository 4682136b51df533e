"""Split-pea lines."""

from collections.abc import Iterator
from functools import partial

from deduce.plugin import (
    Automaton,
    Fact,
    Figure,
    Filled,
    Keys,
    Model,
    Proposal,
    Said,
    Shape,
    Sketch,
    Sum,
    Table,
    Technique,
    Ways,
    Wording,
    Words,
    about,
)

from .line import Line

SPLIT_PEA = Technique(
    "split-pea", 1.3, "The circles of a split-pea line spell the total between them, so one of them is its tens digit."
)


def _spelt(one: int, other: int) -> set[int]:
    return {int(f"{one}{other}"), int(f"{other}{one}")}


def _tables(figure: Figure, said: Said) -> Iterator[Keys]:
    """Some clause, or the rule's name, must leave the order of the circles open. If none does, the table is refused."""
    if figure.path and not figure.text:
        yield {"cells": figure.path if "either" in said.notes or "spelt" not in said.notes else None}


_INSIDE = """[other | remaining] [$between_circles | with $ends | between [not including! | excluding] $ends]
    [(not including! | excluding) $ends]"""
_MADE = """[formed | made | spelt | spelled | created | obtained | produced | read | given]
    [concatenating | joining | combining | reading | combined | joined]"""
_NUMBER = f"(concatenation | {_MADE} (concatenating | 2 digit (number | sum) {_MADE}))"
_PLACES = "(tens & [sum] & 1 $ends) [';'] and ((units | ones) & [sum] & (other [$ends] | 1 $ends)) <either>"
_EITHER = f"""([may] [read] ($any_order | either (order | direction | way) | 1 (order | way) or other)
    | (order | which! $ends [first | tens]) & $to_be_found | either $ends may (tens | first) | {_PLACES}) <either>"""
_PAUSE = "[';' | ':' | where]"
_SPELT = f"({_NUMBER} & ({_PAUSE} [2] $ends) & [{_PAUSE} {_EITHER}] | {_NUMBER} {_PAUSE} {_PLACES}) <spelt>"


class SplitPeaLine(Line):
    """The digits inside the line of `cells` add up to the number that its two ends spell, in either order."""

    type = "split-pea-line"
    noun = "split-pea line"
    colour = "#83c980"
    least_cells = 3
    sentence = "The digits inside a split-pea line add up to the number that its circles spell, in either order."
    wordings = (
        Wording(
            "tether",
            says=[
                f"({_INSIDE} $sum_to | sum {_INSIDE} $equals) {_SPELT}",
                f"{_SPELT} $gives_sum (between they | {_INSIDE})",
                f"{_PLACES} {_INSIDE}",
                "$sum_to digit circles spell <spelt>",
            ],
            names="(split (pea | pill) | pea line) <either>",
            also=["$may_repeat", _EITHER, "sum (separately | independently)"],
            tables=_tables,
        ),
    )

    def holds(self, digits: Filled) -> bool:
        first, *inner, last = digits.at(self.path)
        return sum(inner) in _spelt(first, last)

    def facts(self, model: Model) -> Iterator[Fact]:
        first, *inner, last = self.path
        digits = self.grid.digits
        spelt = {total for one in digits for other in digits for total in _spelt(one, other)}
        totals = sorted(spelt.intersection(range(len(inner), len(inner) * self.grid.size + 1)))
        if not totals:
            yield self.impossible("is too short to make a number of two digits")
            return
        total = self.total_unknown(model, totals)
        reason = f"{self.grid.name(first)} and {self.grid.name(last)} spell the total between them"
        say = partial(self._say, total, reason)
        yield Table(
            [first, last, total], lambda a, b, n: n in _spelt(a, b), reason=reason, technique=SPLIT_PEA, say=say
        )
        yield Sum([*inner, (total, -1)], 0, technique=SPLIT_PEA)
        yield Automaton(
            [first, last, *inner], (), self._step, lambda left: 0 in left, reason=reason, technique=SPLIT_PEA, extra=0.5
        )

    def _step(self, left: tuple[int, ...], index: int, digit: int) -> tuple[int, ...] | None:
        """Read the circles, and then keep what is left of each number that they spell."""
        if not index:
            return (digit,)
        totals = sorted(_spelt(left[0], digit)) if index == 1 else [total - digit for total in left]
        cells = len(self.path) - 1 - index
        return tuple(total for total in totals if cells <= total <= cells * self.grid.size) or None

    def _say(self, total: int, reason: str, w: Words, ways: Ways) -> str | None:
        if not w.lost & w.model.cell_candidates:
            return None
        ends = [cell for cell in ways.relation.variables[:-1] if [cell] != w.model.variables_in(w.lost)]
        narrowed = [cell for cell in ends if len(w.values(cell)) < self.grid.size]
        given = f" Here {w.holdings(narrowed)}, so" if narrowed else " So"
        return f"{about('On', self.name, f'{reason}, which is {w.options(total)}')}{given} {w.result()}."

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        return cls.fitting_path(sketch, 5, 9, lambda digits: sum(digits[1:-1]) in _spelt(digits[0], digits[-1]))

    def draw(self) -> Iterator[Shape]:
        return self.draw_with_ends("circle")
